//! SPIR-V itself: its grammar, and the means to build, read, print and inspect modules.
//!
//! Opcodes and enumerants are integer newtypes whose constants are spelt as in the specification, such as
//! [`Op::IAdd`] and [`Capability::Shader`]. Nothing here touches the file system, the environment or a global.

pub mod build;
pub mod decode;
pub mod diff;
mod generated;
pub mod grammar;
pub mod graph;
mod limit;
pub mod read;
pub mod reflect;
mod target_env;
pub mod text;

pub use generated::constants::*;
pub use grammar::{ExtSet, OperandKind, Version};
pub use limit::Limit;
pub use target_env::{Api, TargetEnv};
