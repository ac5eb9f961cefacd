//! The result of `OpSampledImage` may only be used in its own block. This restores that after code has moved.

use hashbrown::HashMap;
use spirant_spirv::Op;

use crate::ir::{Function, Id, Module};

pub(super) fn keep_near_uses(module: &mut Module, function: &mut Function) {
    let mut in_block: HashMap<Id, Id> = HashMap::new();
    for block in &mut function.blocks {
        if !in_block.is_empty() {
            in_block = HashMap::new();
        }
        let mut copies = Vec::new();
        for (position, &id) in block.body.iter().enumerate() {
            if module[id].op == Op::SampledImage {
                in_block.insert(id, id);
            }
            for index in 0..module.operands(id).len() {
                let used = module.arg(id, index);
                if module[used].op == Op::SampledImage {
                    let near = *in_block.entry(used).or_insert_with(|| {
                        let copy = module.duplicate(used);
                        copies.push((position, copy));
                        copy
                    });
                    module.operands_mut(id)[index] = near.into();
                }
            }
        }
        if !copies.is_empty() {
            let mut copies = copies.into_iter().peekable();
            for (position, id) in std::mem::take(&mut block.body).into_iter().enumerate() {
                block.body.extend(std::iter::from_fn(|| copies.next_if(|copy| copy.0 == position)).map(|copy| copy.1));
                block.body.push(id);
            }
        }
    }
}
