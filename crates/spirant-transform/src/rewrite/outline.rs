//! Moves an instruction into a function of its own, where it can become a loop or a switch.
//!
//! Few pointers can be arguments, so the function gets the indices, and makes its pointers and handles anew.

use spirant_ir::view::Variable;
use spirant_ir::{Build, Draft, Id, Module};
use spirant_spirv::{Op, StorageClass};

use super::{Code, is_nameless};

/// What stands, within the new function, for each value that the instruction took from the old one.
#[derive(Clone)]
pub struct Inputs(Vec<(Id, Id)>);

/// Whether it is a pointer or a handle that is made of others.
pub fn is_derived(module: &Module, value: Id) -> bool {
    is_nameless(module, module[value].ty) && !matches!(module[value].op, Op::Variable | Op::FunctionParameter)
}

fn collect(module: &Module, id: Id, values: &mut Vec<Id>) {
    for operand in module.args(id) {
        let is_global = module.is_constant(operand)
            || !module[operand].ty.is_some()
            || module[operand].op == Op::Function
            || module.get(operand).is_some_and(|Variable { class, .. }| class != StorageClass::Function);
        if is_derived(module, operand) {
            collect(module, operand, values);
        } else if !is_global && !values.contains(&operand) {
            values.push(operand);
        }
    }
}

/// Adds a call of a new function, whose `body` does the work of the instruction `id`. Returns what stands for that.
pub fn outline(code: &mut Code<'_>, name: &str, id: Id, body: impl FnOnce(&mut Code<'_>, Inputs) -> Option<Id>) -> Id {
    let mut values = Vec::new();
    collect(code.module, id, &mut values);
    let types: Vec<Id> = values.iter().map(|&value| code.type_of(value)).collect();
    let has_result = code.type_of(id).is_some();
    let result = if has_result { code.type_of(id) } else { code.module.void_type() };
    let function = code.define_function(name, result, &types, |code, parameters| {
        body(code, Inputs(values.iter().copied().zip(parameters.iter().copied()).collect()))
    });
    let call = code.add(result, Draft::call(function, values));
    if has_result { call } else { Id::NONE }
}

impl Inputs {
    pub fn with(&self, value: Id, substitute: Id) -> Self {
        Self([(value, substitute)].into_iter().chain(self.0.iter().copied()).collect())
    }

    /// An operand of the instruction, as the new function has it.
    pub fn get(&self, code: &mut Code<'_>, value: Id) -> Id {
        match self.0.iter().find(|row| row.0 == value) {
            Some(&(_, substitute)) => substitute,
            None if is_derived(code.module, value) => self.copy(code, value),
            None => value,
        }
    }

    pub fn copy(&self, code: &mut Code<'_>, id: Id) -> Id {
        let copy = code.module.duplicate(id);
        for used in code.module.uses(copy).collect::<Vec<_>>() {
            let value = self.get(code, used.value);
            code.module.redirect(used, value);
        }
        code.keep(copy);
        copy
    }
}
