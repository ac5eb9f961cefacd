//! Writes a file whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// What a path leads to.
enum Place {
    Vacant(PathBuf),
    Regular(PathBuf),
    /// A pipe, a device or an open descriptor, which no rename can replace.
    Special,
}

impl Place {
    fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let Ok(metadata) = fs::symlink_metadata(&path) else { return Ok(Self::Vacant(path)) };
            // `/dev/stdout` leads to a file that the caller holds open, and would not see replaced.
            if path.starts_with("/dev/fd") || metadata.is_symlink() && path.starts_with("/proc") {
                break;
            } else if metadata.is_file() {
                return Ok(Self::Regular(path));
            } else if !metadata.is_symlink() {
                break;
            }
            path = path.with_file_name(fs::read_link(&path)?);
        }
        Ok(Self::Special)
    }
}

/// Stores all that `produce` writes, or nothing if it or the disk fails.
///
/// A regular file is replaced by a rename, so that no reader sees half of it; a link stays, and the file that it leads
/// to is replaced. Pipes and devices are written through, and it is no error if the reader of a pipe has gone.
pub fn write_file(path: &Path, produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let place = Place::of(path)?;
    let (Place::Vacant(path) | Place::Regular(path)) = &place else {
        let mut bytes = Vec::new();
        produce(&mut bytes)?;
        return fs::write(path, bytes).or_else(ignore_closed_pipe);
    };
    let folder = path.parent().unwrap_or(Path::new(""));
    // Opening the file ourselves gives it the mode that the umask allows.
    let mut file = tempfile::Builder::new().prefix(".spirant").make_in(folder, |path| fs::File::create_new(path))?;
    produce(file.as_file_mut())?;
    if matches!(place, Place::Vacant(_)) || !exchange(file.path(), path) {
        file.persist(path)?;
    }
    Ok(())
}

/// Passes on any error but that of a pipe whose reader has all that it wants, as with `| head`.
pub fn ignore_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

/// Swaps two files, so that the old one goes as the temporary. Renaming over it would make ext4 start writing the new
/// one to disk, which takes a quarter of a small run.
#[cfg(target_os = "linux")]
fn exchange(new: &Path, old: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    renameat_with(CWD, new, CWD, old, RenameFlags::EXCHANGE).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a reader finds in the middle of a write is also what a kill would leave.
    fn write_and_fail(path: &Path, expected: Option<&[u8]>) {
        let outcome = write_file(path, |out| {
            out.write_all(b"half")?;
            assert_eq!(fs::read(path).ok().as_deref(), expected);
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read(path).ok().as_deref(), expected);
    }

    #[test]
    fn a_write_is_not_seen_before_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        write_and_fail(&path, None);
        write_file(&path, |out| out.write_all(b"old")).unwrap();
        write_and_fail(&path, Some(b"old"));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file, circle] = ["link", "file", "circle"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &link).unwrap();
        write_file(&link, |out| out.write_all(b"old")).unwrap();
        write_and_fail(&link, Some(b"old"));
        assert!(link.is_symlink() && file.is_file());
        std::os::unix::fs::symlink("circle", &circle).unwrap();
        assert!(write_file(&circle, |_| Ok(())).is_err());
    }
}
