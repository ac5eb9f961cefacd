//! Tries the distribution with programs that were written for it, or for the tools that it replaces. Their sources are
//! in `xtask/clients`. `PEERS` is the prefix in which shaderc, glslang and SPIRV-Tools are installed.

mod cmake;
mod install;
mod programs;
mod wgpu;

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::process::{command, output};
use crate::{Result, dist, root};

/// What all clients share.
struct Prefixes {
    peers: PathBuf,
    make_ours: fn() -> Result<PathBuf>,
    ours: OnceCell<PathBuf>,
}

impl Prefixes {
    /// It is made when a client first needs it.
    fn ours(&self) -> Result<&Path> {
        let made = self.ours.get().cloned().map_or_else(self.make_ours, Ok)?;
        Ok(self.ours.get_or_init(|| made))
    }
}

/// Each gets a folder of its own outside the repository.
type Client = fn(&Prefixes, &Path) -> Result;

/// The name of each, and the folders of `xtask/clients` that it starts with.
const CLIENTS: [(&str, &[&str], Client); 14] = [
    ("cmake", &["cmake"], cmake::glslc),
    ("packages", &["packages"], cmake::packages),
    ("c", &["c"], programs::compilers),
    ("cpp", &["cpp"], programs::cpp),
    ("spirv-tools", &["c"], programs::spirv_tools),
    ("spirv-cross", &["c", "spirv-cross"], programs::spirv_cross),
    ("spirant", &["c", "spirant"], programs::spirant),
    ("unrelinked", &["c"], programs::unrelinked),
    ("shaderc-crate", &["shaderc-crate"], shaderc_crate),
    ("cargo", &[], |_, _| install::integrations()),
    ("wgpu", &[], |_, folder| wgpu::example(folder)),
    ("dependent", &[], |_, folder| install::dependent(folder)),
    ("package", &[], |_, folder| install::from_packages(folder)),
    ("git", &[], |_, folder| install::from_git(folder)),
];

pub fn run(arguments: &[String]) -> Result {
    let (make_ours, arguments): (fn() -> _, _) = match arguments {
        [flag, rest @ ..] if flag == "--debug" => (dist::make_debug, rest),
        _ => (dist::make, arguments),
    };
    let (peers, names) = arguments.split_first().ok_or("give the prefix in which shaderc and glslang are installed")?;
    if let Some(name) = names.iter().find(|name| CLIENTS.iter().all(|row| row.0 != *name)) {
        return Err(format!("`{name}` is not one of {}", CLIENTS.map(|row| row.0).join(", ")).into());
    }
    let prefixes = Prefixes { peers: fs::canonicalize(peers)?, make_ours, ours: OnceCell::new() };
    let is_chosen = |name: &str| names.is_empty() || names.iter().any(|chosen| chosen == name);
    for (name, sources, client) in CLIENTS.into_iter().filter(|row| is_chosen(row.0)) {
        let (folder, start) = (tempfile::tempdir()?, Instant::now());
        sources.iter().try_for_each(|source| dist::copy(&root().join("xtask/clients").join(source), folder.path()))?;
        client(&prefixes, folder.path()).map_err(|error| format!("{name}: {error}"))?;
        println!("{name}: passed in {:.1?}", start.elapsed());
    }
    Ok(())
}

fn ensure(holds: bool, fault: &str) -> Result {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn shaderc_crate(prefixes: &Prefixes, folder: &Path) -> Result {
    let lib = prefixes.ours()?.join("lib");
    let mut cargo = command(folder, "cargo run --target-dir target");
    let printed = output(cargo.env("SHADERC_LIB_DIR", &lib).env("LD_LIBRARY_PATH", &lib))?;
    ensure(printed == "generator 0\n", "the module was not made by Spirant")
}
