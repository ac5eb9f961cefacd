//! Finds included files in the file system.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use spirant_pp::{IncludeRequest, Included, Includer};

/// The [`Includer`] that reads files.
///
/// `"file"` is looked for beside the file that includes it, then beside each file that led there, and then in the
/// search path. `<file>` is looked for in the search path alone.
#[derive(Clone, Debug, Default)]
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
    /// Gives `read` each path at which the file may be, until it finds one.
    pub fn search(&self, request: &IncludeRequest<'_>, read: impl Fn(PathBuf) -> Option<Included>) -> Option<Included> {
        let header = request.header.replace('\\', "/");
        if Path::new(&header).is_absolute() {
            return read(header.into());
        }
        let beside = request.includers.iter().rev().filter(|_| !request.is_system);
        let beside = beside.map(|path| Path::new(path.rsplit_once(is_separator).map_or(".", |(folder, _)| folder)));
        beside.chain(self.search_path.iter().map(PathBuf::as_path)).find_map(|folder| {
            // Messages and dependency files show this path, so it is joined the same way on every system.
            let mut path = folder.as_os_str().to_owned();
            path.push("/");
            path.push(&header);
            read(path.into())
        })
    }

    /// Reads a regular file.
    pub fn read(path: PathBuf) -> Option<Included> {
        let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some(Included {
            text: crate::decode(&fs::read(&path).ok()?),
            identity: identity(&path, &metadata)?.into(),
            path: path.to_string_lossy().into(),
        })
    }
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
