//! What a target cannot express.

use spirant_ir::Id;

pub type Result<T> = std::result::Result<T, Refusal>;

/// Why a module has no translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What the target lacks, as it would follow "WGSL has no".
    pub lacked: String,
    /// The instruction, variable or type that needs it.
    pub at: Id,
}

impl Refusal {
    #[cold]
    pub fn new(at: Id, lacked: impl Into<String>) -> Self {
        Self { lacked: lacked.into(), at }
    }
}
