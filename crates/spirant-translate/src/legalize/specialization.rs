//! Specialization constants, for targets that have none, or no expressions of them.

use spirant_ir::view::{SpecConstantOp, Variable};
use spirant_ir::{Draft, Function, Id, Module, Table};
use spirant_opt::{Pass, Preserved, Step};
use spirant_spirv::Op;

/// Gives each its default for good.
pub fn freeze_spec_constants(module: &mut Module) {
    let is_specialized =
        |op| makes_expression(op) || matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse);
    if module.globals_with(is_specialized).next().is_some() {
        _ = Step::Pass(Pass::FreezeSpecConstants).run(module, Preserved::default(), &mut |_, _| {});
        // The optimizer leaves what it cannot work out, such as a division by zero.
        unfold_spec_constants(module);
    }
}

fn is_expression(module: &Module, id: Id) -> bool {
    makes_expression(module[id].op)
}

fn makes_expression(op: Op) -> bool {
    matches!(op, Op::SpecConstantOp | Op::SpecConstantComposite)
}

/// Has each function compute the expressions of specialization constants that it uses, with ordinary instructions.
///
/// The expressions themselves stay, for the types, modes and initializers of globals that may name them.
pub fn unfold_spec_constants(module: &mut Module) {
    if module.globals_with(makes_expression).next().is_none() {
        return;
    }
    let mut copies = Table::new(module);
    module.edit_functions(|module, function| {
        let stores = store_initializers(module, function);
        let users: Vec<Id> = stores.iter().copied().chain(function.insts()).collect();
        let expressions = expressions_under(module, &users, &mut copies);
        let mut prologue = Vec::new();
        for &expression in &expressions {
            let draft = match module.get(expression) {
                Some(SpecConstantOp { operation }) => operation.draft(),
                None => Draft::construct(module.args(expression)),
            };
            copies[expression] = *prologue.push_mut(module.derive(expression, module[expression].ty, draft));
        }
        prologue.iter().chain(&users).for_each(|&id| module.rename_args(id, &copies));
        expressions.iter().for_each(|&expression| copies[expression] = Id::NONE);
        function.blocks[0].body.splice(..0, prologue.into_iter().chain(stores));
        true
    });
}

/// Takes from variables the initializers that are expressions, and returns stores that do their job.
fn store_initializers(module: &mut Module, function: &Function) -> Vec<Id> {
    let mut stores = Vec::new();
    for &variable in &function.variables {
        if let Some(Variable { initializer: Some(value), .. }) = module.get(variable)
            && is_expression(module, value)
        {
            module.take_initializer(variable);
            stores.push(module.derive(variable, Id::NONE, Draft::store(variable, value)));
        }
    }
    stores
}

/// All the expressions that some instructions depend on, each after its operands. They are marked in `seen`.
fn expressions_under(module: &Module, users: &[Id], seen: &mut Table<Id>) -> Vec<Id> {
    let mut ordered = Vec::new();
    let operands = |user: Id| module.args(user).filter(|&id| is_expression(module, id)).map(|id| (id, false));
    let mut pending: Vec<(Id, bool)> = users.iter().rev().flat_map(|&user| operands(user)).collect();
    while let Some((expression, is_ready)) = pending.pop() {
        if is_ready {
            ordered.push(expression);
        } else if !std::mem::replace(&mut seen[expression], expression).is_some() {
            pending.push((expression, true));
            pending.extend(operands(expression));
        }
    }
    ordered
}

/// Makes each `OpSpecConstantOp` the instruction within it, and lists them, each after its operands. They stay among the
/// globals, so only a printer can follow.
pub fn open_spec_expressions(module: &mut Module) -> Vec<Id> {
    let mut opened = Vec::from_iter(module.globals_with(|op| op == Op::SpecConstantOp));
    opened.retain(|&id| {
        let draft = module.get(id).map(|SpecConstantOp { operation }| operation.draft());
        draft.map(|draft| module.rewrite(id, draft)).is_some()
    });
    opened
}
