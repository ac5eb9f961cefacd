//! Standard output and standard error.

use std::io::{self, IsTerminal, Write};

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

/// Whether a stream goes to a terminal that obeys escape sequences. A console of Windows must be asked to.
pub fn is_screen(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && anstyle_query::windows::enable_ansi_colors().unwrap_or(true)
}

pub(super) fn try_print(bytes: &[u8]) -> io::Result<()> {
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
