//! Runs OpenCL C kernels: our modules on Vulkan, and their source on an OpenCL platform.

mod argument;
mod call;
pub mod conversions;
pub mod darktable;
mod generated;
mod host;
mod number;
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

/// Compiles a file in its own folder, with `flags` and those that the user has added.
fn compile(path: &Path, flags: &[&str], options: &Options, tools: &Tools) -> Result<Vec<u32>> {
    let name = path.to_string_lossy();
    let mut arguments = vec!["clspv", "-w", "-global-offset", "-long-vector", &name];
    arguments.extend(flags.iter().copied().chain(options.flags.iter().map(String::as_str)));
    tools.module(path.parent().unwrap_or(path), &arguments)
}
