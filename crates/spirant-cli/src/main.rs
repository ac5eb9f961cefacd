//! The `spirant` program. It answers to its own commands, and to the command lines of the tools that it replaces.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod commands;
mod files;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod personalities;
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
mod start;

#[cfg(not(windows))]
use std::env::args_os;
use std::process::ExitCode;

// The shells of Windows leave `*.frag` for the program to expand.
#[cfg(windows)]
use wild::args_os;

fn main() -> ExitCode {
    let arguments: Vec<_> = args_os().collect();
    match personalities::select(&arguments) {
        Some((personality, rest)) => personality(lexopt::Parser::from_args(rest)),
        None => commands::run(arguments),
    }
}
