//! The decorations of a module, sorted for look-up, with those of groups copied to the groups' targets.

use super::Annotation;
use crate::read::Instruction;
use crate::{Decoration, Limit, Op};

/// One decoration of an id or of a member.
#[derive(Clone, Copy)]
pub struct Decorated {
    pub target: u32,
    pub member: Option<u32>,
    pub decoration: Decoration,
    /// Its first parameter, or 0.
    pub value: u32,
    /// The instruction that applies it.
    offset: u32,
    is_copy: bool,
}

impl Decorated {
    pub fn offset(&self) -> usize {
        self.offset as usize
    }

    fn key(&self) -> (u32, u32, Option<u32>) {
        (self.target, self.decoration.0, self.member)
    }
}

#[derive(Default)]
pub struct Decorations {
    sorted: Vec<Decorated>,
    /// The [`bit`] of each kind among them. Most questions are about a kind that the module lacks.
    kinds: u64,
}

/// Kinds that are 64 apart share one.
fn bit(decoration: Decoration) -> u64 {
    1 << (decoration.0 % u64::BITS)
}

impl Decorations {
    /// Reads the annotation section, and passes over any other instructions. It need not be valid.
    pub fn new<'a>(annotations: impl Iterator<Item = Instruction<'a>> + Clone) -> Result<Self, Limit> {
        let sorted: Vec<_> = annotations.clone().filter_map(stated_by).collect();
        let kinds = sorted.iter().fold(0, |kinds, one| kinds | bit(one.decoration));
        let mut all = Self { sorted, kinds };
        all.sorted.sort_by_key(Decorated::key);
        let mut copies = Vec::new();
        let applies_group = |op| matches!(op, Op::GroupDecorate | Op::GroupMemberDecorate);
        for inst in annotations.filter(|inst| applies_group(inst.op()) && inst.word(2) != 0) {
            let stride = if inst.op() == Op::GroupDecorate { 1 } else { 2 };
            for decorated in all.one_of_each_kind(inst.word(1)) {
                copies.extend(inst.words_from(2).chunks_exact(stride).map(|target| Decorated {
                    target: target[0],
                    member: target.get(1).copied(),
                    offset: inst.offset() as u32,
                    is_copy: true,
                    ..*decorated
                }));
                Limit::GROUPED_DECORATIONS.admit(copies.len())?;
            }
        }
        if !copies.is_empty() {
            all.sorted.append(&mut copies);
            all.sorted.sort_by_key(Decorated::key);
            // A group may repeat what its target already has.
            all.sorted.dedup_by(|copy, first| copy.is_copy && (copy.key(), copy.value) == (first.key(), first.value));
        }
        Ok(all)
    }

    /// Sorted by target, kind and member.
    pub fn all(&self) -> &[Decorated] {
        &self.sorted
    }

    /// Whether anything has one of some decorations.
    pub fn any(&self, wanted: &[Decoration]) -> bool {
        self.sorted.iter().any(|one| wanted.contains(&one.decoration))
    }

    /// The first decoration of each kind that an id or its members have.
    pub fn one_of_each_kind(&self, id: u32) -> impl Iterator<Item = &Decorated> {
        let first_from = move |kind: u64| {
            let at = self.sorted.partition_point(|one| (one.target, one.decoration.0.into()) < (id, kind));
            self.sorted.get(at).filter(|one| one.target == id)
        };
        std::iter::successors(first_from(0), move |one| first_from(u64::from(one.decoration.0) + 1))
    }

    /// Those of one kind that an id has, and then those that its members have.
    pub fn of_kind(&self, id: u32, decoration: Decoration) -> &[Decorated] {
        let rest = &self.sorted[self.sorted.partition_point(|one| one.key() < (id, decoration.0, None))..];
        &rest[..rest.partition_point(|one| (one.target, one.decoration) == (id, decoration))]
    }

    /// The first parameter of a decoration, if the id or its member has it.
    pub fn value(&self, id: u32, member: Option<u32>, decoration: Decoration) -> Option<u32> {
        if self.kinds & bit(decoration) == 0 {
            return None;
        }
        let found = self.sorted.binary_search_by_key(&(id, decoration.0, member), Decorated::key);
        found.ok().map(|position| self.sorted[position].value)
    }

    pub fn has(&self, id: u32, decoration: Decoration) -> bool {
        self.value(id, None, decoration).is_some()
    }

    pub fn has_stride(&self, array: u32) -> bool {
        self.has(array, Decoration::ArrayStride) || self.has(array, Decoration::ArrayStrideIdEXT)
    }

    /// Whether the id or any of its members has a decoration.
    pub fn any_part_has(&self, id: u32, decoration: Decoration) -> bool {
        !self.of_kind(id, decoration).is_empty()
    }
}

fn stated_by(inst: Instruction<'_>) -> Option<Decorated> {
    let Annotation { member, decoration, parameters } = Annotation::decode(inst.op(), inst.words_from(2))?;
    let value = parameters.first().copied().unwrap_or(0);
    Some(Decorated { target: inst.word(1), member, decoration, value, offset: inst.offset() as u32, is_copy: false })
}
