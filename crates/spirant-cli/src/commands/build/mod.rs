//! `spirant build`.

mod manifest;

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use spirant::{DebugLevel, Diagnostic};
use spirant_build::{Destination, Form, Project, Report};

use super::flags::{Optimization, Reading};
use super::messages::Messages;
use super::{Result, in_file};
use crate::{depfile, files};

const WATCH_INTERVAL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant build                                    as spirant.toml says
  spirant build -O shaders -o out                  writes out/sky.frag.spv and so on
  spirant build shaders --format rust -o src       writes src/shaders.rs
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
    /// Write a rule for Make or Ninja that lists the files that were read
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    optimization: Optimization,
    /// Add debug information
    #[arg(short = 'g', long, conflicts_with = "strip")]
    debug: bool,
    /// Leave names out of the modules
    #[arg(long)]
    strip: bool,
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

pub fn run(arguments: &Arguments) -> Result {
    let mut plan = arguments.plan();
    if !arguments.watch {
        return Ok(ExitCode::from(u8::from(arguments.build(&plan?).has_errors())));
    }
    loop {
        let report = plan.as_ref().map(|plan| arguments.build(plan)).unwrap_or_else(|message| {
            let report = Report::from(vec![Diagnostic::error(message)]);
            arguments.messages.show(&report.diagnostics);
            report
        });
        files::log(format!("{}; watching for changes\n", if report.has_errors() { "failed" } else { "built" }));
        // Planning again notices a new shader and a changed manifest alike.
        plan = loop {
            std::thread::sleep(WATCH_INTERVAL);
            let next = arguments.plan();
            if next != plan || report.is_stale() {
                break next;
            }
        };
    }
}

impl Arguments {
    fn manifest(&self) -> Option<&PathBuf> {
        self.paths.iter().find(|path| path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("toml")))
    }

    fn plan(&self) -> Result<Plan> {
        let mut plan = match self.manifest() {
            Some(_) if self.paths.len() > 1 => return Err("a manifest must be the only path".into()),
            Some(path) => manifest::read(path).map_err(in_file(path))?,
            None => {
                let mut project = Project::default();
                self.paths.iter().for_each(|path| _ = project.add(path));
                Plan { project, destination: Destination { folder: manifest::OUTPUT.into(), ..Destination::default() } }
            }
        };
        let Plan { project, destination } = &mut plan;
        let reading = &self.reading;
        project.target = reading.target_env.unwrap_or(project.target);
        project.optimize = self.optimization.goal().or(project.optimize);
        project.debug = self.debug.then_some(DebugLevel::SymbolsAndText).or(project.debug);
        project.strip_names = !self.debug && (self.strip || project.strip_names);
        project.auto_map |= reading.auto_map;
        project.opencl_standard = reading.cl_std.or(project.opencl_standard);
        project.threads = self.jobs;
        project.search_path.extend_from_slice(&reading.search_path);
        for (name, replacement) in reading.defines() {
            project.define(name, replacement);
        }
        self.output.iter().for_each(|folder| destination.folder.clone_from(folder));
        destination.form = self.format.map_or(destination.form, Format::form);
        destination.reflects |= self.reflect;
        Ok(plan)
    }

    fn build(&self, Plan { project, destination }: &Plan) -> Report {
        let (total, is_terminal) = (project.jobs.len(), io::stderr().is_terminal());
        let status_line = |text: &str| {
            if is_terminal {
                files::log(format!("\r\x1b[K{text}"));
            }
        };
        let mut report = project.build(destination, |started| {
            if started.is_multiple_of(total.div_ceil(100)) {
                status_line(&format!("compiling {started} of {total}"));
            }
        });
        status_line("");
        if let Some(path) = self.depfile.as_ref().filter(|_| !report.has_errors())
            && let Some(first) = project.jobs.first()
        {
            let inputs = self.manifest().map(PathBuf::as_path).into_iter().chain(report.inputs());
            // One command makes all outputs, and build systems hang its rule on the first.
            let rule =
                depfile::make_rule(&destination.path(first).to_string_lossy(), inputs.map(Path::to_string_lossy));
            let fault = files::write(path, rule.as_bytes()).map_err(in_file(path)).err();
            report.diagnostics.extend(fault.map(Diagnostic::error));
        }
        self.messages.show(&report.diagnostics);
        report
    }
}
