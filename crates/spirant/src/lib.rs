//! A fast shader compiler and SPIR-V toolset.

mod diagnostic;
mod include;
mod options;
mod program;
mod source;
pub mod spirv;

pub use diagnostic::{ClassicStyle, Diagnostic, Error, Format, Label, Location, Severity};
pub use include::FileIncluder;
pub use options::Options;
pub use program::Program;
pub use source::{Source, stage_of_path, stage_of_suffix};
pub use spirant_glsl::dialect::stage_names;
pub use spirant_glsl::{Api, Options as GlslOptions, Recovery, SpirvVersion, Stage, Target, VulkanVersion};
pub use spirant_pp::{IncludeRequest, Included, Includer};
