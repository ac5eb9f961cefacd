//! The front end for SkSL, the shading language of Skia.
//!
//! The parser knows only grammar, and hands each construct to the checker, which applies the rules and builds the
//! shared typed tree in the same pass. Built-in functions that are written in SkSL are compiled when they are named.

mod builtin;
mod check;
mod kind;
mod lexer;
mod limits;
mod modifiers;
mod parse;
mod problems;
mod report;
mod settings;
mod types;

pub use kind::Kind;
#[doc(hidden)]
pub use problems::EXAMPLES;
pub use report::classic_log;
pub use settings::{Settings, UnknownSetting};
use spirant_lint::Lints;
use spirant_source::{Diagnostic, Names, Pos, Sources};
use spirant_tree::{Shader, Tree};

use crate::check::Checker;

/// A program to compile.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// At most [`SOURCE_BYTES`](spirant_source::limits::SOURCE_BYTES) long.
    pub text: &'a str,
    /// The position of the first byte.
    pub start: Pos,
    pub kind: Kind,
    pub settings: Settings,
    pub lints: Lints,
}

/// A program as a stage of a Vulkan pipeline, ready for lowering.
#[derive(Debug)]
pub struct Translation {
    pub tree: Tree,
    pub shader: Shader,
    pub names: Names,
    pub entry_point: &'static str,
    /// What `#extension` asks for.
    pub extensions: Vec<String>,
    /// It lays out a part of its interface by hand, in ways that SkSL allows and Vulkan may not.
    pub needs_validation: bool,
}

/// Applies the rules of the language, and not those of SPIR-V. Gives the warnings.
pub fn check(input: Input, sources: &Sources) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    checked(input)?.lint(input.lints, sources)
}

/// Checks a program and gives it the interface of a Vulkan shader. Gives the warnings too.
pub fn translate(input: Input, sources: &Sources) -> Result<(Translation, Vec<Diagnostic>), Vec<Diagnostic>> {
    let checker = checked(input)?;
    let warnings = checker.lint(input.lints, sources)?;
    Ok((checker.into_translation()?, warnings))
}

/// As [`check`], with the recorder of the `sources`. The names are those of its mentions.
pub fn inspect(input: Input, sources: &mut Sources) -> (Vec<Diagnostic>, Names) {
    let mut checker = Checker::new(input);
    checker.sources = std::mem::take(sources);
    let (Ok(found) | Err(found)) =
        read(input.text, &mut checker).and_then(|()| checker.lint(input.lints, &checker.sources));
    *sources = checker.sources;
    (found, checker.names)
}

fn checked(input: Input) -> Result<Checker, Vec<Diagnostic>> {
    let mut checker = Checker::new(input);
    read(input.text, &mut checker).map(|()| checker)
}

fn read(text: &str, checker: &mut Checker) -> Result<(), Vec<Diagnostic>> {
    parse::program(text, checker);
    checker.verdict()?;
    checker.finish();
    checker.verdict()
}
