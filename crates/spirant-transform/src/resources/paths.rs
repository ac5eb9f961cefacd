//! A pass that changes the type of a resource must see the whole way from its variable to each use.

use spirant_ir::view::{Call, CompositeExtract, Load};
use spirant_ir::{Build, Function, Id, Module, Table};
use spirant_spirv::Op;

use crate::rewrite::{count_uses, join_chains, rewrite_each};
use crate::{Refusal, Result};

/// Afterwards each part of these variables is reached by one access chain, in the function that uses it.
pub(super) fn expose_paths(module: &mut Module, is_chosen: &Table<bool>) {
    inline_receivers(module, is_chosen);
    let takes_part = |module: &Module, id| {
        let loaded = module.get(id).and_then(|CompositeExtract { composite, .. }| module.get::<Load>(composite));
        // Only handles are sure to be the same when they are loaded later.
        loaded.is_some_and(|load| is_chosen[module.root(load.pointer)] && !module.is_plain(module[id].ty))
    };
    rewrite_each(module, takes_part, |code, id| {
        let Some(CompositeExtract { composite, indices }) = code.module.get(id) else { return id };
        let Some(Load { pointer, .. }) = code.module.get(composite) else { return id };
        let path: Vec<u32> = indices.iter().collect();
        let part = code.part_pointer(pointer, &path);
        code.load(part)
    });
    join_chains(module);
    drop_unused_paths(module, is_chosen);
}

/// Whether a value points into one of the variables, or is a handle or several that come from there.
fn is_path(module: &Module, is_chosen: &Table<bool>, mut value: Id) -> bool {
    while matches!(module[value].op, Op::Load | Op::CopyObject | Op::SampledImage | Op::Image | Op::ImageTexelPointer)
        && !module.is_plain(module[value].ty)
    {
        let mut sources = module.args(value);
        value = sources.next().unwrap_or_default();
        if sources.any(|sampler| is_path(module, is_chosen, sampler)) {
            return true;
        }
    }
    is_chosen[module.root(value)]
}

/// Inlines the functions that are given one of the variables, or an aggregate within one. They may hand it on.
fn inline_receivers(module: &mut Module, is_chosen: &Table<bool>) {
    let mut callees = Table::<usize>::new(module);
    (0..).zip(&module.functions).for_each(|(number, function)| callees[function.id] = number);
    let is_whole = |argument: Id| {
        let ty = module.held_type(argument).unwrap_or(module[argument].ty);
        is_chosen[argument] || module.is_aggregate(ty) && is_path(module, is_chosen, argument)
    };
    let calls = |function: &Function| function.body().filter_map(|id| module.get::<Call>(id)).collect::<Vec<_>>();
    let given = module.functions.iter().flat_map(calls).filter(|call| call.arguments.iter().any(is_whole));
    let mut pending: Vec<Id> = given.map(|call| call.function).collect();
    if pending.is_empty() {
        return;
    }
    let mut is_inlined = Table::<bool>::new(module);
    while let Some(function) = pending.pop() {
        if !std::mem::replace(&mut is_inlined[function], true) {
            let is_given = |argument: Id| {
                !module.is_plain(module[argument].ty) && module[module.root(argument)].op != Op::Variable
            };
            let own = calls(&module.functions[callees[function]]).into_iter();
            pending.extend(own.filter(|call| call.arguments.iter().any(is_given)).map(|call| call.function));
        }
    }
    spirant_opt::inline_functions(module, &is_inlined);
}

/// Drops the pointers into these variables, and the handles from them, that nothing uses.
pub(super) fn drop_unused_paths(module: &mut Module, is_chosen: &Table<bool>) {
    let mut uses = count_uses(module);
    module.edit_functions(|module, function| {
        for &id in function.blocks.iter().rev().flat_map(|block| block.body.iter().rev()) {
            if uses[id] == 0 && is_path(module, is_chosen, id) {
                module.args(id).for_each(|used| uses[used] -= 1);
                module.remove(id);
            }
        }
        function.sweep(module);
        true
    });
}

/// Refuses a module in which any instruction that `is_handled` denies still names one of the variables.
pub(super) fn refuse_uses(module: &Module, is_chosen: &Table<bool>, is_handled: impl Fn(Id) -> bool) -> Result<()> {
    let mut code = module.functions.iter().flat_map(Function::insts);
    match code.find(|&id| module.args(id).any(|used| is_chosen[used]) && !is_handled(id)) {
        Some(id) => Err(Refusal::new(id, format!("this Op{:?} on an aggregate of resources", module[id].op))),
        None => Ok(()),
    }
}
