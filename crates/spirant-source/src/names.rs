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
    table: HashTable<Entry>,
    hasher: foldhash::fast::RandomState,
}

/// How many bytes fit in a key.
const SHORT: usize = 8;

#[derive(Debug)]
struct Entry {
    key: u64,
    length: u32,
    name: Name,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self {
            text: String::with_capacity(2048),
            ranges: IndexVec::default(),
            table: HashTable::with_capacity(112),
            hasher: foldhash::fast::RandomState::default(),
        };
        names.intern("");
        names
    }
}

impl Names {
    #[inline]
    pub fn intern(&mut self, text: &str) -> Name {
        let key = self.key(text.as_bytes());
        self.find_by_key(text, key).unwrap_or_else(|| self.insert(text, key))
    }

    /// The name for `text`, if anything has used it.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_by_key(text, self.key(text.as_bytes()))
    }

    /// A short text itself, and the hash of a longer one. Together with the length it tells short names apart.
    #[inline]
    fn key(&self, bytes: &[u8]) -> u64 {
        match (bytes.first_chunk(), bytes.last_chunk()) {
            _ if bytes.len() > SHORT => self.hasher.hash_one(bytes),
            (Some(&head), Some(&tail)) => {
                u64::from(u32::from_le_bytes(head)) << 32 | u64::from(u32::from_le_bytes(tail))
            }
            _ if bytes.is_empty() => 0,
            _ => u32::from_le_bytes([bytes[0], bytes[bytes.len() / 2], bytes[bytes.len() - 1], 0]).into(),
        }
    }

    #[inline]
    fn find_by_key(&self, text: &str, key: u64) -> Option<Name> {
        for entry in self.table.iter_hash(self.hasher.hash_one(key)) {
            if (entry.key, entry.length as usize) == (key, text.len())
                && (text.len() <= SHORT || self.spells(entry.name, text))
            {
                return Some(entry.name);
            }
        }
        None
    }

    #[inline(never)]
    fn spells(&self, name: Name, text: &str) -> bool {
        &self[name] == text
    }

    #[inline(never)]
    fn insert(&mut self, text: &str, key: u64) -> Name {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        let name = self.ranges.push((start, self.text.len() as u32));
        let entry = Entry { key, length: text.len() as u32, name };
        self.table.insert_unique(self.hasher.hash_one(key), entry, |entry| self.hasher.hash_one(entry.key));
        name
    }
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        let (start, end) = self.ranges[name];
        &self.text[start as usize..end as usize]
    }
}
