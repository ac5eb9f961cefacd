//! What a pass or a target cannot handle.

use spirant_ir::{Id, Module};

pub type Result<T> = std::result::Result<T, Refusal>;

/// Why a module has no translation, or cannot be transformed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What the target or the pass lacks, as it would follow "WGSL has no" or "cannot handle".
    pub lacked: String,
    /// The instruction, variable or type that needs it.
    pub at: Id,
    /// The `OpLine` of that, once it has been [traced](Self::traced).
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
    pub fn traced(self, module: &Module) -> Self {
        Self { line: self.line.or_else(|| module.line_of(self.at)), ..self }
    }
}
