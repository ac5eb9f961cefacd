//! Which layout qualifiers go with which storage, type and kind of declaration (GLSL 4.60, 4.4).

use spirant_source::Pos;
use spirant_tree::*;

use crate::check::Checker;
use crate::check::problems::layouts::*;
use crate::dialect::families::ENHANCED_LAYOUTS;
use crate::{Ext, Limit, SpirvVersion, Stages};

/// Whether a block with this storage lays its members out in memory.
pub fn has_memory_layout(qualifier: Qualifier) -> bool {
    matches!(qualifier.storage, Storage::Uniform | Storage::Buffer | Storage::Shared) || qualifier.has(Flags::PER_TASK)
}

impl Checker {
    /// The rules that need only the qualifier.
    pub fn check_layout(&mut self, at: Pos, qualifier: Qualifier) {
        let (layout, storage) = (self.tree[qualifier.layout], qualifier.storage);
        if storage == Storage::Shared && self.has_layout(qualifier) {
            self.check_shared_block(at);
        }
        if layout.component.is_some() && layout.location.is_none() {
            report!(self, at, NEEDS_OTHER_LAYOUT, "component", "location");
        }
        if layout.has_any_location() {
            self.check_location_storage(at, storage);
        }
        let has = |flag| layout.has(flag);
        let (is_push, is_record, is_tile) =
            (has(LayoutFlags::PUSH_CONSTANT), has(LayoutFlags::SHADER_RECORD), storage == Storage::TileImage);
        let (is_output, in_memory) = (storage == Storage::Out, has_memory_layout(qualifier) || storage.is_heap());
        let may_bind = storage.is_uniform_or_buffer() || qualifier.has(Flags::PER_TASK);
        let in_heap = has(LayoutFlags::DESCRIPTOR_HEAP) || storage.is_heap();
        #[rustfmt::skip]
        let rules = [
            (layout.index.is_some() && !is_output, ONLY_ON_OUTPUT, "index", ""),
            (layout.index.is_some() && layout.location.is_none(), ONLY_WITH, "index", "an explicit location"),
            (layout.binding.is_some() && !may_bind, BINDING_STORAGE, "", ""),
            (layout.stream.is_some() && !is_output, ONLY_ON_OUTPUT, "stream", ""),
            (layout.has_xfb() && !is_output, ONLY_ON_OUTPUT, "xfb layout qualifier", ""),
            ((layout.matrix.is_some() || layout.packing.is_some()) && !in_memory, ONLY_IN_MEMORY, "matrix or packing qualifiers", ""),
            (layout.offset.or(layout.align).is_some() && !in_memory, ONLY_IN_MEMORY, "offset/align", ""),
            (is_push && storage != Storage::Uniform, ONLY_WITH, "push_constant", "a uniform"),
            (is_push && layout.set.is_some(), NOT_WITH, "set", "push_constant"),
            (is_push && layout.binding.is_some(), NOT_WITH, "binding", "push_constant"),
            (has(LayoutFlags::BUFFER_REFERENCE) && storage != Storage::Buffer, ONLY_WITH, "buffer_reference", "buffer"),
            (has(LayoutFlags::BUFFER_TYPE) && !storage.is_uniform_or_buffer(), ONLY_WITH, "buffer_type", "uniform or buffer"),
            (is_record && storage != Storage::Buffer, ONLY_WITH, "shaderRecordNV", "a buffer"),
            (is_record && layout.binding.is_some(), NOT_WITH, "binding", "shaderRecordNV"),
            (is_record && layout.set.is_some(), NOT_WITH, "set", "shaderRecordNV"),
            (is_tile && layout.set.is_some(), NOT_WITH, "set", "tileImageEXT"),
            (is_tile && layout.location.is_none(), ONLY_WITH, "tileImageEXT", "an explicit location"),
            (storage == Storage::HitAttribute && self.has_layout(qualifier), HIT_ATTRIBUTE_LAYOUT, "", ""),
            (layout.bank.is_some() && !is_push, ONLY_WITH, "bank", "push_constant"),
            (layout.member_offset.is_some() && !is_push, ONLY_WITH, "member_offset", "push_constant"),
            (layout.descriptor_stride.is_some() && !in_heap, NEEDS_OTHER_LAYOUT, "descriptor_stride", "descriptor_heap"),
            (layout.heap_offset.is_some() && !in_heap, NEEDS_OTHER_LAYOUT, "heap_offset", "descriptor_heap"),
        ];
        self.report_broken(at, &rules);
    }

