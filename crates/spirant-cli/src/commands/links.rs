//! Gives the program another name, in the way that any user of the system may.

use std::path::Path;
use std::{fs, io};

fn foreign() -> io::Error {
    io::Error::other("it is not a link to this program, so it is left as it is")
}

/// Makes `path` a symbolic link to `program`, which is canonical.
#[cfg(unix)]
pub fn link(program: &Path, path: &Path) -> io::Result<()> {
    // Links beside the program stay good when the folder is moved.
    let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
    let target = program.file_name().filter(|_| folder.as_deref() == program.parent()).map_or(program, Path::new);
    match std::os::unix::fs::symlink(target, path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        Err(_) if fs::canonicalize(path).ok().as_deref() != Some(program) => Err(foreign()),
        _ => Ok(()),
    }
}

/// Makes `path` a hard link to `program`, or on another volume a copy, since a symbolic link takes a privilege. Neither
/// follows an upgrade, so any other release of Spirant that is there is replaced.
#[cfg(windows)]
pub fn link(program: &Path, path: &Path) -> io::Result<()> {
    /// It is in the program because it is looked for here. Later releases look for it too, so it must not change.
    const MARK: &[u8] = b"Spirant's install-links may replace a program that holds this text.";

    match fs::read(path) {
        Ok(old) if old == fs::read(program)? => return Ok(()),
        Ok(old) if memchr::memmem::find(&old, MARK).is_none() => return Err(foreign()),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let make = |new: &Path| fs::hard_link(program, new).or_else(|_| fs::copy(program, new).map(drop));
    let new = tempfile::Builder::new().prefix(".spirant").make_in(path.parent().unwrap_or(path), make)?;
    fs::rename(new.path(), path)
}
