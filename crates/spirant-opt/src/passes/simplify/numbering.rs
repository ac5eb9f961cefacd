//! Finds an earlier instruction that computes the same value.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use spirant_ir::flow::Dominators;
use spirant_ir::{Flags, Id, Module, Purity};

#[derive(Clone, Copy)]
struct Known {
    id: Id,
    block: u32,
    /// The stretch of code that it is in.
    stretch: u32,
}

pub(super) struct Numbering {
    known: HashTable<Known>,
    stretch: u32,
}

impl Numbering {
    pub fn new(capacity: usize) -> Self {
        Self { known: HashTable::with_capacity(capacity), stretch: 0 }
    }

    /// Starts a new stretch, at the start of a block or after an effect.
    pub fn forget_local(&mut self) {
        self.stretch += 1;
    }

    /// Blocks must be visited in the order of the dominator tree: an entry that fails to dominate never will again.
    #[inline]
    pub fn find(
        &mut self,
        module: &Module,
        dominators: &Dominators,
        block: usize,
        id: Id,
        purity: Purity,
    ) -> Option<Id> {
        let inst = module[id];
        if inst.flags.contains(Flags::DECORATED) {
            return None;
        }
        let is_same = |known: &Known| {
            let other = module[known.id];
            (other.op, other.ty, other.flags) == (inst.op, inst.ty, inst.flags)
                && module.operands(known.id) == module.operands(id)
        };
        let new = Known { id, block: block as u32, stretch: self.stretch };
        match self.known.entry(module.hash(id), is_same, |known| module.hash(known.id)) {
            Entry::Vacant(entry) => _ = entry.insert(new),
            Entry::Occupied(entry) => {
                let known = entry.into_mut();
                let holds = match purity {
                    _ if module.is_block_bound(id) => known.block == new.block,
                    Purity::Local => known.stretch == new.stretch,
                    _ => dominators.dominates(known.block as usize, block),
                };
                if holds {
                    return Some(known.id);
                }
                *known = new;
            }
        }
        None
    }
}
