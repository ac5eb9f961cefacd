//! Finds included files in the file system.

use std::fs;
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::Arc;

use spirant_pp::{IncludeRequest, Included, Includer};

/// The [`Includer`] that reads files.
///
/// `"file"` is looked for beside the file that includes it, then beside each file that led there, and then in the
/// search path. `<file>` is looked for in the search path alone.
///
/// A shader that is not [trusted](IncludeRequest::is_trusted) finds only files that lie under the search path, once
/// links and `..` have been followed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FileIncluder {
    /// The folders, in the order in which they are tried.
    pub search_path: Vec<PathBuf>,
}

impl Includer for FileIncluder {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        self.search(request, Self::read)
    }
}

impl FileIncluder {
    /// One with these folders as its search path.
    pub fn new(folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { search_path: folders.into_iter().map(Into::into).collect() }
    }

    /// Gives `read` each path at which the file may be, until it finds one.
    pub fn search(&self, request: &IncludeRequest<'_>, read: impl Fn(PathBuf) -> Option<Included>) -> Option<Included> {
        let read =
            |path: PathBuf| may_read(request, &path, &self.search_path).then(|| read_once(request, path, &read))?;
        let header = request.header.replace('\\', "/");
        if Path::new(&header).has_root() {
            return read(header.into());
        }
        let beside = request.includers.iter().rev().filter(|_| !request.is_system);
        let beside = beside.map(|path| Path::new(path.rsplit_once(is_separator).map_or(".", |(folder, _)| folder)));
        beside.chain(self.search_path.iter().map(PathBuf::as_path)).find_map(|folder| read(join(folder, &header)))
    }

    /// Reads a regular file.
    pub fn read(path: PathBuf) -> Option<Included> {
        let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some(Included {
            text: crate::decode(&fs::read(&path).ok()?),
            identity: Self::identity(&path, &metadata)?,
            path: path.to_string_lossy().into(),
        })
    }

    /// What [`Included::identity`] is for the file at `path`, which has this `metadata`.
    pub fn identity(path: &Path, metadata: &fs::Metadata) -> Option<Arc<str>> {
        identity(path, metadata).map(Arc::from)
    }
}

/// Messages and dependency files show the path, so it is joined the same way on every system. But in one that starts
/// with `\\?\`, as a canonical path does, Windows takes neither `/` nor `..`.
fn join(folder: &Path, header: &str) -> PathBuf {
    if matches!(folder.components().next(), Some(Component::Prefix(prefix)) if prefix.kind().is_verbatim()) {
        return folder.join(header);
    }
    let mut path = folder.as_os_str().to_owned();
    path.push("/");
    path.push(header);
    path.into()
}

/// Has `read` read the file at `path`, unless the shader has included it before.
pub(crate) fn read_once(
    request: &IncludeRequest<'_>,
    path: PathBuf,
    read: impl Fn(PathBuf) -> Option<Included>,
) -> Option<Included> {
    path.to_str().and_then(|path| request.included_before(path)).or_else(|| read(path))
}

/// Whether the shader that makes a request may read the file at `path`.
pub(crate) fn may_read(request: &IncludeRequest<'_>, path: &Path, search_path: &[PathBuf]) -> bool {
    let is_under = |file: &Path, folder| fs::canonicalize(folder).is_ok_and(|folder| file.starts_with(folder));
    let is_under_any = |file: PathBuf| search_path.iter().any(|folder| is_under(&file, folder));
    request.is_trusted || !search_path.is_empty() && fs::canonicalize(path).is_ok_and(is_under_any)
}

#[cfg(unix)]
fn identity(_: &Path, metadata: &fs::Metadata) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    Some(format!("{}:{}", metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path, _: &fs::Metadata) -> Option<String> {
    Some(fs::canonicalize(path).ok()?.to_string_lossy().into_owned())
}
