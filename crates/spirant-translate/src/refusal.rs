//! What a target cannot express.

use spirant_ir::{Id, Module};

pub type Result<T> = std::result::Result<T, Refusal>;

/// Why a module has no translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What the target lacks, as it would follow "WGSL has no".
    pub lacked: String,
    /// The instruction, variable or type that needs it.
    pub at: Id,
    /// The `OpLine` of that, which [`translate`](crate::translate) fills in.
    pub line: Option<Id>,
}

impl Refusal {
    #[cold]
    pub fn new(at: Id, lacked: impl Into<String>) -> Self {
        Self { lacked: lacked.into(), at, line: None }
    }

    /// Notes the source line while the module is still at hand. A pass may have made `at`, so that it is in no other.
    #[cold]
    #[must_use]
    pub(crate) fn traced(self, module: &Module) -> Self {
        Self { line: self.line.or_else(|| module.line_of(self.at)), ..self }
    }
}
