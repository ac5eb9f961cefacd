//! The command lines of the tools that Spirant replaces. Each maps flags to options and prints as the original does.

mod clspv;
mod glslang;
mod glslc;
mod skslc;
mod spirv_as;
mod spirv_cross;
mod spirv_dis;
mod spirv_link;
mod spirv_opt;
mod spirv_tools;
mod spirv_val;
mod table;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

pub type Personality = fn(lexopt::Parser) -> ExitCode;

const PERSONALITIES: &[(&str, Personality)] = &[
    ("clspv", clspv::run),
    ("glslang", glslang::run),
    ("glslangValidator", glslang::run),
    ("glslc", glslc::run),
    ("skslc", skslc::run),
    ("spirv-as", spirv_as::run),
    ("spirv-cross", spirv_cross::run),
    ("spirv-dis", spirv_dis::run),
    ("spirv-link", spirv_link::run),
    ("spirv-opt", spirv_opt::run),
    ("spirv-val", spirv_val::run),
];

/// The personality that the program's name or its first argument asks for, and the arguments for it.
pub fn select(arguments: &[OsString]) -> Option<(Personality, &[OsString])> {
    let (program, rest) = arguments.split_first()?;
    // Where file names have no case, the program is told its name as it was typed.
    let stem = Path::new(program).file_stem().unwrap_or_default();
    if let Some((_, personality)) = PERSONALITIES.iter().find(|(name, _)| stem.eq_ignore_ascii_case(name)) {
        return Some((*personality, rest));
    }
    let (first, rest) = rest.split_first()?;
    PERSONALITIES.iter().find(|(name, _)| first == name).map(|(_, personality)| (*personality, rest))
}

/// The names that the program answers to.
pub fn names() -> impl Iterator<Item = &'static str> {
    PERSONALITIES.iter().map(|row| row.0)
}
