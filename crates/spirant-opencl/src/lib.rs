//! OpenCL C to SPIR-V for Vulkan, with the host contract of clspv.
//!
//! 1. `parse` reads C's grammar and calls `check`, which applies its rules and builds the typed `tree`. A built-in
//!    function is OpenCL C too: it is found in `library` and read when it is first called.
//! 2. `lower` writes the optimizer's IR, a lane at a time. A pointer is a pair of integers there: the tag of an object
//!    and an offset in bytes. Each use of one is a placeholder.
//! 3. `generate` has the optimizer inline and build SSA, after which nearly every tag is a constant.
//! 4. `memory` finds the objects that each placeholder may reach, gives each object the type that suits all its
//!    accesses, and replaces the placeholders. The optimizer then turns private objects into values.
//! 5. `interface` adds what the host sees: bindings, entry points and reflection.
//!
//! Nothing here touches the file system, the environment or a global.

mod bits;
mod check;
mod code;
mod generate;
mod host;
mod interface;
mod library;
mod limits;
mod lint;
mod lower;
mod memory;
mod options;
mod packing;
mod parse;
mod problems;
mod tree;
mod types;

use std::sync::Arc;

pub use options::{NarrowStorage, Options, PodPlacement, Standard};
#[doc(hidden)]
pub use problems::EXAMPLES;
use spirant_pp::Includer;
use spirant_source::{Diagnostic, Names, Sources};

/// What a compilation gives. The tables explain the positions and names in the diagnostics.
pub struct Outcome {
    /// The module, unless there was an error.
    pub words: Option<Vec<u32>>,
    pub diagnostics: Vec<Diagnostic>,
    pub names: Names,
    pub sources: Sources,
}

/// Compiles one program.
pub fn compile(path: &str, text: Arc<str>, options: &Options, includer: Option<&dyn Includer>) -> Outcome {
    let mut checker = check::Checker::new(host::Session::new(options, includer));
    let checked = checker.program(path, text);
    let check::Checker { tree, mut session, .. } = checker;
    let found = if checked.is_ok() { lint::lint(&tree, &session) } else { Vec::new() };
    let result = checked.and_then(|()| generate::generate(tree, &session.names, options));
    let words = result.map_err(|fault| session.record(fault)).ok();
    let host::Session { names, sources, mut sink, .. } = session;
    let diagnostics = [sink.take(), found].concat();
    Outcome { words: words.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), diagnostics, names, sources }
}

/// Checks one program with the recorder of the `sources`, and makes no module.
pub fn inspect(
    path: &str,
    text: Arc<str>,
    options: &Options,
    includer: Option<&dyn Includer>,
    sources: Sources,
) -> Outcome {
    let mut checker = check::Checker::new(host::Session::new(options, includer));
    checker.session.sources = sources;
    let checked = checker.program(path, text).map_err(|fault| checker.session.record(fault));
    let found = checked.map(|()| lint::lint(&checker.tree, &checker.session)).unwrap_or_default();
    let host::Session { names, sources, mut sink, .. } = checker.session;
    Outcome { words: None, diagnostics: [sink.take(), found].concat(), names, sources }
}
