//! Moves `NonUniform` from handles and pointers to the index that chooses the resource, where HLSL states it.
//!
//! The index becomes an `OpCopyObject` of itself.

use spirant_ir::view::{AccessChain, ImageOf, ImageTexelPointer, Load, SampledImage, View};
use spirant_ir::{Build, Draft, Flags, Id, Module, Table};
use spirant_spirv::{Capability, Op, StorageClass};

use crate::legalize::rewrite_each;

pub fn mark_indices(module: &mut Module) {
    if !module.has_capability(Capability::ShaderNonUniform) {
        return;
    }
    let mut is_marked = Table::<bool>::new(module);
    for &id in module.functions.iter().flat_map(|function| &function.blocks).flat_map(|block| &block.body).rev() {
        is_marked[id] |= module[id].flags.contains(Flags::NON_UNIFORM);
        let sources = match module.view(id) {
            _ if !is_marked[id] => continue,
            View::SampledImage(SampledImage { image, sampler }) => [image, sampler],
            View::Load(Load { pointer: source, .. })
            | View::ImageOf(ImageOf { sampled_image: source })
            | View::ImageTexelPointer(ImageTexelPointer { image: source, .. }) => [source; 2],
            _ => continue,
        };
        sources.into_iter().for_each(|source| is_marked[source] = true);
    }
    let is_wanted = |module: &Module, id| resource_index(module, id).is_some_and(|it| is_marked[id] || is_marked[it]);
    rewrite_each(module, is_wanted, |code, id| {
        let index = code.module.uses(id).nth(1).expect("it has an index");
        let copy = code.add(code.type_of(index.value), Draft::unary(Op::CopyObject, index.value));
        code.module.redirect(index, copy);
        id
    });
}

/// The index with which a chain chooses among resources, unless it is constant.
pub fn resource_index(module: &Module, chain: Id) -> Option<Id> {
    let AccessChain { base, indices, .. } = module.get(chain)?;
    indices.get(0).filter(|&index| !module.is_constant(index) && is_resource_array(module, base))
}

pub fn is_resource_array(module: &Module, variable: Id) -> bool {
    use StorageClass as Class;
    let held = module.held_type(variable).unwrap_or_default();
    matches!(module[held].op, Op::TypeArray | Op::TypeRuntimeArray)
        && match module.storage_class(variable) {
            Some(Class::UniformConstant) => !module.is_plain(held),
            // The members of a `cbuffer` are variables too.
            Some(Class::Uniform | Class::StorageBuffer) => module.offset(variable).is_none(),
            _ => false,
        }
}
