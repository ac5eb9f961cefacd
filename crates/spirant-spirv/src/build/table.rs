//! Finds an instruction that was written before.

use std::hash::{BuildHasher, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

/// A set of numbers, each of which stands for words that are kept elsewhere.
pub(super) struct Table {
    /// Each number with its hash, so that growing the table reads nothing else.
    entries: HashTable<(u32, Hash)>,
    hasher: DefaultHashBuilder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hash(u32);

impl Hash {
    fn widened(self) -> u64 {
        u64::from(self.0).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Default for Table {
    fn default() -> Self {
        Self { entries: HashTable::with_capacity(56), hasher: DefaultHashBuilder::default() }
    }
}

impl Table {
    #[inline]
    pub fn hash(&self, head: &[u32], rest: &[u32]) -> Hash {
        let mut hasher = self.hasher.build_hasher();
        head.iter().chain(rest).for_each(|&word| hasher.write_u32(word));
        Hash(hasher.finish() as u32)
    }

    /// The numbers that were inserted with this hash.
    #[inline(always)]
    pub fn candidates(&self, hash: Hash) -> impl Iterator<Item = u32> {
        self.entries.iter_hash(hash.widened()).filter(move |entry| entry.1 == hash).map(|entry| entry.0)
    }

    pub fn reserve(&mut self, additional: usize) {
        self.entries.reserve(additional, |&(_, hash)| hash.widened());
    }

    pub fn insert(&mut self, hash: Hash, number: u32) {
        self.entries.insert_unique(hash.widened(), (number, hash), |&(_, hash)| hash.widened());
    }
}
