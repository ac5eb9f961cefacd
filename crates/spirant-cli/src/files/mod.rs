//! Reads inputs and writes outputs. The path `-` is standard input or standard output.
//!
//! Every file that is read here goes into one [`Ledger`], and every output must pass that. So no command can write over
//! what it has read.

mod read;
mod streams;
mod write;

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use read::{Recorded, module_bytes, read, read_to_replace};
use spirant_build::Ledger;
pub use streams::{exit_unless_printed, is_screen, log, print};
pub use write::{Batch, Output, approve, write, write_with};

fn ledger() -> MutexGuard<'static, Ledger> {
    static LEDGER: Mutex<Ledger> = Mutex::new(Ledger::new());
    LEDGER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub fn name(path: &Path) -> Cow<'_, str> {
    if is_stream(path) { "<stdin>".into() } else { path.to_string_lossy() }
}
