//! The command lines of the tools that Spirant replaces. Each maps flags to options and prints as the original does.

mod glslang;
mod spirv_as;
mod spirv_dis;
mod spirv_opt;
mod spirv_tools;
mod spirv_val;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::ExitCode;

pub type Personality = fn(lexopt::Parser) -> ExitCode;

/// The personality that the program's name or its first argument asks for, and the arguments for it.
pub fn select(arguments: &[OsString]) -> Option<(Personality, &[OsString])> {
    let (program, rest) = arguments.split_first()?;
    let by_program = Path::new(program).file_stem().and_then(named).map(|personality| (personality, rest));
    by_program.or_else(|| Some((named(rest.first()?)?, &rest[1..])))
}

fn named(name: &OsStr) -> Option<Personality> {
    Some(match name.to_str()? {
        "glslang" | "glslangValidator" => glslang::run,
        "spirv-as" => spirv_as::run,
        "spirv-dis" => spirv_dis::run,
        "spirv-opt" => spirv_opt::run,
        "spirv-val" => spirv_val::run,
        _ => return None,
    })
}
