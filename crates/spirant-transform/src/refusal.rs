//! What a pass or a target cannot handle.

use std::ops::{Deref, DerefMut};

use spirant_ir::{Id, Module};

pub type Result<T> = std::result::Result<T, Refusal>;

/// Why a module has no translation, or cannot be transformed. The box keeps success down to one register.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(Box<Lack>);

/// What a [`Refusal`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lack {
    /// What the target or the pass lacks, as it would follow "WGSL has no" or "cannot handle".
    pub lacked: String,
    /// The instruction, variable or type that needs it.
    pub at: Id,
    /// The `OpLine` of that, once it has been [traced](Refusal::traced).
    pub line: Option<Id>,
}

impl Refusal {
    #[cold]
    pub fn new(at: Id, lacked: impl Into<String>) -> Self {
        Self(Box::new(Lack { lacked: lacked.into(), at, line: None }))
    }

    /// Notes the source line while the module is still at hand. A pass may have made `at`, so that it is in no other.
    #[cold]
    #[must_use]
    pub fn traced(mut self, module: &Module) -> Self {
        self.line = self.line.or_else(|| module.line_of(self.at));
        self
    }
}

impl Deref for Refusal {
    type Target = Lack;

    fn deref(&self) -> &Lack {
        &self.0
    }
}

impl DerefMut for Refusal {
    fn deref_mut(&mut self) -> &mut Lack {
        &mut self.0
    }
}
