//! Short lists of operands.

use smallvec::SmallVec;
use spirant_spirv::build::{Id, Word};

pub(crate) type Ids = SmallVec<[Id; 8]>;

/// Operands among which there are literals.
#[derive(Default)]
pub(crate) struct Words(SmallVec<[u32; 8]>);

impl Words {
    #[inline]
    pub fn of(operands: &[impl Word]) -> Self {
        Self(operands.iter().map(|operand| operand.word()).collect())
    }

    #[inline]
    pub fn push(&mut self, operand: impl Word) {
        self.0.push(operand.word());
    }

    #[inline]
    pub fn extend(&mut self, operands: impl IntoIterator<Item: Word>) {
        operands.into_iter().for_each(|operand| self.push(operand));
    }

    pub fn set(&mut self, index: usize, operand: impl Word) {
        self.0[index] = operand.word();
    }
}

impl std::ops::Deref for Words {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.0
    }
}