    /// Reports each rule whose condition holds, with its two arguments.
    #[inline]
    pub fn report_broken(&mut self, at: Pos, rules: &[(bool, &spirant_source::Problem, &str, &str)]) {
        for &(_, problem, first, second) in rules.iter().filter(|rule| rule.0) {
            report!(self, at, problem, first, second);
        }
    }

    pub fn check_shared_block(&mut self, at: Pos) {
        if self.context.is_spirv() && self.context.spirv_version < SpirvVersion::V1_4 {
            report!(self, at, SHARED_BLOCK_SPIRV);
        }
        self.need_es(at, 0, &[Ext::EXT_shared_memory_block], "shared block");
        self.need_profiled(at, 0, &[Ext::EXT_shared_memory_block], "shared block");
    }

    fn check_location_storage(&mut self, at: Pos, storage: Storage) {
        let (feature, end_of_pipeline) = match storage {
            Storage::In => ("location qualifier on input", Stage::Vertex),
            Storage::Out => ("location qualifier on output", Stage::Fragment),
            Storage::Uniform | Storage::Buffer => {
                let feature = "location qualifier on uniform or buffer";
                self.need_desktop(at, 330, &[Ext::ARB_explicit_attrib_location], feature);
                self.need_desktop(at, 430, &[Ext::ARB_explicit_uniform_location], feature);
                return self.need_es(at, 310, &[], feature);
            }
            _ => return,
        };
        if self.context.is_es() && self.context.version < 310 {
            self.need_stage(at, &[end_of_pipeline], feature);
        } else if self.stage() == Stage::Compute {
            self.context.require_stage(at, !Stages::COMPUTE, feature);
        }
        if self.stage() == end_of_pipeline {
            self.need_desktop(at, 330, &[Ext::ARB_separate_shader_objects, Ext::ARB_explicit_attrib_location], feature);
            self.need_es(at, 300, &[], feature);
        } else {
            self.need_desktop(at, 410, &[Ext::ARB_separate_shader_objects], feature);
            self.need_es(at, 310, &[], feature);
        }
    }

    /// The rules for a variable, block or member, which need its type too.
    pub fn check_typed_layout(&mut self, at: Pos, ty: Type, qualifier: Qualifier) {
        let (layout, element, is_block) =
            (self.tree[qualifier.layout], self.tree.innermost(ty), self.tree.is_block(ty));
        self.check_layout(at, qualifier);
        if layout.has_any_location() {
            self.check_location(at, ty, qualifier, &layout);
        }
        self.claim_xfb(at, ty, &layout);
        match layout.binding {
            Some(binding) if !self.check_binding(at, ty, binding) => return,
            None if !self.context.sequel.assigns_bindings => self.check_unbound(at, ty, qualifier, &layout),
            _ => {}
        }
        let is_resource = self.tree.is_opaque(ty) || is_block && qualifier.storage.is_uniform_or_buffer();
        if is_resource && self.context.is_vulkan() && self.tree.dimensions(ty).count() > 1 {
            report!(self, at, RESOURCE_ARRAY_OF_ARRAYS);
        }
        if is_block && layout.offset.is_some() {
            report!(self, at, OFFSET_ON_BLOCK);
        }
        self.check_format(at, ty, qualifier, layout.format);
        let is_subpass = matches!(element, Type::Texture(Texture { kind: TextureKind::Subpass, .. }));
        let is_constant = layout.constant_id.is_some();
        if is_subpass && self.context.enabled(Ext::EXT_shader_tile_image) {
            report!(self, at, SUBPASS_WITH_TILE_IMAGE, self.spell_basic(ty));
        }
        #[rustfmt::skip]
        let rules = [
            (layout.has(LayoutFlags::PUSH_CONSTANT) && !is_block, ONLY_WITH, "push_constant", "a block"),
            (layout.has(LayoutFlags::PUSH_CONSTANT) && ty.is_array(), PUSH_CONSTANT_ARRAY, "", ""),
            (layout.has(LayoutFlags::BUFFER_REFERENCE) && !is_block, ONLY_WITH, "buffer_reference", "a block"),
            (layout.has(LayoutFlags::SHADER_RECORD) && !is_block, ONLY_WITH, "shaderRecordNV", "a block"),
            (is_subpass && layout.attachment.is_none() && self.needs_attachment_index(ty), SUBPASS_WITHOUT_INDEX, "", ""),
            (!is_subpass && layout.attachment.is_some(), ONLY_WITH, "input_attachment_index", "a subpass"),
            (is_constant && qualifier.storage != Storage::Const, CONSTANT_ID_TARGET, "can only be applied to 'const'-qualified scalar", ""),
            (is_constant && !ty.is_scalar() && !self.tree.is_opaque(ty), CONSTANT_ID_TARGET, "can only be applied to a scalar", ""),
            (is_constant && element.scalar().is_none(), CONSTANT_ID_TARGET, "cannot be applied to this type", ""),
        ];
        self.report_broken(at, &rules);
    }

