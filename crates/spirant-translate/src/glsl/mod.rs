//! GLSL 1.20 to 4.60, ESSL 1.00 to 3.20, and Vulkan's dialect of both.

mod options;

pub use options::{Options, Precision, UniformBlocks, VaryingNames};
use spirant_ir::Module;

use crate::legalize::Entry;
use crate::{Refusal, Result, Translation};

/// Translates the one entry point of a valid module.
pub(crate) fn translate(_: &mut Module, entry: &Entry, _: &crate::Options, _: &Options) -> Result<Translation> {
    Err(Refusal::new(entry.function, "functions"))
}
