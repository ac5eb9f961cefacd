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
//! An `object` holds the `listing` of a unit. Linking takes the first step for each unit, and the others once.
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
mod listing;
mod lower;
mod memory;
mod object;
mod options;
mod packing;
mod parse;
mod problems;
mod tree;
mod types;

use std::sync::Arc;

pub use object::{Object, ObjectError};
pub use options::{NarrowStorage, Options, PodPlacement, Standard};
#[doc(hidden)]
pub use problems::EXAMPLES;
use spirant_pp::Includer;
use spirant_source::{Diagnostic, Names, Sources};

use self::check::Checker;
use self::host::Session;

/// What a compilation gives. The tables explain the positions and names in the diagnostics.
pub struct Outcome<T = Vec<u32>> {
    /// The words of the module, or what else was asked for, unless there was an error.
    pub product: Option<T>,
    pub diagnostics: Vec<Diagnostic>,
    pub names: Names,
    pub sources: Sources,
}

/// Compiles one program.
pub fn compile(path: &str, text: Arc<str>, options: &Options, includer: Option<&dyn Includer>) -> Outcome {
    let mut checker = Checker::new(Session::new(options, includer));
    let checked = check_program(&mut checker, path, text);
    let Checker { tree, session, .. } = checker;
    let words = checked.and_then(|()| generate::generate(tree, &session.names, options));
    session.conclude(words)
}

/// Checks one program with the recorder of the `sources`, and makes no module.
pub fn inspect(
    path: &str,
    text: Arc<str>,
    options: &Options,
    includer: Option<&dyn Includer>,
    sources: Sources,
) -> Outcome<()> {
    let mut checker = Checker::new(Session::new(options, includer));
    checker.session.sources = sources;
    let checked = check_program(&mut checker, path, text);
    checker.session.conclude(checked)
}

/// The text of one translation unit after preprocessing.
pub fn preprocess(path: &str, text: Arc<str>, options: &Options, includer: Option<&dyn Includer>) -> Outcome<String> {
    let mut session = Session::new(options, includer);
    let text = session.program_tokens(path, text).map(|tokens| {
        let first = tokens.iter().take_while(|&&token| listing::is_of_prelude(&session, token)).count();
        listing::list(&session, &tokens, first)
    });
    session.conclude(text)
}

/// Checks one translation unit, which may use what others define.
pub fn compile_object(
    path: &str,
    text: Arc<str>,
    options: &Options,
    includer: Option<&dyn Includer>,
) -> Outcome<Object> {
    let mut checker = Checker::new(Session::new(options, includer));
    let object = checker.session.program_tokens(path, text).and_then(|tokens| {
        let text = listing::list(&checker.session, &tokens, 0);
        checker.translation_unit(tokens).map(|()| Object::of_unit(text, options))
    });
    if object.is_ok() {
        checker.session.findings = lint::lint(&checker.tree, &checker.session);
    }
    checker.session.conclude(object)
}

/// Makes one module of objects, each of which has a name for messages.
pub fn link(objects: &[(&str, Object)], options: &Options) -> Outcome {
    let options = &object::module_options(objects, options);
    let units = objects.iter().flat_map(|(path, object)| object.units.iter().map(move |unit| (path, unit)));
    let units: Vec<_> = units.map(|(path, unit)| (path, &unit.text, unit.options(options))).collect();
    let mut checker = Checker::new(Session::new(options, None));
    let checked = units.iter().try_for_each(|(path, text, options)| {
        checker.session.object_tokens(path, text, options).and_then(|tokens| checker.translation_unit(tokens))
    });
    let checked = checked.and_then(|()| checker.link());
    let Checker { tree, session, .. } = checker;
    let words = checked.and_then(|()| generate::generate(tree, &session.names, options));
    session.conclude(words)
}

fn check_program(checker: &mut Checker<'_>, path: &str, text: Arc<str>) -> problems::Result<()> {
    let tokens = checker.session.program_tokens(path, text)?;
    checker.translation_unit(tokens)?;
    checker.link()?;
    checker.session.findings = lint::lint(&checker.tree, &checker.session);
    Ok(())
}
