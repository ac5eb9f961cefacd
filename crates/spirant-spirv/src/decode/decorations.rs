//! The decorations of a module, sorted for look-up, with those of groups copied to the groups' targets.

use std::ops::Range;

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

    #[inline]
    fn key(&self) -> u128 {
        key(self.target, self.decoration, self.member)
    }
}

/// The three in their order, as one number to compare.
#[inline]
fn key(target: u32, decoration: Decoration, member: Option<u32>) -> u128 {
    u128::from(target) << 96 | u128::from(decoration.0) << 64 | member.map_or(0, |member| u128::from(member) + 1)
}

#[derive(Default)]
pub struct Decorations {
    sorted: Vec<Decorated>,
    /// The [`bit`] of each kind among them. Most questions are about a kind that the module lacks.
    kinds: u64,
}

/// Kinds that are 64 apart share one.
#[inline]
fn bit(decoration: Decoration) -> u64 {
    1 << (decoration.0 % u64::BITS)
}

impl Decorations {
    /// Reads the annotation section, and passes over any other instructions. It need not be valid.
    pub fn new<'a>(annotations: impl Iterator<Item = Instruction<'a>> + Clone) -> Result<Self, Limit> {
        let sorted: Vec<_> = annotations.clone().filter_map(stated_by).collect();
        let kinds = sorted.iter().fold(0, |kinds, one| kinds | bit(one.decoration));
        let mut all = Self { sorted, kinds };
        all.sort();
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
            all.sort();
            // A group may repeat what its target already has.
            all.sorted.dedup_by(|copy, first| copy.is_copy && (copy.key(), copy.value) == (first.key(), first.value));
        }
        Ok(all)
    }

    /// Producers write them nearly in the order of their targets, and a target has few.
    fn sort(&mut self) {
        self.sorted.sort_by_key(|one| one.target);
        self.sorted.chunk_by_mut(|one, next| one.target == next.target).for_each(|own| own.sort_by_key(Decorated::key));
    }

    /// Sorted by target, kind and member.
    pub fn all(&self) -> &[Decorated] {
        &self.sorted
    }

    /// Each id that has any, and where in [`all`](Self::all) they are.
    pub fn by_target(&self) -> impl Iterator<Item = (u32, Range<usize>)> {
        self.sorted.chunk_by(|one, next| one.target == next.target).scan(0, |end, own| {
            let start = std::mem::replace(end, *end + own.len());
            Some((own[0].target, start..*end))
        })
    }

    /// Whether anything has one of some decorations.
    pub fn any(&self, wanted: &[Decoration]) -> bool {
        wanted.iter().any(|&kind| self.kinds & bit(kind) != 0)
            && self.sorted.iter().any(|one| wanted.contains(&one.decoration))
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
        if self.kinds & bit(decoration) == 0 {
            return &[];
        }
        let rest = &self.sorted[self.sorted.partition_point(|one| one.key() < key(id, decoration, None))..];
        let is_own = |one: &Decorated| (one.target, one.decoration) == (id, decoration);
        if rest.first().is_some_and(is_own) { &rest[..rest.partition_point(is_own)] } else { &[] }
    }

    /// One decoration of an id or of its member.
    #[inline]
    pub fn find(&self, id: u32, member: Option<u32>, decoration: Decoration) -> Option<&Decorated> {
        self.find_among(0..self.sorted.len(), id, member, decoration)
    }

    /// The first parameter of a decoration, if the id or its member has it.
    #[inline]
    pub fn value(&self, id: u32, member: Option<u32>, decoration: Decoration) -> Option<u32> {
        self.find(id, member, decoration).map(|one| one.value)
    }

    /// [`find`](Self::find) for a caller that knows where in [`all`](Self::all) those of the id are.
    #[inline]
    pub fn find_among(
        &self,
        range: Range<usize>,
        id: u32,
        member: Option<u32>,
        decoration: Decoration,
    ) -> Option<&Decorated> {
        (self.kinds & bit(decoration) != 0).then(|| search(&self.sorted[range], key(id, decoration, member)))?
    }

    #[inline]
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

fn search(sorted: &[Decorated], key: u128) -> Option<&Decorated> {
    sorted.binary_search_by_key(&key, Decorated::key).ok().map(|position| &sorted[position])
}

fn stated_by(inst: Instruction<'_>) -> Option<Decorated> {
    let Annotation { member, decoration, parameters } = Annotation::decode(inst.op(), inst.words_from(2))?;
    let value = parameters.first().copied().unwrap_or(0);
    Some(Decorated { target: inst.word(1), member, decoration, value, offset: inst.offset() as u32, is_copy: false })
}
