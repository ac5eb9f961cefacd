//! Interned names: comparing two is comparing integers.

use std::hash::BuildHasher;
use std::ops::Range;

use wide::u8x16;

use crate::IndexVec;

crate::index! {
    /// An identifier or a string, interned in [`Names`].
    pub struct Name
}

impl Name {
    /// The empty string, which is what an anonymous thing is called.
    pub const EMPTY: Self = Self::FIRST;
}

/// The interner. `names[name]` gives the text back. It allocates nothing until it has a name.
#[derive(Debug, Default)]
pub struct Names {
    text: String,
    entries: IndexVec<Name, Entry>,
    /// Open addressing with linear probing, at most a quarter full, since each collision is a
    /// mispredicted branch. A general hash table takes twice as long for a hit.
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

    #[inline(always)]
    fn bytes(self) -> [u8; Names::SHORT] {
        (u128::from(self.0[1]) << 64 | u128::from(self.0[0])).to_le_bytes()
    }

    #[inline(always)]
    fn is_text(self) -> bool {
        self.0[1] != u64::MAX
    }
}

impl Names {
    /// A text of fewer bytes than this is compared as a number.
    pub const SHORT: usize = 16;

    pub fn intern(&mut self, text: &str) -> Name {
        let key = self.key(text.as_bytes());
        let slot = self.slot_of_text(text, key);
        self.name_in(slot).unwrap_or_else(|| self.insert(text, key, slot))
    }

    /// The name for the first `length` of `bytes`, which are not all of them. `text` gives those as a string.
    #[inline(always)]
    pub fn intern_start<'a>(&mut self, bytes: &[u8; Self::SHORT], length: usize, text: impl Fn() -> &'a str) -> Name {
        let key = Key::of_short(bytes, length);
        let slot = self.find_slot(key, |name| self.entries[name].key == key);
        self.name_in(slot).unwrap_or_else(|| self.insert(text(), key, slot))
    }

    /// The name for `text`, if anything has used it.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.name_in(self.slot_of_text(text, self.key(text.as_bytes())))
    }

    #[inline]
    fn key(&self, text: &[u8]) -> Key {
        if text.len() >= Self::SHORT {
            return Key([self.hasher.hash_one(text), u64::MAX]);
        }
        let mut bytes = [0; Self::SHORT];
        bytes[..text.len()].copy_from_slice(text);
        Key::of_short(&bytes, text.len())
    }

    #[inline]
    fn slot_of_text(&self, text: &str, key: Key) -> usize {
        let is_same = |name| text.len() < Self::SHORT || self.bytes(name) == text.as_bytes();
        self.find_slot(key, |name| self.entries[name].key == key && is_same(name))
    }

    /// The first slot for `key` that is free or has a wanted name.
    #[inline(always)]
    fn find_slot(&self, key: Key, is_wanted: impl Fn(Name) -> bool) -> usize {
        let mut slot = self.hasher.hash_one((key.0[0], key.0[1])) as usize;
        loop {
            slot &= self.slots.len().wrapping_sub(1);
            if self.name_in(slot).is_none_or(&is_wanted) {
                return slot;
            }
            slot += 1;
        }
    }

    #[inline(always)]
    fn name_in(&self, slot: usize) -> Option<Name> {
        *self.slots.get(slot)?
    }

    #[inline(never)]
    fn insert(&mut self, text: &str, key: Key, slot: usize) -> Name {
        if self.slots.is_empty() {
            self.start();
            return self.intern(text);
        }
        let start = self.text.len() as u32;
        self.text.push_str(text);
        let name = self.entries.push(Entry { key, range: start..self.text.len() as u32 });
        self.slots[slot] = Some(name);
        if self.entries.len() * 4 > self.slots.len() {
            self.grow();
        }
        name
    }

    #[cold]
    fn start(&mut self) {
        self.text.reserve(2048);
        self.slots = vec![None; 1024];
        self.intern("");
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![None; self.slots.len() * 4];
        for (name, entry) in self.entries.iter() {
            let slot = self.find_slot(entry.key, |_| false);
            self.slots[slot] = Some(name);
        }
    }

    /// The bytes of a name, which unlike its text take no checking.
    #[inline]
    pub fn bytes(&self, name: Name) -> &[u8] {
        &self.text.as_bytes()[self.range(name)]
    }

    /// Appends the bytes of a name. A short one is copied as its whole key, since a copy of a fixed size takes no call.
    #[inline]
    pub fn append(&self, name: Name, to: &mut Vec<u8>) {
        match self.entries.get(name) {
            Some(Entry { key, range }) if key.is_text() => {
                let end = to.len() + range.len();
                to.extend_from_slice(&key.bytes());
                to.truncate(end);
            }
            _ => to.extend_from_slice(self.bytes(name)),
        }
    }

    /// Whether a name starts with a few bytes. A short one is its own key, and so its text need not be looked up.
    #[inline(always)]
    pub fn starts_with(&self, name: Name, prefix: &[u8; 3]) -> bool {
        match self.entries.get(name) {
            Some(Entry { key, .. }) if key.is_text() => key.bytes().starts_with(prefix),
            _ => self.bytes(name).starts_with(prefix),
        }
    }

    /// Whether a name has two underscores in a row, which the languages keep for themselves.
    #[inline]
    pub fn has_double_underscore(&self, name: Name) -> bool {
        let Some(Entry { key, .. }) = self.entries.get(name) else { return false };
        if !key.is_text() {
            return self.bytes(name).array_windows().any(|pair| pair == b"__");
        }
        let underscores = u8x16::from_array(key.bytes()).simd_eq(u8x16::splat(b'_')).to_bitmask();
        underscores & underscores >> 1 != 0
    }

    #[inline]
    fn range(&self, name: Name) -> Range<usize> {
        self.entries.get(name).map_or(0..0, |Entry { range, .. }| range.start as usize..range.end as usize)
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
fn two_underscores_are_found_at_any_place() {
    let mut names = Names::default();
    for (before, gap) in (0..20).flat_map(|before| [(before, ""), (before, "x")]) {
        let name = names.intern(&format!("{}_{gap}_", "a".repeat(before)));
        assert_eq!(names.has_double_underscore(name), gap.is_empty());
    }
}

#[test]
fn texts_of_any_length_keep_their_own_names() {
    let mut names = Names::default();
    let texts: Vec<_> = (0..2000).map(|number| format!("{number}{}", "\0".repeat(number % 20))).collect();
    let interned: Vec<_> = texts.iter().map(|text| names.intern(text)).collect();
    for (text, &name) in texts.iter().zip(&interned) {
        assert_eq!((&names[name], names.find(text)), (&**text, Some(name)));
        let mut appended = b"<".to_vec();
        names.append(name, &mut appended);
        assert_eq!(appended[1..], *text.as_bytes());
    }
    assert_eq!(names.intern_start(b"1980 and the end", 4, || "1980"), interned[1980]);
    assert_eq!(names.find("1980\0"), None);
}
