//! Interned names: comparing two is comparing integers.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use crate::IndexVec;

crate::index! {
    /// An identifier or a string, interned in [`Names`].
    pub struct Name
}

impl Name {
    /// The empty string, which is what an anonymous thing is called.
    pub const EMPTY: Self = Self::FIRST;
}

/// The interner. `names[name]` gives the text back.
#[derive(Debug)]
pub struct Names {
    text: String,
    ranges: IndexVec<Name, (u32, u32)>,
    table: HashTable<Name>,
    hasher: foldhash::fast::RandomState,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self {
            text: String::with_capacity(2048),
            ranges: IndexVec::default(),
            table: HashTable::with_capacity(200),
            hasher: foldhash::fast::RandomState::default(),
        };
        names.intern("");
        names
    }
}

impl Names {
    #[inline]
    pub fn intern(&mut self, text: &str) -> Name {
        let hash = self.hasher.hash_one(text.as_bytes());
        self.find_hashed(text, hash).unwrap_or_else(|| self.insert(text, hash))
    }

    /// The name for `text`, if anything has used it.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_hashed(text, self.hasher.hash_one(text.as_bytes()))
    }

    #[inline]
    fn find_hashed(&self, text: &str, hash: u64) -> Option<Name> {
        self.table.find(hash, |&name| bytes(&self.text, self.ranges[name]) == text.as_bytes()).copied()
    }

    fn insert(&mut self, text: &str, hash: u64) -> Name {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        let name = self.ranges.push((start, self.text.len() as u32));
        self.table.insert_unique(hash, name, |&name| self.hasher.hash_one(bytes(&self.text, self.ranges[name])));
        name
    }
}

#[inline]
fn bytes(text: &str, (start, end): (u32, u32)) -> &[u8] {
    &text.as_bytes()[start as usize..end as usize]
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        let (start, end) = self.ranges[name];
        &self.text[start as usize..end as usize]
    }
}
