//! The entry point on GNU/Linux. Rust's own reads `/proc/self/maps` and sets up a signal stack, only to name a stack
//! overflow, and that is a twentieth of a small run.

use std::ffi::c_int;
use std::process::ExitCode;

/// The status that Rust gives a program that panics.
const PANICKED: c_int = 101;

#[expect(unsafe_code, reason = "the C library calls this by name")]
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // SAFETY: the set is initialized before it is read, and blocking signals runs no code.
    unsafe {
        // A closed pipe or a limit on the size of files then is an error to the writer, as Rust expects.
        let mut signals = std::mem::zeroed();
        libc::sigemptyset(&mut signals);
        libc::sigaddset(&mut signals, libc::SIGPIPE);
        libc::sigaddset(&mut signals, libc::SIGXFSZ);
        libc::sigprocmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
    }
    let Ok(status) = std::panic::catch_unwind(crate::main) else { return PANICKED };
    // An `ExitCode` does not tell its number.
    let number = (0..=u8::MAX).find(|&number| ExitCode::from(number) == status);
    // Unlike a return, this flushes Rust's standard output.
    std::process::exit(number.map_or(libc::EXIT_FAILURE, c_int::from))
}
