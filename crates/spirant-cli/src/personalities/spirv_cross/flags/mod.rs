//! SPIRV-Cross's flags, one row each. What is not honoured is refused by name.

mod general;
mod glsl;
mod hlsl;
mod msl;

use std::ffi::OsString;

use spirant::spirv::translation::Family;

use super::arguments::Arguments;
use super::{Failure, Request, Result};
use crate::personalities::table;

type Flag = table::Flag<&'static str, fn(&mut Request, &mut Arguments) -> Result>;

/// How the names of flags start that are not honoured, and what those ask for.
const REFUSED: &[(&str, &str)] = &[
    ("--cpp", "C++"),
    ("--emit-line-directives", "`#line` directives"),
    ("--force-temporary", "mode with a variable for each value"),
    ("--force-recompile-max-debug-iterations", "recompiling to limit"),
    ("--mask-stage-output-", "masked outputs"),
    ("--msl-capture-output", "capture of outputs"),
    ("--msl-domain-lower-left", "tessellation for Metal"),
    ("--msl-multi-patch-workgroup", "tessellation for Metal"),
    ("--msl-multiview", "multiview for Metal"),
    ("--msl-raw-buffer-tese-input", "tessellation for Metal"),
    ("--msl-vertex-for-tessellation", "tessellation for Metal"),
];

/// The original applies these to the other languages too. It has no use there for GLSL's other flags.
const ONLY_FOR_GLSL: [&str; 2] = ["--flatten-ubo", "--remap-variable-type"];

fn all() -> impl Iterator<Item = &'static Flag> {
    [general::FLAGS, glsl::FLAGS, hlsl::FLAGS, msl::FLAGS].into_iter().flatten()
}

fn usage() -> String {
    let mut text = String::from(
        "Usage: spirv-cross <file> [option]...

Translates SPIR-V to GLSL, ESSL, HLSL or MSL. This is Spirant, with SPIRV-Cross's command line.
The file - is standard input.

Options:
",
    );
    text.extend(all().filter_map(|flag| flag.usage(|value| format!(" {value}"))));
    text
}

pub fn parse(words: Vec<OsString>) -> Result<Request> {
    let mut request = Request::default();
    let mut arguments = Arguments { flag: String::new(), rest: words.into_iter() };
    let mut needs_glsl = None;
    while let Some(word) = arguments.rest.next() {
        let name = word.to_string_lossy().into_owned();
        if name == "-" || !name.starts_with('-') {
            if request.input.replace(word.into()).is_some() {
                return Err(Failure::new(1, "there is more than one input file"));
            }
            continue;
        }
        let flag = all().find(|flag| flag.names().any(|known| known == name)).ok_or_else(|| refusal(&name))?;
        needs_glsl = needs_glsl.or(ONLY_FOR_GLSL.into_iter().find(|&known| known == name));
        arguments.flag = name;
        (flag.apply)(&mut request, &mut arguments)?;
    }
    match needs_glsl.filter(|_| request.options.language.family() != Family::Glsl) {
        Some(flag) => Err(Failure::new(1, format_args!("{flag} is supported only for GLSL and ESSL"))),
        None => Ok(request),
    }
}

fn refusal(flag: &str) -> Failure {
    match REFUSED.iter().find(|(start, _)| flag.starts_with(start)) {
        Some((_, what)) => Failure::new(1, format_args!("{flag} is not supported: Spirant has no {what}")),
        None => Failure::new(1, format_args!("{flag} is not supported; try --help")),
    }
}
