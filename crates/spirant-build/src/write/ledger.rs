//! Refuses an output that would destroy an input, or another output.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use spirant::FileIncluder;

use super::place::{Place, canonical};
use super::{Output, Role};

/// Whether the usual file systems take `a` and `A` for one name.
const IGNORES_CASE: bool = cfg!(any(windows, target_vendor = "apple"));

/// The files that a run has read.
#[derive(Debug, Default)]
pub struct Ledger {
    /// The path by which each was first read, by [identity](spirant::Included::identity).
    inputs: BTreeMap<Arc<str>, PathBuf>,
}

/// An output that was refused, or could not be stored.
#[derive(Debug)]
#[non_exhaustive]
pub struct WriteError {
    /// As it was given.
    pub path: PathBuf,
    /// What the system or the [`Ledger`] has against it.
    pub reason: io::Error,
}

impl Ledger {
    /// That of a run that has read nothing.
    pub const fn new() -> Self {
        Self { inputs: BTreeMap::new() }
    }

    /// Notes that the file at `path` was read. [`FileIncluder::identity`] gives its identity.
    pub fn record(&mut self, path: &Path, identity: Arc<str>) {
        self.inputs.entry(identity).or_insert_with(|| path.into());
    }

    /// Gives leave to write all `paths`, or none: none may lead to a file that was read, by whatever spelling or link,
    /// or to the same file as another, or have a name that `role` forbids. Pipes and devices always pass.
    pub fn approve<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a Path>,
        role: Role,
    ) -> Result<Vec<Output>, WriteError> {
        let approve = |path: &Path| self.approve_one(path, role).map_err(|reason| WriteError::new(path, reason));
        let outputs: Vec<_> = paths.into_iter().map(approve).collect::<Result<_, _>>()?;
        if outputs.len() > 1 {
            refuse_repeats(&outputs)?;
        }
        Ok(outputs)
    }

    fn approve_one(&self, path: &Path, role: Role) -> io::Result<Output> {
        let place = Place::of(path)?;
        let identity = place.occupant().and_then(|(path, metadata)| FileIncluder::identity(path, metadata));
        if let Some(input) = identity.and_then(|identity| self.inputs.get(&identity)) {
            return Err(io::Error::other(format!("the output would replace the input {}", input.display())));
        }
        match role.objection(path, &place) {
            Some(objection) => Err(io::Error::other(objection)),
            None => Ok(Output { path: path.into(), place, role }),
        }
    }
}

/// Outputs that are hard links of each other are no repeats, since each is replaced on its own.
fn refuse_repeats(outputs: &[Output]) -> Result<(), WriteError> {
    // Resolving a path takes a system call for each part, and only paths that end alike need it.
    let mut namesakes = BTreeMap::<_, Vec<_>>::new();
    for output in outputs {
        let file = match &output.place {
            Place::Vacant(path) | Place::Regular(path, _) => path.clone(),
            Place::Held(path, _) => canonical(path),
            Place::Special(_) => continue,
        };
        namesakes.entry(file.file_name().unwrap_or_default().to_ascii_lowercase()).or_default().push((output, file));
    }
    for group in namesakes.into_values().filter(|group| group.len() > 1) {
        let mut files = BTreeMap::new();
        for (output, file) in group {
            let file = canonical(&file).into_os_string();
            match files.entry(if IGNORES_CASE { file.to_ascii_lowercase() } else { file }) {
                Entry::Vacant(entry) => _ = entry.insert(&output.path),
                Entry::Occupied(other) => {
                    let reason = format!("the output would replace another output, {}", other.get().display());
                    return Err(WriteError::new(&output.path, io::Error::other(reason)));
                }
            }
        }
    }
    Ok(())
}

impl WriteError {
    /// What went wrong with the output at `path`.
    pub fn new(path: impl Into<PathBuf>, reason: io::Error) -> Self {
        Self { path: path.into(), reason }
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.path.display(), self.reason)
    }
}

impl std::error::Error for WriteError {}

impl From<WriteError> for spirant::Diagnostic {
    fn from(error: WriteError) -> Self {
        Self::error(error.to_string())
    }
}
