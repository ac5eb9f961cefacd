//! FXC cannot store to an array within a struct at an index that varies, once that struct has been copied. So the array
//! is copied out, changed and copied back.

use spirant_ir::view::{AccessChain, Store};
use spirant_ir::{Build, Id, Module};
use spirant_spirv::{Op, StorageClass};

use crate::legalize::rewrite_each;

pub fn store_through_copies(module: &mut Module) {
    let is_wanted =
        |module: &Module, id| module.get(id).is_some_and(|Store { pointer, .. }| split(module, pointer).is_some());
    // The store that copies back may need the same.
    while rewrite_each(module, is_wanted, |code, id| {
        let Some(Store { pointer, value, .. }) = code.module.get(id) else { return id };
        let length = split(code.module, pointer).unwrap_or_default();
        let operands: Vec<Id> = code.module.args(pointer).collect();
        let (path, rest) = operands[1..].split_at(length);
        let member = code.chain(operands[0], path);
        let old = code.load(member);
        let copy = code.variable(code.module[old].ty);
        code.store(copy, old);
        let element = code.chain(copy, rest);
        code.store(element, value);
        let new = code.load(copy);
        code.store(member, new);
        Id::NONE
    }) {}
}

/// How many indices lead to the last such array.
fn split(module: &Module, pointer: Id) -> Option<usize> {
    use StorageClass as Class;
    let AccessChain { base, indices, .. } = module.get(pointer)?;
    module.storage_class(base).filter(|&class| matches!(class, Class::Function | Class::Private | Class::Output))?;
    let mut ty = module.held_type(base)?;
    let mut member = None;
    let mut found = None;
    for (position, index) in indices.iter().enumerate() {
        match module[ty].op {
            Op::TypeStruct => member = Some(position + 1),
            Op::TypeArray if !module.is_constant(index) => found = member,
            _ => {}
        }
        ty = module.element_type(ty, module.index(index).unwrap_or(0))?;
    }
    found
}
