//! Inputs.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use spirant::shaderc::Resolver;
use spirant::{FileIncluder, IncludeRequest, Included, Includer};

use super::{is_stream, ledger, name};

/// No input can be of use past this size, and a device or a pipe may have no end.
const MOST_BYTES: u64 = 1 << 30;

/// Reads a file that no output may replace.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (bytes, metadata) = read_with_metadata(path)?;
    if let Some(identity) = metadata.and_then(|metadata| FileIncluder::identity(path, &metadata)) {
        ledger().record((*name(path)).as_ref(), identity);
    }
    Ok(bytes)
}

/// Reads a module that its optimized form may replace, or a shader that its formatted text may. That loses no source.
pub fn read_to_replace(path: &Path) -> io::Result<Vec<u8>> {
    read_with_metadata(path).map(|(bytes, _)| bytes)
}

/// The bytes of a module that may be given as hexadecimal text.
pub fn module_bytes(bytes: Vec<u8>) -> Vec<u8> {
    spirant::spirv::decode_hex(&bytes).unwrap_or(bytes)
}

fn read_with_metadata(path: &Path) -> io::Result<(Vec<u8>, Option<Metadata>)> {
    if is_stream(path) {
        return Ok((read_all(io::stdin().lock(), 0)?, behind_standard_input()));
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((read_all(file, metadata.len())?, Some(metadata)))
}

/// What a shell's `<` has opened.
#[cfg(unix)]
fn behind_standard_input() -> Option<Metadata> {
    File::from(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok()?).metadata().ok()
}

#[cfg(not(unix))]
fn behind_standard_input() -> Option<Metadata> {
    None
}

fn read_all(input: impl Read, expected_length: u64) -> io::Result<Vec<u8>> {
    let too_long = || io::Error::new(io::ErrorKind::FileTooLarge, "an input must be smaller than 1 GiB");
    if expected_length >= MOST_BYTES {
        return Err(too_long());
    }
    let mut bytes = Vec::with_capacity(expected_length as usize);
    let length = input.take(MOST_BYTES).read_to_end(&mut bytes)?;
    if length as u64 == MOST_BYTES { Err(too_long()) } else { Ok(bytes) }
}

/// Finds included files for the shaders of a command line, which are the user's own, and keeps outputs off them.
pub struct Recorded<T>(pub T);

fn record(file: &Included) {
    ledger().record((*file.path).as_ref(), file.identity.clone());
}

impl<T: Includer> Includer for Recorded<T> {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        self.0.include(&request.trusted()).inspect(record)
    }
}

impl<T: Resolver> Resolver for Recorded<T> {
    fn resolve(&self, request: &IncludeRequest<'_>) -> Result<Included, String> {
        self.0.resolve(&request.trusted()).inspect(record)
    }
}
