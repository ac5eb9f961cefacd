//! WGSL, the language of WebGPU.
//!
//! | Part | Its job |
//! |---|---|
//! | `passes` | Rewrites the module until each instruction is one operator or one function of WGSL |
//! | `flow` | Makes the statements pass WGSL's analyses of behavior and of uniformity |
//! | `resources` | Says what each resource was, and where it goes |
//! | `print` | Spells it all, and declares only what the entry point reaches |

mod builtins;
mod flow;
mod options;
mod passes;
mod print;
mod reserved;
mod resources;
mod texture;

pub use options::Options;
use spirant_ir::Module;

use crate::legalize::Entry;
use crate::regions::{Dialect, Form, Program};
use crate::{Result, Translation};

const DIALECT: Dialect = Dialect {
    has_switch: true,
    has_fall_through: false,
    continues_in_switch: true,
    has_do_while: false,
    most_steps: 1,
    short_circuits: true,
    has_conditional: |_, _| false,
    form: |_, _| Form::Expression,
};

/// Translates the one entry point of a valid module.
pub(crate) fn translate(
    module: &mut Module,
    entry: &Entry,
    shared: &crate::Options,
    own: &Options,
) -> Result<Translation> {
    let lowered = passes::lower(module, entry, shared, own)?;
    Program::with(module, entry.function, &DIALECT, |program| {
        flow::legalize(program, &lowered)?;
        print::print(program, entry, &lowered, shared, own)
    })
}
