//! A sampled image, and an image or sampler that is loaded, belongs in the block that uses it. This makes such
//! handles again where a pass has parted them from their uses.

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_ir::{Build, Builder, Function, Id, Module, Use};
use spirant_spirv::Op;

pub fn keep_near_uses(module: &mut Module, function: &mut Function) {
    if !module.has_any(|op| matches!(op, Op::TypeImage | Op::TypeSampler)) {
        return;
    }
    let mut builder = Builder::new(module, function);
    let mut body = Vec::new();
    for position in 0..builder.function.blocks.len() {
        let uses_handle = |&id: &Id| builder.module.args(id).any(|used| builder.module.is_block_bound(used));
        if builder.function.blocks[position].body.iter().any(uses_handle) {
            let mut in_block = HashMap::new();
            builder.reopen(position, &mut body);
            body.iter().for_each(|&id| append(&mut builder, id, &mut in_block));
        }
    }
}

/// Adds an instruction after the handles that it needs. Those go two deep: a sampled image, and the loads for it.
fn append(builder: &mut Builder<'_>, id: Id, in_block: &mut HashMap<Id, Id>) {
    let mut handles = SmallVec::<[Use; 2]>::new();
    handles.extend(builder.module.uses(id).filter(|used| builder.module.is_block_bound(used.value)));
    for used in handles {
        if !in_block.contains_key(&used.value) {
            let copy = builder.module.duplicate(used.value);
            append(builder, copy, in_block);
            in_block.insert(used.value, copy);
        }
        builder.module.redirect(used, in_block[&used.value]);
    }
    if builder.module.is_block_bound(id) {
        in_block.insert(id, id);
    }
    builder.keep(id);
}
