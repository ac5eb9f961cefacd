//! The programs and libraries that take part, and how each is started.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use self::Interface::*;
use self::Kind::*;
use self::Launch::*;
use self::Side::*;
use super::inputs::{Files, Input};
use super::measure::Entrant;
use crate::platforms::Profile;
use crate::process::{self, command, output};
use crate::python::Environment;
use crate::{Result, root};

#[derive(Clone, Copy, PartialEq)]
pub enum Interface {
    Program,
    Build,
    Rust,
    /// The C interfaces of other libraries.
    C,
    /// `spirant.h`.
    OwnC,
    Python,
}

/// Only tools of one kind are compared.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It is timed from start to exit.
    Process,
    /// A timer calls it warm, and prints the seconds.
    Library,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Ours(Interface),
    Peer(Kind),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Launch {
    /// Our program, with these arguments first.
    Spirant(&'static str),
    /// A program on the `PATH`.
    Installed(&'static str),
    /// The example `time` of the crate `spirant`.
    RustTimer,
    /// A file in `xtask/bench/timers`, and the flags that link it.
    CTimer(&'static str, &'static str),
    /// A client of the wheel, in an environment of its own.
    PythonTimer,
    NagaTimer,
    SkiaTimer,
}

pub struct Tool {
    /// What a feature's commands call it. A drop-in replacement shares the word of its original.
    pub word: &'static str,
    pub label: &'static str,
    pub side: Side,
    launch: Launch,
    /// The inputs that it takes, if not all.
    only: Option<&'static str>,
}

const fn tool(word: &'static str, side: Side, launch: Launch) -> Tool {
    Tool { word, label: word, side, launch, only: None }
}

const fn installed(name: &'static str) -> Tool {
    tool(name, Peer(Process), Installed(name))
}

/// It has no `#include`, and no ray-tracing stages.
const NAGA_INPUTS: Option<&str> = Some("uber matrix network");
const OUR_LIBRARY: &str = "-lshaderc_shared";
const CROSS_TIMER: Launch = CTimer("spirv_cross.c", "-lspirv-cross-c-shared");
const GLSLANG_TIMER: Launch = CTimer("glslang.c", "-lglslang -lglslang-default-resource-limits");

pub static TOOLS: &[Tool] = &[
    tool("spirant", Ours(Program), Spirant("")),
    tool("build", Ours(Build), Spirant("build")),
    tool("glslang", Ours(Program), Spirant("glslang")),
    tool("glslc", Ours(Program), Spirant("glslc")),
    tool("spirv-as", Ours(Program), Spirant("spirv-as")),
    tool("spirv-dis", Ours(Program), Spirant("spirv-dis")),
    tool("spirv-val", Ours(Program), Spirant("spirv-val")),
    tool("spirv-opt", Ours(Program), Spirant("spirv-opt")),
    tool("spirv-link", Ours(Program), Spirant("spirv-link")),
    tool("spirv-cross", Ours(Program), Spirant("spirv-cross")),
    tool("rust", Ours(Rust), RustTimer),
    Tool { only: Some("kernels"), ..tool("rust-opencl", Ours(Rust), RustTimer) },
    tool("python", Ours(Python), PythonTimer),
    tool("libshaderc", Ours(C), CTimer("shaderc.c", OUR_LIBRARY)),
    tool("libSPIRV-Tools", Ours(C), CTimer("spirv_tools.c", OUR_LIBRARY)),
    tool("libglslang", Ours(C), CTimer("glslang.c", OUR_LIBRARY)),
    tool("libspirv-cross", Ours(C), CROSS_TIMER),
    tool("spirant.h", Ours(OwnC), CTimer("spirant.c", OUR_LIBRARY)),
    installed("glslang"),
    installed("glslc"),
    Tool { word: "glslang-first", label: "glslang and spirv-cross", ..installed("glslang") },
    installed("spirv-as"),
    installed("spirv-dis"),
    installed("spirv-val"),
    installed("spirv-opt"),
    installed("spirv-link"),
    installed("spirv-cross"),
    installed("clang"),
    installed("clang-format"),
    Tool { label: "glslc under Ninja", ..installed("ninja") },
    Tool { only: NAGA_INPUTS, ..installed("naga") },
    Tool { only: NAGA_INPUTS, label: "naga", ..tool("libnaga", Peer(Library), NagaTimer) },
    tool("libshaderc", Peer(Library), CTimer("shaderc.c", "-lshaderc")),
    tool("libglslang", Peer(Library), GLSLANG_TIMER),
    // It stands beside the Rust library where the C interface lacks the feature.
    Tool { label: "libglslang", ..tool("libglslang-peer", Peer(Library), GLSLANG_TIMER) },
    tool("libSPIRV-Tools", Peer(Library), CTimer("spirv_tools.c", "-lSPIRV-Tools-opt -lSPIRV-Tools")),
    tool("libspirv-cross", Peer(Library), CROSS_TIMER),
    Tool { label: "Skia", ..tool("skia", Peer(Library), SkiaTimer) },
];

impl Interface {
    pub const ALL: [Self; 6] = [Program, Build, Rust, C, OwnC, Python];

    pub fn name(self) -> &'static str {
        ["program", "build", "rust", "c", "spirant.h", "python"][self as usize]
    }

    pub fn kind(self) -> Kind {
        if matches!(self, Program | Build) { Process } else { Library }
    }
}

impl Side {
    fn is_ours(self) -> bool {
        matches!(self, Ours(_))
    }

    pub fn kind(self) -> Kind {
        match self {
            Ours(interface) => interface.kind(),
            Peer(kind) => kind,
        }
    }
}

impl Tool {
    pub fn accepts(&self, input: &Input) -> bool {
        self.only.is_none_or(|names| names.split(' ').any(|name| name == input.name))
    }
}

/// Finds the tools, and builds each timer when it is first wanted.
pub struct Toolbox {
    dist: PathBuf,
    scratch: PathBuf,
    /// A timer in C is built once for our library and once for the peer's, so the key tells whether it is ours.
    starts: HashMap<(Launch, bool), Result<Vec<String>>>,
}

impl Toolbox {
    pub fn new(dist: &Path, scratch: &Path) -> Result<Self> {
        std::fs::write(scratch.join("empty.c"), "int main(void) { return 0; }\n")?;
        output(&mut command(scratch, "cc -O2 -static -o empty empty.c"))?;
        Ok(Self { dist: dist.into(), scratch: scratch.into(), starts: HashMap::new() })
    }

    pub fn empty_process(&self) -> Entrant {
        Entrant::new(vec![vec![text(self.scratch.join("empty"))]], Process, false)
    }

    pub fn make_module(&self, files: &Files, arguments: &str) -> Result {
        output(Command::new(self.spirant()).args(&files.expand(arguments)[0]).current_dir(&files.folder)).map(drop)
    }

    /// The first words of the tool's command line.
    pub fn start(&mut self, tool: &Tool) -> &Result<Vec<String>> {
        let key = (tool.launch, tool.side.is_ours());
        if !self.starts.contains_key(&key) {
            self.starts.insert(key, self.prepare(tool));
        }
        &self.starts[&key]
    }

    fn prepare(&self, tool: &Tool) -> Result<Vec<String>> {
        let (program, arguments) = match tool.launch {
            Spirant(personality) => (self.spirant(), personality.split_whitespace().map(String::from).collect()),
            Installed(name) => (find(name)?, vec![]),
            RustTimer => {
                output(&mut command(root(), "cargo build --release --package spirant --example time"))?;
                (process::target_folder().join("release/examples/time"), vec![])
            }
            CTimer(source, libraries) => (self.c_timer(source, libraries, tool.side)?, vec![]),
            PythonTimer => {
                let environment = Environment::new(&self.scratch.join("python"))?;
                environment.install([environment.build(root(), Profile::RELEASE)?])?;
                (environment.programs().join("python"), vec![text(root().join("bindings/python/bench/timer.py"))])
            }
            NagaTimer => (naga_timer()?, vec![]),
            SkiaTimer => (find("python3")?, vec![text(root().join("xtask/skia_peer.py")), "time".into()]),
        };
        Ok([vec![text(program)], arguments].concat())
    }

    fn spirant(&self) -> PathBuf {
        self.dist.join("bin/spirant")
    }

    /// The peers' libraries and headers are looked for beside their `glslc`, and then in the system.
    fn c_timer(&self, source: &str, libraries: &str, side: Side) -> Result<PathBuf> {
        let prefix = if side.is_ours() { self.dist.clone() } else { find("glslc")?.with_file_name("..") };
        let timer = self.scratch.join(format!("timer{}", self.starts.len()));
        let mut cc = command(&self.scratch, "cc -O2 -o");
        cc.args([&timer, &timer_source(source)]).args(process::prefix_flags(&prefix, &prefix));
        output(cc.args(libraries.split(' ')))?;
        Ok(timer)
    }
}

/// The commands of a line, which `THEN` divides. The first goes on from `start`.
pub fn commands(start: &[String], line: &[String]) -> Result<Vec<Vec<String>>> {
    let mut parts = line.split(|word| word == "THEN");
    let first = [start, parts.next().unwrap_or_default()].concat();
    let later = parts.map(|words| Ok([&[text(find(&words[0])?)], &words[1..]].concat()));
    std::iter::once(Ok(first)).chain(later).collect()
}

fn naga_timer() -> Result<PathBuf> {
    let target = process::target_folder().join("naga-timer");
    output(command(&timer_source("naga"), "cargo build --release --target-dir").arg(&target))?;
    Ok(target.join("release/naga-timer"))
}

fn timer_source(name: &str) -> PathBuf {
    root().join("xtask/bench/timers").join(name)
}

/// A program on the `PATH` that is not a link to ours.
pub fn find(name: &str) -> Result<PathBuf> {
    let is_peer = |path: &PathBuf| path.canonicalize().is_ok_and(|file| file.is_file() && !file.ends_with("spirant"));
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&folders).map(|folder| folder.join(name)).find(is_peer);
    Ok(found.ok_or(format!("`{name}` is not on the PATH"))?)
}

fn text(path: PathBuf) -> String {
    path.to_string_lossy().into_owned()
}
