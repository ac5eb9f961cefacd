//! Which files a build writes.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use spirant::{Diagnostic, bindings};

use super::code::Language;
use crate::Job;

/// How modules are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// `NAME.spv` for each job, and the likes of `NAME.wgsl` for its translations.
    #[default]
    Modules,
    /// `shaders.h`, with an array for each job.
    CHeader,
    /// `shaders.rs`, with a slice for each job.
    RustModule,
}

impl Form {
    pub(super) fn language(self) -> Option<Language> {
        match self {
            Self::Modules => None,
            Self::CHeader => Some(Language::C),
            Self::RustModule => Some(Language::Rust),
        }
    }
}

/// Where a build writes, and what.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Destination {
    /// It is made if need be.
    pub folder: PathBuf,
    /// How modules are written.
    pub form: Form,
    /// Adds `NAME.json` for each job. It needs this crate's feature `reflection`.
    pub reflects: bool,
    /// Where to write the [rules](Self::rules) for Make or Ninja. The outputs are then dated so that those tools take
    /// them as up to date, or after a failure as out of date.
    pub depfile: Option<PathBuf>,
}

impl Destination {
    /// Modules in a folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..Self::default() }
    }

    /// The file that holds the module of a job.
    pub fn path(&self, job: &Job) -> PathBuf {
        match self.form.language() {
            Some(language) => self.folder.join(language.file_name()),
            None => self.folder.join(format!("{}.spv", job.name)),
        }
    }

    /// The file that holds the reflection of a job, if there is to be one.
    pub fn reflection_path(&self, job: &Job) -> Option<PathBuf> {
        self.reflects.then(|| self.folder.join(format!("{}.json", job.name)))
    }

    /// The file that holds the host's types and constants in a language.
    pub fn bindings_path(&self, language: bindings::Language) -> PathBuf {
        self.folder.join(language.file_name())
    }

    /// What is wrong with the names of the jobs.
    pub(super) fn clashes(&self, jobs: &[Job]) -> Vec<Diagnostic> {
        let mut owners = HashMap::new();
        let mut clashes = Vec::new();
        for Job { name, source, .. } in jobs {
            let parts = || Path::new(name).components();
            if name.is_empty() || !parts().all(|part| matches!(part, Component::Normal(_))) {
                let message = format!("{}: `{name}` is not a name inside the output folder", source.display());
                clashes.push(Diagnostic::error(message));
                continue;
            }
            // As a path, `d//y` equals `d/y`.
            let output = PathBuf::from(self.form.language().map_or(name.clone(), |language| language.identifier(name)));
            if let Some(other) = owners.insert(output.clone(), source) {
                let [first, second, output] = [other, source, &output].map(|path| path.display());
                let mut clash = Diagnostic::error(format!("{first} and {second} both give the output `{output}`"));
                clash.notes.push("rename one, or give it a `name` in the manifest".into());
                clashes.push(clash);
            }
        }
        clashes
    }
}
