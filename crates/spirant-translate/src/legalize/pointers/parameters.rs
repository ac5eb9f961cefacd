//! Drops the temporaries through which front ends pass arguments.
//!
//! `t = a; f(&t);` becomes `f(a)`, and `t = v; f(&t); v = t;` becomes `f(&v)`.

use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, Call, Load, Store, Variable};
use spirant_ir::{Draft, Function, Id, Module, Table, Use};
use spirant_spirv::{Op, StorageClass};

use super::CanPass;
use crate::legalize::{count_uses, restate_signature};

/// How far from a call, in instructions, the copies in and out of it are looked for.
const REACH: usize = 128;

struct Survey {
    uses: Table<u32>,
    /// For a temporary that has one store and then goes to one call, that store.
    only_store: Table<Id>,
    /// Parameters for which some call has another argument.
    needs_pointer: Table<bool>,
    /// The position of each function in the module.
    numbers: Table<usize>,
}

pub(super) fn drop_temporaries(module: &mut Module, can_pass: CanPass) {
    let parameters = module.functions.iter().flat_map(|function| &function.parameters);
    if !parameters.copied().any(|parameter| is_local_pointer(module, parameter)) {
        return;
    }
    let survey = survey(module);
    let signatures: Vec<Vec<Id>> = module.functions.iter().map(|function| function.parameters.clone()).collect();
    let mut values = Table::new(module);
    let mut needs_variable = Table::new(module);
    module.edit_functions(|module, function| {
        let removals = module.removals();
        for block in &function.blocks {
            for (at, &call) in block.body.iter().enumerate() {
                let Some(Call { function: callee, .. }) = module.get(call) else { continue };
                let arguments: SmallVec<[Use; 8]> = module.uses(call).skip(1).collect();
                for (argument, &parameter) in arguments.into_iter().zip(&signatures[survey.numbers[callee]]) {
                    if survey.needs_pointer[parameter] {
                        pass_original(module, &block.body, at, argument, &survey, can_pass);
                    } else {
                        pass_value(module, survey.only_store[argument.value], argument);
                    }
                }
            }
        }
        take_values(module, function, &survey, &mut values, &mut needs_variable);
        if module.removals() != removals {
            function.sweep(module);
        }
        true
    });
}

fn is_local_pointer(module: &Module, id: Id) -> bool {
    module.storage_class(id) == Some(StorageClass::Function)
        && module.held_type(id).is_some_and(|ty| module.is_plain(ty))
}

fn is_temporary(module: &Module, id: Id) -> bool {
    matches!(module.get(id), Some(Variable { class: StorageClass::Function, initializer: None }))
}

fn survey(module: &Module) -> Survey {
    let uses = count_uses(module);
    let mut only_store = Table::<Id>::new(module);
    let mut needs_pointer = Table::<bool>::new(module);
    let mut numbers = Table::<usize>::new(module);
    // A temporary's store, and the label of its block.
    let mut stores = Table::<(Id, Id)>::new(module);
    module.functions.iter().enumerate().for_each(|(number, function)| numbers[function.id] = number);
    for block in module.functions.iter().flat_map(|function| &function.blocks) {
        for &id in &block.body {
            if let Some(Store { pointer, .. }) = module.get(id)
                && uses[pointer] == 2
                && is_temporary(module, pointer)
            {
                stores[pointer] = (id, block.label);
            } else if let Some(Call { function, arguments }) = module.get(id) {
                for (argument, &parameter) in arguments.iter().zip(&module.functions[numbers[function]].parameters) {
                    let (store, label) = stores[argument];
                    only_store[argument] = store;
                    needs_pointer[parameter] |= label != block.label || !is_local_pointer(module, parameter);
                }
            }
        }
    }
    Survey { uses, only_store, needs_pointer, numbers }
}

fn pass_value(module: &mut Module, store: Id, argument: Use) {
    if let Some(Store { value, .. }) = module.get(store) {
        module.redirect(argument, value);
        module.remove(store);
        module.remove(argument.value);
    }
}

