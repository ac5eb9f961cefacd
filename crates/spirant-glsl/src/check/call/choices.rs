//! The overloads that have been chosen so far. A shader calls few of them many times, and choosing is most of a call.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;
use spirant_source::{IndexVec, Name, index};
use spirant_tree::{IntrinsicId, Type};

use super::Callee;

/// All that the choice of an overload depends on.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub name: Name,
    /// How many directives and declarations there have been that may change the answer.
    pub changes: u32,
    pub arguments: &'a [Type],
}

index! {
    pub struct ChoiceId
}

pub struct Choice {
    pub callee: Callee,
    /// What the tree calls a built-in function, once a call of it has become a node.
    pub intrinsic: Option<IntrinsicId>,
    name: Name,
    changes: u32,
    arguments: SmallVec<[Type; 4]>,
}

pub struct Choices {
    all: IndexVec<ChoiceId, Choice>,
    /// Those that hold for later calls too, with their hashes.
    lasting: HashTable<(ChoiceId, u64)>,
    hasher: DefaultHashBuilder,
}

impl Default for Choices {
    fn default() -> Self {
        const FIRST_ROOM: usize = 56;
        let mut all = IndexVec::default();
        all.reserve(FIRST_ROOM);
        Self { all, lasting: HashTable::with_capacity(FIRST_ROOM), hasher: DefaultHashBuilder::default() }
    }
}

impl Choices {
    /// The earlier answer, or else the hash under which to [keep](Self::keep) a new one.
    #[inline]
    pub fn find(&self, Question { name, changes, arguments }: Question) -> Result<ChoiceId, u64> {
        let mix = |hash: u64, &ty: &Type| (hash ^ self.digest(ty)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
        let hash = arguments.iter().fold(self.hasher.hash_one((name, changes)), mix);
        let is_same = |it: &Choice| (it.name, it.changes) == (name, changes) && it.arguments[..] == *arguments;
        self.lasting.find(hash, |&(id, _)| is_same(&self.all[id])).map(|&(id, _)| id).ok_or(hash)
    }

    #[inline]
    fn digest(&self, ty: Type) -> u64 {
        match ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => (scalar as u64) << 3 | u64::from(ty.lanes()),
            _ => self.hasher.hash_one(ty),
        }
    }

    #[inline]
    pub fn add(&mut self, Question { name, changes, arguments }: Question, callee: Callee) -> ChoiceId {
        self.all.push(Choice { callee, intrinsic: None, name, changes, arguments: SmallVec::from_slice(arguments) })
    }

    pub fn keep(&mut self, id: ChoiceId, hash: u64) {
        self.lasting.insert_unique(hash, (id, hash), |&(_, hash)| hash);
    }

    #[inline]
    pub fn get(&mut self, id: ChoiceId) -> &mut Choice {
        &mut self.all[id]
    }
}
