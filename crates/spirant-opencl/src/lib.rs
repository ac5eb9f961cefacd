//! OpenCL C to SPIR-V for Vulkan, with the host contract of clspv.
//!
//! 1. `parse` reads C's grammar and calls `check`, which applies its rules and builds the typed `tree`. A built-in
//!    function is OpenCL C too: it is found in `library` and read when it is first called.
//! 2. `lower` writes the optimizer's IR, a lane at a time. A pointer is a pair of integers there: the tag of an object
//!    and an offset in bytes. Each use of one is a placeholder.
//! 3. The optimizer inlines and builds SSA, after which nearly every tag is a constant.
//! 4. `memory` finds the objects that each placeholder may reach, gives each object the type that suits all its
//!    accesses, and replaces the placeholders. The optimizer then turns private objects into values.
//! 5. `interface` adds what the host sees: bindings, entry points and reflection.
//!
//! Nothing here touches the file system, the environment or a global.

mod bits;
mod check;
mod code;
mod host;
mod interface;
mod library;
mod limits;
mod lower;
mod memory;
mod options;
mod parse;
mod problems;
mod tree;
mod types;

use std::sync::Arc;

pub use options::{NarrowStorage, Options, PodPlacement, Standard};
use spirant_opt::ir::Section;
use spirant_opt::{Goal, Pass, Step, passes};
use spirant_pp::Includer;
use spirant_source::{Diagnostic, Names, Pos, Sources};
use spirant_spirv::{Limit, Op};

use crate::problems::*;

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
    let result = checker.program(path, text).and_then(|()| generate(&checker.tree, &checker.session.names, options));
    let words = result.map_err(|fault| checker.session.record(fault)).ok();
    let host::Session { names, sources, diagnostics, .. } = checker.session;
    Outcome { words: words.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), diagnostics, names, sources }
}

fn generate(tree: &tree::Tree, names: &Names, options: &Options) -> Result<Vec<u32>> {
    let (mut code, mut memory, interface) = lower::lower(tree, names, options)?;
    let run = |module: &mut _, step: Step| _ = step.run(module, Default::default(), &mut |_, _| {});
    if interface.kernels.is_empty() {
        return fail(Pos::NONE, EXPECTED, ["a kernel, as Vulkan takes no module without an entry point".into()]);
    }
    interface.add_entry_points(&mut code.module, options);
    passes::normalize_all(&mut code.module);
    for pass in [Pass::Inline(Goal::Size), Pass::Localize, Pass::Promote, Pass::Simplify, Pass::Prune] {
        run(&mut code.module, Step::Pass(pass));
    }
    memory.resolve(&mut code)?;
    passes::normalize_all(&mut code.module);
    run(&mut code.module, Step::Optimize(Goal::Size));
    interface.describe(&mut code, &memory, options);
    let globals = code.module.section(Section::Globals).iter().filter(|&&id| code.module[id].op == Op::Variable);
    Limit::GLOBALS.check(globals.count(), Pos::NONE)?;
    code.module.write().or_else(|limit| limit.fail(Pos::NONE))
}
