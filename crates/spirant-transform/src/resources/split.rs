//! Makes a variable of each resource in an array or a structure of them.

use hashbrown::HashMap;
use spirant_ir::view::AccessChain;
use spirant_ir::{Attribute, Flags, Id, Module, Section, Table, Type};
use spirant_spirv::Op;

use super::{bound_variables, expose_paths, refuse_uses, switch_on_resources};
use crate::rewrite::rewrite_each;
use crate::{Refusal, Result};

/// Which aggregates of resources are split. A buffer is one resource, although it is a structure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aggregates {
    Arrays,
    Structures,
    Both,
}

impl Aggregates {
    fn includes(self, module: &Module, ty: Id) -> bool {
        match module.ty(ty) {
            Type::Array { .. } | Type::RuntimeArray { .. } => self != Self::Structures,
            Type::Struct { .. } => self != Self::Arrays && !module[ty].flags.intersects(Flags::LAID_OUT | Flags::PLAIN),
            _ => false,
        }
    }
}

/// A new variable, which has the name and the decorations of the one that it was a part of.
pub struct Part {
    pub whole: Id,
    pub variable: Id,
    /// How many resources precede it in the whole.
    pub number: u32,
    path: Vec<u32>,
}

/// Gives each part that is used the binding of its whole, plus the number of resources before it. An index that varies
/// becomes a `switch`. A variable with an array whose length is not known yet stays whole.
pub fn split_descriptors(module: &mut Module, aggregates: Aggregates) -> Result<()> {
    let counts = resource_counts(module);
    let is_split = bound_variables(module, |variable| {
        module.held_type(variable).is_some_and(|ty| aggregates.includes(module, ty) && counts[ty].is_some())
    });
    if aggregates != Aggregates::Structures {
        switch_on_resources(module)?;
    }
    expose_paths(module, &is_split);
    let parts = split_variables(module, &is_split, aggregates);
    refuse_uses(module, &is_split, |_| false)?;
    let mut parts_of = HashMap::<Id, Vec<Id>>::new();
    for part in &parts {
        let binding = module.binding(part.whole).and_then(|first| first.checked_add(part.number));
        let binding = binding.ok_or_else(|| Refusal::new(part.whole, "bindings that do not fit in 32 bits"))?;
        module.redecorate(part.variable, Attribute::Binding(binding));
        if let Some(name) = part.name(module) {
            module.rename(part.variable, &name);
        }
        parts_of.entry(part.whole).or_default().push(part.variable);
    }
    module.edit_interfaces(|_, listed| {
        let added: Vec<Id> = listed.iter().filter_map(|whole| parts_of.get(whole)).flatten().copied().collect();
        listed.retain(|&variable| !is_split[variable]);
        listed.extend(added);
    });
    // Debug information may describe a whole, which must then stay.
    let mut is_described = Table::<bool>::new(module);
    let outside = [Section::Globals, Section::Trailer].into_iter().flat_map(|section| module.section(section));
    outside.flat_map(|&id| module.args(id)).for_each(|used| is_described[used] = true);
    module.retain(Section::Globals, |_, id| !is_split[id] || is_described[id]);
    Ok(())
}

/// Has each access chain on one of these variables start at a part, if constants choose that. Chains must have been
/// joined. The parts are listed in the order of their first uses.
pub fn split_variables(module: &mut Module, is_split: &Table<bool>, aggregates: Aggregates) -> Vec<Part> {
    let counts = resource_counts(module);
    let mut parts = Vec::new();
    let mut variables = HashMap::new();
    let is_chain = |module: &Module, id: Id| module.get(id).is_some_and(|AccessChain { base, .. }| is_split[base]);
    rewrite_each(module, is_chain, |code, id| {
        let Some(chain) = code.module.get::<AccessChain>(id) else { return id };
        let Some((ty, number, path)) = locate(code.module, chain, aggregates, &counts) else { return id };
        let whole = chain.base;
        let rest: Vec<Id> = chain.indices.iter().skip(path.len()).collect();
        let variable = *variables.entry((whole, number)).or_insert_with(|| {
            let class = code.module.storage_class(whole).expect("a variable is a pointer");
            let variable = code.module.duplicate(whole);
            code.module[variable].ty = code.module.pointer_type(class, ty);
            code.module.append(Section::Globals, variable);
            parts.push(Part { whole, variable, number, path });
            variable
        });
        // A constant chooses the same resource in all invocations.
        code.module[id].flags -= Flags::NON_UNIFORM;
        code.chain(variable, &rest)
    });
    parts
}

/// The type of the part that a chain leads to or into, its number, and the indices that choose it.
fn locate(
    module: &Module,
    chain: AccessChain<'_>,
    aggregates: Aggregates,
    counts: &Table<Option<u32>>,
) -> Option<(Id, u32, Vec<u32>)> {
    let mut ty = module.held_type(chain.base)?;
    let mut number = 0u32;
    let mut path = Vec::new();
    while aggregates.includes(module, ty) {
        let index = module.index(chain.indices.get(path.len())?)?;
        let part = module.element_type(ty, index)?;
        let before = match module.ty(ty) {
            Type::Struct { members } => members.iter().take(index as usize).map(|member| counts[member]).sum(),
            _ => counts[part].unwrap_or(1).checked_mul(index),
        };
        number = number.checked_add(before?)?;
        path.push(index);
        ty = part;
    }
    Some((ty, number, path))
}

/// How many resources a variable of each type would hold, if that is known.
fn resource_counts(module: &Module) -> Table<Option<u32>> {
    let mut counts = Table::<Option<u32>>::new(module);
    for &ty in module.section(Section::Globals) {
        counts[ty] = match module.ty(ty) {
            _ if !Aggregates::Both.includes(module, ty) => Some(1),
            Type::Array { element, length } => {
                module.index(length).zip(counts[element]).and_then(|(a, b)| a.checked_mul(b))
            }
            Type::Struct { members } => members.iter().try_fold(0u32, |sum, member| sum.checked_add(counts[member]?)),
            _ => None,
        };
    }
    counts
}

impl Part {
    /// Such as `lights[2].shadow`, if the whole has a name.
    fn name(&self, module: &Module) -> Option<String> {
        let mut name = module.name_of(self.whole)?.to_string();
        let mut ty = module.held_type(self.whole)?;
        for &index in &self.path {
            let member = module.members(ty).and_then(|members| members[index as usize].name);
            name += &match member {
                Some(member) => format!(".{member}"),
                None if module[ty].op == Op::TypeStruct => format!(".{index}"),
                None => format!("[{index}]"),
            };
            ty = module.element_type(ty, index)?;
        }
        Some(name)
    }
}
