//! `glslang` and `glslangValidator`.

mod arguments;
mod drive;
mod flags;
mod record;
mod texts;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use spirant::glsl::{ClassicStyle, Compatibility, Recovery, ReflectionOptions};
use spirant::{Api, FileIncluder, Options, SpirvVersion, Target};

use crate::files::{Recorded, log, print};

/// All that a command line asks for.
#[derive(Default)]
struct Invocation {
    options: Options,
    style: ClassicStyle,
    files: Vec<PathBuf>,
    configuration: Option<PathBuf>,
    reads_stdin: bool,
    stage: Option<String>,
    search_path: Vec<PathBuf>,
    /// The version that `--target-env spirv1.x` names, which no later flag changes back.
    spirv: Option<SpirvVersion>,
    links: bool,
    preprocesses: bool,
    output: Option<PathBuf>,
    writes_text: bool,
    variable_name: Option<String>,
    depfile: Option<PathBuf>,
    lists: bool,
    disassembles: bool,
    validates: bool,
    dumps_tree: bool,
    reflects: bool,
    reflection: ReflectionOptions,
    is_quiet: bool,
    is_silent: bool,
    /// For debug information: all arguments, and what each `-D`, `-U` and `-P` did.
    command_line: String,
    preamble_steps: Vec<String>,
    /// What `-v` and its kin print, in place of compiling.
    answer: Option<String>,
    /// It changes no code for GLSL, but is among the steps that debug information records.
    no_storage_format: bool,
}

/// Why a run ends early, with status 1.
enum Stop {
    Usage,
    /// A message for standard error, in the form that all of glslang's own errors have.
    Error(String),
    /// A line for standard output.
    Complaint(String),
}

pub fn run(mut parser: lexopt::Parser) -> ExitCode {
    let words: Vec<OsString> = parser.raw_args().map(Iterator::collect).unwrap_or_default();
    let command_line = words.join(" ".as_ref()).to_string_lossy().into_owned();
    let outcome = arguments::parse(words)
        .and_then(|parsed| Invocation { command_line, ..parsed }.settle())
        .and_then(Invocation::run);
    ExitCode::from(outcome.unwrap_or_else(|stop| {
        match stop {
            Stop::Usage => print(texts::usage()),
            Stop::Error(message) => log(format!("{}: Error: {message} (use -h for usage)\n", program_name())),
            Stop::Complaint(line) => print(line + "\n"),
        }
        1
    }))
}

fn program_name() -> String {
    std::env::args_os().next().unwrap_or_default().to_string_lossy().into_owned()
}

impl Invocation {
    /// What glslang does without any flag.
    fn new() -> Self {
        let mut invocation = Self::default();
        let glsl = &mut invocation.options.glsl;
        glsl.target = Target::NONE;
        glsl.compatibility = Compatibility::Glslang;
        glsl.recovery = Recovery::StopAtFirst;
        glsl.enforces_environment = false;
        invocation
    }

    fn add_file(&mut self, path: PathBuf) {
        if path.extension().is_some_and(|extension| extension == "conf") {
            self.configuration = Some(path);
        } else {
            self.files.push(path);
        }
    }

    fn generates_spirv(&self) -> bool {
        self.options.glsl.target.api != Api::None
    }

    /// Refuses flags that do not go together, and works out what follows from the rest.
    fn settle(mut self) -> Result<Self, Stop> {
        self.links |= self.generates_spirv();
        let reads_includes = self.links || self.preprocesses;
        let conflicts = [
            (self.reads_stdin && self.stage.is_none(), "must provide -S when --stdin is given"),
            (self.preprocesses && self.links, "can't use -E when linking is selected"),
            (
                self.preprocesses && self.reflects,
                "reflection requires linking, which can't be used when -E when is selected",
            ),
            (self.reflects && !self.links, "reflection requires -l for linking"),
            (self.options.link.optimize_io && !self.links, "link time optimization requires -l for linking"),
            (self.options.link.validate_io && !self.links, "cross stage IO validation requires -l for linking"),
            (
                self.options.module.debug.is_some() && !self.generates_spirv(),
                "cannot generate debug information unless linking to generate code",
            ),
            (self.output.is_some() && !self.generates_spirv(), "no binary generation requested (e.g., -V)"),
            (
                self.spirv.is_some() && !self.generates_spirv(),
                "To generate SPIR-V, also specify client semantics. See -G and -V.",
            ),
            (!self.options.glsl.preamble.is_empty() && !reads_includes, "-D, -U and -P options require -l (linking)\n"),
        ];
        if let Some((_, message)) = conflicts.into_iter().find(|&(holds, _)| holds) {
            return Err(Stop::Error(message.into()));
        }
        let glsl = &mut self.options.glsl;
        glsl.includer = Some(Arc::new(Recorded(FileIncluder::new(&self.search_path))));
        glsl.target.spirv = self.spirv.unwrap_or(glsl.target.spirv);
        match (&glsl.source_entry_point, &glsl.entry_point) {
            // For GLSL, `-e` alone renames nothing.
            (None, _) => glsl.entry_point = None,
            (Some(_), None) => print(
                "Warning: Changing source entry point name without setting an entry-point name.\nUse '-e <name>'.\n",
            ),
            (Some(_), Some(_)) => {}
        }
        if !reads_includes {
            (glsl.numbers_source, glsl.includer, glsl.version_override) = (true, None, None);
        }
        if self.options.module.debug.is_some() {
            self.options.module.provenance = self.provenance();
        }
        Ok(self)
    }
}
