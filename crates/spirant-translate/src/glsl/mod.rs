//! GLSL 1.20 to 4.60, ESSL 1.00 to 3.20, and Vulkan's dialect of both.

mod options;

pub use options::{Options, Precision, UniformBlocks, VaryingNames};
use spirant_ir::Module;

use crate::{Refusal, Result, Translation, legalize};

/// Translates one entry point of a valid module.
pub fn translate(module: &mut Module, shared: &crate::Options, _own: &Options) -> Result<Translation> {
    let entry = legalize::isolate_entry_point(module, shared)?;
    Err(Refusal::new(entry.function, "functions"))
}
