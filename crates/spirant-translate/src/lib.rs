//! Translates SPIR-V into other shading languages, in four small stages.
//!
//! 1. The module is read into [`spirant_ir`], after validation.
//! 2. Passes rewrite what the target lacks. A target is a list of those: the shared ones are in [`legalize`].
//! 3. [`regions`] turns blocks into nested statements, and values into expressions.
//! 4. A printer spells them, with the [`names`] and the statements in [`mod@print`] that all share.

pub mod glsl;
pub mod legalize;
pub mod names;
mod options;
pub mod print;
mod refusal;
pub mod regions;
mod translation;
pub mod wgsl;

pub use options::Options;
pub use refusal::{Refusal, Result};
pub use translation::{Descriptor, Origin, Place, Resource, ResourceKind, Translation};
