//! The interner of layouts.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use spirant_source::Index;

use crate::{Layout, LayoutId};

#[derive(Debug, Default)]
pub(crate) struct Layouts {
    /// Those after [`LayoutId::NONE`].
    stated: Vec<Layout>,
    /// Each id with its hash. A layout is large, and slow to hash or move.
    ids: HashTable<(u64, LayoutId)>,
    hasher: DefaultHashBuilder,
}

impl Layouts {
    #[inline]
    pub fn get(&self, id: LayoutId) -> &Layout {
        self.stated.get(id.index().wrapping_sub(1)).unwrap_or(&Layout::NONE)
    }

    pub fn add(&mut self, layout: &Layout) -> LayoutId {
        const FIRST_ROOM: usize = 28;
        if *layout == Layout::NONE {
            return LayoutId::NONE;
        }
        let hash = self.hasher.hash_one(layout);
        if let Some(&(_, id)) = self.ids.find(hash, |&(known, id)| known == hash && self.get(id) == layout) {
            return id;
        }
        if self.stated.is_empty() {
            self.stated.reserve(FIRST_ROOM);
            self.ids.reserve(FIRST_ROOM, |&(hash, _)| hash);
        }
        self.stated.push(*layout);
        let id = LayoutId::new(self.stated.len());
        self.ids.insert_unique(hash, (hash, id), |&(hash, _)| hash);
        id
    }
}
