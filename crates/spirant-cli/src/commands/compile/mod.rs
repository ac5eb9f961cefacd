//! `spirant FILE...` and `spirant check`.

mod making;
mod products;
mod run;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use spirant::glsl::is_shadertoy;
use spirant::spirv::reflection::ExecutionModel;
use spirant::{Compiler, Diagnostic, Error, FileIncluder, Level, Lints, Options, Source, SourceKind, Stage, Target};
use spirant_bridge::words::source_kind;
use spirant_build::{Role, graphics_stage, programs_by_name};

use self::making::Maker;
pub use self::making::Making;
pub use self::products::{Outcome, Product, describe};
use self::run::Run;
use super::editor::check_header;
use super::flags::Reading;
use super::messages::Messages;
use crate::files::{self, Recorded};

/// The status for a wrong command line, which is clap's too.
const MISUSE: u8 = 2;

const NO_SPIRV: &str = "there is no SPIR-V for `--target-env none`; use `spirant check`";
const NO_MODULES: &str = "`--link` takes sources, not modules";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant check shaders/*.frag
  spirant check --link mesh.vert lit.frag          also check that the stages agree
  spirant check --target-env none old.frag         by the rules of plain GLSL, in any version
  spirant check noise.glsl                         as a part of the shaders that include it, or else on its own
  spirant check --message-format json lit.frag     for a program to read")]
pub struct Inputs {
    /// The shaders, named like sky.frag, sky.frag.glsl, ripple.rts or blur.cl, or - for standard input
    #[arg(required = true, value_name = "FILE", group = "Inputs")]
    files: Vec<PathBuf>,
    /// Take the files as if their names had this suffix, such as frag, rts or cl
    #[arg(short = 'S', long, value_parser = source_kind)]
    stage: Option<SourceKind>,
    /// Take standard input for this file: its name tells the stage, and included files are looked for beside it
    #[arg(long, value_name = "FILE")]
    stdin_name: Option<String>,
    #[command(flatten)]
    reading: Reading,
    /// Take the files as one program: join the units of each stage, and check the stages against each other
    #[arg(short, long)]
    link: bool,
    #[command(flatten)]
    pub messages: Messages,
}

#[derive(clap::Args)]
pub struct Outputs {
    /// Where to write the module or the translation, or - for standard output [default: FILE.spv, FILE.LANGUAGE]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a rule for Make or Ninja that lists the files that were read
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Write the reflection as JSON, which says where a translation has its resources
    #[arg(long, value_name = "FILE")]
    reflect: Option<PathBuf>,
    #[command(flatten)]
    making: Making,
    /// Print the preprocessed source, and do not compile it
    #[arg(short = 'E', long, conflicts_with_all = ["link", "depfile", "reflect", "to"])]
    preprocess: bool,
}

pub fn check(inputs: &Inputs) -> ExitCode {
    let mut options = inputs.options();
    options.lints = options.lints.or(Lints::all(Level::Warn));
    let compiler = Compiler::new(options);
    inputs.for_each_program(|paths, contents| {
        let name = inputs.name(&paths[0]);
        if paths.len() == 1 && inputs.stage.is_none() && spirant_ide::is_header((*name).as_ref()) {
            return check_header((*name).as_ref(), &contents[0], &inputs.reading);
        }
        Ok(compiler.link(&inputs.sources(paths, &contents)?)?.warnings)
    })
}

pub fn compile(inputs: &Inputs, outputs: &Outputs) -> ExitCode {
    let maker = conflict(inputs, outputs).map_or_else(|| Maker::new(inputs, &outputs.making), |one| Err(one.into()));
    let mut run = match maker {
        Ok(maker) => Run::new(inputs, outputs, maker),
        Err(conflict) => {
            inputs.messages.show(&[Diagnostic::error(conflict)]);
            return ExitCode::from(MISUSE);
        }
    };
    let status = inputs.for_each_program(|paths, contents| run.program(paths, contents));
    let faults = run.write(status == ExitCode::SUCCESS);
    let faults: Vec<_> = faults.into_iter().map(Diagnostic::from).collect();
    inputs.messages.show(&faults);
    if faults.is_empty() { status } else { ExitCode::FAILURE }
}

fn conflict(inputs: &Inputs, outputs: &Outputs) -> Option<&'static str> {
    let makes_modules = !outputs.preprocess;
    let names_output = outputs.output.is_some();
    if makes_modules && inputs.target() == Target::NONE {
        Some(NO_SPIRV)
    } else if names_output && inputs.files.len() > 1 && !inputs.link {
        Some("`--output` names one file, but there are several shaders")
    } else if names_output && outputs.making.translating.to.len() > 1 {
        Some("`--output` names one file, but there are several languages")
    } else if outputs.reflect.is_some() && inputs.files.len() > 1 {
        Some("`--reflect` names one file, but there are several shaders; use `spirant build --reflect`")
    } else if makes_modules && !names_output && inputs.files.iter().any(|path| files::is_stream(path)) {
        Some("a shader from standard input needs `--output`")
    } else {
        None
    }
}

/// The file that the module of a stage is named after.
fn first_file<'p>(paths: &'p [PathBuf], sources: &[Source], stage: Stage) -> &'p Path {
    &paths[sources.iter().position(|source| source.stage == stage).unwrap_or_default()]
}

impl Outputs {
    fn translates(&self) -> bool {
        !self.making.translating.to.is_empty()
    }

    fn role(&self) -> Role {
        match (self.preprocess, self.translates()) {
            (true, _) => Role::Listing,
            (_, true) => Role::Translation,
            _ => Role::Product,
        }
    }
}

impl Inputs {
    pub fn target(&self) -> Target {
        self.reading.target_env.unwrap_or_default()
    }

    /// In an input that is a module, `--stage` chooses among the entry points.
    pub fn stage_of_modules(&self) -> Option<ExecutionModel> {
        self.stage.map(|kind| kind.stage().execution_model())
    }

    fn options(&self) -> Options {
        let reading = &self.reading;
        let mut options = Options::default();
        options.target(self.target()).auto_map(reading.auto_map);
        options.glsl.implies_include = true;
        options.glsl.includer = Some(Arc::new(Recorded(FileIncluder::new(&reading.search_path))));
        for (name, replacement) in reading.defines() {
            options.define(name, replacement);
        }
        reading.add_glsl_options(&mut options.glsl);
        reading.add_opencl_options(&mut options.opencl);
        options.opencl.standard = reading.cl_std.unwrap_or(options.opencl.standard);
        options.lints = reading.levels.lints();
        options.link.validate_io = self.link || reading.from_opengl.is_some();
        options
    }

    /// The files that are compiled together. Stages from OpenGL agree by name, so they need no `--link`.
    fn programs(&self) -> Vec<Vec<PathBuf>> {
        let links_by_name = self.reading.from_opengl.is_some() && self.stage.is_none();
        let stages: BTreeSet<_> =
            self.files.iter().filter(|_| links_by_name).filter_map(|path| graphics_stage(path)).collect();
        if self.link || stages.len() == self.files.len() {
            vec![self.files.clone()]
        } else if links_by_name {
            let programs = programs_by_name(self.files.iter().map(|path| (path.as_path(), ())));
            programs.iter().map(|program| program.iter().map(|&index| self.files[index].clone()).collect()).collect()
        } else {
            self.files.iter().map(|path| vec![path.clone()]).collect()
        }
    }

    /// Runs `work` on each program, whatever became of the ones before, and shows what it reports.
    fn for_each_program(
        &self,
        mut work: impl FnMut(&[PathBuf], Vec<Vec<u8>>) -> Result<Vec<Diagnostic>, Error>,
    ) -> ExitCode {
        let mut status = ExitCode::SUCCESS;
        for paths in &self.programs() {
            let read = |path: &PathBuf| files::read(path).map_err(|error| Error::in_file(path, error));
            let contents: Result<Vec<_>, _> = paths.iter().map(read).collect();
            let diagnostics = contents.and_then(|contents| work(paths, contents)).unwrap_or_else(|error| {
                status = ExitCode::FAILURE;
                error.diagnostics
            });
            self.messages.show(&diagnostics);
        }
        status
    }

    fn sources(&self, paths: &[PathBuf], contents: &[Vec<u8>]) -> Result<Vec<Source>, Error> {
        paths.iter().zip(contents).map(|(path, bytes)| self.source(path, bytes)).collect()
    }

    fn name<'a>(&'a self, path: &'a Path) -> Cow<'a, str> {
        self.stdin_name.as_deref().filter(|_| files::is_stream(path)).map_or_else(|| files::name(path), Cow::from)
    }

    fn source(&self, path: &Path, bytes: &[u8]) -> Result<Source, Error> {
        let name = self.name(path);
        let text = spirant::decode(bytes);
        let kind = match self.stage.map_or_else(|| SourceKind::of_path((*name).as_ref()), Ok) {
            Ok(kind) => kind,
            Err(_) if is_shadertoy(&text) => Stage::Fragment.into(),
            Err(mut error) => {
                error.diagnostics.iter_mut().for_each(|one| one.notes.push("the flag for that is `--stage`".into()));
                return Err(error);
            }
        };
        Ok(Source::decoded(kind, &name, text))
    }
}
