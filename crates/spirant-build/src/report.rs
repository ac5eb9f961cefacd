//! What a build has to say.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use spirant::{Diagnostic, Severity};

use crate::inputs::{Stamp, stamp};

/// What a build has read, written and found. It is the same on any number of threads.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// One that several jobs share is here once, with a note that names them.
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) stamps: Vec<(PathBuf, Stamp)>,
    /// Each with whether it had to be written.
    pub(crate) outputs: Vec<(PathBuf, bool)>,
}

impl From<Vec<Diagnostic>> for Report {
    /// The report of a build that read no file.
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, ..Self::default() }
    }
}

impl Report {
    /// Whether anything has failed.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The shaders and headers that were read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.stamps.iter().filter(|(_, stamp)| stamp.is_some()).map(|(path, _)| path.as_path())
    }

    /// The files that now hold what the build made, the dependency file aside.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        self.outputs.iter().map(|(path, _)| path.as_path())
    }

    /// Those of the [`outputs`](Self::outputs) that are new, or hold something new.
    pub fn changed_outputs(&self) -> impl Iterator<Item = &Path> {
        self.outputs.iter().filter(|(_, is_changed)| *is_changed).map(|(path, _)| path.as_path())
    }

    /// Whether a file that was read or looked for has changed since.
    pub fn is_stale(&self) -> bool {
        self.stamps.iter().any(|(path, then)| stamp(path) != *then)
    }

    /// When each input was last changed before it was read.
    pub(crate) fn input_times(&self) -> impl Iterator<Item = SystemTime> {
        self.stamps.iter().filter_map(|(_, stamp)| stamp.map(|(time, _)| time))
    }
}
