//! The command lines of the tools that Spirant replaces. Each maps flags to options and prints as the original does.

mod clspv;
mod glslang;
mod glslc;
mod skslc;
mod spirv_as;
mod spirv_dis;
mod spirv_opt;
mod spirv_tools;
mod spirv_val;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::ExitCode;

/// Makes `FLAGS`, a table of the caller's `Flag`. A row either sets a field of the invocation, to `true` unless it
/// says otherwise, or names a function to call.
macro_rules! flags {
    (@apply set $($field:ident).+) => { $crate::personalities::flags!(@apply set $($field).+ = |_| true) };
    (@apply set $($field:ident).+ = |$arguments:pat_param| $value:expr) => {
        |invocation, $arguments| {
            invocation.$($field).+ = $value;
            Ok(())
        }
    };
    (@apply call $function:expr) => { $function };
    ($($names:literal $value:expr, $help:literal => [$($action:tt)+];)*) => {
        pub static FLAGS: &[Flag] =
            &[$(Flag { names: $names, value: $value, help: $help, apply: $crate::personalities::flags!(@apply $($action)+) }),*];
    };
}
use flags;

pub type Personality = fn(lexopt::Parser) -> ExitCode;

const PERSONALITIES: &[(&str, Personality)] = &[
    ("clspv", clspv::run),
    ("glslang", glslang::run),
    ("glslangValidator", glslang::run),
    ("glslc", glslc::run),
    ("skslc", skslc::run),
    ("spirv-as", spirv_as::run),
    ("spirv-dis", spirv_dis::run),
    ("spirv-opt", spirv_opt::run),
    ("spirv-val", spirv_val::run),
];

/// The personality that the program's name or its first argument asks for, and the arguments for it.
pub fn select(arguments: &[OsString]) -> Option<(Personality, &[OsString])> {
    let (program, rest) = arguments.split_first()?;
    let by_program = Path::new(program).file_stem().and_then(named).map(|personality| (personality, rest));
    by_program.or_else(|| Some((named(rest.first()?)?, &rest[1..])))
}

/// The names that the program answers to.
pub fn names() -> impl Iterator<Item = &'static str> {
    PERSONALITIES.iter().map(|row| row.0)
}

fn named(name: &OsStr) -> Option<Personality> {
    PERSONALITIES.iter().find(|row| name == row.0).map(|row| row.1)
}
