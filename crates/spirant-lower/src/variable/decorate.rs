//! The decorations that qualifiers give to variables, parameters and members.

use spirant_spirv::build::{Id, Word};
use spirant_spirv::{Capability, Decoration, Op, Version, words};
use spirant_tree::{
    BuiltIn, Features, Flags, GenericKind, LayoutFlags, LayoutId, List, ModeFlags, Opaque, OperandForm, Qualifier,
    SpirvDecoration, Stage, Storage, Type, Variable,
};

use crate::Client;
use crate::lowerer::Lowerer;

/// What a decoration is on.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Id(Id),
    Member(Id, u32),
}

impl Lowerer<'_> {
    pub fn decorate(&mut self, target: Target, decoration: Decoration, literals: &[u32]) {
        match target {
            Target::Id(id) => self.module.decorate(id, decoration, literals),
            Target::Member(id, member) => self.module.decorate_member(id, member, decoration, literals),
        }
    }

    /// Applies a decoration if there is a number for it.
    pub fn decorate_number(&mut self, target: Target, decoration: Decoration, number: Option<u32>) {
        if let Some(number) = number {
            self.decorate(target, decoration, &[number]);
        }
    }

    /// Applies each decoration whose condition holds.
    pub fn decorate_where<const N: usize>(&mut self, target: Target, rows: [(bool, Decoration); N]) {
        for (_, decoration) in rows.into_iter().filter(|&(applies, _)| applies) {
            self.decorate(target, decoration, &[]);
        }
    }

    pub(super) fn decorate_variable(&mut self, id: Id, variable: &Variable) {
        let (target, &Variable { ty, qualifier, .. }) = (Target::Id(id), variable);
        self.relax(id, qualifier.precision);
        if self.tree.innermost(ty).is_reference() {
            let restrict = qualifier.has(Flags::RESTRICT);
            self.decorate(target, if restrict { Decoration::RestrictPointer } else { Decoration::AliasedPointer }, &[]);
        }
        if qualifier.storage == Storage::Temporary && qualifier.layout == LayoutId::NONE && qualifier.flags.is_empty() {
            return;
        }

        let layout = &self.tree[qualifier.layout];
        if !self.tree.is_block(ty) {
            let is_private = matches!(qualifier.storage, Storage::Temporary | Storage::Global);
            if qualifier.storage.is_varying() || !is_private && self.keeps_stray_decorations(qualifier) {
                self.decorate_varying(target, qualifier.flags);
            }
            self.decorate_number(target, Decoration::Component, layout.component);
            self.decorate_number(target, Decoration::Index, layout.index);
            self.decorate_number(target, Decoration::SpecId, layout.constant_id);
            self.decorate_number(target, Decoration::Offset, layout.offset);
        }
        self.decorate_number(target, Decoration::Location, layout.location.filter(|_| self.shows_location(qualifier)));
        self.decorate_where(target, [(qualifier.has(Flags::INVARIANT), Decoration::Invariant)]);
        self.decorate_capture(target, qualifier);
        self.decorate_resource(target, ty, qualifier);
        if let Some(built_in) = qualifier.built_in {
            self.decorate_built_in(target, built_in);
        }
        if !qualifier.is_constant() {
            self.decorate_memory(target, self.memory_flags(ty, qualifier));
        }
        if qualifier.has(Flags::PER_VERTEX_NV) {
            self.require(Capability::FragmentBarycentricNV, "SPV_NV_fragment_shader_barycentric");
        }
        if qualifier.has(Flags::PER_VERTEX) {
            self.require(Capability::FragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric");
        }
        self.decorate_where(
            target,
            [(qualifier.has(Flags::PER_VERTEX | Flags::PER_VERTEX_NV), Decoration::PerVertexKHR)],
        );
        self.decorate_extras(target, qualifier);
    }

    /// Whether a variable gets the decorations that mean nothing for its storage, which only the APIs forbid.
    fn keeps_stray_decorations(&self, qualifier: Qualifier) -> bool {
        qualifier.storage == Storage::Spirv || !self.options.enforces_environment && !qualifier.is_constant()
    }

    /// The instructions of `SPV_KHR_ray_tracing` name their payloads by id, so those need no location.
    /// Vulkan's uniforms have none either.
    fn shows_location(&self, qualifier: Qualifier) -> bool {
        use Storage::*;
        let is_payload = matches!(
            qualifier.storage,
            Payload | PayloadIn | CallableData | CallableDataIn | HitObjectAttributeNv | HitObjectAttributeExt
        );
        if qualifier.storage == Storage::Uniform {
            return !self.options.enforces_environment || self.options.client != Client::Vulkan;
        }
        !(is_payload && self.has_feature(Features::RAY_TRACING | Features::INVOCATION_REORDER_NV))
    }

    /// The stream and the transform feedback buffer that an output goes to.
    fn decorate_capture(&mut self, target: Target, qualifier: Qualifier) {
        let layout = &self.tree[qualifier.layout];
        if layout.stream.is_some() && self.has_mode(ModeFlags::MULTIPLE_STREAMS) {
            self.module.capability(Capability::GeometryStreams);
            self.decorate_number(target, Decoration::Stream, layout.stream);
        }
        if self.has_mode(ModeFlags::TRANSFORM_FEEDBACK) {
            self.module.capability(Capability::TransformFeedback);
            let buffer = layout.xfb_buffer.and_then(|number| self.shader.modes.xfb_buffers.get(number as usize));
            self.decorate_number(target, Decoration::XfbBuffer, layout.xfb_buffer);
            self.decorate_number(target, Decoration::XfbStride, buffer.and_then(|buffer| buffer.stride));
            self.decorate_number(target, Decoration::Offset, layout.xfb_offset);
        }
    }

    fn decorate_resource(&mut self, target: Target, ty: Type, qualifier: Qualifier) {
        let (tree, layout) = (self.tree, &self.tree[qualifier.layout]);
        let has_descriptor = match tree.innermost(ty) {
            Type::Struct(of) => {
                tree[of].is_block && !layout.has(LayoutFlags::PUSH_CONSTANT | LayoutFlags::SHADER_RECORD)
            }
            Type::Texture(_) | Type::Opaque(Opaque::AccelerationStructure) => true,
            other => tree.generic_kind(other) == Some(GenericKind::Tensor),
        };
        let is_resource = qualifier.storage.is_uniform_or_buffer() || self.keeps_stray_decorations(qualifier);
        let default = (has_descriptor && qualifier.storage.is_uniform_or_buffer()).then_some(0);
        self.decorate_number(target, Decoration::DescriptorSet, layout.set.filter(|_| is_resource).or(default));
        self.decorate_number(target, Decoration::Binding, layout.binding.or(default));
        self.decorate_number(target, Decoration::InputAttachmentIndex, layout.attachment);
        if layout.bank.or(layout.member_offset).is_some() {
            self.require(Capability::PushConstantBanksNV, "SPV_NV_push_constant_bank");
            self.decorate_number(target, Decoration::BankNV, layout.bank);
            self.decorate_number(target, Decoration::MemberOffsetNV, layout.member_offset);
        }
    }

    /// How an input or output is interpolated, and how often it exists.
    pub fn decorate_varying(&mut self, target: Target, flags: Flags) {
        let first_of = |rows: [(Flags, Decoration); 3]| rows.into_iter().find(|&(flag, _)| flags.contains(flag));
        let interpolation = first_of([
            (Flags::NO_PERSPECTIVE, Decoration::NoPerspective),
            (Flags::FLAT, Decoration::Flat),
            (Flags::EXPLICIT_INTERPOLATION, Decoration::ExplicitInterpAMD),
        ]);
        let auxiliary = first_of([
            (Flags::CENTROID, Decoration::Centroid),
            (Flags::PATCH, Decoration::Patch),
            (Flags::SAMPLE, Decoration::Sample),
        ]);
        for (flag, decoration) in interpolation.filter(|_| !flags.contains(Flags::SMOOTH)).into_iter().chain(auxiliary)
        {
            self.decorate(target, decoration, &[]);
            match flag {
                Flags::EXPLICIT_INTERPOLATION => self.module.extension("SPV_AMD_shader_explicit_vertex_parameter"),
                Flags::SAMPLE => self.module.capability(Capability::SampleRateShading),
                _ => {}
            }
        }

        if flags.contains(Flags::PER_PRIMITIVE) && self.shader.stage == Stage::Fragment {
            self.require_mesh_shading();
        }
        self.decorate_where(
            target,
            [
                (flags.contains(Flags::PER_PRIMITIVE), Decoration::PerPrimitiveEXT),
                (flags.contains(Flags::PER_VIEW), Decoration::PerViewNV),
                (flags.contains(Flags::PER_TASK), Decoration::PerTaskNV),
            ],
        );
    }

    /// The qualifiers of a variable or a parameter, less `readonly` and `writeonly` where SPIR-V has no place for them.
    pub fn memory_flags(&self, ty: Type, qualifier: Qualifier) -> Flags {
        let is_memory = match self.tree.innermost(ty) {
            Type::Texture(texture) => texture.is_image(),
            other if self.tree.generic_kind(other) == Some(GenericKind::Tensor) => true,
            _ => {
                qualifier.storage.is_uniform_or_buffer() && !self.tree[qualifier.layout].has(LayoutFlags::PUSH_CONSTANT)
            }
        };
        if is_memory || self.keeps_stray_decorations(qualifier) {
            return qualifier.flags;
        }
        qualifier.flags.difference(Flags::READ_ONLY | Flags::WRITE_ONLY)
    }

    /// Under the Vulkan memory model it is each access, and not the memory, that is coherent or volatile.
    /// Without it there is one scope, which serves for all.
    pub fn decorate_memory(&mut self, target: Target, flags: Flags) {
        let on_memory = !self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL);
        self.decorate_where(
            target,
            [
                (on_memory && flags.intersects(Flags::ANY_COHERENT | Flags::VOLATILE), Decoration::Coherent),
                (on_memory && flags.contains(Flags::VOLATILE), Decoration::Volatile),
                (flags.contains(Flags::RESTRICT), Decoration::Restrict),
                (flags.contains(Flags::READ_ONLY), Decoration::NonWritable),
                (flags.contains(Flags::WRITE_ONLY), Decoration::NonReadable),
            ],
        );
    }

    /// What vendors' extensions add, and what the shader spells out itself.
    pub fn decorate_extras(&mut self, target: Target, qualifier: Qualifier) {
        let layout = &self.tree[qualifier.layout];
        match qualifier.built_in {
            Some(BuiltIn::SampleMask) if self.has_mode(ModeFlags::OVERRIDE_COVERAGE) => {
                self.require(Capability::SampleMaskOverrideCoverageNV, "SPV_NV_sample_mask_override_coverage");
                self.decorate(target, Decoration::OverrideCoverageNV, &[]);
            }
            // Demotion changes the value, and is part of SPIR-V from 1.6 on.
            Some(BuiltIn::HelperInvocation) if self.since(Version::V1_6) => {
                self.decorate_where(target, [(!self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL), Decoration::Volatile)]);
            }
            _ => {}
        }
        if layout.has(LayoutFlags::VIEWPORT_RELATIVE) && qualifier.built_in == Some(BuiltIn::Layer) {
            self.require(Capability::ShaderViewportMaskNV, "SPV_NV_viewport_array2");
            self.decorate(target, Decoration::ViewportRelativeNV, &[]);
        }
        if layout.secondary_view_offset.is_some() && qualifier.built_in == Some(BuiltIn::Layer) {
            self.require(Capability::ShaderStereoViewNV, "SPV_NV_stereo_view_rendering");
            self.decorate_number(target, Decoration::SecondaryViewportRelativeNV, layout.secondary_view_offset);
        }
        if layout.has(LayoutFlags::PASSTHROUGH) {
            self.require(Capability::GeometryShaderPassthroughNV, "SPV_NV_geometry_shader_passthrough");
            self.decorate(target, Decoration::PassthroughNV, &[]);
        }
        for &decoration in layout.decorations.iter().flat_map(|&list| &self.tree[list]) {
            self.decorate_as_spelt(target, decoration);
        }
    }

    fn decorate_as_spelt(&mut self, target: Target, SpirvDecoration { form, decoration, operands }: SpirvDecoration) {
        let operands = self.spelt_operands(form, operands);
        let (on_id, on_member) = match form {
            OperandForm::Literal => (Op::Decorate, Op::MemberDecorate),
            OperandForm::Id => (Op::DecorateId, Op::MemberDecorateIdEXT),
            OperandForm::String => (Op::DecorateString, Op::MemberDecorateString),
        };
        match target {
            Target::Id(id) => self.module.annotate(on_id, &words![id, decoration], &operands),
            Target::Member(id, member) => self.module.annotate(on_member, &words![id, member, decoration], &operands),
        }
    }

    /// The operands of a decoration or an execution mode that the shader spells out.
    pub fn spelt_operands(&mut self, form: OperandForm, operands: List) -> Vec<u32> {
        let mut words = Vec::new();
        for &node in &self.tree[operands] {
            match form {
                OperandForm::Id => words.push(match self.tree[node].variable() {
                    Some(variable) => self.variable(variable).word(),
                    None => self.constant_expression(node).word(),
                }),
                OperandForm::Literal | OperandForm::String => self.push_literal(node, &mut words),
            }
        }
        words
    }
}
