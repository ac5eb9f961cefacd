//! WGSL, the language of WebGPU.

mod options;

pub use options::Options;
use spirant_ir::Module;

use crate::{Refusal, Result, Translation, legalize};

/// Translates one entry point of a valid module.
pub fn translate(mut module: Module, shared: &crate::Options, _own: &Options) -> Result<Translation> {
    let entry = legalize::isolate_entry_point(&mut module, shared)?;
    Err(Refusal::new(entry.function, "functions"))
}
