//! Gives resources other sets and bindings.

use hashbrown::HashMap;
use spirant_ir::view::EntryPoint;
use spirant_ir::{Attribute, Id, Module, Section};
use spirant_spirv::Op;

use super::descriptor;
use crate::rewrite::Reach;

pub fn move_descriptor_set(module: &mut Module, from: u32, to: u32) {
    for id in module.section(Section::Globals).to_vec() {
        if module.descriptor_set(id) == Some(from) {
            module.redecorate(id, Attribute::DescriptorSet(to));
        }
    }
}

/// Raises bindings, as little as it can, until no entry point uses two variables at one. A sampler gives way to an
/// image, and the order of all others stays.
pub fn resolve_binding_conflicts(module: &mut Module) {
    let reach = Reach::new(module, |variable| descriptor(module, variable).is_some());
    let mut users = HashMap::<Id, Vec<Id>>::new();
    for EntryPoint { function, .. } in module.section(Section::EntryPoints).iter().filter_map(|&id| module.get(id)) {
        reach.of(function).iter().for_each(|&variable| users.entry(variable).or_default().push(function));
    }
    let mut variables = module.variables();
    variables.sort_by_cached_key(|&variable| {
        (descriptor(module, variable), module[module.innermost_held(variable)].op == Op::TypeSampler)
    });
    // The lowest binding that is still free, by entry point and set.
    let mut free = HashMap::<(Id, u32), u32>::new();
    for variable in variables {
        let Some((users, (set, wanted))) = users.get(&variable).zip(descriptor(module, variable)) else { continue };
        let binding = users.iter().filter_map(|&user| free.get(&(user, set)).copied()).fold(wanted, u32::max);
        free.extend(users.iter().map(|&user| ((user, set), binding.saturating_add(1))));
        if binding != wanted {
            module.redecorate(variable, Attribute::Binding(binding));
        }
    }
}
