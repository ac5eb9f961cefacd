//! WGSL has no arrays of resources. Each element becomes a variable, and an index that varies becomes a `switch`.

use hashbrown::HashMap;
use spirant_ir::view::AccessChain;
use spirant_ir::{Build, Draft, Id, Module, Section, Table, Type};

use super::outline::{is_derived, outline};
use crate::legalize::{Code, try_rewrite_each};
use crate::wgsl::resources::{Source, Sources};
use crate::{Origin, Refusal, Result};

/// WebGPU promises a stage 16 textures, and few devices give it more than 48.
const LONGEST_ARRAY: u32 = 128;
const MOST_CASES: u32 = 1 << 16;

/// For each variable that is an array of resources, how many dimensions it has.
type Ranks = Table<u8>;

pub fn split_arrays(module: &mut Module, sources: &mut Sources) -> Result<()> {
    let mut ranks = Ranks::new(module);
    let mut arrays = module.variables();
    arrays.retain(|&variable| {
        ranks[variable] = sources[variable].map_or(0, |_| dimensions(module, variable).count() as u8);
        ranks[variable] > 0
    });
    if arrays.is_empty() {
        return Ok(());
    }
    let varies = |module: &Module, id| !is_derived(module, id) && varying_index(module, &ranks, id).is_some();
    let mut cases = 0;
    while try_rewrite_each(module, varies, |code, id| switch_on_index(code, &ranks, id, &mut cases))? {}

    let mut elements = HashMap::new();
    let is_chain = |module: &Module, id: Id| module.get(id).is_some_and(|AccessChain { base, .. }| ranks[base] > 0);
    try_rewrite_each(module, is_chain, |code, id| {
        let Some((array, index, rest)) = element_of(code.module, &ranks, id) else { return Ok(id) };
        let element = *elements.entry((array, index)).or_insert_with(|| declare(code.module, sources, array, index));
        Ok(code.chain(element, &rest))
    })?;
    // Any other use of an array is refused when it is printed.
    arrays.into_iter().for_each(|array| sources[array] = None);
    Ok(())
}

/// The array types around the resources that a variable holds, from the outermost.
fn dimensions(module: &Module, variable: Id) -> impl Iterator<Item = Id> {
    let is_array = |&ty: &Id| matches!(module.ty(ty), Type::Array { .. } | Type::RuntimeArray { .. });
    std::iter::successors(module.held_type(variable), |&ty| module.element_type(ty, 0)).take_while(is_array)
}

/// An index that chooses among resources for an instruction and is no constant, with the type that it indexes.
fn varying_index(module: &Module, ranks: &Ranks, id: Id) -> Option<(Id, Id)> {
    match module.get(id) {
        Some(AccessChain { base, indices, .. }) if ranks[base] > 0 => {
            indices.iter().zip(dimensions(module, base)).find(|&(index, _)| module.index(index).is_none())
        }
        _ => module.args(id).filter(|&it| is_derived(module, it)).find_map(|it| varying_index(module, ranks, it)),
    }
}

fn switch_on_index(code: &mut Code<'_>, ranks: &Ranks, id: Id, cases: &mut u32) -> Result<Id> {
    let Some((index, array)) = varying_index(code.module, ranks, id) else { return Ok(id) };
    let count = code.module.element_count(array).filter(|&count| count <= LONGEST_ARRAY);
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

/// The array, the number of the element counting all dimensions, and the indices within that.
fn element_of(module: &Module, ranks: &Ranks, chain: Id) -> Option<(Id, u32, Vec<Id>)> {
    let AccessChain { base, indices, .. } = module.get(chain)?;
    let mut indices = indices.iter();
    let mut number = 0u32;
    for array in dimensions(module, base).take(ranks[base].into()) {
        number = number.checked_mul(module.element_count(array).unwrap_or(1))?;
        number = number.checked_add(module.index(indices.next()?)?)?;
    }
    Some((base, number, indices.collect()))
}

fn declare(module: &mut Module, sources: &mut Sources, array: Id, index: u32) -> Id {
    let innermost = dimensions(module, array).last().and_then(|ty| module.element_type(ty, 0)).unwrap_or_default();
    let class = module.storage_class(array).expect("a variable is a pointer");
    let element = module.duplicate(array);
    module[element].ty = module.pointer_type(class, innermost);
    module.append(Section::Globals, element);
    if let Some(name) = module.name_of(array) {
        module.name(element, &format!("{name}_{index}"));
    }
    sources[element] = sources[array].map(|source| match source.origin {
        Origin::Descriptor(array) => Source { origin: Origin::Element { array, index }, ..source },
        Origin::SamplerOf(array) => Source { origin: Origin::SamplerOfElement { array, index }, ..source },
        _ => source,
    });
    element
}
