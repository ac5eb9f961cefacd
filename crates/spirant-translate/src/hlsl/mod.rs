//! HLSL, shader models 5.0 to 6.8.

mod options;

pub use options::{Conventions, Options, RegisterKind, RootConstants};
use spirant_ir::Module;

use crate::legalize::Entry;
use crate::{Refusal, Result, Translation};

/// Translates the one entry point of a valid module.
pub(crate) fn translate(_: &mut Module, entry: &Entry, _: &crate::Options, _: &Options) -> Result<Translation> {
    Err(Refusal::new(entry.function, "functions"))
}
