//! Names and decorations. Each is an instruction that lacks its target, on a list that the target holds.

use spirant_spirv::{BuiltIn, Decoration, Op};

use crate::{Flags, Id, Module, Operand, Operands};

/// The decorations that are held as flags alone, since most instructions of some modules have them.
pub(crate) const FLAG_DECORATIONS: [(Flags, Decoration); 3] = [
    (Flags::RELAXED, Decoration::RelaxedPrecision),
    (Flags::PRECISE, Decoration::NoContraction),
    (Flags::NON_UNIFORM, Decoration::NonUniform),
];

/// Inputs that can change while an invocation runs, whether or not they are decorated `Volatile`.
#[rustfmt::skip]
const CHANGING_INPUTS: &[BuiltIn] = &[
    BuiltIn::HelperInvocation, BuiltIn::RayTmaxKHR, BuiltIn::HitTNV, BuiltIn::SMIDNV, BuiltIn::WarpIDNV,
    BuiltIn::SubgroupSize, BuiltIn::SubgroupLocalInvocationId, BuiltIn::SubgroupEqMask, BuiltIn::SubgroupGeMask,
    BuiltIn::SubgroupGtMask, BuiltIn::SubgroupLeMask, BuiltIn::SubgroupLtMask,
];

impl Module {
    pub fn name(&mut self, target: Id, name: &str) {
        self.annotate(target, Op::Name, &Operand::string(name).collect::<Operands>());
    }

    pub fn decorate(&mut self, target: Id, decoration: Decoration, literals: &[u32]) {
        let operands: Operands = [decoration.0].iter().chain(literals).map(|&word| word.into()).collect();
        self.annotate(target, Op::Decorate, &operands);
    }

    /// Attaches a name or decoration of any form. `operands` are those that follow the target.
    pub fn annotate(&mut self, target: Id, op: Op, operands: &[Operand]) {
        let word = |index: usize| operands.get(index).map_or(0, |operand| operand.word());
        if !matches!(op, Op::Name | Op::MemberName) {
            let at = usize::from(matches!(op, Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT));
            let decoration = Decoration(word(at));
            if let Some(&(flag, _)) = FLAG_DECORATIONS.iter().find(|row| at == 0 && row.1 == decoration) {
                return self[target].flags |= flag;
            }
            let implied = match decoration {
                Decoration::Volatile | Decoration::Coherent => {
                    self.has_volatile = true;
                    Flags::VOLATILE
                }
                Decoration::BuiltIn if CHANGING_INPUTS.contains(&BuiltIn(word(at + 1))) => Flags::CHANGING,
                Decoration::BufferBlock => Flags::CHANGING,
                Decoration::Offset | Decoration::ArrayStride | Decoration::Block => Flags::LAID_OUT,
                _ => Flags::empty(),
            };
            self[target].flags |= Flags::DECORATED | implied;
        }
        let note = self.create(op, Id::NONE, operands);
        self[note].notes = std::mem::replace(&mut self[target].notes, note);
    }

    /// The names and decorations of an id, the latest first.
    #[inline]
    pub fn notes(&self, id: Id) -> impl Iterator<Item = Id> {
        let before = |&id: &Id| Some(self[id].notes).filter(|note| note.is_some());
        std::iter::successors(before(&id), before)
    }

    /// The `OpDecorate` that gives an id this decoration. Its parameters start at operand 1.
    pub fn decoration(&self, id: Id, decoration: Decoration) -> Option<Id> {
        self.notes(id).find(|&note| self[note].op == Op::Decorate && self.word(note, 0) == decoration.0)
    }

    /// Makes `to` `RelaxedPrecision` if `from` is.
    pub fn share_precision(&mut self, from: Id, to: Id) {
        let relaxed = self[from].flags & Flags::RELAXED;
        self[to].flags |= relaxed;
    }

    /// Whether an id is imported or exported.
    pub fn is_linked(&self, id: Id) -> bool {
        self.decoration(id, Decoration::LinkageAttributes).is_some()
    }

    /// Drops the names and decorations that `keep` refuses, from every id.
    pub fn retain_notes(&mut self, keep: impl Fn(&Self, Id) -> bool) {
        for id in (1..self.bound() as u32).map(Id) {
            let kept = self.notes(id).find(|&note| keep(self, note));
            self[id].notes = kept.unwrap_or_default();
        }
    }

    /// Gives a variable that holds physical pointers the decoration that it must have.
    pub(crate) fn allow_aliases(&mut self, variable: Id) {
        if self[self.pointee(self[variable].ty)].flags.contains(Flags::ONLY_POINTERS) {
            self.decorate(variable, Decoration::AliasedPointer, &[]);
        }
    }
}
