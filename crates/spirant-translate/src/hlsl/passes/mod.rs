//! The passes that only HLSL needs. After some of them the module is no longer SPIR-V, as each says.

mod blocks;
mod buffers;
mod doubles;
mod fixed_indices;
mod images;
mod member_arrays;
mod non_uniform;
mod operations;
mod packing;
mod statements;
mod words;

pub use blocks::Blocks;
pub use buffers::{lower_constant, lower_read_only_images, lower_storage};
pub use doubles::lower_doubles;
pub use fixed_indices::{fix_indices, has_free_index};
pub use images::dimensions;
pub use member_arrays::store_through_copies;
pub use non_uniform::{mark_indices, resource_index};
pub use operations::{clear_unwritten_memory, lower, open_spec_expressions, trim_precise, wrap_signed};
pub use packing::Padding;
use spirant_ir::{Build, Draft, Id, Module, Type};
use spirant_spirv::{Op, StorageClass};
pub use statements::mend_statements;

use crate::legalize::Code;

/// A pointer to a `ty` within a variable whose own type may not say so.
fn chain(code: &mut Code<'_>, variable: Id, indices: &[Id], ty: Id) -> Id {
    let class = code.module.storage_class(variable).expect("it is a variable");
    let pointer = code.module.pointer_type(class, ty);
    code.add(pointer, Draft::access_chain(Op::AccessChain, variable, indices.iter().copied()))
}

/// Has a variable hold another type, within the same arrays.
fn retype(module: &mut Module, variable: Id, class: StorageClass, innermost: Id) {
    fn within(module: &mut Module, old: Id, innermost: Id) -> Id {
        let (element, length) = match module.ty(old) {
            Type::Array { element, length } => (element, Some(length)),
            Type::RuntimeArray { element } => (element, None),
            _ => return innermost,
        };
        let element = within(module, element, innermost);
        module.strided_array_type(element, length, 1)
    }
    let held = within(module, module.held_type(variable).unwrap_or_default(), innermost);
    let pointer = module.pointer_type(class, held);
    module.define(variable, pointer, Draft::variable(class, None));
}
