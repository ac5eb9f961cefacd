//! All that can be wrong with a program.

mod meaning;
mod plain;

use spirant_source::{Diagnostic, Extent, Message};

pub(crate) use self::meaning::*;
pub(crate) use self::plain::*;
pub use crate::limits::Bound;

/// What provokes each message.
pub const EXAMPLES: &[&[spirant_source::Examples]] = &[MeaningProblem::EXAMPLES, PlainProblem::EXAMPLES];

pub type Result<T> = std::result::Result<T, Fault>;

/// An error on its way to being reported. It is empty if that has been done, and the compilation is to end.
pub struct Fault(pub Option<Box<Details>>);

pub struct Details {
    pub diagnostic: Diagnostic,
    /// The parser is not to go on after it.
    pub is_final: bool,
}

impl Fault {
    pub fn new(diagnostic: Diagnostic, is_final: bool) -> Self {
        Self(Some(Box::new(Details { diagnostic, is_final })))
    }

    /// Changes the error, if it has yet to be reported.
    #[cold]
    pub fn amended(mut self, amend: impl FnOnce(&mut Diagnostic)) -> Self {
        if let Some(details) = &mut self.0 {
            amend(&mut details.diagnostic);
        }
        self
    }
}

#[cold]
pub fn fail<T>(at: impl Into<Extent>, problem: PlainProblem) -> Result<T> {
    Err(Fault::new(problem.describe(at.into(), &()), matches!(problem, PastLimit { .. })))
}
