//! Which layout qualifiers go with which storage, type and kind of declaration (GLSL 4.60, 4.4).

use spirant_source::Pos;
use spirant_tree::*;

use crate::check::problems::*;
use crate::check::{Checker, Rules};
use crate::dialect::families::ENHANCED_LAYOUTS;
use crate::{Ext, Limit, SpirvVersion, Stages};

/// Whether a block with this storage lays its members out in memory.
pub fn has_memory_layout(qualifier: Qualifier) -> bool {
    matches!(qualifier.storage, Storage::Uniform | Storage::Buffer | Storage::Shared) || qualifier.has(Flags::PER_TASK)
}

impl Checker {
    /// The rules for a variable, block or member, which need its type too.
    pub fn check_typed_layout(&mut self, at: Pos, ty: Type, qualifier: Qualifier) {
        let (layout, element, is_block) =
            (self.tree[qualifier.layout], self.tree.innermost(ty), self.tree.is_block(ty));
        self.rules().check_layout(at, qualifier);
        if layout.has_any_location() {
            self.check_location(at, ty, qualifier, &layout);
        }
        self.claim_xfb(at, ty, &layout);
        match layout.binding {
            Some(binding) if !self.rules().check_binding(at, ty, binding) => return,
            None if !self.context.sequel.assigns_bindings => self.rules().check_unbound(at, ty, qualifier, &layout),
            _ => {}
        }
        let is_resource = self.tree.is_opaque(ty) || is_block && qualifier.storage.is_uniform_or_buffer();
        if is_resource && self.context.is_vulkan() && self.tree.dimensions(ty).count() > 1 {
            self.report(at, ResourceArrayOfArrays);
        }
        if is_block && layout.offset.is_some() {
            self.report(at, OffsetOnBlock);
        }
        self.rules().check_format(at, ty, qualifier, layout.format);
        let is_subpass = matches!(element, Type::Texture(Texture { kind: TextureKind::Subpass, .. }));
        let is_constant = layout.constant_id.is_some();
        if is_subpass && self.context.enabled(Ext::EXT_shader_tile_image) {
            self.report(at, SubpassWithTileImage { ty: Spelt::Basic(ty) });
        }
        #[rustfmt::skip]
        let rules = [
            (layout.has(LayoutFlags::PUSH_CONSTANT) && !is_block, OnlyWith { id: "push_constant", needed: "a block" }),
            (layout.has(LayoutFlags::PUSH_CONSTANT) && ty.is_array(), PushConstantArray),
            (layout.has(LayoutFlags::BUFFER_REFERENCE) && !is_block, OnlyWith { id: "buffer_reference", needed: "a block" }),
            (layout.has(LayoutFlags::SHADER_RECORD) && !is_block, OnlyWith { id: "shaderRecordNV", needed: "a block" }),
            (is_subpass && layout.attachment.is_none() && self.needs_attachment_index(ty), SubpassWithoutIndex),
            (!is_subpass && layout.attachment.is_some(), OnlyWith { id: "input_attachment_index", needed: "a subpass" }),
            (is_constant && qualifier.storage != Storage::Const, ConstantIdTarget { classic_rule: "can only be applied to 'const'-qualified scalar" }),
            (is_constant && !ty.is_scalar() && !self.tree.is_opaque(ty), ConstantIdTarget { classic_rule: "can only be applied to a scalar" }),
            (is_constant && element.scalar().is_none(), ConstantIdTarget { classic_rule: "cannot be applied to this type" }),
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
            self.report(at, FragmentLocationTooLarge { most: draw_buffers });
        }
        if let Some(component) = layout.component {
            let is_double = element.scalar() == Some(Scalar::F64);
            let width = if element.is_matrix() { 0 } else { u32::from(element.lanes()) << u32::from(is_double) };
            let rules = [
                (component + width > 4, ComponentsOverflow),
                (element.is_matrix() || element.is_struct(), ComponentOfAggregate),
                (is_double && component % 2 == 1, OddDoubleComponent),
            ];
            self.report_broken(at, &rules);
        }
        match qualifier.storage {
            Storage::In | Storage::Out => {
                if is_block {
                    self.context.need_profiled(at, 440, ENHANCED_LAYOUTS, "location qualifier on in/out block");
                }
                if qualifier.has(Flags::PER_TASK) {
                    self.report(at, LocationNotFor { what: "taskNV in/out blocks" });
                }
            }
            Storage::Uniform | Storage::Buffer if is_block => {
                _ = self.report(at, LocationNotFor { what: "uniform or buffer block" })
            }
            Storage::Uniform if matches!(element, Type::Texture(Texture { kind: TextureKind::Attachment, .. })) => {
                self.report(at, AttachmentLocation { ty: Spelt::Basic(ty) });
            }
            Storage::TaskPayload => _ = self.report(at, LocationNotFor { what: "taskPayloadSharedEXT" }),
            Storage::Temporary | Storage::Global | Storage::Const | Storage::Shared | Storage::ReadOnly => {
                self.report(at, LocationStorage);
            }
            _ => {}
        }
        self.claim_locations(at, ty, qualifier);
    }

