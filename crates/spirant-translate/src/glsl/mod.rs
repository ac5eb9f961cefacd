//! GLSL 1.20 to 4.60, ESSL 1.00 to 3.20, and Vulkan's dialect of both.
//!
//! | Part | Its job |
//! |---|---|
//! | `tables` | What GLSL calls things, and which version or extension each needs |
//! | `passes` | Rewrite what the version lacks |
//! | `resources`, `places`, `layout` | Say how each resource is declared, where it is bound, and how its bytes lie |
//! | `counted_loops` | Gives loops the one form that WebGL 1 takes |
//! | `print` | Spells it all, and refuses what is left over |

mod counted_loops;
mod dialect;
mod layout;
mod options;
mod passes;
mod places;
mod print;
mod resources;
mod stage_variables;
mod survey;
mod tables;
mod target;

pub use options::{Conventions, Options, Precision, UniformBlocks, VaryingNames};
use spirant_ir::{Module, Table};

use self::survey::Survey;
use self::target::Target;
use crate::legalize::{Entry, isolate_entry_point, read_tables_in_place};
use crate::regions::Program;
use crate::{Origin, Result, Translation};

/// Translates the one entry point of a valid module.
pub(crate) fn translate(
    module: &mut Module,
    entry: &Entry,
    shared: &crate::Options,
    options: &Options,
) -> Result<Translation> {
    let target = Target::new(module, entry.stage, options)?;
    let legal = passes::run(module, entry, target, shared, options)?;
    let resources = resources::list(module, &legal.joined, target, shared, options)?;
    // Tables look like uniforms from here on.
    if !target.is_essl_100() {
        read_tables_in_place(module);
    }
    let survey = Survey::new(module);
    Program::with(module, entry.function, &dialect::of(target), |program| {
        let loop_indices = if target.is_essl_100() { counted_loops::count(program, &survey) } else { Table::default() };
        let facts = print::Facts { entry, options, legal: &legal, survey: &survey, loop_indices: &loop_indices };
        print::translation(program, target, facts, &resources)
    })
}

/// The images and samplers of a valid module that OpenGL gets joined, in the order of their first uses.
#[doc(hidden)]
pub fn joined_samplers(module: &mut Module, shared: &crate::Options) -> Result<Vec<Origin>> {
    isolate_entry_point(module, shared)?;
    Ok(passes::only_join_samplers(module)?.iter().map(resources::joined_origin).collect())
}
