//! A control shader may write a vertex only through the very name `gl_InvocationID` (GLSL 4.60, 4.3.6). A module may
//! have passed that number through variables, casts and calls.

use hashbrown::HashMap;
use spirant_ir::view::{AccessChain, Call, Load, Store, View};
use spirant_ir::{Build, Id, Module, Section, Table};
use spirant_spirv::{BuiltIn, ExecutionModel, Op, StorageClass};

use crate::glsl::Target;
use crate::glsl::stage_variables::is_arrayed;
use crate::legalize::try_rewrite_each;
use crate::{Refusal, Result};

pub fn index_by_invocation(module: &mut Module, target: Target) -> Result<()> {
    if target.stage != ExecutionModel::TessellationControl {
        return Ok(());
    }
    let is_other = other_numbers(module);
    let int = module.int_type(32, true);
    let invocation = super::built_in_input(module, BuiltIn::InvocationId, int);
    let writes_vertex = |module: &Module, id: Id| {
        module.get(id).is_some_and(|Store { pointer, .. }| {
            module.storage_class(pointer) == Some(StorageClass::Output)
                && is_arrayed(module, module.root(pointer), target)
        })
    };
    try_rewrite_each(module, writes_vertex, |code, id| {
        let refusal = || Refusal::new(id, "way for a control shader to write the vertex of another invocation");
        let Store { pointer, value, .. } = code.module.get(id).ok_or_else(refusal)?;
        let AccessChain { base, indices, .. } = code.module.get(pointer).ok_or_else(refusal)?;
        let mut indices: Vec<Id> = indices.iter().collect();
        let vertex = indices.first_mut().filter(|vertex| !is_other[**vertex]).ok_or_else(refusal)?;
        *vertex = code.load(invocation);
        let pointer = code.chain(base, &indices);
        code.store(pointer, value);
        Ok(Id::NONE)
    })?;
    Ok(())
}

/// The values and variables that may hold anything but the number of the invocation.
fn other_numbers(module: &Module) -> Table<bool> {
    let parameters: HashMap<Id, &[Id]> = module.functions.iter().map(|it| (it.id, &it.parameters[..])).collect();
    let mut flows: HashMap<Id, Vec<Id>> = HashMap::new();
    let mut flow = |from: Id, to: Id| flows.entry(from).or_default().push(to);
    let is_own = |id: Id| {
        module.built_in(id) == Some(BuiltIn::InvocationId) || module.storage_class(id) == Some(StorageClass::Private)
    };
    let mut pending: Vec<Id> = module.section(Section::Globals).iter().copied().filter(|&id| !is_own(id)).collect();
    for id in module.instructions() {
        match module.view(id) {
            View::Load(Load { pointer, .. }) => flow(pointer, id),
            View::Store(Store { pointer, value, .. }) => flow(value, pointer),
            View::Phi(_) | View::CopyObject(_) => module.args(id).for_each(|source| flow(source, id)),
            View::Unary(cast) if cast.op == Op::Bitcast => flow(cast.operand, id),
            View::Call(Call { function, arguments }) => {
                for (argument, &parameter) in arguments.iter().zip(parameters[&function]) {
                    flow(argument, parameter);
                    if module.held_type(argument).is_some() {
                        flow(parameter, argument);
                    }
                }
                pending.push(id);
            }
            _ => pending.push(id),
        }
    }
    let mut is_other = Table::<bool>::new(module);
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_other[id], true) {
            pending.extend(flows.get(&id).into_iter().flatten());
        }
    }
    is_other
}
