//! The ids that an instruction uses, whatever its opcode, and the replacing of one value by another.

use spirant_spirv::Op;

use crate::{Draft, Flags, Id, Inst, Module, Operand, Table};

/// One operand of `user`, which names `value`. It holds until `user` is rewritten.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub user: Id,
    pub value: Id,
    index: u32,
}

impl Module {
    /// The operands that are ids.
    #[inline]
    pub fn args(&self, id: Id) -> impl DoubleEndedIterator<Item = Id> {
        self.operands(id).iter().filter_map(|operand| operand.id())
    }

    /// The same for a search for logical pointers, less many that cannot be one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn possible_pointers(&self, id: Id) -> impl Iterator<Item = Id> {
        let operands = match self[id].op {
            Op::Load | Op::AccessChain => &self.operands(id)[..1],
            Op::VectorShuffle | Op::CompositeExtract => &[],
            Op(code) if (Op::SNegate.0..=Op::SMulExtended.0).contains(&code) => &[],
            _ => self.operands(id),
        };
        operands.iter().filter_map(|operand| operand.id())
    }

    /// The [`args`](Self::args), for changing them one by one.
    #[inline]
    pub fn uses(&self, user: Id) -> impl Iterator<Item = Use> {
        (0..).zip(self.operands(user)).filter_map(move |(index, used)| Some(Use { user, value: used.id()?, index }))
    }

    /// For a value of a phi, the label of the block that it comes from.
    pub fn source_label(&self, used: Use) -> Option<Id> {
        let is_incoming = self[used.user].op == Op::Phi && used.index.is_multiple_of(2);
        self.operands(used.user).get(used.index as usize + 1).filter(|_| is_incoming)?.id()
    }

    /// Has one operand name `value` instead.
    #[inline]
    pub fn redirect(&mut self, used: Use, value: Id) {
        self.operands_mut(used.user)[used.index as usize] = value.into();
    }

    /// Has an instruction name `new` wherever it names `old`.
    pub fn replace_arg(&mut self, id: Id, old: Id, new: Id) {
        self.operands_mut(id).iter_mut().filter(|used| used.id() == Some(old)).for_each(|used| *used = new.into());
    }

    /// Has an instruction name `renamed[used]`, where that is set, in place of each `used`.
    #[inline]
    pub fn rename_args(&mut self, id: Id, renamed: &Table<Id>) {
        for operand in self.operands_mut(id) {
            if let Operand::Id(used) = operand {
                *used = renamed.or_same(*used);
            }
        }
    }

    /// The same for every instruction, name and decoration of the module, and for their result types.
    pub fn rename_everywhere(&mut self, renamed: &Table<Id>) {
        for id in self.ids() {
            self[id].ty = renamed.or_same(self[id].ty);
            self.rename_args(id, renamed);
        }
    }

    /// Deletes an instruction that nothing uses.
    #[inline]
    pub fn remove(&mut self, id: Id) {
        self.removals += 1;
        self[id] = Inst::EMPTY;
    }

    /// Deletes an instruction, and has its uses take `value` instead.
    ///
    /// One that is `NonUniform` becomes a copy of `value` where the decoration would otherwise be lost.
    #[inline]
    pub fn replace(&mut self, id: Id, value: Id) {
        if self.loses_non_uniform(id, value) {
            self.make_copy(id, value);
        } else {
            self.removals += 1;
            self[id] = Inst { ty: value, ..Inst::EMPTY };
        }
    }

    /// A count that stays the same for as long as nothing is left for a [sweep](crate::Function::sweep) to do.
    #[inline]
    pub fn removals(&self) -> usize {
        self.removals
    }

    #[cold]
    fn make_copy(&mut self, id: Id, value: Id) {
        self.rewrite(id, Draft::unary(Op::CopyObject, value));
    }

    /// Whether [`replace`](Self::replace) would leave a copy.
    #[inline]
    pub fn loses_non_uniform(&self, id: Id, value: Id) -> bool {
        let is_marked = |id: Id| self[id].flags.contains(Flags::NON_UNIFORM);
        is_marked(id) && !is_marked(value) && !self.is_constant(value)
    }

    /// What stands for an id after any replacements.
    #[inline]
    pub fn resolve(&mut self, mut id: Id) -> Id {
        while let Some(next) = self[id].forward() {
            // Halving the path keeps long chains of replacements cheap.
            if let Some(after) = self[next].forward() {
                self[id].ty = after;
            }
            id = self[id].ty;
        }
        id
    }

    /// Points an instruction's operands at their replacements.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resolve_operands(&mut self, id: Id) {
        let is_stale = |used: Id| self[used].is_removed();
        if self.args(id).any(is_stale) {
            self.forward_operands(id);
        }
    }

    fn forward_operands(&mut self, id: Id) {
        for index in self[id].range() {
            if let Operand::Id(used) = self.pool[index] {
                self.pool[index] = self.resolve(used).into();
            }
        }
    }
}
