//! The library as its users call it.

#[cfg(all(feature = "opencl", feature = "sksl"))]
mod advice;
mod built_in_functions;
mod built_in_variables;
mod calls;
mod compatibility;
mod compiler;
mod debug_information;
mod diagnostics;
mod dialect;
mod dump;
mod extensions_page;
mod extremes;
mod from_opengl;
#[cfg(all(unix, feature = "opencl"))]
mod includes;
mod invalid_modules;
mod language;
mod limitations;
mod link;
mod link_stages;
mod lints;
mod lowering;
mod options;
mod pipeline;
mod precise;
mod reflection;
mod relaxed;
#[cfg(feature = "sksl")]
mod sksl;
#[cfg(feature = "sksl")]
mod sksl_extremes;
mod validity;

use spirant::{Compiler, Options, Source, Stage, spirv};

fn fragment(text: &str) -> Source {
    Source::new(Stage::Fragment, "a.frag", text)
}

/// The errors and warnings of a fragment shader, one on each line.
fn messages(options: Options, text: &str) -> String {
    messages_of(options, &fragment(text))
}

fn messages_of(options: Options, source: &Source) -> String {
    let diagnostics = Compiler::new(options).compile(source).map_or_else(|error| error.diagnostics, |it| it.warnings);
    diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect()
}

/// The instructions of a shader's module, which must be valid, that contain any of `words`, one on each line.
#[track_caller]
fn instructions(options: Options, source: &Source, words: &[&str]) -> String {
    let compiled = Compiler::new(options).compile(source).unwrap_or_else(|error| panic!("{error}"));
    let module = spirv::Module::from_words(compiled.words()).unwrap();
    spirv::validate(&module, &spirv::ValidateOptions::default()).unwrap();
    let text = spirv::disassemble(&module, spirv::DisassembleOptions::default()).unwrap();
    let wanted = text.lines().filter(|line| words.iter().any(|word| line.contains(word)));
    wanted.map(|line| format!("{}\n", line.trim())).collect()
}