    /// With dynamic rendering one depth or stencil attachment, which is no array, goes without an index.
    fn needs_attachment_index(&self, ty: Type) -> bool {
        ty.is_array() || !self.context.enabled(Ext::EXT_optional_input_attachment_index)
    }

    fn check_location(&mut self, at: Pos, ty: Type, qualifier: Qualifier, layout: &Layout) {
        let (element, is_block) = (self.tree.innermost(ty), self.tree.is_block(ty));
        let draw_buffers = self.context.options.resources[Limit::MaxDrawBuffers];
        let is_fragment_output = self.stage() == Stage::Fragment && qualifier.storage == Storage::Out;
        if is_fragment_output && layout.location.is_some_and(|location| location as i32 >= draw_buffers) {
            report!(self, at, FRAGMENT_LOCATION_TOO_LARGE, draw_buffers);
        }
        if let Some(component) = layout.component {
            let is_double = element.scalar() == Some(Scalar::F64);
            let width = if element.is_matrix() { 0 } else { u32::from(element.lanes()) << u32::from(is_double) };
            let rules = [
                (component + width > 4, COMPONENTS_OVERFLOW, "", ""),
                (element.is_matrix() || element.is_struct(), COMPONENT_OF_AGGREGATE, "", ""),
                (is_double && component % 2 == 1, ODD_DOUBLE_COMPONENT, "", ""),
            ];
            self.report_broken(at, &rules);
        }
        match qualifier.storage {
            Storage::In | Storage::Out => {
                if is_block {
                    self.need_profiled(at, 440, ENHANCED_LAYOUTS, "location qualifier on in/out block");
                }
                if qualifier.has(Flags::PER_TASK) {
                    report!(self, at, LOCATION_NOT_FOR, "taskNV in/out blocks");
                }
            }
            Storage::Uniform | Storage::Buffer if is_block => {
                _ = report!(self, at, LOCATION_NOT_FOR, "uniform or buffer block")
            }
            Storage::Uniform if matches!(element, Type::Texture(Texture { kind: TextureKind::Attachment, .. })) => {
                report!(self, at, ATTACHMENT_LOCATION, self.spell_basic(ty));
            }
            Storage::TaskPayload => _ = report!(self, at, LOCATION_NOT_FOR, "taskPayloadSharedEXT"),
            Storage::Temporary | Storage::Global | Storage::Const | Storage::Shared | Storage::ReadOnly => {
                report!(self, at, LOCATION_STORAGE);
            }
            _ => {}
        }
        self.claim_locations(at, ty, qualifier);
    }

    /// False if the binding is so wrong that nothing more should be said.
    fn check_binding(&mut self, at: Pos, ty: Type, binding: u32) -> bool {
        let resources = &self.context.options.resources;
        let (texture_units, counters) =
            (resources[Limit::MaxCombinedTextureImageUnits], resources[Limit::MaxAtomicCounterBindings]);
        match self.tree.innermost(ty) {
            Type::Texture(_) if !self.context.is_vulkan() => {
                if self.tree.is_unsized_array(ty) {
                    report!(self, at, UNSIZED_BINDING);
                }
                if i64::from(binding) + i64::from(self.tree.element_count(ty).max(1)) > texture_units.into() {
                    report!(
                        self,
                        at,
                        SAMPLER_BINDING_TOO_LARGE,
                        if ty.is_array() { "(using array)" } else { "" },
                        texture_units
                    );
                }
            }
            Type::Opaque(Opaque::AtomicCounter) if binding as i32 >= counters && !self.context.is_relaxed_vulkan() => {
                report!(self, at, COUNTER_BINDING_TOO_LARGE, "; see gl_MaxAtomicCounterBindings", counters);
                return false;
            }
            Type::Spirv(_) => {}
            _ if self.tree.is_opaque(ty) || self.tree.is_block(ty) => {}
            _ => _ = report!(self, at, BINDING_TYPE),
        }
        true
    }

