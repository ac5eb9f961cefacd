//! Starts the program under test, through the emulator that `SPIRANT_EMULATOR` names if it is for another processor.

use std::path::Path;
use std::process::Command;

pub fn spirant() -> Command {
    at(env!("CARGO_BIN_EXE_spirant").as_ref())
}

pub fn at(path: &Path) -> Command {
    let Some(emulator) = std::env::var_os("SPIRANT_EMULATOR") else { return Command::new(path) };
    let mut command = Command::new(emulator);
    command.arg(path);
    command
}
