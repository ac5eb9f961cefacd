//! What a path leads to.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Debug)]
pub enum Place {
    Vacant(PathBuf),
    Regular(PathBuf, Metadata),
    /// A regular file that the caller holds open, as `/dev/stdout` may be. They would not see it replaced.
    Held(PathBuf, Metadata),
    /// A pipe or a device, which no rename can replace.
    Special(PathBuf),
}

impl Place {
    /// It takes one system call, unless there are links to follow.
    pub fn of(given: &Path) -> io::Result<Self> {
        if cfg!(windows) && is_device(given) {
            return Ok(Self::Special(given.into()));
        }
        let mut path = given.to_owned();
        for _ in 0..MOST_LINKS {
            let Ok(metadata) = fs::symlink_metadata(&path) else { return Ok(Self::Vacant(path)) };
            if path.starts_with("/dev/fd") || metadata.is_symlink() && path.starts_with("/proc") {
                let held = path.metadata().ok().filter(Metadata::is_file);
                return Ok(held.map_or(Self::Special(path.clone()), |metadata| Self::Held(path, metadata)));
            } else if metadata.is_file() {
                return Ok(Self::Regular(path, metadata));
            } else if !metadata.is_symlink() {
                break;
            }
            path = path.with_file_name(fs::read_link(&path)?);
        }
        Ok(Self::Special(given.into()))
    }

    /// The path of the file that a write would make or change.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Vacant(path) | Self::Regular(path, _) | Self::Held(path, _) => Some(path),
            Self::Special(_) => None,
        }
    }

    /// The file whose contents a write would destroy.
    pub fn occupant(&self) -> Option<(&Path, &Metadata)> {
        match self {
            Self::Regular(path, metadata) | Self::Held(path, metadata) => Some((path, metadata)),
            Self::Vacant(_) | Self::Special(_) => None,
        }
    }
}

/// Whether Windows takes a path for a device or a pipe, as with `NUL`. Asking for its metadata would open the pipe.
fn is_device(path: &Path) -> bool {
    let Ok(path) = std::path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
}

/// The one spelling of a path, of which the last parts need not be there yet.
pub fn canonical(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = path.ancestors().find_map(|known| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?)));
    real.unwrap_or(path)
}
