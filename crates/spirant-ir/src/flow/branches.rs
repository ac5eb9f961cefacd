//! Where blocks lead, and what phis take from them.

use spirant_spirv::Op;

use crate::view::{BranchConditional, Incoming, LoopMerge, SelectionMerge, Switch};
use crate::{Block, Draft, Id, Module};

impl Module {
    #[inline]
    pub fn label(&mut self) -> Id {
        self.create_from(Op::Label, Id::NONE, &[])
    }

    pub fn branch(&mut self, target: Id) -> Id {
        self.create(Id::NONE, Draft::branch(target))
    }

    /// Where a label's block was when its function was last normalized.
    #[inline]
    pub fn position(&self, label: Id) -> usize {
        self[label].start as usize
    }

    /// The labels that a terminator names, perhaps with repeats.
    #[inline]
    pub fn targets(&self, end: Id) -> impl DoubleEndedIterator<Item = Id> {
        let operands = match self[end].op {
            Op::Branch => self.operands(end),
            Op::BranchConditional | Op::Switch => &self.operands(end)[1..],
            _ => &[],
        };
        operands.iter().filter_map(|operand| operand.id())
    }

    /// The label to which a terminator is sure to go.
    pub fn sure_target(&self, end: Id) -> Option<Id> {
        let first = self.targets(end).next()?;
        if self.targets(end).all(|target| target == first) {
            return Some(first);
        }
        if let Some(BranchConditional { condition, if_true, if_false, .. }) = self.get(end) {
            return Some(if self.number(condition)?.as_bool() { if_true } else { if_false });
        }
        let Switch { selector, default, cases } = self.get(end)?;
        let selector = self.number(selector)?;
        let mask = u64::MAX >> (64 - selector.scalar().bits());
        let taken = cases.iter().find(|(value, _)| (value ^ selector.as_u64()) & mask == 0);
        Some(taken.map_or(default, |(_, label)| label))
    }

    /// The label at which the construct that a block heads ends.
    #[inline]
    pub fn merge_target(&self, block: &Block) -> Option<Id> {
        match block.merge {
            Id::NONE => None,
            id if let Some(SelectionMerge { merge, .. }) = self.get(id) => Some(merge),
            id => self.get(id).map(|LoopMerge { merge, .. }| merge),
        }
    }

    /// The continue target of the loop that a block heads.
    #[inline]
    pub fn continue_target(&self, block: &Block) -> Option<Id> {
        self.get(block.merge).map(|LoopMerge { continue_target, .. }| continue_target)
    }

    /// The values of one of a block's phis, each with the label of the block that it comes from.
    #[inline]
    pub fn incoming(&self, phi: Id) -> impl ExactSizeIterator<Item = (Id, Id)> + Clone {
        debug_assert_eq!(self[phi].op, Op::Phi);
        Incoming(self.operands(phi)).iter()
    }

    /// The value that a phi takes after the block with this label, which must be a predecessor.
    pub fn incoming_from(&self, phi: Id, label: Id) -> Id {
        self.incoming(phi).find(|&(_, from)| from == label).expect("a phi has a value for each predecessor").0
    }

    /// Sets the value that a phi takes after the predecessor that it lists as number `edge`.
    #[inline]
    pub fn set_incoming(&mut self, phi: Id, edge: usize, value: Id) {
        self.operands_mut(phi)[2 * edge] = value.into();
    }
}
