//! Included files, with a reason for each that is not found.

use std::path::{Path, PathBuf, is_separator};
use std::sync::{Arc, Mutex, PoisonError};

use crate::include::{may_read, read_once};
use crate::{FileIncluder, IncludeRequest, Included, Includer};

const NOT_FOUND: &str = "Cannot find or open include file.";

/// An [`Includer`] that says why it fails.
pub trait Resolver: Send + Sync {
    /// The file, or the reason for the log.
    fn resolve(&self, request: &IncludeRequest<'_>) -> Result<Included, String>;
}

/// Looks for `"file"` beside the file that includes it and then in the search path, and for `<file>` in the latter.
///
/// Every [`Input`](super::Input) is given in memory, so it finds only files that lie under the search path, unless a
/// resolver of yours passes its requests on as [trusted](IncludeRequest::trusted).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FileResolver {
    /// The folders, in the order in which they are tried.
    pub search_path: Vec<PathBuf>,
}

impl FileResolver {
    /// One with these folders as its search path.
    pub fn new(folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { search_path: folders.into_iter().map(Into::into).collect() }
    }
}

impl Resolver for FileResolver {
    fn resolve(&self, request: &IncludeRequest<'_>) -> Result<Included, String> {
        let includer = request.includers.last().filter(|_| !request.is_system);
        let beside = includer.map(|path| Path::new(path.trim_end_matches(|character| !is_separator(character))));
        let folders = beside.into_iter().chain(self.search_path.iter().map(PathBuf::as_path));
        let paths = folders.map(|folder| folder.join(request.header));
        let mut allowed = paths.filter(|path| may_read(request, path, &self.search_path));
        let found = allowed.find_map(|path| read_once(request, path, FileIncluder::read));
        found.ok_or_else(|| NOT_FOUND.into())
    }
}

/// Serves one compilation, and keeps the reasons for its log.
pub(super) struct Includes {
    resolver: Option<Arc<dyn Resolver>>,
    /// It is asked if there is no resolver.
    includer: Option<Arc<dyn Includer>>,
    failures: Mutex<Vec<String>>,
}

impl Includes {
    pub(super) fn new(resolver: Option<Arc<dyn Resolver>>, includer: Option<Arc<dyn Includer>>) -> Self {
        Self { resolver, includer, failures: Mutex::default() }
    }

    pub(super) fn take_failures(&self) -> Vec<String> {
        std::mem::take(&mut self.failures.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Includer for Includes {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        let found = match (&self.resolver, &self.includer) {
            (Some(resolver), _) => resolver.resolve(request),
            (None, Some(includer)) => includer.include(request).ok_or_else(|| NOT_FOUND.into()),
            (None, None) => Err("#error unexpected include directive".into()),
        };
        found.map_err(|reason| self.failures.lock().unwrap_or_else(PoisonError::into_inner).push(reason)).ok()
    }
}
