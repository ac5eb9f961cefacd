//! Writes a file whole, or not at all.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::place::Place;
use super::{Role, WriteError};

/// A file that a [`Ledger`](super::Ledger) has approved of.
#[derive(Debug)]
pub struct Output {
    pub(super) path: PathBuf,
    pub(super) place: Place,
    pub(super) role: Role,
}

impl Output {
    /// Stores all that `produce` writes, or nothing if it or the disk fails.
    ///
    /// A regular file is replaced by a rename, so that no reader sees half of it. It keeps its mode, and its owner and
    /// group as far as the process may give those. A link stays, and the file that it leads to is replaced. Pipes and
    /// devices are written through, and it is no error if the reader of a pipe has gone.
    pub fn write(&self, produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), WriteError> {
        let written = match &self.place {
            Place::Vacant(path) => replace(path, None, self.role, produce),
            Place::Regular(path, old) => replace(path, Some(old), self.role, produce),
            Place::Held(path, _) => write_through(path, File::options().write(true).truncate(true), produce),
            Place::Special(path) => write_through(path, File::options().write(true), produce),
        };
        written.map_err(|reason| WriteError::new(&self.path, reason))
    }

    /// Stores `bytes` unless they are there already, and tells whether it did. The folder is made if need be.
    pub(crate) fn update(&self, bytes: &[u8]) -> Result<bool, WriteError> {
        match &self.place {
            Place::Regular(path, old)
                if old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes) =>
            {
                return Ok(false);
            }
            Place::Vacant(_) if let Some(folder) = self.path.parent().filter(|folder| !folder.is_dir()) => {
                fs::create_dir_all(folder).map_err(|reason| WriteError::new(&self.path, reason))?;
            }
            _ => {}
        }
        self.write(|out| out.write_all(bytes)).map(|()| true)
    }
}

fn write_through(
    path: &Path,
    options: &OpenOptions,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    produce(&mut bytes)?;
    options.open(path)?.write_all(&bytes).or_else(ignore_closed_pipe)
}

fn replace(
    path: &Path,
    old: Option<&Metadata>,
    role: Role,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut file = tempfile::Builder::new().prefix(".spirant").make_in(folder, |path| create(path, old))?;
    produce(file.as_file_mut())?;
    // No build could make this one again after a loss of power.
    if role == Role::Source {
        file.as_file().sync_all()?;
    }
    if old.is_none() || !exchange(file.path(), path) {
        let mut temporary = file.into_temp_path();
        rename(&temporary, path)?;
        temporary.disable_cleanup(true);
    }
    Ok(())
}

/// Windows refuses while either file is open, as a virus scanner or an engine that reloads shaders has it for a moment.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
    let mut pauses = (0..10).map(|doublings| Duration::from_millis(1 << doublings));
    loop {
        match (fs::rename(from, to), pauses.next()) {
            (Err(error), Some(pause)) if cfg!(windows) && is_busy(&error) => thread::sleep(pause),
            (outcome, _) => return outcome,
        }
    }
}

/// Makes the successor of `old`, or else a file with the mode that the umask allows.
#[cfg(unix)]
fn create(path: &Path, old: Option<&Metadata>) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
    let Some(old) = old else { return File::create_new(path) };
    let file = File::options().write(true).create_new(true).mode(old.mode() & 0o777).open(path)?;
    // Failures are passed over: only root may give a file away, and some file systems have neither owners nor modes.
    let Ok(new) = file.metadata() else { return Ok(file) };
    if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
        _ = fchown(&file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&file, None, Some(old.gid())));
    }
    if new.mode() & 0o777 != old.mode() & 0o777 {
        _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(old.mode() & 0o777));
    }
    Ok(file)
}

#[cfg(not(unix))]
fn create(path: &Path, _: Option<&Metadata>) -> io::Result<File> {
    File::create_new(path)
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
    use crate::Ledger;

    fn write_file(path: &Path, produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        Ledger::new().approve([path], Role::Product).unwrap()[0].write(produce).map_err(|error| error.reason)
    }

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

    #[cfg(unix)]
    #[test]
    fn a_file_keeps_its_mode_and_its_owner() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let access = || path.metadata().map(|it| (it.mode(), it.uid(), it.gid())).unwrap();
        fs::write(&path, "old").unwrap();
        // Unless the test runs as root, the owner that is kept is its own.
        _ = chown(&path, Some(4321), Some(8765));
        for mode in [0o600, 0o666, 0o755, 0o444] {
            fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
            let before = access();
            write_file(&path, |out| out.write_all(b"new")).unwrap();
            assert_eq!(access(), before);
        }
    }
}
