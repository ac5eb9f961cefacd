//! The names of one scope.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;

/// A name with its hash, so that it can be looked for in several scopes.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    hash: u64,
}

impl<'a> Name<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self { text, hash: foldhash::fast::FixedState::default().hash_one(text.as_bytes()) }
    }
}

#[derive(Clone)]
struct Slot {
    /// Where it is in [`Taken::text`].
    range: Range<u32>,
    hash: u64,
    /// The last that was tried for it.
    suffix: u32,
}

impl Slot {
    #[inline]
    fn holds(&self, text: &str, name: Name<'_>) -> bool {
        self.hash == name.hash
            && text.as_bytes()[self.range.start as usize..self.range.end as usize] == *name.text.as_bytes()
    }
}

#[derive(Clone, Default)]
pub struct Taken {
    slots: HashTable<Slot>,
    /// The names, end to end.
    text: String,
    /// The latest that has been tried with a suffix.
    candidate: String,
}

/// How many names a scope has room for once it has any, and how long one is at a guess.
const FEW: usize = 14;
const TYPICAL_LENGTH: usize = 16;

impl Taken {
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a name, and says whether it was free.
    pub fn insert(&mut self, name: &str) -> bool {
        let name = Name::new(name);
        let is_free = !self.contains(name);
        if is_free {
            self.add(name, 0);
        }
        is_free
    }

    #[inline]
    pub(super) fn contains(&self, name: Name<'_>) -> bool {
        self.slots.find(name.hash, |slot| slot.holds(&self.text, name)).is_some()
    }

    pub(super) fn clear(&mut self) {
        self.slots.clear();
        self.text.clear();
    }

    fn add(&mut self, name: Name<'_>, suffix: u32) {
        if self.slots.capacity() == 0 {
            self.slots.reserve(FEW, |slot| slot.hash);
            self.text.reserve(FEW * TYPICAL_LENGTH);
        }
        let start = self.text.len() as u32;
        self.text.push_str(name.text);
        let slot = Slot { range: start..self.text.len() as u32, hash: name.hash, suffix };
        self.slots.insert_unique(name.hash, slot, |slot| slot.hash);
    }

    /// Takes `stem`, or else the first name with a suffix that is neither taken nor ruled out.
    pub(super) fn unique<'a>(&'a mut self, stem: &'a str, is_ruled_out: impl Fn(Name<'_>) -> bool) -> &'a str {
        let stem = Name::new(stem);
        let tried = self.slots.find(stem.hash, |slot| slot.holds(&self.text, stem)).map(|slot| slot.suffix);
        if tried.is_none() && !is_ruled_out(stem) {
            self.add(stem, 0);
            return stem.text;
        }
        let mut candidate = std::mem::take(&mut self.candidate);
        let mut suffix = tried.unwrap_or(0);
        loop {
            suffix += 1;
            candidate.clear();
            candidate.push_str(stem.text.trim_end_matches('_'));
            candidate.push('_');
            candidate.push_str(itoa::Buffer::new().format(suffix));
            let name = Name::new(&candidate);
            if !self.contains(name) && !is_ruled_out(name) {
                self.add(name, 0);
                break;
            }
        }
        match self.slots.find_mut(stem.hash, |slot| slot.holds(&self.text, stem)) {
            Some(slot) => slot.suffix = suffix,
            None => self.add(stem, suffix),
        }
        self.candidate = candidate;
        &self.candidate
    }
}
