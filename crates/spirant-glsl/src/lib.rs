//! The GLSL front end: from source text to the typed tree.

mod auto_sampled;
mod builtin;
mod check;
mod context;
pub mod dialect;
mod dump;
mod files;
mod layout;
pub mod link;
pub mod opengl;
mod options;
mod parse;
mod precise;
mod preprocess;
pub mod reflect;
mod report;
mod resources;
mod spelling;

pub use context::{Context, Sequel, Source};
pub use dialect::{Api, Ext, Pragmas, Profile, Profiles, SpirvVersion, Stage, Stages, Target, VulkanVersion};
pub use dump::dump;
pub use link::Unit;
pub use options::{AssumedVersion, Backing, Options, Recovery, RelaxedBlocks, Surface};
pub use parse::parse;
pub use preprocess::preprocess;
pub use resources::{ConfigurationFault, Limit, Resources};

/// What provokes each message of the compiler, and of the linker.
#[doc(hidden)]
pub const EXAMPLES: [&[&[spirant_source::Examples]]; 4] = [
    report::problems::EXAMPLES,
    &[parse::problems::SyntaxProblem::EXAMPLES],
    check::problems::EXAMPLES,
    link::problems::EXAMPLES,
];
