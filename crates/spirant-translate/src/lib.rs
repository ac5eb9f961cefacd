//! Translates SPIR-V into other shading languages, in four small stages.
//!
//! 1. The module is read into [`spirant_ir`], after validation.
//! 2. Passes rewrite what the target lacks. A target is a list of those: the shared ones are in [`legalize`].
//! 3. [`regions`] turns blocks into nested statements, and values into expressions.
//! 4. A printer spells them, with the [`names`] and the statements in [`mod@print`] that all share.

mod collisions;
mod dispatch;
mod edits;
#[cfg(feature = "glsl")]
pub mod glsl;
#[cfg(feature = "hlsl")]
pub mod hlsl;
pub mod interface;
mod language;
pub mod legalize;
#[cfg(feature = "msl")]
pub mod msl;
pub mod names;
mod notation;
mod options;
pub mod print;
pub mod regions;
mod targets;
mod translation;
#[cfg(feature = "wgsl")]
pub mod wgsl;

pub use dispatch::translate;
pub use edits::Edit;
pub use language::{Family, Language};
pub use options::Options;
pub use spirant_transform::{Refusal, Result};
pub use targets::{Clash, SharedResource, Target, targets};
pub use translation::{Descriptor, Origin, Place, Resource, ResourceKind, Translation};
