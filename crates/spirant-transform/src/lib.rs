//! Passes that reshape a [`spirant_ir::Module`] for a purpose, where the optimizer's only make it faster.
//!
//! The flags of `spirv-opt` ask for them, and the translators and the linker use some. Nothing lists them all here, so
//! a program links only those that it names.
//!
//! Unless it says otherwise, each takes a valid module to a valid one, but may leave its globals to be
//! [sorted](spirant_ir::Module::sort_globals). What a pass cannot handle is a [`Refusal`].

pub mod amd;
pub mod calls;
pub mod capabilities;
pub mod duplicates;
pub mod hlsl;
pub mod interface;
pub mod memory_model;
pub mod precision;
mod refusal;
pub mod resources;
pub mod rewrite;
pub mod robust;

pub use refusal::{Lack, Refusal, Result};
