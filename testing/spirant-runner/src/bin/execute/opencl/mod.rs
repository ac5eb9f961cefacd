//! Runs OpenCL C kernels: our modules on Vulkan, and their source on an OpenCL platform.

mod admission;
mod argument;
mod call;
pub mod conversions;
pub mod darktable;
mod generated;
mod host;
mod number;
pub mod peer;
pub mod piglit;
#[allow(unsafe_code)]
pub mod platform;
mod printf;
pub mod random;
mod reflection;
mod script;

use std::fs;
use std::path::{Path, PathBuf};

use crate::tools::Tools;
use crate::{Options, Result};

/// The files of kernels in the folders that the user has named, in order.
fn sources(options: &Options) -> Result<Vec<PathBuf>> {
    let (mut pending, mut found) = (options.paths.clone(), Vec::new());
    while let Some(path) = pending.pop() {
        if fs::metadata(&path).map_err(|error| format!("{}: {error}", path.display()))?.is_dir() {
            fs::read_dir(path)?.try_for_each(|entry| entry.map(|entry| pending.push(entry.path())))?;
        } else if path.extension().is_some_and(|it| it == "cl" || it == "program_test") {
            found.push(std::path::absolute(path)?);
        }
    }
    found.sort();
    Ok(found)
}

/// The arguments that call the compiler, with `flags` and those that the user has added.
fn command<'a>(flags: &[&'a str], options: &'a Options) -> Vec<&'a str> {
    let usual = ["clspv", "-w", "-global-offset", "-long-vector"];
    usual.iter().chain(flags).copied().chain(options.flags.iter().map(String::as_str)).collect()
}

/// Compiles a file in its own folder.
fn compile(path: &Path, flags: &[&str], options: &Options, tools: &Tools) -> Result<Vec<u32>> {
    let name = path.to_string_lossy();
    tools.module(path.parent().unwrap_or(path), &[&command(flags, options)[..], &[&name]].concat())
}

/// Compiles each file to an object, and links those.
fn link(paths: &[PathBuf], flags: &[&str], options: &Options, tools: &Tools) -> Result<Vec<u32>> {
    let flags = command(flags, options);
    let objects: Vec<String> = (0..paths.len()).map(|index| format!("{index}.bc")).collect();
    for (path, object) in paths.iter().zip(&objects) {
        let mut command = tools.spirant();
        command.current_dir(tools.scratch()).args(&flags).arg(path);
        tools.call(command.args(["--output-format=bc", "-o", object]))?;
    }
    let inputs = ["-x", "ir"].into_iter().chain(objects.iter().map(String::as_str));
    tools.module(tools.scratch(), &flags.into_iter().chain(inputs).collect::<Vec<_>>())
}
