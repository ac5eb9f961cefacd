//! Reads each file once for all threads, and remembers how it was found.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use spirant::{FileIncluder, IncludeRequest, Included, Includer};

use crate::Ledger;

/// What shows that a file has changed, or come to be.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// By the path as it is spelt, since debug information records that spelling.
type Files = BTreeMap<OsString, (Stamp, Option<Included>)>;

pub struct Inputs {
    finder: FileIncluder,
    files: Mutex<Files>,
}

impl Inputs {
    pub fn new(search_path: &[PathBuf]) -> Arc<Self> {
        Arc::new(Self { finder: FileIncluder::new(search_path), files: Mutex::default() })
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn read(&self, path: PathBuf) -> Option<Included> {
        // The stamp comes first, so that a change during the reading shows later.
        let first_reading = |path: &OsString| (stamp(path.as_ref()), FileIncluder::read(path.into()));
        self.files().entry(path.into()).or_insert_with_key(first_reading).1.clone()
    }

    /// Every path that was tried, whether or not there was a file.
    pub fn stamps(&self) -> Vec<(PathBuf, Stamp)> {
        self.files().iter().map(|(path, (stamp, _))| (path.into(), *stamp)).collect()
    }

    /// The files that were read.
    pub fn ledger(&self) -> Ledger {
        let mut ledger = Ledger::new();
        for (path, (_, file)) in self.files().iter() {
            file.iter().for_each(|file| ledger.record(path.as_ref(), file.identity.clone()));
        }
        ledger
    }
}

impl Includer for Inputs {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        self.finder.search(request, |path| self.read(path))
    }
}
