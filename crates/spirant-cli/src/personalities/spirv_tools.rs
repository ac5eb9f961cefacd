//! What the `spirv-*` personalities share: their failures, their input and output, and `--version`.

use std::ffi::OsString;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spirant::spirv::{TargetEnv, Version};
use spirant_build::Role;

use crate::files;

/// A line for standard error, and the exit status.
pub struct Failure {
    pub status: u8,
    pub message: String,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(status: u8, message: impl Display) -> Self {
        Self { status, message: format!("error: {message}") }
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self::new(1, format_args!("could not write file '{}': {error}", path.display()))
    }
}

impl From<lexopt::Error> for Failure {
    fn from(error: lexopt::Error) -> Self {
        let message = match error {
            lexopt::Error::UnexpectedOption(flag) => format!("Unknown flag {flag}"),
            lexopt::Error::MissingValue { option: Some(flag) }
            | lexopt::Error::UnexpectedValue { option: flag, .. } => {
                format!("Invalid usage for flag {flag}")
            }
            other => format!("error: {other}"),
        };
        Self { status: 1, message }
    }
}

pub fn finish(outcome: Result) -> ExitCode {
    let Err(Failure { status, message }) = outcome else { return ExitCode::SUCCESS };
    files::log(message + "\n");
    ExitCode::from(status)
}

pub fn print(text: &str) -> Result {
    write(Path::new("-"), text.as_bytes())
}

pub fn print_version() -> Result {
    print(&format!("Spirant {}\nTarget: SPIR-V {}\n", env!("CARGO_PKG_VERSION"), Version::LATEST))
}

pub fn target_env(name: OsString) -> Result<TargetEnv> {
    let environment = name.to_str().and_then(TargetEnv::parse);
    environment.ok_or_else(|| Failure::new(1, format_args!("Unrecognized target env: {}", name.display())))
}

/// The one file that was named, or else standard input. `too_many` is the message for several.
pub fn input<'a>(inputs: &'a [PathBuf], too_many: &str) -> Result<&'a Path> {
    match inputs {
        [] => Ok(Path::new("-")),
        [path] => Ok(path),
        _ => Err(Failure::new(1, too_many)),
    }
}

/// [`files::read`] or [`files::read_to_replace`].
type Reader = fn(&Path) -> io::Result<Vec<u8>>;

pub fn read(path: &Path, reader: Reader) -> Result<Vec<u8>> {
    reader(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Failure::new(1, format_args!("file does not exist '{}'", path.display())),
        _ => Failure::new(1, format_args!("error reading file '{}': {error}", path.display())),
    })
}

/// Like [`read`], for a module, which may be given as hexadecimal text.
pub fn read_module(path: &Path, reader: Reader) -> Result<Vec<u8>> {
    let bytes = files::module_bytes(read(path, reader)?);
    if !bytes.len().is_multiple_of(4) {
        let path = path.display();
        return Err(Failure::new(1, format_args!("file size should be a multiple of 4; file '{path}' corrupt")));
    }
    Ok(bytes)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result {
    files::write(path, Role::DropIn, bytes).map_err(|error| Failure::writing(path, &error.reason))
}
