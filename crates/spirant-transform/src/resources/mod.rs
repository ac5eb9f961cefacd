//! Passes that change how buffers, images and samplers are declared and bound.

mod bindings;
mod combine;
mod flatten;
mod indices;
mod paths;
mod samplers;
mod split;

use spirant_ir::{Id, Module, Table};

pub use self::bindings::{move_descriptor_set, resolve_binding_conflicts};
pub use self::combine::{combine_samplers, with_sampler};
pub use self::flatten::flatten_resource_arrays;
pub use self::indices::{dimensions, fix_indices, switch_on_resources};
use self::paths::{drop_unused_paths, expose_paths, refuse_uses};
pub use self::samplers::{Split, is_handle_or_pointer, split_combined_samplers, split_samplers};
pub use self::split::{Aggregates, Part, split_descriptors, split_variables};

/// The set and the binding of a variable.
fn descriptor(module: &Module, variable: Id) -> Option<(u32, u32)> {
    module.descriptor_set(variable).zip(module.binding(variable))
}

/// Those of the variables with a descriptor that are wanted.
fn bound_variables(module: &Module, is_wanted: impl Fn(Id) -> bool) -> Table<bool> {
    let mut chosen = Table::new(module);
    for variable in module.variables() {
        chosen[variable] = descriptor(module, variable).is_some() && is_wanted(variable);
    }
    chosen
}
