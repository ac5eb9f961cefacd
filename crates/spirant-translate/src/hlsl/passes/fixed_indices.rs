//! In model 5.0 only a constant can choose among resources. So an instruction that chooses at run time becomes a call
//! of a function that has a copy of it for each element.

use spirant_ir::{Build, Draft, Id, Module};
use spirant_spirv::Op;

use super::non_uniform::{is_resource_array, resource_index};
use crate::hlsl::facts::default_length;
use crate::legalize::{Code, rewrite_each};
use crate::regions::is_nameless;

/// No kind of register has more.
const MOST_ELEMENTS: u32 = 128;

/// No resource that is chosen so may be an argument.
pub fn fix_indices(module: &mut Module) {
    if !has_free_index(module) {
        return;
    }
    let is_wanted = |module: &Module, id| !is_path(module, id) && free_index(module, id).is_some();
    while rewrite_each(module, is_wanted, by_cases) {}
}

pub fn has_free_index(module: &Module) -> bool {
    let mut code = module.code();
    module.variables().into_iter().any(|variable| is_resource_array(module, variable))
        && code.any(|id| resource_index(module, id).is_some())
}

/// Whether it is a pointer or a handle that code has made of others.
fn is_path(module: &Module, id: Id) -> bool {
    !matches!(module[id].op, Op::Variable | Op::FunctionParameter) && is_nameless(module, module[id].ty)
}

/// An index on the way to the operands of an instruction, and how many values it may have.
fn free_index(module: &Module, id: Id) -> Option<(Id, u32)> {
    let own = resource_index(module, id).filter(|&index| module[index].op != Op::SpecConstant).and_then(|index| {
        let count = default_length(module, module.held_type(module.root(id))?)?;
        (count <= MOST_ELEMENTS).then_some((index, count))
    });
    own.or_else(|| module.args(id).filter(|&it| is_path(module, it)).find_map(|path| free_index(module, path)))
}

/// The values of the function that an instruction and its paths depend on.
fn add_inputs(module: &Module, id: Id, inputs: &mut Vec<Id>) {
    for operand in module.args(id) {
        let is_global = module.is_constant(operand) || matches!(module[operand].op, Op::Variable | Op::SpecConstant);
        if is_path(module, operand) {
            add_inputs(module, operand, inputs);
        } else if !is_global && !inputs.contains(&operand) {
            inputs.push(operand);
        }
    }
}

fn by_cases(code: &mut Code<'_>, id: Id) -> Id {
    let Some((index, count)) = free_index(code.module, id) else { return id };
    let mut inputs = vec![index];
    add_inputs(code.module, id, &mut inputs);
    let types: Vec<Id> = inputs.iter().map(|&input| code.type_of(input)).collect();
    let has_result = code.type_of(id).is_some();
    let result = if has_result { code.type_of(id) } else { code.module.void_type() };
    let function = code.define_function("by_element", result, &types, |code, parameters| {
        code.module.name(parameters[0], "element");
        let mut renamed: Vec<(Id, Id)> = inputs.iter().copied().zip(parameters.iter().copied()).collect();
        let mut case = |code: &mut Code<'_>, element: u32| {
            renamed[0].1 = code.like(parameters[0], u64::from(element));
            Some(copy(code, id, &renamed)).filter(|_| has_result)
        };
        for element in 1..count {
            let [chosen, next] = code.labels();
            let is_chosen = code.compare_to(Op::IEqual, parameters[0], u64::from(element));
            code.head_selection(next);
            code.branch_if(is_chosen, chosen, next);
            code.begin(chosen);
            let value = case(code, element);
            code.leave(value);
            code.begin(next);
        }
        case(code, 0)
    });
    let call = code.add(result, Draft::call(function, inputs));
    if has_result { call } else { Id::NONE }
}

fn copy(code: &mut Code<'_>, id: Id, renamed: &[(Id, Id)]) -> Id {
    let new = code.module.duplicate(id);
    for used in code.module.uses(new).collect::<Vec<_>>() {
        let value = match renamed.iter().find(|pair| pair.0 == used.value) {
            Some(&(_, parameter)) => parameter,
            None if is_path(code.module, used.value) => copy(code, used.value, renamed),
            None => continue,
        };
        code.module.redirect(used, value);
    }
    code.keep(new);
    new
}
