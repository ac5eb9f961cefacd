//! Compiles all the shaders of a project, on all cores.
//!
//! In a build script:
//!
//! ```no_run
//! spirant_build::Project::default().add("shaders").build_for_cargo();
//! ```
//!
//! The crate then has `shaders/sky.frag` as `SKY_FRAG`, a `&[u32]`, after
//! `include!(concat!(env!("OUT_DIR"), "/shaders.rs"));`. The features `sksl` and `opencl` are on by default; without
//! them the files of those languages are passed over. After [`Project::translate`] with WGSL, the crate has
//! `SKY_FRAG_WGSL`, a `&str`, as well. That needs the feature `to-wgsl`, which is on like `to-glsl`, `to-hlsl` and
//! `to-msl`. [`Project::bindings`] adds `bindings.rs`, with a struct for each block and constants for its place.

#![deny(missing_docs, clippy::exhaustive_enums, clippy::exhaustive_structs)]

mod cargo;
mod compile;
mod depfile;
mod inputs;
mod outputs;
mod programs;
mod project;
mod report;
mod threads;
mod write;

pub use depfile::make_rule;
#[cfg(feature = "reflection")]
pub use outputs::pipeline_json;
pub use outputs::{Destination, Form, reflection_json, translation_suffixes, word_list};
#[doc(hidden)]
pub use programs::{graphics_stage, programs_by_name};
pub use project::{Job, Project};
pub use report::Report;
pub use spirant;
pub use write::{Ledger, Output, Role, WriteError, ignore_closed_pipe, signed};
