//! A module as the clients of SPIRV-Cross see it: by its own ids, with names and decorations that they can change.
//!
//! `spirant spirv-cross --reflect` and the C library stand on a [`Shader`]. It reads the words in place, keeps changes
//! beside them, and puts the two together only to translate. So the module need not be valid until then, and no
//! question about it may panic or hang.

mod constants;
mod defaults;
mod entry_points;
mod index;
mod json;
mod layout;
mod resources;
mod rewrite;
mod samplers;
mod shader;
mod types;
mod usage;

pub use constants::Specialization;
pub use defaults::default_options;
pub use entry_points::{EntryPoint, STAGES};
pub use index::Target;
pub use json::reflect;
pub use resources::{BuiltInResource, Category, Resource};
pub use samplers::CombinedSampler;
pub use shader::Shader;
pub use types::{BaseType, Length, Type};
pub use usage::{BufferRange, VariableSet};
