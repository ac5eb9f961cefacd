//! Finds an instruction that was written before.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Word;

/// A set of numbers, each of which stands for words that are kept elsewhere.
pub(super) struct Table {
    /// Each number with its hash, so that growing the table reads nothing else.
    entries: HashTable<(u32, Hash)>,
    /// Random, so that no input can be made to collide.
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hash(u32);

impl Hash {
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

impl Default for Table {
    fn default() -> Self {
        Self { entries: HashTable::with_capacity(56), seed: DefaultHashBuilder::default().hash_one(0) }
    }
}

impl Table {
    #[inline(always)]
    pub fn hash(&self, first: u32, second: u32, rest: &[impl Word]) -> Hash {
        let mix = |state: u64, [low, high]: [u32; 2]| {
            let product = u128::from(state ^ (u64::from(high) << 32 | u64::from(low))) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let (pairs, odd) = rest.as_chunks::<2>();
        let state = pairs.iter().map(|pair| pair.map(Word::word)).fold(mix(self.seed, [first, second]), mix);
        Hash(odd.iter().fold(state, |state, &word| mix(state, [word.word(), 0])) as u32)
    }

    /// The numbers that were inserted with this hash.
    #[inline(always)]
    pub fn candidates(&self, hash: Hash) -> impl Iterator<Item = u32> {
        self.entries.iter_hash(hash.widened()).filter(move |entry| entry.1 == hash).map(|entry| entry.0)
    }

    pub fn reserve(&mut self, additional: usize) {
        self.entries.reserve(additional, |&(_, hash)| hash.widened());
    }

    #[inline(always)]
    pub fn insert(&mut self, hash: Hash, number: u32) {
        self.entries.insert_unique(hash.widened(), (number, hash), |&(_, hash)| hash.widened());
    }
}
