//! The text of each file: that of the editor's buffer, or else that on the disk.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use spirant::{FileIncluder, IncludeRequest, Included, Includer};

/// A copy shares the texts, so that one with a changed text is cheap.
#[derive(Clone, Default)]
pub struct Files {
    buffers: BTreeMap<Arc<str>, Included>,
}

impl Files {
    pub fn set(&mut self, path: &Arc<str>, text: Arc<str>) {
        let identity = match self.buffers.get(path) {
            Some(buffer) => buffer.identity.clone(),
            None => identity(Path::new(&**path)).unwrap_or_else(|| path.clone()),
        };
        self.buffers.insert(path.clone(), Included { path: path.clone(), identity, text });
    }

    pub fn remove(&mut self, path: &str) {
        self.buffers.remove(path);
    }

    pub fn open_paths(&self) -> impl Iterator<Item = &Arc<str>> {
        self.buffers.keys()
    }

    /// The one path that a file goes by: that of its buffer, or else a tidy one.
    pub fn name(&self, path: &Path) -> Arc<str> {
        let tidied = tidy(path);
        let Some(real) = identity(path).filter(|_| !self.buffers.contains_key(&tidied)) else { return tidied };
        match self.buffers.values().find(|buffer| buffer.identity == real) {
            Some(buffer) => buffer.path.clone(),
            // `..` after a link leads elsewhere than it seems to.
            None if identity(Path::new(&*tidied)).as_ref() != Some(&real) => real,
            None => tidied,
        }
    }

    pub fn read(&self, path: &Path) -> Option<Included> {
        let name = self.name(path);
        self.buffers.get(&name).cloned().or_else(|| FileIncluder::read(PathBuf::from(&*name)))
    }

    pub fn finder(&self, search_path: &[PathBuf]) -> Finder {
        Finder { files: self.clone(), search: FileIncluder::new(search_path) }
    }
}

pub struct Finder {
    files: Files,
    search: FileIncluder,
}

impl Finder {
    /// The file that an `#include` in `includer` names.
    pub fn find(&self, includer: &Arc<str>, header: &str, is_system: bool) -> Option<Included> {
        let mut request = IncludeRequest::new(header, std::slice::from_ref(includer)).trusted();
        request.is_system = is_system;
        self.include(&request)
    }
}

impl Includer for Finder {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        let found = self.search.search(request, |path| self.files.read(&path))?;
        // The preprocessor would leave no trace of an empty file, and a check must show all that it depends on.
        Some(if found.text.is_empty() { Included { text: "\n".into(), ..found } } else { found })
    }
}

fn identity(path: &Path) -> Option<Arc<str>> {
    // It may become the file's name, and no URI can hold the `\\?\` that a canonical path starts with on Windows.
    Some(dunce::canonicalize(path).ok()?.to_string_lossy().into())
}

/// Without `.`, and without `..` after a name.
pub fn tidy(path: &Path) -> Arc<str> {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            _ => tidied.push(component),
        }
    }
    tidied.to_string_lossy().into()
}

/// An absolute path, from the current folder on if `model` is relative, so that messages stay short.
pub fn spelt_like(path: &Path, model: &str) -> PathBuf {
    let current = std::env::current_dir().ok().filter(|_| Path::new(model).is_relative());
    current.and_then(|current| path.strip_prefix(current).ok()).unwrap_or(path).into()
}