    fn check_unbound(&mut self, at: Pos, ty: Type, qualifier: Qualifier, layout: &Layout) {
        if self.tree.innermost(ty) == Type::Opaque(Opaque::AtomicCounter) && !self.context.is_relaxed_vulkan() {
            report!(self, at, COUNTER_UNBOUND);
        }
        let needs_none = LayoutFlags::PUSH_CONSTANT
            | LayoutFlags::SHADER_RECORD
            | LayoutFlags::BUFFER_REFERENCE
            | LayoutFlags::DESCRIPTOR_HEAP;
        if !self.context.is_spirv() || !qualifier.storage.is_uniform_or_buffer() || layout.has(needs_none) {
            return;
        }
        if self.tree.is_block(ty) && layout.attachment.is_none() {
            report!(self, at, BLOCK_UNBOUND);
        } else if self.context.is_vulkan()
            && self.tree.texture_of(ty).is_some_and(|texture| texture.kind != TextureKind::Attachment)
        {
            report!(self, at, TEXTURE_UNBOUND);
        }
    }

    fn check_format(&mut self, at: Pos, ty: Type, qualifier: Qualifier, format: Option<Format>) {
        let image = self.tree.texture_of(ty).filter(|texture| texture.is_image());
        let is_bindless = self.context.enabled(Ext::ARB_bindless_texture);
        match (format, image) {
            (Some(format), None) if !is_bindless => _ = report!(self, at, FORMAT_WITHOUT_IMAGE, format.name()),
            (Some(format), Some(image)) => {
                let kind = match image.sampled {
                    Scalar::F32 => "floating point",
                    Scalar::I32 => "signed integer",
                    Scalar::U32 => "unsigned integer",
                    _ => "",
                };
                if !kind.is_empty() && format.class() != image.sampled {
                    report!(self, at, FORMAT_MISMATCH, format.name(), kind);
                }
                self.check_format_in_environment(at, image, format);
                let is_single = matches!(format, Format::R32f | Format::R32i | Format::R32ui);
                if self.context.is_es() && !is_single && !qualifier.has(Flags::READ_ONLY | Flags::WRITE_ONLY) {
                    report!(self, at, FORMAT_NEEDS_DIRECTION, format.name());
                }
            }
            (None, Some(_)) if !qualifier.has(Flags::WRITE_ONLY) && !is_bindless => {
                let feature = "image variables not declared 'writeonly' and without a format layout qualifier";
                self.only_profiled(at, feature);
                self.need_profiled(at, 0, &[Ext::EXT_shader_image_load_formatted], feature);
            }
            _ => {}
        }
    }

    /// The rules for a declared variable or block instance.
    pub fn check_variable_layout(&mut self, at: Pos, variable: VariableId) {
        let Variable { ty, qualifier, name, .. } = self.tree[variable];
        if qualifier.layout == LayoutId::NONE
            && matches!(qualifier.storage, Storage::Temporary | Storage::Global | Storage::Const)
            && !self.tree.is_opaque(ty)
        {
            return;
        }
        self.check_typed_layout(at, ty, qualifier);
        self.check_varying_contents(at, ty, qualifier);
        if qualifier.storage.is_uniform_or_buffer() {
            self.check_resource_in_environment(at, ty);
        }
        let (layout, is_block) = (self.tree[qualifier.layout], self.tree.is_block(ty));
        if qualifier.storage.is_varying() && self.context.is_spirv() && !self.context.sequel.assigns_locations {
            let is_placed =
                |qualifier: Qualifier| qualifier.built_in.is_some() || self.tree[qualifier.layout].location.is_some();
            let first_member =
                self.tree.struct_of(ty).filter(|_| is_block).and_then(|id| self.tree[id].members.first());
            let is_exempt = qualifier.has(Flags::PER_TASK) || layout.decorations.is_some();
            if !is_placed(qualifier) && !is_exempt && !first_member.is_some_and(|member| is_placed(member.qualifier)) {
                report!(self, at, LOCATION_MISSING, name);
            }
        }
        if layout.has_uniform_layout() && qualifier.storage.is_uniform_or_buffer() && !is_block {
            let is_counter = self.tree.innermost(ty) == Type::Opaque(Opaque::AtomicCounter);
            let rules = [
                (layout.matrix.is_some(), NOT_ON_VARIABLE, "layout", "matrix layout "),
                (layout.packing.is_some(), NOT_ON_VARIABLE, "layout", "packing "),
                (layout.offset.is_some() && !is_counter, NOT_ON_VARIABLE, "offset", ""),
                (layout.align.is_some(), NOT_ON_VARIABLE, "align", ""),
                (layout.has(LayoutFlags::PUSH_CONSTANT), ONLY_ON_BLOCK, "push_constant", "uniform"),
                (layout.has(LayoutFlags::SHADER_RECORD), ONLY_ON_BLOCK, "shaderRecordNV", "buffer"),
                (layout.location.is_some() && is_counter, COUNTER_LOCATION, "", ""),
            ];
            self.report_broken(at, &rules);
        }
    }
}
