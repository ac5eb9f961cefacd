//! Problems with versions, extensions, pragmas and the use of the preprocessor.

mod directives;
mod features;
mod versions;

pub(crate) use self::directives::*;
pub(crate) use self::features::*;
pub(crate) use self::versions::*;

/// What provokes each message.
pub const EXAMPLES: &[&[spirant_source::Examples]] =
    &[FeatureProblem::EXAMPLES, VersionProblem::EXAMPLES, DirectiveProblem::EXAMPLES];
