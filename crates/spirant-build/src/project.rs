//! What there is to compile.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{fs, io};

use spirant::glsl::{AssumedVersion, Surface};
use spirant::spirv::{Goal, TranslateOptions};
use spirant::{DebugLevel, Diagnostic, Lints, Options, SourceKind, Target, bindings};

/// Shaders in any of the languages, and the choices that they share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// What the modules are for.
    pub target: Target,
    /// What to optimize for, if at all.
    pub optimize: Option<Goal>,
    /// How much debug information to add, if any.
    pub debug: Option<DebugLevel>,
    /// Leaves names out of the modules.
    pub strip_names: bool,
    /// Assigns the bindings and locations that the source leaves out.
    pub auto_map: bool,
    /// The GLSL was written for OpenGL or WebGL. Jobs whose sources differ only in the stage are then one program.
    pub from_opengl: Option<Surface>,
    /// The version of GLSL that has no `#version`.
    pub default_version: Option<AssumedVersion>,
    /// A file that is read before each shader in GLSL.
    pub prelude: Option<PathBuf>,
    /// The version of OpenCL C. The default is 1.2.
    #[cfg(feature = "opencl")]
    pub opencl_standard: Option<spirant::opencl::Standard>,
    /// The other options of OpenCL C.
    #[cfg(feature = "opencl")]
    pub opencl: spirant::opencl::Options,
    /// The likely bugs to look for. The default is none.
    pub lints: Lints,
    /// The other languages to write each shader in, as well as SPIR-V.
    pub translations: Vec<TranslateOptions>,
    /// The languages to write the host's types and constants in, each as one file for all shaders.
    pub bindings: Vec<bindings::Options>,
    /// The folders in which included files are looked for.
    pub search_path: Vec<PathBuf>,
    /// Macros for every job.
    pub defines: Vec<(String, String)>,
    /// The default is one for each core.
    pub threads: Option<NonZero<usize>>,
    /// [`Project::add`] makes one for each shader; add copies with other macros for its variants.
    pub jobs: Vec<Job>,
    /// The file that all this was read from, if any. It counts as an input of the build.
    pub manifest: Option<PathBuf>,
    /// The folders that were searched for shaders, at any depth.
    folders: Vec<PathBuf>,
    /// What went wrong in the search.
    faults: Vec<Diagnostic>,
}

/// One module to make.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Job {
    /// The file to compile.
    pub source: PathBuf,
    /// Its language and stage, if the name of the source is not to tell them.
    pub kind: Option<SourceKind>,
    /// What its outputs are called, such as `post/blur.frag`.
    pub name: String,
    /// They replace the project's macros of the same names.
    pub defines: Vec<(String, String)>,
}

impl Job {
    /// One without macros of its own, whose kind the name of `source` tells.
    pub fn new(source: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        Self { source: source.into(), kind: None, name: name.into(), defines: Vec::new() }
    }
}

impl Project {
    /// Adds a shader, or each file in and below a folder whose name tells its kind. The build reports any fault.
    pub fn add(&mut self, path: impl AsRef<Path>) -> &mut Self {
        let path = path.as_ref();
        if !path.is_dir() {
            self.jobs.push(Job::new(path, path.file_name().unwrap_or_default().to_string_lossy()));
            return self;
        }
        let before = self.jobs.len();
        let mut pending = vec![(path.to_owned(), String::new())];
        while let Some((folder, prefix)) = pending.pop() {
            if let Err(error) = self.search(&folder, &prefix, &mut pending) {
                self.faults.push(Diagnostic::error(format!("{}: {error}", folder.display())));
            }
            self.folders.push(folder);
        }
        if self.jobs.len() == before {
            self.faults.push(Diagnostic::error(format!("{}: no file has a name like sky.frag", path.display())));
        }
        // The system lists a folder in an order of its own.
        self.jobs[before..].sort_by(|first, second| first.name.cmp(&second.name));
        self.folders.sort();
        self
    }

    /// Defines a macro for every job.
    pub fn define(&mut self, name: &str, replacement: &str) -> &mut Self {
        self.defines.push((name.into(), replacement.into()));
        self
    }

    /// Asks for each shader in another language as well. A [`Language`](spirant::spirv::translation::Language) converts
    /// into the options.
    pub fn translate(&mut self, options: impl Into<TranslateOptions>) -> &mut Self {
        self.translations.push(options.into());
        self
    }

    /// Asks for the host's types and constants as well, in a file such as `bindings.rs`. A
    /// [`Language`](bindings::Language) converts into the options.
    pub fn bindings(&mut self, options: impl Into<bindings::Options>) -> &mut Self {
        self.bindings.push(options.into());
        self
    }

    /// Hidden files are passed over, and links to folders too, as those could lead in a circle.
    fn search(&mut self, folder: &Path, prefix: &str, pending: &mut Vec<(PathBuf, String)>) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = format!("{prefix}{}", entry.file_name().display());
            if name[prefix.len()..].starts_with('.') {
                continue;
            } else if entry.file_type()?.is_dir() {
                pending.push((entry.path(), name + "/"));
            } else if SourceKind::of_name(name.as_ref()).is_some() {
                self.jobs.push(Job::new(entry.path(), name));
            }
        }
        Ok(())
    }

    pub(crate) fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub(crate) fn faults(&self) -> &[Diagnostic] {
        &self.faults
    }

    /// How a job is compiled, but for the search path.
    pub fn options(&self, job: &Job) -> Options {
        let mut options = Options::default();
        #[cfg(feature = "opencl")]
        options.opencl.clone_from(&self.opencl);
        options.target(self.target).auto_map(self.auto_map).glsl.enables_include = true;
        for (name, replacement) in self.defines.iter().chain(&job.defines) {
            options.undefine(name.split('(').next().unwrap_or(name)).define(name, replacement);
        }
        #[cfg(feature = "opencl")]
        if let Some(standard) = self.opencl_standard {
            options.opencl.standard = standard;
        }
        options.glsl.from_opengl = self.from_opengl;
        options.link.validate_io = self.from_opengl.is_some();
        options.glsl.assumed_version = self.default_version;
        options.glsl.prelude = self.prelude.as_ref().map(|path| path.to_string_lossy().into());
        options.lints = self.lints;
        options.module.optimize = self.optimize.map(Into::into);
        options.module.debug = self.debug;
        options.module.strip_names = self.strip_names;
        options.translations.clone_from(&self.translations);
        options
    }
}
