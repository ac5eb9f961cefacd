//! Programs in C and C++. Each prints what it is told, which must be the same with either's headers and either's
//! library.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::{Prefixes, ensure};
use crate::Result;
use crate::dist::names::COMMANDS;
use crate::process::{command, output, prefix_flags};

const C: &str = "cc -Wall -Werror -Wno-unused-function -pthread";
const CPP: &str = "c++ -std=c++11 -Wall -Wextra -Werror";
const VALGRIND: &str = "valgrind --quiet --error-exitcode=1 --leak-check=full";

#[derive(Clone, Copy)]
struct Program<'a> {
    compiler: &'a str,
    source: &'a str,
    libraries: &'a str,
    arguments: &'a [String],
}

const fn in_c(source: &'static str, libraries: &'static str) -> Program<'static> {
    Program { compiler: C, source, libraries, arguments: &[] }
}

const SHADERC: Program = in_c("shaderc.c", "-lshaderc");
const GLSLANG: Program = in_c("glslang.c", "-lglslang -lSPIRV -lglslang-default-resource-limits");
const SPIRV_TOOLS: Program = in_c("spirv-tools.c", "-lSPIRV-Tools-opt -lSPIRV-Tools");

impl Program<'_> {
    fn build(self, folder: &Path, flags: &[String]) -> Result {
        let Self { compiler, source, libraries, .. } = self;
        output(command(folder, &format!("{compiler} -o client {source} {libraries}")).args(flags)).map(drop)
    }

    /// It starts what has been built last.
    fn launch(self, folder: &Path, launcher: &str) -> Command {
        let mut launch = command(folder, &format!("{launcher} ./client"));
        launch.args(self.arguments).env_remove("LD_LIBRARY_PATH");
        launch
    }

    fn transcript(self, folder: &Path, headers: &Path, libraries: &Path) -> Result<String> {
        self.build(folder, &prefix_flags(headers, libraries))?;
        output(&mut self.launch(folder, "env"))
    }

    fn ensure_same(self, found: &str, expected: &str) -> Result {
        ensure(found == expected, &format!("{} printed\n{found}\nwhere the original gives\n{expected}", self.source))
    }

    /// It prints the same on our library, and is clean under valgrind. Returns what that is.
    fn compare(self, folder: &Path, ours: &Path, original: &Path) -> Result<String> {
        let expected = self.transcript(folder, original, original)?;
        for headers in [ours, original] {
            self.ensure_same(&self.transcript(folder, headers, ours)?, &expected)?;
        }
        output(&mut self.launch(folder, VALGRIND))?;
        Ok(expected)
    }
}

pub fn compilers(prefixes: &Prefixes, folder: &Path) -> Result {
    let ours = prefixes.ours()?;
    [SHADERC, GLSLANG].into_iter().try_for_each(|program| {
        let expected = program.compare(folder, ours, &prefixes.peers)?;
        let combined = Program { libraries: "-lshaderc_combined -lm", ..program };
        program.ensure_same(&combined.transcript(folder, ours, ours)?, &expected)
    })
}

pub fn cpp(prefixes: &Prefixes, folder: &Path) -> Result {
    let program = Program { compiler: CPP, source: "client.cpp", ..SHADERC };
    program.compare(folder, prefixes.ours()?, &prefixes.peers).map(drop)
}

pub fn spirv_tools(prefixes: &Prefixes, folder: &Path) -> Result {
    SPIRV_TOOLS.compare(folder, prefixes.ours()?, &prefixes.peers).map(drop)
}

/// The original is the system's.
pub fn spirv_cross(prefixes: &Prefixes, folder: &Path) -> Result {
    const SHADERS: [&str; 3] = ["skin.vert", "shade.frag", "sum.comp"];
    let ours = prefixes.ours()?;
    output(Command::new(ours.join("bin/spirant")).args(SHADERS).current_dir(folder))?;
    let modules = SHADERS.map(|shader| format!("{shader}.spv"));
    let program = Program { arguments: &modules, ..in_c("client.c", "-lspirv-cross-c-shared") };
    program.compare(folder, ours, Path::new("/usr")).map(drop)
}

/// It has no original, and checks its results itself.
pub fn spirant(prefixes: &Prefixes, folder: &Path) -> Result {
    let (program, ours) = (in_c("client.c", "-lspirant"), prefixes.ours()?);
    program.transcript(folder, ours, ours)?;
    output(&mut program.launch(folder, VALGRIND)).map(drop)
}

/// What was built for the originals finds all that it asks for in our prefix.
pub fn unrelinked(prefixes: &Prefixes, folder: &Path) -> Result {
    let (peers, ours) = (&prefixes.peers, prefixes.ours()?);
    let [headers, libraries, _] = prefix_flags(peers, peers);
    let flags = [headers, libraries, format!("-Wl,-rpath-link,{}", peers.join("lib").display())];
    let compiler = format!("{C} -Wl,--no-as-needed");
    for program in [SHADERC, GLSLANG, SPIRV_TOOLS] {
        Program { compiler: &compiler, ..program }.build(folder, &flags)?;
        let on = |prefix: &Path, launcher| {
            let path = std::env::join_paths(["lib", "lib/spirv-tools"].map(|folder| prefix.join(folder)))?;
            output(program.launch(folder, launcher).env("LD_LIBRARY_PATH", path))
        };
        program.ensure_same(&on(ours, "env")?, &on(peers, "env")?)?;
        ensure(on(ours, "ldd")?.contains(&*ours.to_string_lossy()), "the system's library was loaded")?;
    }
    let driver = output(command(peers, "ldd -r lib/libvulkan_lvp.so").env("LD_LIBRARY_PATH", ours.join("lib")))?;
    ensure(!driver.contains(&*ours.to_string_lossy()), "a driver would load our library for another")?;
    has_each_command(ours, &folder.join("links"))
}

fn has_each_command(ours: &Path, links: &Path) -> Result {
    output(Command::new(ours.join("bin/spirant")).arg("install-links").arg(links))?;
    let made = fs::read_dir(links)?.map(|entry| Ok(entry?.file_name())).collect::<Result<BTreeSet<_>>>()?;
    ensure(made == COMMANDS.iter().map(Into::into).collect(), &format!("the program answers to {made:?}"))
}
