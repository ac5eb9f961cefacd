//! ESSL 1.00 has no constants or results that hold arrays (4.3.2, 6.1). The printer copies other such values.

use spirant_ir::view::{Call, Return, Store};
use spirant_ir::{Build, Builder, Draft, Function, Id, Module, Table, Use};
use spirant_spirv::{Op, StorageClass};

use super::whole_accesses::extend;
use crate::glsl::dialect::holds_array;
use crate::legalize::{Code, part_of, restate_signature, rewrite_each};

/// A longer array is built once and then copied by a loop.
const MOST_STORES: u32 = 256;

pub fn avoid(module: &mut Module) {
    return_through_globals(module);
    module.edit_functions(|module, function| {
        store_initializers(module, function);
        true
    });
    let is_listing = |module: &Module, id| module.get(id).is_some_and(|Store { value, .. }| is_listed(module, value));
    rewrite_each(module, is_listing, |code, id| {
        if let Some(Store { pointer, value, .. }) = code.module.get(id) {
            store_by_parts(code, pointer, value, MOST_STORES);
        }
        Id::NONE
    });
    module.edit_functions(|module, function| {
        construct_constants(module, function);
        true
    });
}

fn is_listed(module: &Module, value: Id) -> bool {
    holds_array(module, module[value].ty) && (module.is_constant(value) || module[value].op == Op::CompositeConstruct)
}

fn store_by_parts(code: &mut Code<'_>, pointer: Id, value: Id, allowance: u32) {
    let count = code.module.element_count(code.type_of(value)).filter(|&count| count <= allowance);
    let Some(count) = count.filter(|_| is_listed(code.module, value)) else { return code.store(pointer, value) };
    for index in 0..count {
        let part = part_of(code, value, index);
        let constant = code.indices(&[index])[0];
        let place = extend(code, pointer, constant);
        store_by_parts(code, place, part, allowance / count);
    }
}

fn store_initializers(module: &mut Module, function: &mut Function) {
    let mut stores = Vec::new();
    for &variable in &function.variables {
        if holds_array(module, module.held_type(variable).unwrap_or_default())
            && let Some(value) = module.take_initializer(variable)
        {
            stores.push(module.derive(variable, Id::NONE, Draft::store(variable, value)));
        }
    }
    function.blocks[0].body.splice(..0, stores);
}

fn return_through_globals(module: &mut Module) {
    let mut results = Table::<Id>::new(module);
    let void = module.void_type();
    module.edit_functions(|module, function| {
        let ty = module[function.id].ty;
        if !holds_array(module, ty) {
            return false;
        }
        let result = module.global_variable(StorageClass::Private, ty, None);
        module.name(result, "result");
        results[function.id] = result;
        module[function.id].ty = void;
        restate_signature(module, function);
        for block in &mut function.blocks {
            if let Some(Return { value: Some(value) }) = module.get(block.end) {
                block.body.push(module.derive(block.end, Id::NONE, Draft::store(result, value)));
                module.rewrite(block.end, Draft::leave(None));
            }
        }
        true
    });
    let result_of = |module: &Module, id| module.get(id).map_or(Id::NONE, |Call { function, .. }| results[function]);
    let returns_array = |module: &Module, id| result_of(module, id).is_some() && module[id].ty != void;
    rewrite_each(module, returns_array, |code, id| {
        let call = code.module.draft_of(id);
        code.add(void, call);
        let result = result_of(code.module, id);
        code.load(result)
    });
}

/// Has a function build, at its start, each such constant that it still uses.
fn construct_constants(module: &mut Module, function: &mut Function) {
    let is_lacked = |used: &Use| module.is_constant(used.value) && holds_array(module, module[used.value].ty);
    let uses: Vec<Use> = function.insts().flat_map(|id| module.uses(id)).filter(is_lacked).collect();
    let mut body = Vec::new();
    let mut code = Code(Builder::new(module, function));
    let mut built = hashbrown::HashMap::new();
    code.reopen(0, &mut body);
    for used in uses {
        let value = *built.entry(used.value).or_insert_with(|| construct(&mut code, used.value));
        code.module.redirect(used, value);
    }
    code.block().body.append(&mut body);
}

fn construct(code: &mut Code<'_>, constant: Id) -> Id {
    let ty = code.type_of(constant);
    let Some(count) = code.module.element_count(ty).filter(|_| holds_array(code.module, ty)) else { return constant };
    let part = |index| {
        let part = part_of(code, constant, index);
        construct(code, part)
    };
    let parts: Vec<Id> = (0..count).map(part).collect();
    code.add(ty, Draft::construct(parts))
}
