//! Which structs a host fills, and what the APIs ask of their sizes.

use spirant_spirv::reflect::{DescriptorKind, Element, Reflection, Type};
use spirant_translate::{Origin, ResourceKind, Translation};

/// OpenGL and Direct3D take a uniform buffer in whole `vec4`s, and so may WGSL.
const UNIFORM_GRANULE: u64 = 16;
/// Vulkan pushes constants, and WebGPU writes buffers, in whole words.
const WORD: u64 = 4;

pub struct Block {
    /// Among the structs of the reflection.
    pub index: usize,
    pub granule: u64,
    /// WebGPU refuses a buffer that is smaller than its struct, which ends at a multiple of its alignment.
    pub is_buffer: bool,
}

pub fn blocks(reflection: &Reflection, shader_records: &[Type], translations: &[Translation]) -> Vec<Block> {
    let block = |ty: &Type, kind: Option<DescriptorKind>| {
        let Element::Struct { index } = ty.element else { return None };
        let granule = if kind == Some(DescriptorKind::UniformBuffer) { UNIFORM_GRANULE } else { WORD };
        Some(Block { index, granule, is_buffer: kind.is_some() })
    };
    let mut resources = translations.iter().flat_map(|translation| &translation.resources);
    let pushed_as = resources
        .any(|resource| resource.origin == Origin::PushConstants && resource.kind == ResourceKind::UniformBuffer)
        .then_some(DescriptorKind::UniformBuffer);

    let buffers = reflection.bindings.iter().filter_map(|binding| match binding.kind {
        DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer => block(&binding.ty, Some(binding.kind)),
        _ => None,
    });
    let pushed = reflection.push_constants.iter().filter_map(|constants| block(&constants.ty, pushed_as));
    buffers.chain(pushed).chain(shader_records.iter().filter_map(|ty| block(ty, None))).collect()
}
