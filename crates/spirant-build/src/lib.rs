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
//! them the files of those languages are passed over.

#![warn(missing_docs)]

mod cargo;
mod compile;
mod inputs;
mod outputs;
mod project;
mod write;

pub use compile::Report;
pub use outputs::{Destination, Form, word_list};
pub use project::{Job, Project};
pub use spirant;
pub use write::{ignore_closed_pipe, write_file};
