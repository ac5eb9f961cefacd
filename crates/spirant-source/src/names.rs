//! Interned names: comparing two is comparing integers.

use std::hash::BuildHasher;
use std::ops::Range;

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
    entries: IndexVec<Name, Entry>,
    /// Open addressing with linear probing, at most half full. A general hash table takes twice as long for a hit.
    slots: Vec<Option<Name>>,
    hasher: foldhash::fast::RandomState,
}

#[derive(Debug)]
struct Entry {
    key: Key,
    range: Range<u32>,
}

/// A short text itself, or the hash of a longer one. The last byte is the length, or 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Key([u64; 2]);

impl Key {
    #[inline(always)]
    fn of_short(bytes: &[u8; Names::SHORT], length: usize) -> Self {
        static MASKS: [u128; Names::SHORT] = {
            let (mut masks, mut length) = ([0; Names::SHORT], 0);
            while length < Names::SHORT {
                masks[length] = (1 << (8 * length)) - 1;
                length += 1;
            }
            masks
        };
        let text = u128::from_le_bytes(*bytes) & MASKS[length];
        Self([text as u64, (text >> 64) as u64 | (length as u64) << 56])
    }
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self {
            text: String::with_capacity(2048),
            entries: IndexVec::default(),
            slots: vec![None; 256],
            hasher: foldhash::fast::RandomState::default(),
        };
        names.intern("");
        names
    }
}

impl Names {
    /// A text of fewer bytes than this is compared as a number.
    pub const SHORT: usize = 16;

    pub fn intern(&mut self, text: &str) -> Name {
        let key = self.key(text.as_bytes());
        self.find_text(text, key).unwrap_or_else(|| self.insert(|all| all.push_str(text), key))
    }

    /// The name for the first `length` of `bytes`, which are ASCII and not all of them.
    #[inline(always)]
    pub fn intern_start(&mut self, bytes: &[u8; Self::SHORT], length: usize) -> Name {
        let key = Key::of_short(bytes, length);
        self.find_key(key, |_| true).unwrap_or_else(|| self.insert_ascii(&bytes[..length], key))
    }

    /// The name for `text`, if anything has used it.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_text(text, self.key(text.as_bytes()))
    }

    fn key(&self, text: &[u8]) -> Key {
        if text.len() >= Self::SHORT {
            return Key([self.hasher.hash_one(text), u64::MAX]);
        }
        let mut bytes = [0; Self::SHORT];
        bytes[..text.len()].copy_from_slice(text);
        Key::of_short(&bytes, text.len())
    }

    fn find_text(&self, text: &str, key: Key) -> Option<Name> {
        self.find_key(key, |name| text.len() < Self::SHORT || &self[name] == text)
    }

    #[inline(always)]
    fn find_key(&self, key: Key, is_wanted: impl Fn(Name) -> bool) -> Option<Name> {
        self.slots[self.find_slot(key, |name| self.entries[name].key == key && is_wanted(name))]
    }

    /// The first slot for `key` that is free or has a wanted name.
    #[inline(always)]
    fn find_slot(&self, key: Key, is_wanted: impl Fn(Name) -> bool) -> usize {
        let mut slot = self.hasher.hash_one((key.0[0], key.0[1])) as usize;
        loop {
            slot &= self.slots.len() - 1;
            if self.slots[slot].is_none_or(&is_wanted) {
                return slot;
            }
            slot += 1;
        }
    }

    #[inline(never)]
    fn insert_ascii(&mut self, text: &[u8], key: Key) -> Name {
        self.insert(|all| all.extend(text.iter().map(|&byte| char::from(byte & 0x7f))), key)
    }

    #[inline]
    fn insert(&mut self, append: impl FnOnce(&mut String), key: Key) -> Name {
        let start = self.text.len() as u32;
        append(&mut self.text);
        let name = self.entries.push(Entry { key, range: start..self.text.len() as u32 });
        if self.entries.len() * 2 > self.slots.len() {
            self.slots = vec![None; self.slots.len() * 4];
            self.entries.ids().for_each(|name| self.place(name));
        } else {
            self.place(name);
        }
        name
    }

    #[inline]
    fn place(&mut self, name: Name) {
        let slot = self.find_slot(self.entries[name].key, |_| false);
        self.slots[slot] = Some(name);
    }

    /// The bytes of a name, which unlike its text take no checking.
    #[inline]
    pub fn bytes(&self, name: Name) -> &[u8] {
        &self.text.as_bytes()[self.range(name)]
    }

    #[inline]
    fn range(&self, name: Name) -> Range<usize> {
        let Range { start, end } = self.entries[name].range;
        start as usize..end as usize
    }
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        &self.text[self.range(name)]
    }
}

#[test]
fn texts_of_any_length_keep_their_own_names() {
    let mut names = Names::default();
    let texts: Vec<_> = (0..2000).map(|number| format!("{number}{}", "\0".repeat(number % 20))).collect();
    let interned: Vec<_> = texts.iter().map(|text| names.intern(text)).collect();
    for (text, &name) in texts.iter().zip(&interned) {
        assert_eq!((&names[name], names.find(text)), (&**text, Some(name)));
    }
    assert_eq!(names.intern_start(b"1980 and the end", 4), interned[1980]);
    assert_eq!(names.find("1980\0"), None);
}
