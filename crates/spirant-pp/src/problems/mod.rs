//! What can go wrong while preprocessing.

mod directives;
mod macros;
mod numbers;

pub(crate) use self::directives::*;
pub(crate) use self::macros::*;
pub(crate) use self::numbers::*;

/// What provokes each message.
pub const EXAMPLES: &[&[spirant_source::Examples]] =
    &[NumberFlaw::EXAMPLES, DirectiveProblem::EXAMPLES, MacroProblem::EXAMPLES];
