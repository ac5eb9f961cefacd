//! One way to compile a file: a shader with the macros of one variant, or a header on its own.

use std::path::Path;
use std::sync::Arc;

use spirant::glsl::{AssumedVersion, Profile};
use spirant::inspect::inspect;
use spirant::sksl::Kind;
use spirant::{Compiled, Compiler, Error, Level, Lints, Options, Source, SourceKind};
use spirant_build::{Job, Project};
use spirant_source::recorder::Question;

use super::Files;
use crate::check::Check;

const HEADER_SUFFIXES: [&str; 6] = ["glsl", "glslh", "glsli", "inc", "h", "clh"];

/// Whether a file is named like `noise.glsl` or `common.h`, which tells no stage.
pub fn is_header(path: &Path) -> bool {
    let has_suffix = |suffix: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(suffix));
    SourceKind::of_name(path).is_none() && HEADER_SUFFIXES.iter().any(has_suffix)
}

/// The kind of a file that an editor takes for SkSL or OpenCL C, if its name does not say so itself.
pub fn kind_in_language(path: &str, language: &str) -> Option<SourceKind> {
    let suffix = Path::new(path).extension().and_then(|suffix| suffix.to_str()).unwrap_or_default();
    match (language, suffix) {
        ("opencl", _) => Some(SourceKind::OPENCL),
        ("sksl", "frag") => Some(Kind::Fragment.into()),
        ("sksl", "vert") => Some(Kind::Vertex.into()),
        ("sksl", _) if SourceKind::of_name(path.as_ref()).is_none() => SourceKind::of_suffix("sksl"),
        _ => None,
    }
}

#[derive(Clone)]
pub struct Unit {
    pub path: Arc<str>,
    pub kind: SourceKind,
    pub project: Arc<Project>,
    pub job: Job,
    /// It is checked on its own, though it is meant to be included.
    pub is_header: bool,
}

impl Unit {
    /// There is none if nothing tells the kind of the job.
    pub fn of_job(project: &Arc<Project>, job: Job, path: Arc<str>, stated: Option<SourceKind>) -> Option<Self> {
        let kind = job.kind.or(stated).or_else(|| SourceKind::of_name(&job.source))?;
        Some(Self { path, kind, project: project.clone(), job, is_header: false })
    }

    /// A file that no shader includes, in the stage and the language in which it has the fewest errors.
    pub fn alone(files: &Files, project: &Arc<Project>, path: &Arc<str>, stated: Option<SourceKind>) -> Self {
        let job = Job::new(&**path, &**path);
        let mut best =
            Self { path: path.clone(), kind: SourceKind::OPENCL, project: project.clone(), job, is_header: true };
        let mut fewest = usize::MAX;
        for kind in stated.map_or_else(|| possible_kinds(path), |kind| vec![kind]) {
            let unit = Self { kind, ..best.clone() };
            let errors = unit.check(files, Question::Problems).map_or(0, |check| check.errors());
            if errors < fewest {
                best = unit;
                fewest = errors;
            }
            if fewest == 0 {
                break;
            }
        }
        best
    }

    /// There is no check if its file cannot be read.
    pub fn check(&self, files: &Files, question: Question) -> Option<Check> {
        let mut options = self.options(files);
        if question != Question::Problems {
            options.lints = Lints::default();
        }
        Some(Check(inspect(&self.source(files)?, &options, question)))
    }

    /// Goes on to make code, which finds the few errors that a front end cannot.
    pub fn compile(&self, files: &Files) -> Option<Result<Compiled, Error>> {
        Some(Compiler::new(self.options(files)).compile(&self.source(files)?))
    }

    fn source(&self, files: &Files) -> Option<Source> {
        let mut source = Source::decoded(self.kind, &self.path, files.read(Path::new(&*self.path))?.text);
        source.is_trusted = true;
        source.is_header = self.is_header;
        Some(source)
    }

    fn options(&self, files: &Files) -> Options {
        let mut options = self.project.options(&self.job);
        options.glsl.includer = Some(Arc::new(files.finder(&self.project.search_path)));
        options.lints = options.lints.or(Lints::all(Level::Warn));
        options.module.optimize = None;
        options.module.validate = false;
        if self.is_header {
            options.glsl.assumed_version = Some(AssumedVersion::new(460, Profile::Core, false));
        }
        options
    }
}

/// The likeliest first.
fn possible_kinds(path: &str) -> Vec<SourceKind> {
    let suffixes = match path.to_ascii_lowercase().rsplit('.').next() {
        Some("cl" | "clh") => "cl",
        Some("h" | "inc") => "frag cl vert comp",
        _ => "frag vert comp geom tesc tese mesh task rgen rchit rahit rmiss rint rcall",
    };
    suffixes.split(' ').filter_map(SourceKind::of_suffix).collect()
}
