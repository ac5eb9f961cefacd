//! `spirant build`.

mod manifest;
mod watch;

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use spirant::bindings::Language;
use spirant::{Diagnostic, Error};
use spirant_build::{Destination, Form, Project, Report};

pub use self::manifest::project_of_manifest;
use super::bindings::{self, Deriving};
use super::flags::{Debugging, Optimization, Reading};
use super::messages::Messages;
use super::translate::Translating;
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant build                                    as spirant.toml says
  spirant build -O shaders -o out                  writes out/sky.frag.spv and so on
  spirant build shaders --format rust -o src       writes src/shaders.rs
  spirant build shaders --to wgsl,msl              also writes spirv/sky.frag.wgsl and spirv/sky.frag.msl
  spirant build --watch")]
pub struct Arguments {
    /// Shaders, folders of them, or one .toml file; flags add to what that says
    #[arg(value_name = "PATH", default_value = "spirant.toml")]
    paths: Vec<PathBuf>,
    /// The folder to write to [default: spirv]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// What to write [default: spv]
    #[arg(long)]
    format: Option<Format>,
    /// Also write each module's reflection, as NAME.json
    #[arg(long)]
    reflect: bool,
    /// Also write the host's structs and constants, as bindings.rs, bindings.h or bindings.ts
    #[arg(long, value_name = "LANGUAGE", value_delimiter = ',', value_parser = bindings::language_parser())]
    bindings: Vec<Language>,
    #[command(flatten)]
    deriving: Deriving,
    #[command(flatten)]
    translating: Translating,
    /// Write a rule for Make or Ninja that lists the files that were read and the folders that were searched
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    optimization: Optimization,
    #[command(flatten)]
    debugging: Debugging,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Build again whenever an input changes
    #[arg(short, long)]
    watch: bool,
    #[command(flatten)]
    messages: Messages,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    /// A module for each shader
    Spv,
    /// shaders.h
    C,
    /// shaders.rs
    Rust,
}

impl Format {
    fn form(self) -> Form {
        match self {
            Self::Spv => Form::Modules,
            Self::C => Form::CHeader,
            Self::Rust => Form::RustModule,
        }
    }
}

#[derive(PartialEq)]
struct Plan {
    project: Project,
    destination: Destination,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    if arguments.watch {
        watch::run(arguments);
    }
    ExitCode::from(u8::from(arguments.follow(&arguments.plan()).has_errors()))
}

impl Arguments {
    fn manifest(&self) -> Option<&PathBuf> {
        self.paths.iter().find(|path| path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("toml")))
    }

    fn plan(&self) -> Result<Plan, Error> {
        let mut plan = match self.manifest() {
            Some(_) if self.paths.len() > 1 => return Err(Diagnostic::error("a manifest must be the only path").into()),
            Some(path) => manifest::read(path)?,
            None => {
                let mut project = Project::default();
                self.paths.iter().for_each(|path| _ = project.add(path));
                Plan { project, destination: Destination::new(manifest::OUTPUT) }
            }
        };
        let Plan { project, destination } = &mut plan;
        self.reading.add_to(project);
        project.optimize = self.optimization.goal().or(project.optimize);
        project.debug = self.debugging.level().or(project.debug);
        project.strip_names = self.debugging.level().is_none() && (self.debugging.strip || project.strip_names);
        self.translating.add_to(&mut project.translations).map_err(Diagnostic::error)?;
        self.deriving.add_to(&self.bindings, &mut project.bindings).map_err(Diagnostic::error)?;
        project.threads = self.jobs;
        self.output.iter().for_each(|folder| destination.folder.clone_from(folder));
        destination.form = self.format.map_or(destination.form, Format::form);
        destination.reflects |= self.reflect;
        destination.depfile = self.depfile.clone().filter(|path| !files::is_stream(path));
        Ok(plan)
    }

    /// Builds if there is a plan, and shows the messages either way.
    fn follow(&self, plan: &Result<Plan, Error>) -> Report {
        let report = plan.as_ref().map_or_else(|error| error.diagnostics.clone().into(), |plan| self.build(plan));
        self.messages.show(&report.diagnostics);
        report
    }

    fn build(&self, Plan { project, destination }: &Plan) -> Report {
        let total = project.jobs.len();
        let is_terminal = files::is_screen(io::stderr());
        let status_line = |text: &str| {
            if is_terminal {
                files::log(format!("\r\x1b[K{text}"));
            }
        };
        let report = project.build(destination, |started| {
            if started.is_multiple_of(total.div_ceil(100)) {
                status_line(&format!("compiling {started} of {total}"));
            }
        });
        status_line("");
        if self.depfile.as_deref().is_some_and(files::is_stream) && !report.has_errors() {
            files::print(destination.rules(project, &report));
        }
        report
    }
}