/// Passes `v` itself in `t = v; f(&t); v = t;`, or in the same without the first copy, if nothing between touches it.
fn pass_original(module: &mut Module, body: &[Id], at: usize, argument: Use, survey: &Survey, can_pass: CanPass) {
    let uses = &survey.uses;
    let temporary = argument.value;
    if !is_temporary(module, temporary) || !matches!(uses[temporary], 2 | 3) {
        return;
    }
    let Some((end, original)) = copy_out(module, body, at, temporary, uses) else { return };
    let (start, copies_in) = match copy_in(module, body, at, temporary, original) {
        Some((start, store)) => (start + 1, Some(store)),
        None if uses[temporary] == 2 => (at, None),
        None => return,
    };
    let is_whole = matches!(module[original].op, Op::Variable | Op::FunctionParameter);
    let touches = |&id: &Id| module.args(id).any(|operand| module.root(operand) == original);
    if is_whole
        && !survey.only_store[original].is_some()
        && module[original].ty == module[temporary].ty
        && !body[start..end].iter().any(touches)
        && can_pass(module, original)
    {
        module.redirect(argument, original);
        copies_in.into_iter().chain([body[end - 1], body[end], temporary]).for_each(|id| module.remove(id));
    }
}

/// The position of the store in `v = t`, and `v`.
fn copy_out(module: &Module, body: &[Id], at: usize, temporary: Id, uses: &Table<u32>) -> Option<(usize, Id)> {
    let reads = |&position: &usize| module.get(body[position]).is_some_and(|it: Load<'_>| it.pointer == temporary);
    let load = (at..body.len()).take(REACH).find(reads)?;
    let Store { pointer, value, .. } = module.get(*body.get(load + 1)?)?;
    (value == body[load] && uses[value] == 1).then_some((load + 1, pointer))
}

/// The position of the load in `t = v`, and the store.
fn copy_in(module: &Module, body: &[Id], at: usize, temporary: Id, original: Id) -> Option<(usize, Id)> {
    let writes = |&position: &usize| module.get(body[position]).is_some_and(|it: Store<'_>| it.pointer == temporary);
    let store = (1..at).rev().take(REACH).find(writes)?;
    let Store { value, .. } = module.get(body[store])?;
    let Load { pointer, .. } = module.get(value)?;
    (value == body[store - 1] && pointer == original).then_some((store - 1, body[store]))
}

/// Makes values of the parameters that every call now gives one for. The function then needs a sweep.
fn take_values(
    module: &mut Module,
    function: &mut Function,
    survey: &Survey,
    values: &mut Table<Id>,
    needs_variable: &mut Table<bool>,
) {
    let pointers: Vec<Id> = function.parameters.iter().copied().filter(|&id| !survey.needs_pointer[id]).collect();
    if pointers.is_empty() {
        return;
    }
    for parameter in function.parameters.iter_mut().filter(|parameter| !survey.needs_pointer[**parameter]) {
        let value = module.duplicate(*parameter);
        module[value].ty = module.held_type(*parameter).unwrap_or_default();
        values[std::mem::replace(parameter, value)] = value;
    }
    let mut users = Vec::new();
    function.insts().for_each(|user| {
        for operand in module.possible_pointers(user) {
            let root = module.root(operand);
            if module[root].op == Op::FunctionParameter && values[root].is_some() {
                needs_variable[root] |= module[user].op != Op::Load && constant_path(module, user).is_none();
                users.push((user, root));
            }
        }
    });
    // Each is a load, or a chain for loads. Those go first, as they need their chains.
    for (user, root) in users.into_iter().rev().filter(|&(_, root)| !needs_variable[root]) {
        match module.get(user).map(|Load { pointer, .. }| constant_path(module, pointer)) {
            Some(Some(path)) => module.rewrite(user, Draft::extract(values[root], path)),
            Some(None) => module.replace(user, values[root]),
            None => module.remove(user),
        }
    }
    let mut stores = Vec::new();
    for pointer in pointers.into_iter().filter(|&pointer| needs_variable[pointer]) {
        module.rewrite(pointer, Draft::variable(StorageClass::Function, None));
        function.variables.push(pointer);
        stores.push(module.derive(pointer, Id::NONE, Draft::store(pointer, values[pointer])));
    }
    function.blocks[0].body.splice(..0, stores);
    restate_signature(module, function);
}

/// The indices of an access chain, if all are constants within bounds.
fn constant_path(module: &Module, pointer: Id) -> Option<SmallVec<[u32; 4]>> {
    let AccessChain { base, indices, .. } = module.get(pointer)?;
    let mut ty = module.held_type(base)?;
    let step = |index: Id| {
        let index = module.index(index).filter(|&index| Some(index) < module.element_count(ty))?;
        ty = module.element_type(ty, index)?;
        Some(index)
    };
    indices.iter().map(step).collect()
}
