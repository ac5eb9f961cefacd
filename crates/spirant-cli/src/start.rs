//! The entry point on GNU/Linux. Rust's own reads `/proc/self/maps` and sets up a signal stack, only to name a stack
//! overflow, and that is a twentieth of a small run.

use std::ffi::c_int;
use std::process::ExitCode;

/// The status that Rust gives a program that panics.
const PANICKED: c_int = 101;

#[expect(unsafe_code, reason = "the C library calls this by name")]
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // SAFETY: ignoring a signal installs no handler. A closed pipe then is an error to the writer, as Rust expects.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    let Ok(status) = std::panic::catch_unwind(crate::main) else { return PANICKED };
    // An `ExitCode` does not tell its number.
    let number = (0..=u8::MAX).find(|&number| ExitCode::from(number) == status);
    // Unlike a return, this flushes Rust's standard output.
    std::process::exit(number.map_or(libc::EXIT_FAILURE, c_int::from))
}
