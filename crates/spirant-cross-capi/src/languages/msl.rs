//! Indices, argument buffers, inputs and outputs.

use spirant::spirv::TranslateOptions;
use spirant::spirv::translation::msl::{self, Options};
use spirant::spirv::translation::{Descriptor, Family, Origin, Resource};
use spirant_cross::{Category, Shader};

use super::Slot;
use crate::compiler::Compiler;
use crate::foreign::{Bool, NONE, Result, Status, Text, exports, given, initializers};

/// The binding that stands for the argument buffer of a set.
const ARGUMENT_BUFFER: u32 = !3;
/// `SPVC_MSL_SHADER_VARIABLE_FORMAT_UINT8` and `UINT16`.
const UNSIGNED_FORMATS: [u32; 2] = [1, 2];
/// What is reported for a resource that has no index.
const NO_INDEX: u32 = u32::MAX;

/// Its indices are for a buffer, a texture and a sampler.
#[repr(C)]
pub struct OldBinding {
    slot: Slot,
    indices: [u32; 3],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Binding {
    slot: Slot,
    count: u32,
    indices: [u32; 3],
}

#[repr(C)]
#[derive(Default)]
pub struct Attribute {
    location: u32,
    /// A buffer, an offset and a stride, which the original no longer reads either.
    unused: [u32; 3],
    per_instance: Bool,
    format: u32,
    built_in: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Varying {
    location: u32,
    format: u32,
    built_in: u32,
    components: u32,
}

const NO_VARYING: Varying = Varying { location: 0, format: 0, built_in: NONE, components: 0 };

#[repr(C)]
pub struct RatedVarying {
    varying: Varying,
    /// It matters only to tessellation.
    rate: u32,
}

/// What can become options only once the entry point is settled.
#[derive(Default)]
pub struct Requests {
    bindings: Vec<Binding>,
}

impl Requests {
    pub fn add_to(&self, options: &mut TranslateOptions, shader: &Shader) {
        for &Binding { slot, count, indices } in self.bindings.iter().filter(|binding| binding.slot.is_for(shader)) {
            if slot.binding == ARGUMENT_BUFFER {
                options.msl.set_indices.push((slot.set, indices[0]));
                continue;
            }
            let mut binding = msl::Binding::default();
            binding.descriptor = slot.descriptor();
            binding.count = count;
            [binding.buffer, binding.texture, binding.sampler] = indices;
            options.msl.bindings.push(binding);
        }
    }
}

fn options(compiler: &mut Compiler) -> Result<&mut Options> {
    Ok(&mut compiler.for_language(Family::Msl)?.options.msl)
}

fn add_binding(compiler: &mut Compiler, binding: Binding) -> Result {
    let bindings = &mut compiler.for_language(Family::Msl)?.msl.bindings;
    bindings.retain(|old| old.slot != binding.slot);
    bindings.push(binding);
    Ok(())
}

/// A built-in input has a location only in tessellation.
fn add_input(compiler: &mut Compiler, Varying { location, format, built_in, components }: Varying) -> Result {
    let mut input = msl::Input::default();
    input.location = location;
    input.components = components;
    input.is_unsigned = UNSIGNED_FORMATS.contains(&format);
    options(compiler)?.inputs.extend((built_in == NONE).then_some(input));
    Ok(())
}

fn index_of(compiler: &Compiler, is_wanted: impl Fn(&Resource) -> bool) -> Option<u32> {
    Some(compiler.last.as_ref()?.resources.iter().find(|resource| is_wanted(resource))?.place?.binding)
}

/// That of the sampler of a combined one, or of the buffer through which an image has its atomics.
fn second_index(compiler: &Compiler, id: u32) -> Option<u32> {
    let first = compiler.translated(id)?;
    if compiler.shader.category_of(id) == Some(Category::SampledImage) {
        let origin = Origin::SamplerOf(compiler.shader.descriptor(id));
        index_of(compiler, |resource| resource.origin == origin)
    } else {
        index_of(compiler, |resource| resource.name.strip_suffix("_atomic") == Some(&first.name))
    }
}

initializers! {
    spvc_msl_vertex_attribute_init: Attribute = Attribute { built_in: NONE, ..Attribute::default() };
    spvc_msl_shader_interface_var_init: Varying = NO_VARYING;
    spvc_msl_shader_input_init: Varying = NO_VARYING;
    spvc_msl_shader_interface_var_init_2: RatedVarying = RatedVarying { varying: NO_VARYING, rate: 0 };
    spvc_msl_resource_binding_init: OldBinding = OldBinding { slot: Slot::NONE, indices: [0; 3] };
    spvc_msl_resource_binding_init_2: Binding = Binding { slot: Slot::NONE, count: 0, indices: [0; 3] };
}

#[unsafe(no_mangle)]
pub extern "C" fn spvc_msl_get_aux_buffer_struct_version() -> u32 {
    1
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_msl_add_resource_binding(binding: Option<&OldBinding>) -> Status {
        let &OldBinding { slot, indices } = given(binding)?;
        add_binding(compiler, Binding { slot, count: 0, indices })?
    }

    fn spvc_compiler_msl_add_resource_binding_2(binding: Option<&Binding>) -> Status {
        add_binding(compiler, *given(binding)?)?
    }

    fn spvc_compiler_msl_is_resource_used(stage: u32, set: u32, binding: u32) -> Bool {
        let slot = Slot { stage, set, binding };
        slot.is_declared(compiler) && compiler.msl.bindings.iter().any(|binding| binding.slot == slot)
    }

    fn spvc_compiler_msl_get_automatic_resource_binding(id: u32) -> u32 {
        compiler.translated(id).and_then(|resource| resource.place).map_or(NO_INDEX, |place| place.binding)
    }

    fn spvc_compiler_msl_get_automatic_resource_binding_secondary(id: u32) -> u32 {
        second_index(compiler, id).unwrap_or(NO_INDEX)
    }

    fn spvc_compiler_msl_add_discrete_descriptor_set(set: u32) -> Status {
        options(compiler)?.discrete_sets.push(set)
    }

    fn spvc_compiler_msl_set_argument_buffer_device_address_space(set: u32, is_device: Bool) -> Status {
        let sets = &mut options(compiler)?.device_sets;
        sets.retain(|&old| old != set);
        sets.extend((is_device.0 != 0).then_some(set))
    }

    fn spvc_compiler_msl_add_dynamic_buffer(set: u32, binding: u32, index: u32) -> Status {
        options(compiler)?.dynamic_buffers.push((Descriptor { set, binding }, index))
    }

    fn spvc_compiler_msl_add_inline_uniform_block(set: u32, binding: u32) -> Status {
        options(compiler)?.inline_blocks.push(Descriptor { set, binding })
    }

    fn spvc_compiler_msl_set_combined_sampler_suffix(suffix: Text) -> Status {
        options(compiler)?.sampler_suffix = suffix.read()?.into();
    }

    fn spvc_compiler_msl_get_combined_sampler_suffix() -> Text {
        context.name(&compiler.options.msl.sampler_suffix)
    }

    fn spvc_compiler_msl_add_vertex_attribute(attribute: Option<&Attribute>) -> Status {
        let &Attribute { location, format, built_in, .. } = given(attribute)?;
        add_input(compiler, Varying { location, format, built_in, components: 0 })?
    }

    fn spvc_compiler_msl_add_shader_input(input: Option<&Varying>) -> Status {
        add_input(compiler, *given(input)?)?
    }

    fn spvc_compiler_msl_add_shader_input_2(input: Option<&RatedVarying>) -> Status {
        add_input(compiler, given(input)?.varying)?
    }

    fn spvc_compiler_msl_add_shader_output(output: Option<&Varying>) -> Status {
        compiler.refuse("spvc_compiler_msl_add_shader_output")?
    }

    fn spvc_compiler_msl_add_shader_output_2(output: Option<&RatedVarying>) -> Status {
        compiler.refuse("spvc_compiler_msl_add_shader_output_2")?
    }

    fn spvc_compiler_msl_set_fragment_output_components(location: u32, components: u32) -> Status {
        if components != 4 {
            compiler.refuse("spvc_compiler_msl_set_fragment_output_components with other than 4")?;
        }
    }

    fn spvc_compiler_msl_is_vertex_attribute_used(location: u32) -> Bool {
        compiler.shader.is_location_active(Category::Input, location)?
    }

    fn spvc_compiler_msl_is_shader_input_used(location: u32) -> Bool {
        compiler.shader.is_location_active(Category::Input, location)?
    }

    fn spvc_compiler_msl_is_shader_output_used(location: u32) -> Bool {
        compiler.shader.is_location_active(Category::Output, location)?
    }

    fn spvc_compiler_msl_is_rasterization_disabled() -> Bool {
        compiler.last.as_ref().is_some_and(|last| last.text.lines().any(|line| line.starts_with("vertex void ")))
    }

    fn spvc_compiler_msl_needs_buffer_size_buffer() -> Bool {
        index_of(compiler, |resource| resource.name.starts_with("spvBufferSizeConstants")).is_some()
    }

    // These are for swizzles and for tessellation, which are refused.
    fn spvc_compiler_msl_needs_aux_buffer() -> Bool { false }
    fn spvc_compiler_msl_needs_swizzle_buffer() -> Bool { false }
    fn spvc_compiler_msl_needs_output_buffer() -> Bool { false }
    fn spvc_compiler_msl_needs_patch_output_buffer() -> Bool { false }
    fn spvc_compiler_msl_needs_input_threadgroup_mem() -> Bool { false }
}
