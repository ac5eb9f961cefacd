//! Registers, root constants and semantics.

use spirant::spirv::TranslateOptions;
use spirant::spirv::translation::hlsl::{Options, RegisterKind, RootConstants};
use spirant::spirv::translation::{Family, Place};
use spirant_cross::Shader;
use spirant_spirv::{BuiltIn, Decoration, StorageClass};

use super::Slot;
use crate::compiler::Compiler;
use crate::foreign::{Bool, Result, Status, Text, elements, exports, given, initializers};

/// In the order of the bits of `spvc_hlsl_binding_flags` after the first, which is for the push constants.
const AUTOMATIC: [RegisterKind; 4] =
    [RegisterKind::ConstantBuffer, RegisterKind::ShaderResource, RegisterKind::UnorderedAccess, RegisterKind::Sampler];
/// In the order of [`Binding::registers`].
const MAPPED: [RegisterKind; 4] =
    [RegisterKind::ConstantBuffer, RegisterKind::UnorderedAccess, RegisterKind::ShaderResource, RegisterKind::Sampler];

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Binding {
    slot: Slot,
    /// A space and a register for each kind.
    registers: [[u32; 2]; 4],
}

impl Binding {
    fn places(self) -> [Place; 4] {
        self.registers.map(|[group, binding]| Place { group, binding })
    }
}

#[repr(C)]
pub struct Root {
    start: u32,
    end: u32,
    binding: u32,
    space: u32,
}

#[repr(C)]
pub struct Semantic {
    location: u32,
    name: Text,
}

/// What can become options only once the entry point and the decorations are settled.
#[derive(Default)]
pub struct Requests {
    bindings: Vec<Binding>,
    /// The id of the buffer that has the number of workgroups.
    workgroup_count: Option<u32>,
}

impl Requests {
    pub fn add_to(&self, options: &mut TranslateOptions, shader: &Shader) {
        let bindings = || self.bindings.iter().filter(|binding| binding.slot.is_for(shader));
        for binding in bindings() {
            let registers = MAPPED.into_iter().zip(binding.places());
            options.hlsl.registers.extend(registers.map(|(kind, place)| (binding.slot.origin(), kind, place)));
        }
        if let Some(id) = self.workgroup_count.filter(|&id| shader.has(id, Decoration::Binding)) {
            let descriptor = shader.descriptor(id);
            let mapped = bindings().find(|binding| binding.slot.descriptor() == Some(descriptor));
            let stated = Place { group: descriptor.set, binding: descriptor.binding };
            options.hlsl.workgroup_count_register = Some(mapped.map_or(stated, |binding| binding.places()[0]));
        }
    }
}

fn options(compiler: &mut Compiler) -> Result<&mut Options> {
    Ok(&mut compiler.for_language(Family::Hlsl)?.options.hlsl)
}

initializers! {
    spvc_hlsl_resource_binding_init: Binding = Binding { slot: Slot::NONE, registers: [[0; 2]; 4] };
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_hlsl_set_root_constants_layout(first: *const Root, count: usize) -> Status {
        let place = |one: &Root| Place { group: one.space, binding: one.binding };
        let convert = |one: &Root| RootConstants::new(one.start..one.end, place(one));
        options(compiler)?.root_constants = unsafe { elements(first, count) }.iter().map(convert).collect();
    }

    fn spvc_compiler_hlsl_add_vertex_attribute_remap(first: *const Semantic, count: usize) -> Status {
        let options = options(compiler)?;
        for Semantic { location, name } in unsafe { elements(first, count) } {
            options.vertex_semantics.push((*location, name.read()?.into()));
        }
    }

    fn spvc_compiler_hlsl_remap_num_workgroups_builtin() -> u32 {
        let Compiler { shader, hlsl, .. } = compiler.for_language(Family::Hlsl)?;
        let is_used = shader.active_built_ins()?.contains(&(BuiltIn::NumWorkgroups, StorageClass::Input));
        if is_used { *hlsl.workgroup_count.get_or_insert_with(|| shader.add_id()) } else { 0 }
    }

    fn spvc_compiler_hlsl_set_resource_binding_flags(flags: u32) -> Status {
        let options = options(compiler)?;
        options.automatic_push_constants = flags & 1 != 0;
        let kinds = (1..).zip(AUTOMATIC).filter(|(bit, _)| flags >> bit & 1 != 0);
        options.automatic_registers = kinds.map(|(_, kind)| kind).collect();
    }

    fn spvc_compiler_hlsl_add_resource_binding(binding: Option<&Binding>) -> Status {
        let binding = *given(binding)?;
        let bindings = &mut compiler.for_language(Family::Hlsl)?.hlsl.bindings;
        bindings.retain(|old| old.slot != binding.slot);
        bindings.push(binding)
    }

    fn spvc_compiler_hlsl_is_resource_used(stage: u32, set: u32, binding: u32) -> Bool {
        let slot = Slot { stage, set, binding };
        let counter = compiler.hlsl.workgroup_count.map(|id| compiler.shader.descriptor(id));
        let is_declared = slot.is_declared(compiler) || counter.is_some() && counter == slot.descriptor();
        is_declared && compiler.hlsl.bindings.iter().any(|binding| binding.slot == slot)
    }
}
