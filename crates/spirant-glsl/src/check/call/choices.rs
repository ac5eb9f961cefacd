//! The overloads that have been chosen so far. A shader calls few of them many times, and choosing is most of a call.

use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;
use spirant_source::Name;
use spirant_tree::Type;

use super::Callee;

/// All that the choice of an overload depends on.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub name: Name,
    /// How many directives and declarations there have been that may change the answer.
    pub changes: u32,
    pub arguments: &'a [Type],
}

pub struct Choice {
    pub callee: Callee,
    hash: u64,
    name: Name,
    changes: u32,
    arguments: SmallVec<[Type; 4]>,
}

#[derive(Default)]
pub struct Choices {
    table: HashTable<Rc<Choice>>,
    hasher: DefaultHashBuilder,
}

impl Choices {
    /// The earlier answer, or else the hash for a [new](Choice::new) one.
    #[inline]
    pub fn find(&self, Question { name, changes, arguments }: Question) -> Result<Rc<Choice>, u64> {
        let mix = |hash: u64, &ty: &Type| (hash ^ self.digest(ty)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
        let hash = arguments.iter().fold(self.hasher.hash_one((name, changes)), mix);
        let is_same = |it: &Rc<Choice>| (it.name, it.changes) == (name, changes) && it.arguments[..] == *arguments;
        self.table.find(hash, is_same).cloned().ok_or(hash)
    }

    #[inline]
    fn digest(&self, ty: Type) -> u64 {
        match ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => (scalar as u64) << 3 | u64::from(ty.lanes()),
            _ => self.hasher.hash_one(ty),
        }
    }

    pub fn add(&mut self, choice: Rc<Choice>) {
        const FIRST_ROOM: usize = 100;
        if self.table.is_empty() {
            self.table.reserve(FIRST_ROOM, |choice| choice.hash);
        }
        self.table.insert_unique(choice.hash, choice, |choice| choice.hash);
    }
}

impl Choice {
    #[inline]
    pub fn new(Question { name, changes, arguments }: Question, hash: u64, callee: Callee) -> Rc<Self> {
        Rc::new(Self { callee, hash, name, changes, arguments: SmallVec::from_slice(arguments) })
    }
}
