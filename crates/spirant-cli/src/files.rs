//! Reads inputs and writes outputs. The path `-` is standard input or standard output.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::heap;

pub fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if !is_stream(path) {
        heap::prepare_for(fs::metadata(path)?.len());
        return fs::read(path);
    }
    let mut bytes = Vec::new();
    io::stdin().lock().read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |out| out.write_all(bytes))
}

/// Writes all that `produce` writes, or nothing if it fails.
///
/// A regular file is replaced by a rename, so that no reader sees half of it. Links, pipes and devices are written through.
pub fn write_with(path: &Path, produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let is_regular = fs::symlink_metadata(path).ok().map(|metadata| metadata.is_file());
    if is_stream(path) || is_regular == Some(false) {
        let mut bytes = Vec::new();
        produce(&mut bytes)?;
        return if is_stream(path) { print(&bytes) } else { fs::write(path, bytes) };
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    // Opening the file ourselves gives it the mode that the umask allows.
    let mut file = tempfile::Builder::new().prefix(".spirant").make_in(folder, |path| fs::File::create_new(path))?;
    produce(file.as_file_mut())?;
    if is_regular.is_none() || !exchange(file.path(), path) {
        file.persist(path)?;
    }
    Ok(())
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

fn print(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // The reader has all that it wants, as with `| head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
