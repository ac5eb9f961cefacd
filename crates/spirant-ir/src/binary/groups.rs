//! Decoration groups, which the IR does without: each target gets decorations of its own.

use hashbrown::HashSet;
use spirant_spirv::{Limit, Op};

use crate::decorations::FLAG_DECORATIONS;
use crate::{Id, Module, Operand, Operands};

/// The uses of groups, which wait until the other decorations are in.
#[derive(Default)]
pub(super) struct Groups {
    /// A group, a target, and the member of that if it is for one.
    uses: Vec<(Id, Id, Option<Operand>)>,
}

impl Groups {
    /// Takes in the operands of an `OpGroupDecorate` or `OpGroupMemberDecorate`.
    pub fn add(&mut self, op: Op, group: Id, targets: &[Operand]) {
        for target in targets.chunks(if op == Op::GroupDecorate { 1 } else { 2 }) {
            self.uses.push((group, target[0].id().unwrap_or_default(), target.get(1).copied()));
        }
    }

    #[inline]
    pub fn are_waiting(&self) -> bool {
        !self.uses.is_empty()
    }

    pub fn spell_out(self, module: &mut Module) -> Result<(), Limit> {
        let mut targets = HashSet::new();
        let mut present = HashSet::new();
        let mut applied = 0;
        for (group, target, member) in self.uses {
            if targets.insert(target) {
                present.extend(notes_of(module, target).into_iter().map(|note| (target, note)));
            }
            for (op, mut operands) in notes_of(module, group) {
                // A long string counts as several.
                applied += 1 + operands.len() / operands.inline_size();
                Limit::GROUPED_DECORATIONS.admit(applied)?;
                let op = match (op, member) {
                    (Op::Name, _) => continue,
                    (op, None) => op,
                    (Op::DecorateString, _) => Op::MemberDecorateString,
                    _ => Op::MemberDecorate,
                };
                operands.insert_many(0, member);
                // Groups may overlap, but a decoration that is spelt out must not be repeated.
                if present.insert((target, (op, operands.clone()))) {
                    module.annotate(target, op, &operands);
                }
            }
        }
        Ok(())
    }
}

/// The names and decorations of an id, those that are held as flags among them.
fn notes_of(module: &Module, id: Id) -> Vec<(Op, Operands)> {
    let flags = FLAG_DECORATIONS.iter().filter(|row| module[id].flags.contains(row.0));
    let notes = module.notes(id).map(|note| (module[note].op, module.operands(note).into()));
    flags.map(|row| (Op::Decorate, [row.1.0.into()][..].into())).chain(notes).collect()
}
