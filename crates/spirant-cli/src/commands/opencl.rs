//! Gives our own commands the options of OpenCL C, by the names that clspv has for them.

use std::ffi::OsString;

use spirant::Diagnostic;
use spirant::opencl::Options;
use spirant_bridge::words::opencl::apply;

use super::Result;

/// For the parser of the command line.
pub fn checked(option: &str) -> Result<String> {
    apply(&mut Options::default(), option).map(|()| option.into())
}

/// Advice for a word such as `-enable-printf`, which would otherwise be read as `-e nable-printf`.
pub fn misplaced(words: &[OsString]) -> Option<String> {
    let flags = words.array_windows().take_while(|[before, _]| before != "--");
    flags.filter(|[before, _]| before != "--cl-option").find_map(|[_, word]| {
        // Short names, such as `-g` and `-Os`, are ours too.
        let option = word.to_str()?.strip_prefix('-').filter(|option| option.find('=').unwrap_or(option.len()) > 3)?;
        // With two dashes it is a flag of ours.
        checked(option).ok().filter(|_| !option.starts_with('-'))?;
        Some(format!("`-{option}` is how clspv takes that; write `--cl-option {option}`"))
    })
}

/// How to give the option that an error asks for.
pub fn advice(diagnostic: &Diagnostic) -> Option<String> {
    let (_, option) = diagnostic.message.strip_suffix('`')?.rsplit_once("the OpenCL option `")?;
    Some(format!("pass `--cl-option {option}`"))
}
