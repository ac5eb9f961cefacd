//! Outputs.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use spirant_build::{Role, WriteError};

use super::streams::try_print;
use super::{is_stream, ledger};

/// Where a run may write: a file, or else standard output.
pub struct Output(Option<spirant_build::Output>);

impl Output {
    pub fn write(&self, bytes: &[u8]) -> Result<(), WriteError> {
        match &self.0 {
            Some(file) => file.write(|out| out.write_all(bytes)),
            None => try_print(bytes).map_err(|reason| WriteError::new("-", reason)),
        }
    }
}

/// An output for each path, unless one is refused. They must be all that the run writes, and it must have read all.
pub fn approve(paths: &[&Path], role: Role) -> Result<Vec<Output>, WriteError> {
    let mut files = ledger().approve(paths.iter().copied().filter(|path| !is_stream(path)), role)?.into_iter();
    Ok(paths.iter().map(|path| Output(if is_stream(path) { None } else { files.next() })).collect())
}

/// Writes the only output of a run.
pub fn write(path: &Path, role: Role, bytes: &[u8]) -> Result<(), WriteError> {
    approve(&[path], role)?[0].write(bytes)
}

/// The same for all that `produce` writes, or nothing if it fails.
pub fn write_with(
    path: &Path,
    role: Role,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), WriteError> {
    if let Output(Some(file)) = &approve(&[path], role)?[0] {
        return file.write(produce);
    }
    let mut bytes = Vec::new();
    produce(&mut bytes).map_err(|reason| WriteError::new(path, reason))?;
    Output(None).write(&bytes)
}

/// The outputs of a run that reads on after it has made the first. They wait here, since a later shader may include
/// one.
#[derive(Default)]
pub struct Batch {
    outputs: Vec<(PathBuf, Vec<u8>)>,
}

impl Batch {
    pub fn add(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.outputs.push((path.into(), bytes.into()));
    }

    /// Writes nothing if an output is refused, and else each whatever becomes of the others. Returns what went wrong.
    #[must_use]
    pub fn write(&self, role: Role) -> Vec<WriteError> {
        // A shader that is named twice makes the same file twice, which loses nothing.
        let mut seen = BTreeSet::new();
        let outputs: Vec<_> =
            self.outputs.iter().filter(|&output| is_stream(&output.0) || seen.insert(output)).collect();
        let paths: Vec<_> = outputs.iter().map(|(path, _)| path.as_path()).collect();
        match approve(&paths, role) {
            Ok(approved) => approved.iter().zip(outputs).filter_map(|(to, (_, bytes))| to.write(bytes).err()).collect(),
            Err(refusal) => vec![refusal],
        }
    }
}
