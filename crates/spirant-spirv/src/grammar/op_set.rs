//! Sets of opcodes.

use crate::Op;

/// The opcodes that a module has. They are a few dozen, however large it is, so a pass can ask about them all.
#[derive(Clone, Debug)]
pub struct OpSet {
    bits: [u64; Self::WORDS],
    members: Vec<Op>,
}

impl Default for OpSet {
    fn default() -> Self {
        Self { bits: [0; Self::WORDS], members: Vec::with_capacity(64) }
    }
}

impl OpSet {
    const WORDS: usize = super::OPCODE_LIMIT / 64 + 1;

    /// Says whether it is new. Opcodes past those of the grammar must be few.
    #[inline]
    pub fn insert(&mut self, op: Op) -> bool {
        let is_new = !self.contains(op);
        if is_new {
            self.add(op);
        }
        is_new
    }

    #[cold]
    fn add(&mut self, op: Op) {
        if let Some(word) = self.bits.get_mut(usize::from(op.0 / 64)) {
            *word |= 1 << (op.0 % 64);
        }
        self.members.push(op);
    }

    #[inline]
    pub fn contains(&self, op: Op) -> bool {
        match self.bits.get(usize::from(op.0 / 64)) {
            Some(word) => word >> (op.0 % 64) & 1 != 0,
            None => self.members.contains(&op),
        }
    }

    /// In the order in which they came.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Op> {
        self.members.iter().copied()
    }
}
