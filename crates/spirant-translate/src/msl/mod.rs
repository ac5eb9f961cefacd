//! MSL 2.0 to 3.2, the language of Metal.
//!
//! | Part | Its job |
//! |---|---|
//! | `passes` | Rewrite what MSL lacks |
//! | `slots` | Gives each resource its index |
//! | `print` | Spells the result, and wraps the entry point in what Metal passes to it |
//!
//! MSL has no variables outside functions. So the entry point declares them all, and hands them down as arguments.

mod options;
mod passes;
mod print;
mod slots;

pub use options::{Binding, Input, Options};
use spirant_ir::Module;

use crate::legalize::Entry;
use crate::{Result, Translation};

/// Translates the one entry point of a valid module.
pub(crate) fn translate(
    module: &mut Module,
    entry: &Entry,
    shared: &crate::Options,
    options: &Options,
) -> Result<Translation> {
    let plan = passes::run(module, entry, shared, options)?;
    print::print(module, entry, &plan, options)
}