    /// The rules for a declared variable or block instance.
    #[inline(always)]
    pub fn check_variable_layout(&mut self, at: Pos, variable: VariableId) {
        let Variable { ty, qualifier, .. } = self.tree[variable];
        let is_private = matches!(qualifier.storage, Storage::Temporary | Storage::Global | Storage::Const);
        if qualifier.layout != LayoutId::NONE || !is_private || self.tree.is_opaque(ty) {
            self.check_interface_layout(at, variable);
        }
    }

    #[inline(never)]
    fn check_interface_layout(&mut self, at: Pos, variable: VariableId) {
        let Variable { ty, qualifier, name, .. } = self.tree[variable];
        self.check_typed_layout(at, ty, qualifier);
        self.rules().check_varying_contents(at, ty, qualifier);
        if qualifier.storage.is_uniform_or_buffer() {
            self.rules().check_resource_in_environment(at, ty);
        }
        let (layout, is_block) = (self.tree[qualifier.layout], self.tree.is_block(ty));
        if qualifier.storage.is_varying() && self.context.is_spirv() && !self.context.sequel.assigns_locations {
            let is_placed =
                |qualifier: Qualifier| qualifier.built_in.is_some() || self.tree[qualifier.layout].location.is_some();
            let first_member =
                self.tree.struct_of(ty).filter(|_| is_block).and_then(|id| self.tree[id].members.first());
            let is_exempt = qualifier.has(Flags::PER_TASK) || layout.decorations.is_some();
            if !is_placed(qualifier) && !is_exempt && !first_member.is_some_and(|member| is_placed(member.qualifier)) {
                let block = self.tree.struct_of(ty).filter(|_| self.tree[variable].anonymous);
                self.report(at, LocationMissing { name: block.map_or(name, |id| self.tree[id].name) });
            }
        }
        if layout.has_uniform_layout() && qualifier.storage.is_uniform_or_buffer() && !is_block {
            let is_counter = self.tree.innermost(ty) == Type::Opaque(Opaque::AtomicCounter);
            let rules = [
                (layout.matrix.is_some(), NotOnVariable { id: "layout", classic_what: "matrix layout " }),
                (layout.packing.is_some(), NotOnVariable { id: "layout", classic_what: "packing " }),
                (layout.offset.is_some() && !is_counter, NotOnVariable { id: "offset", classic_what: "" }),
                (layout.align.is_some(), NotOnVariable { id: "align", classic_what: "" }),
                (layout.has(LayoutFlags::PUSH_CONSTANT), OnlyOnBlock { id: "push_constant", storage: "uniform" }),
                (layout.has(LayoutFlags::SHADER_RECORD), OnlyOnBlock { id: "shaderRecordNV", storage: "buffer" }),
                (layout.location.is_some() && is_counter, CounterLocation),
            ];
            self.report_broken(at, &rules);
        }
    }
}

