//! The `spirant` program. It answers to its own commands, and to the command lines of the tools that it replaces.

mod commands;
mod files;
mod heap;
mod outputs;
mod personalities;

use std::process::ExitCode;

fn main() -> ExitCode {
    heap::prepare();
    let arguments: Vec<_> = std::env::args_os().collect();
    match personalities::select(&arguments) {
        Some((personality, rest)) => personality(lexopt::Parser::from_args(rest)),
        None => commands::run(arguments),
    }
}
