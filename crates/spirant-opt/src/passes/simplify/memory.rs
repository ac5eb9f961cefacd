//! Drops loads whose value is at hand and stores that are overwritten unseen, along straight-line code.
//!
//! Facts carry the time at which they were learnt, so forgetting any number of them is one assignment.

use spirant_ir::view::Store;
use spirant_ir::{Flags, Id, Module, Table};
use spirant_spirv::{Op, StorageClass};

/// The last access through a pointer.
#[derive(Clone, Copy, Default)]
struct Access {
    time: u32,
    value: Id,
    /// The store that put the value there, if one did.
    store: Id,
}

/// Memory that nothing outside it can alias.
#[derive(Clone, Copy, Default)]
struct Region {
    written: u32,
    read: u32,
}

pub(super) struct Memory {
    accesses: Table<Access>,
    /// By variable. All buffers and shared memory are one region, under [`Id::NONE`].
    regions: Table<Region>,
    now: u32,
    /// When anything at all was last written, or read.
    everything: Region,
    changed: bool,
}

impl Memory {
    pub fn new(module: &Module) -> Self {
        Self {
            accesses: Table::new(module),
            regions: Table::new(module),
            now: 0,
            everything: Region::default(),
            changed: false,
        }
    }

    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn forget(&mut self) {
        self.now += 1;
        self.everything = Region { written: self.now, read: self.now };
    }

    /// Values stay known in a block that only the last one leads to, but another way out may have seen the stores.
    pub fn enter_block(&mut self, continues_last: bool) {
        let written = self.everything.written;
        self.forget();
        if continues_last {
            self.everything.written = written;
        }
    }

    /// Takes in a load or store that is not volatile. For a load, it gives the value if that is known.
    pub fn access(&mut self, module: &mut Module, id: Id, pointer: Id) -> Option<Id> {
        let Some(key) = region_of(module, module.root(pointer)) else {
            self.forget();
            return None;
        };
        self.now += 1;
        let last = self.accesses[pointer];
        let region = &mut self.regions[key];
        if let Some(Store { value, .. }) = module.get(id) {
            if last.store.is_some() && last.time > region.read.max(self.everything.read) {
                module.remove(last.store);
                self.changed = true;
            }
            region.written = self.now;
            self.accesses[pointer] = Access { time: self.now, value, store: id };
            return None;
        }
        // Out of bounds a buffer drops stores and may read as zero, so what was stored there need not come back.
        let comes_back =
            key.is_some() || !last.store.is_some() || module.storage_class(pointer) == Some(StorageClass::Workgroup);
        let is_known = last.time >= region.written && last.time > self.everything.written;
        // A narrow value, or one with a rounding mode, may be fit for nothing but storing.
        let is_free = module.is_plain(module[id].ty) && !module[last.value].flags.contains(Flags::DECORATED);
        let can_stand_in = is_free || !last.store.is_some();
        if is_known && comes_back && can_stand_in {
            return Some(last.value);
        }
        region.read = self.now;
        self.accesses[pointer] = Access { time: self.now, value: id, store: Id::NONE };
        None
    }
}

fn region_of(module: &Module, root: Id) -> Option<Id> {
    match module.storage_class(root)? {
        StorageClass::PhysicalStorageBuffer => Some(Id::NONE),
        _ if module[root].op != Op::Variable => None,
        StorageClass::Function | StorageClass::Private | StorageClass::Output => Some(root),
        StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::Workgroup => Some(Id::NONE),
        _ => None,
    }
}
