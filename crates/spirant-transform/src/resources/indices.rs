//! Has only constants choose among resources: an index that varies becomes a `switch`.

use spirant_ir::view::AccessChain;
use spirant_ir::{Build, Draft, Id, Module, Table, Type};

use super::{bound_variables, drop_unused_paths, expose_paths};
use crate::rewrite::{Code, is_derived, outline, try_rewrite_each};
use crate::{Refusal, Result};

const MOST_CASES: u32 = 1 << 16;

/// Does [`fix_indices`] in place, for each array of resources that has a known length.
pub fn switch_on_resources(module: &mut Module) -> Result<()> {
    let is_array = bound_variables(module, |variable| {
        let mut lengths = dimensions(module, variable).map(|array| module.element_count(array)).peekable();
        lengths.peek().is_some() && lengths.all(|length| length.is_some())
    });
    expose_paths(module, &is_array);
    let count = module.functions.len();
    fix_indices(module, &is_array, spirant_spirv::Limit::CASES.most)?;
    if module.functions.len() > count {
        let mut is_new = Table::new(module);
        module.functions[count..].iter().for_each(|function| is_new[function.id] = true);
        spirant_opt::inline_functions(module, &is_new);
        drop_unused_paths(module, &is_array);
    }
    Ok(())
}

/// Each instruction that chooses from one of these arrays at run time becomes a call of a function, which has a copy of
/// it for each element. Access chains must have been joined. An array with more than `longest` elements is refused.
pub fn fix_indices(module: &mut Module, is_array: &Table<bool>, longest: u32) -> Result<()> {
    let varies = |module: &Module, id| !is_derived(module, id) && varying_index(module, is_array, id).is_some();
    let mut cases = 0;
    while try_rewrite_each(module, varies, |code, id| switch_on_index(code, is_array, longest, id, &mut cases))? {}
    Ok(())
}

/// The array types around the resources that a variable holds, from the outermost.
pub fn dimensions(module: &Module, variable: Id) -> impl Iterator<Item = Id> {
    let is_array = |&ty: &Id| matches!(module.ty(ty), Type::Array { .. } | Type::RuntimeArray { .. });
    std::iter::successors(module.held_type(variable), |&ty| module.element_type(ty, 0)).take_while(is_array)
}

/// An index that chooses among resources for an instruction and is no constant, with the type that it indexes.
fn varying_index(module: &Module, is_array: &Table<bool>, id: Id) -> Option<(Id, Id)> {
    match module.get(id) {
        Some(AccessChain { base, indices, .. }) if is_array[base] => {
            indices.iter().zip(dimensions(module, base)).find(|&(index, _)| module.index(index).is_none())
        }
        _ => module.args(id).filter(|&it| is_derived(module, it)).find_map(|it| varying_index(module, is_array, it)),
    }
}

fn switch_on_index(code: &mut Code<'_>, is_array: &Table<bool>, longest: u32, id: Id, cases: &mut u32) -> Result<Id> {
    let Some((index, array)) = varying_index(code.module, is_array, id) else { return Ok(id) };
    let count = code.module.element_count(array).filter(|&count| count <= longest);
    let count = count.ok_or_else(|| Refusal::new(id, "long or unbounded arrays of resources"))?;
    *cases += count;
    if *cases > MOST_CASES {
        return Err(Refusal::new(id, "arrays of resources, and these are indexed too often to list the cases"));
    }
    Ok(outline(code, "at_index", id, |code, inputs| {
        let selector = inputs.get(code, index);
        let labels: Vec<Id> = (0..count).map(|_| code.module.label()).collect();
        let (&default, listed) = labels.split_last()?;
        let [merge] = code.labels();
        code.head_selection(merge);
        code.terminate(Draft::switch(
            selector,
            default,
            code.width(code.type_of(index)),
            (0..).zip(listed.iter().copied()),
        ));
        for (number, label) in (0u64..).zip(labels) {
            code.begin(label);
            let constant = code.like(index, number);
            let copy = inputs.with(index, constant).copy(code, id);
            let ty = code.type_of(copy);
            let value = (ty.is_some() && !code.module.is_void(ty)).then_some(copy);
            code.leave(value);
        }
        code.begin(merge);
        None
    }))
}