impl Rules<'_> {
    /// The rules that need only the qualifier.
    pub fn check_layout(&mut self, at: Pos, qualifier: Qualifier) {
        if qualifier.layout == LayoutId::NONE && qualifier.storage != Storage::TileImage {
            return;
        }
        let (layout, storage) = (self.tree[qualifier.layout], qualifier.storage);
        if storage == Storage::Shared && self.tree.has_layout(qualifier) {
            self.check_shared_block(at);
        }
        if layout.component.is_some() && layout.location.is_none() {
            self.report(at, NeedsOtherLayout { id: "component", needed: "location" });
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
            (layout.index.is_some() && !is_output, OnlyOnOutput { id: "index" }),
            (layout.index.is_some() && layout.location.is_none(), OnlyWith { id: "index", needed: "an explicit location" }),
            (layout.binding.is_some() && !may_bind, BindingStorage),
            (layout.stream.is_some() && !is_output, OnlyOnOutput { id: "stream" }),
            (layout.has_xfb() && !is_output, OnlyOnOutput { id: "xfb layout qualifier" }),
            ((layout.matrix.is_some() || layout.packing.is_some()) && !in_memory, OnlyInMemory { ids: "matrix or packing qualifiers" }),
            (layout.offset.or(layout.align).is_some() && !in_memory, OnlyInMemory { ids: "offset/align" }),
            (is_push && storage != Storage::Uniform, OnlyWith { id: "push_constant", needed: "a uniform" }),
            (is_push && layout.set.is_some(), NotWith { id: "set", rival: "push_constant" }),
            (is_push && layout.binding.is_some(), NotWith { id: "binding", rival: "push_constant" }),
            (has(LayoutFlags::BUFFER_REFERENCE) && storage != Storage::Buffer, OnlyWith { id: "buffer_reference", needed: "buffer" }),
            (has(LayoutFlags::BUFFER_TYPE) && !storage.is_uniform_or_buffer(), OnlyWith { id: "buffer_type", needed: "uniform or buffer" }),
            (is_record && storage != Storage::Buffer, OnlyWith { id: "shaderRecordNV", needed: "a buffer" }),
            (is_record && layout.binding.is_some(), NotWith { id: "binding", rival: "shaderRecordNV" }),
            (is_record && layout.set.is_some(), NotWith { id: "set", rival: "shaderRecordNV" }),
            (is_tile && layout.set.is_some(), NotWith { id: "set", rival: "tileImageEXT" }),
            (is_tile && layout.location.is_none(), OnlyWith { id: "tileImageEXT", needed: "an explicit location" }),
            (storage == Storage::HitAttribute && self.tree.has_layout(qualifier), HitAttributeLayout),
            (layout.bank.is_some() && !is_push, OnlyWith { id: "bank", needed: "push_constant" }),
            (layout.member_offset.is_some() && !is_push, OnlyWith { id: "member_offset", needed: "push_constant" }),
            (layout.descriptor_stride.is_some() && !in_heap, NeedsOtherLayout { id: "descriptor_stride", needed: "descriptor_heap" }),
            (layout.heap_offset.is_some() && !in_heap, NeedsOtherLayout { id: "heap_offset", needed: "descriptor_heap" }),
        ];
        self.report_broken(at, &rules);
    }

    pub fn check_shared_block(&mut self, at: Pos) {
        if self.context.is_spirv() && !self.context.has_spirv(SpirvVersion::V1_4) {
            self.report(at, SharedBlockSpirv);
        }
        self.context.need_es(at, 0, &[Ext::EXT_shared_memory_block], "shared block");
        self.context.need_profiled(at, 0, &[Ext::EXT_shared_memory_block], "shared block");
    }

    fn check_location_storage(&mut self, at: Pos, storage: Storage) {
        let (feature, end_of_pipeline) = match storage {
            Storage::In => ("location qualifier on input", Stage::Vertex),
            Storage::Out => ("location qualifier on output", Stage::Fragment),
            Storage::Uniform | Storage::Buffer => {
                let feature = "location qualifier on uniform or buffer";
                self.context.need_desktop(at, 330, &[Ext::ARB_explicit_attrib_location], feature);
                self.context.need_desktop(at, 430, &[Ext::ARB_explicit_uniform_location], feature);
                return self.context.need_es(at, 310, &[], feature);
            }
            _ => return,
        };
        if self.context.is_es() && self.context.version < 310 {
            self.context.need_stage(at, &[end_of_pipeline], feature);
        } else if self.stage() == Stage::Compute {
            self.context.require_stage(at, !Stages::COMPUTE, feature);
        }
        if self.stage() == end_of_pipeline {
            self.context.need_desktop(
                at,
                330,
                &[Ext::ARB_separate_shader_objects, Ext::ARB_explicit_attrib_location],
                feature,
            );
            self.context.need_es(at, 300, &[], feature);
        } else {
            self.context.need_desktop(at, 410, &[Ext::ARB_separate_shader_objects], feature);
            self.context.need_es(at, 310, &[], feature);
        }
    }

    /// False if the binding is so wrong that nothing more should be said.
    fn check_binding(&mut self, at: Pos, ty: Type, binding: u32) -> bool {
        let resources = &self.context.options.resources;
        let (texture_units, counters) =
            (resources[Limit::MaxCombinedTextureImageUnits], resources[Limit::MaxAtomicCounterBindings]);
        match self.tree.innermost(ty) {
            Type::Texture(_) if !self.context.is_vulkan() => {
                if self.tree.is_unsized_array(ty) {
                    self.report(at, UnsizedBinding);
                }
                if i64::from(binding) + i64::from(self.tree.element_count(ty).max(1)) > texture_units.into() {
                    self.report(
                        at,
                        SamplerBindingTooLarge {
                            classic_detail: if ty.is_array() { "(using array)" } else { "" },
                            units: texture_units,
                        },
                    );
                }
            }
            Type::Opaque(Opaque::AtomicCounter) if binding as i32 >= counters && !self.context.gathers_uniforms() => {
                self.report(
                    at,
                    CounterBindingTooLarge { classic_detail: "; see gl_MaxAtomicCounterBindings", bindings: counters },
                );
                return false;
            }
            Type::Spirv(_) => {}
            _ if self.tree.is_opaque(ty) || self.tree.is_block(ty) => {}
            _ => _ = self.report(at, BindingType),
        }
        true
    }

    fn check_unbound(&mut self, at: Pos, ty: Type, qualifier: Qualifier, layout: &Layout) {
        if self.tree.innermost(ty) == Type::Opaque(Opaque::AtomicCounter) && !self.context.gathers_uniforms() {
            self.report(at, CounterUnbound);
        }
        let needs_none = LayoutFlags::PUSH_CONSTANT
            | LayoutFlags::SHADER_RECORD
            | LayoutFlags::BUFFER_REFERENCE
            | LayoutFlags::DESCRIPTOR_HEAP;
        if !self.context.is_spirv() || !qualifier.storage.is_uniform_or_buffer() || layout.has(needs_none) {
            return;
        }
        if self.tree.is_block(ty) && layout.attachment.is_none() {
            self.report(at, BlockUnbound);
        } else if self.context.is_vulkan()
            && self.tree.texture_of(ty).is_some_and(|texture| texture.kind != TextureKind::Attachment)
        {
            self.report(at, TextureUnbound);
        }
    }

    fn check_format(&mut self, at: Pos, ty: Type, qualifier: Qualifier, format: Option<Format>) {
        let image = self.tree.texture_of(ty).filter(|texture| texture.is_image());
        let is_bindless = self.context.enabled(Ext::ARB_bindless_texture);
        match (format, image) {
            (Some(format), None) if !is_bindless => _ = self.report(at, FormatWithoutImage { format: format.name() }),
            (Some(format), Some(image)) => {
                let kind = match image.sampled {
                    Scalar::F32 => "floating point",
                    Scalar::I32 => "signed integer",
                    Scalar::U32 => "unsigned integer",
                    _ => "",
                };
                if !kind.is_empty() && format.class() != image.sampled {
                    self.report(at, FormatMismatch { format: format.name(), kind });
                }
                self.check_format_in_environment(at, image, format);
                let is_single = matches!(format, Format::R32f | Format::R32i | Format::R32ui);
                if self.context.is_es() && !is_single && !qualifier.has(Flags::READ_ONLY | Flags::WRITE_ONLY) {
                    self.report(at, FormatNeedsDirection { format: format.name() });
                }
            }
            (None, Some(_)) if !qualifier.has(Flags::WRITE_ONLY) && !is_bindless => {
                let feature = "image variables not declared 'writeonly' and without a format layout qualifier";
                self.context.only_profiled(at, feature);
                self.context.need_profiled(at, 0, &[Ext::EXT_shader_image_load_formatted], feature);
            }
            _ => {}
        }
    }
}
