//! The linker's messages.

mod interface;
mod stage;

pub(crate) use self::interface::*;
pub(crate) use self::stage::*;

/// What provokes each message.
pub const EXAMPLES: &[&[spirant_source::Examples]] = &[StageProblem::EXAMPLES, InterfaceProblem::EXAMPLES];
