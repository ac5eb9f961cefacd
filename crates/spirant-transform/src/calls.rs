//! Reshapes calls and the ways out of functions, for consumers that take only some.

use spirant_ir::view::{Call, FunctionHeader};
use spirant_ir::{Build, Builder, Draft, Id, Module, Table, Type, Use};
use spirant_spirv::{FunctionControl, Op, StorageClass};

use crate::rewrite::{Code, rewrite_each};
use crate::{Refusal, Result};

pub fn merge_returns(module: &mut Module) -> Result<()> {
    repeat_chains_at_uses(module);
    spirant_opt::merge_returns(module)
        .map_err(|function| Refusal::new(function, "a function whose result or values no variable may hold"))
}

/// A new way out of a loop may bypass an access chain there, and no variable can carry a pointer past it.
fn repeat_chains_at_uses(module: &mut Module) {
    let mut homes = Table::<Id>::new(module);
    for block in module.functions.iter().flat_map(|function| &function.blocks) {
        block.body.iter().for_each(|&id| homes[id] = block.label);
    }
    let is_distant = |module: &Module, user: Id, used: Id| module[used].is_access_chain() && homes[used] != homes[user];
    let has_distant = |module: &Module, id: Id| module.args(id).any(|used| is_distant(module, id, used));
    rewrite_each(module, has_distant, |code, id| {
        for used in code.module.uses(id).filter(|used| is_distant(code.module, id, used.value)).collect::<Vec<_>>() {
            let root = code.module.root(used.value);
            let mut chains = vec![used.value];
            while let Some(base) = chains.last().and_then(|&it| code.module.args(it).next()).filter(|&it| it != root) {
                chains.push(base);
            }
            let indices = chains.iter().rev().flat_map(|&chain| code.module.args(chain).skip(1));
            let draft = Draft::access_chain(Op::AccessChain, root, indices);
            let copy = code.module.duplicate(used.value);
            code.module.rewrite(copy, draft);
            code.keep(copy);
            code.module.redirect(used, copy);
        }
        id
    });
}

pub fn allow_inlining(module: &mut Module) {
    module.edit_functions(|module, function| {
        let Some(FunctionHeader { control, signature }) = module.get(function.id) else { return false };
        let control = FunctionControl(control.0 & !FunctionControl::DontInline.0);
        module.rewrite(function.id, Draft::function(control, signature));
        true
    });
}

/// A pointer argument must be a variable (SPIR-V 1.6, 2.16.1). So where a local one is expected, a part of any variable
/// is copied in and out.
pub fn pass_parts_by_copy(module: &mut Module) {
    rewrite_each(
        module,
        |module, id| !parts_passed(module, id).is_empty(),
        |code, id| {
            let call = code.module.duplicate(id);
            let mut copies = Vec::new();
            for used in parts_passed(code.module, call) {
                let value = code.load(used.value);
                let variable = code.variable(code.type_of(value));
                code.store(variable, value);
                code.module.redirect(used, variable);
                copies.push((used.value, variable));
            }
            code.keep(call);
            for (part, variable) in copies {
                let value = code.load(variable);
                code.store(part, value);
            }
            call
        },
    );
}

fn parts_passed(module: &Module, call: Id) -> Vec<Use> {
    let callee = module.get(call).and_then(|Call { function, .. }| module.get(function));
    let Some(FunctionHeader { signature, .. }) = callee else { return Vec::new() };
    let is_local = |ty| matches!(module.ty(ty), Type::Pointer { class: StorageClass::Function, .. });
    let pairs = module.uses(call).zip(module.args(signature));
    pairs.filter(|&(used, ty)| module[used.value].is_access_chain() && is_local(ty)).map(|pair| pair.0).collect()
}

/// A continue construct may hold no discard, so a function that it calls and that discards cannot be inlined. This
/// moves those discards into functions of their own.
pub fn wrap_discards(module: &mut Module) {
    let is_called = called_in_continue(module);
    let mut wrappers: [(Op, Option<Id>); 2] = [(Op::Kill, None), (Op::TerminateInvocation, None)];
    module.edit_functions(|module, function| {
        let mut code = Code(Builder::new(module, function));
        for position in (0..code.function.blocks.len()).filter(|_| is_called[code.function.id]).collect::<Vec<_>>() {
            let end = code.function.blocks[position].end;
            let Some((op, wrapper)) = wrappers.iter_mut().find(|row| row.0 == code.module[end].op) else { continue };
            let void = code.module.void_type();
            let wrapper = *wrapper.get_or_insert_with(|| {
                code.define_function("discard", void, &[], |code, _| {
                    code.terminate(Draft::bare(*op));
                    None
                })
            });
            code.enter(position);
            code.cursor.origin = end;
            code.add(void, Draft::call(wrapper, []));
            let result = code.type_of(code.function.id);
            let value = (result != void).then(|| code.module.undef(result));
            code.leave(value);
        }
        true
    });
}

/// The functions that can run within a continue construct.
fn called_in_continue(module: &Module) -> Table<bool> {
    let callee = |&id: &Id| module.get(id).map(|Call { function, .. }| function);
    let mut numbers = Table::<usize>::new(module);
    let mut pending = Vec::new();
    for (number, function) in module.functions.iter().enumerate() {
        numbers[function.id] = number;
        let constructs = function.constructs(module);
        let blocks =
            function.blocks.iter().enumerate().filter(|(position, _)| constructs.around(*position).in_continue);
        pending.extend(blocks.flat_map(|(_, block)| &block.body).filter_map(callee));
    }
    let mut is_called = Table::<bool>::new(module);
    while let Some(function) = pending.pop() {
        if !std::mem::replace(&mut is_called[function], true) {
            pending.extend(module.functions[numbers[function]].body().filter_map(|id| callee(&id)));
        }
    }
    is_called
}
