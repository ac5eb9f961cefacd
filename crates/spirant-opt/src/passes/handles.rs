//! A sampled image, and an image or sampler that is loaded, belongs in the block that uses it. This makes such
//! handles again where a pass has parted them from their uses.

use hashbrown::HashMap;

use spirant_ir::{Function, Id, Module};

pub(super) fn keep_near_uses(module: &mut Module, function: &mut Function) {
    for block in &mut function.blocks {
        if block.body.iter().any(|&id| module.args(id).any(|used| module.is_block_bound(used))) {
            let mut in_block = HashMap::new();
            for id in std::mem::take(&mut block.body) {
                append(module, id, &mut block.body, &mut in_block);
            }
        }
    }
}

/// Adds an instruction after the handles that it needs. Those go two deep: a sampled image, and the loads for it.
fn append(module: &mut Module, id: Id, body: &mut Vec<Id>, in_block: &mut HashMap<Id, Id>) {
    for index in 0..module.operands(id).len() {
        let used = module.arg(id, index);
        if !module.is_block_bound(used) {
            continue;
        }
        if !in_block.contains_key(&used) {
            let copy = module.duplicate(used);
            append(module, copy, body, in_block);
            in_block.insert(used, copy);
        }
        module.operands_mut(id)[index] = in_block[&used].into();
    }
    if module.is_block_bound(id) {
        in_block.insert(id, id);
    }
    body.push(id);
}
