//! Spirant's own commands.

mod assemble;
mod diff;
mod disassemble;
mod reflect;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::files;

/// A fast shader compiler and SPIR-V toolset
#[derive(Parser)]
#[command(name = "spirant", version)]
enum Command {
    As(assemble::Arguments),
    Dis(disassemble::Arguments),
    Reflect(reflect::Arguments),
    Diff(diff::Arguments),
}

/// The error is a message for the user.
type Result<T = ExitCode> = std::result::Result<T, String>;

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    let (outcome, failure) = match Command::parse_from(arguments) {
        Command::As(arguments) => (assemble::run(arguments), ExitCode::FAILURE),
        Command::Dis(arguments) => (disassemble::run(arguments), ExitCode::FAILURE),
        Command::Reflect(arguments) => (reflect::run(arguments), ExitCode::FAILURE),
        Command::Diff(arguments) => (diff::run(arguments), ExitCode::from(diff::TROUBLE)),
    };
    outcome.unwrap_or_else(|message| {
        _ = writeln!(io::stderr(), "error: {message}");
        failure
    })
}

/// Puts the name of a file before an error about it.
fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// Reads the bytes of a module, which may be given as hexadecimal text.
fn read_module(path: &Path) -> Result<Vec<u8>> {
    let bytes = files::read(path).map_err(in_file(path))?;
    Ok(spirant::spirv::decode_hex(&bytes).unwrap_or(bytes))
}

fn write(path: &Path, bytes: &[u8]) -> Result {
    files::write(path, bytes).map_err(in_file(path))?;
    Ok(ExitCode::SUCCESS)
}
