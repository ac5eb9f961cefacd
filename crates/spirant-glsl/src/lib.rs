//! The GLSL front end: from source text to the typed tree.

mod context;
pub mod dialect;
mod options;
mod preprocess;
pub mod report;

pub use context::{Context, Source};
pub use dialect::{Api, Ext, Pragmas, Profile, Profiles, SpirvVersion, Stage, Stages, Target, VulkanVersion};
pub use options::{Options, Recovery};
pub use preprocess::preprocess;
