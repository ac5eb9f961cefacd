//! Which resources count for the compilers: they drop one that nothing of consequence depends on, and let it overlap.

use hashbrown::HashMap;
use spirant_ir::view::Store;
use spirant_ir::{Id, Module, Purity, Table};
use spirant_spirv::{Op, StorageClass};

/// Whether an effect or a branch depends on each id. A store to a local counts only if the local does.
pub fn consequential(module: &Module) -> Table<bool> {
    let mut stores = HashMap::<Id, Vec<Id>>::new();
    let mut pending = Vec::new();
    for id in module.instructions() {
        let root = module.get(id).map(|Store { pointer, .. }| module.root(pointer));
        let is_local =
            |&root: &Id| module[root].op == Op::Variable && module.storage_class(root) == Some(StorageClass::Function);
        match root.filter(is_local) {
            Some(local) => stores.entry(local).or_default().push(id),
            None if module.purity(id) == Purity::Effects => pending.push(id),
            None => {}
        }
    }
    let mut is_live = Table::<bool>::new(module);
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_live[id], true) {
            pending.extend(module.args(id));
            if module[id].op == Op::Variable {
                pending.extend(stores.remove(&id).into_iter().flatten());
            }
        }
    }
    is_live
}
