//! Checks a SPIR-V module against the rules of SPIR-V and of the environment that will run it.
//!
//! There are four steps, and each relies on those before it:
//!
//! 1. `index` parses the module once, checks its layout, ids and capabilities, and records what later steps look up.
//! 2. `instructions` checks each instruction's operands.
//! 3. `flow` checks dominance and structured control flow, a function at a time.
//! 4. `module` checks what spans instructions: decorations, block layouts, built-ins, interfaces and modes.
//!
//! A rule of Vulkan's carries its id, which is in "Vulkan Environment for SPIR-V" unless it names a built-in.
//!
//! No step recurses on the input, and memory follows the size of the module, never a bound that it claims.

#[macro_use]
mod macros;

mod error;
mod flow;
mod index;
mod instructions;
mod module;
mod options;

pub use error::Error;
pub use options::{Limits, Options};

use error::Check;
use spirant_spirv::read::{Module, Parsed};

/// Finds the first rule that a module breaks, if it breaks any.
pub fn validate(module: &Module<'_>, options: &Options) -> Result<(), Error> {
    check(module, options, None).map_err(|fault| fault.explain(module, options))
}

/// The same, for a caller that would parse the module again. `reader` is given each instruction that has passed the
/// first step, so what it makes of them counts only if the whole module is valid.
pub fn validate_while_reading(module: &Module<'_>, options: &Options, reader: Reader<'_>) -> Result<(), Error> {
    check(module, options, Some(reader)).map_err(|fault| fault.explain(module, options))
}

/// What is given the instructions of a module in order.
pub type Reader<'r> = &'r mut dyn FnMut(Parsed<'_, '_>);

fn check(module: &Module<'_>, options: &Options, reader: Option<Reader<'_>>) -> Check {
    let index = index::build(module, options, reader)?;
    instructions::check(&index)?;
    flow::check(&index)?;
    module::check(&index)
}
