//! Keeps a text in proportion to its module.
//!
//! A name is printed at each mention of its id, and indentation on each line. A module could make either huge.

use crate::read::{IdMap, Module};

/// A name or an indentation of up to this many bytes is always granted.
const FREE: usize = 128;
/// How many bytes the longer ones may take in all.
const TOTAL: usize = 64 << 20;

pub(super) struct Allowance<'a> {
    module: &'a Module<'a>,
    /// How many words have each value, which is at least how often that id is mentioned. Few modules need this.
    mentions: Option<IdMap<u32>>,
    left: usize,
}

impl<'a> Allowance<'a> {
    pub fn new(module: &'a Module<'a>) -> Self {
        Self { module, mentions: None, left: TOTAL }
    }

    /// Whether an id may have a name of `len` bytes.
    #[inline]
    pub fn grants_name(&mut self, id: u32, len: usize) -> bool {
        len <= FREE || {
            let mentions = self.mentions.get_or_insert_with(|| count_mentions(self.module))[id];
            self.take(len.saturating_mul(mentions as usize))
        }
    }

    /// How many spaces a line gets that should have `wanted`.
    #[inline]
    pub fn indentation(&mut self, wanted: usize) -> usize {
        if wanted <= FREE || self.take(wanted) { wanted } else { FREE }
    }

    fn take(&mut self, bytes: usize) -> bool {
        self.left.checked_sub(bytes).map(|left| self.left = left).is_some()
    }
}

#[cold]
fn count_mentions(module: &Module<'_>) -> IdMap<u32> {
    let mut mentions: IdMap<u32> = module.id_map();
    for &word in module.instructions().flat_map(|instruction| instruction.words_from(1)) {
        mentions[word] = mentions[word].saturating_add(1);
    }
    mentions
}
