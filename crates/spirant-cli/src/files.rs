//! Reads inputs and writes outputs. The path `-` is standard input or standard output.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// No input can be of use past this size, and a device or a pipe may have no end.
const MOST_BYTES: u64 = 1 << 30;

pub fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub fn name(path: &Path) -> Cow<'_, str> {
    if is_stream(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if is_stream(path) {
        return read_all(io::stdin().lock(), 0);
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_all(file, length)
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

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) { try_print(bytes) } else { spirant_build::write_file(path, |out| out.write_all(bytes)) }
}

/// Writes all that `produce` writes, or nothing if it fails.
pub fn write_with(path: &Path, produce: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if !is_stream(path) {
        return spirant_build::write_file(path, produce);
    }
    let mut bytes = Vec::new();
    produce(&mut bytes)?;
    try_print(&bytes)
}

/// Writes to standard output, or ends the program with a message and status 1.
pub fn print(text: impl AsRef<[u8]>) {
    exit_unless_printed(try_print(text.as_ref()));
}

pub fn exit_unless_printed(outcome: io::Result<()>) {
    if let Err(error) = outcome.or_else(spirant_build::ignore_closed_pipe) {
        log(format!("error: cannot write to standard output: {error}\n"));
        std::process::exit(1);
    }
}

/// Writes to standard error. If that fails, the status is all that can be said.
pub fn log(text: impl AsRef<[u8]>) {
    _ = io::stderr().write_all(text.as_ref());
}

fn try_print(bytes: &[u8]) -> io::Result<()> {
    Stdout.write_all(bytes).or_else(spirant_build::ignore_closed_pipe)
}

/// Standard output without a buffer. Rust's own also reports success when the descriptor is closed.
struct Stdout;

impl Write for Stdout {
    #[cfg(target_os = "linux")]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(rustix::io::write(io::stdout(), bytes)?)
    }

    #[cfg(not(target_os = "linux"))]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = io::stdout().write(bytes)?;
        io::stdout().flush().map(|()| length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
