//! The layout qualifiers that take a value.

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::Qualifiers;
use crate::check::Checker;
use crate::check::problems::*;
use crate::dialect::families::{GPU_SHADER5, MESH_SHADER, PACK_420};
use crate::{Ext, Limit};

/// One past the highest location.
pub const LOCATION_END: u32 = 0xFFF;
pub const SET_END: u32 = 0x3F;
pub const BINDING_END: u32 = 0xFFFF;
const CONSTANT_ID_END: u32 = 0x7FF;
const ATTACHMENT_END: u32 = 0xFF;
const XFB_BUFFER_END: u32 = 0xF;
const XFB_OFFSET_END: u32 = 0x1FFF;
const XFB_STRIDE_END: u32 = 0x3FFF;
const BANK_END: u32 = 0xF;

/// `id = value` in a layout.
struct Setting<'a> {
    at: Pos,
    id: &'a str,
    value: u32,
    /// False for a specialization constant or a mistake, where `value` is zero.
    is_folded: bool,
}

impl Checker {
    /// `layout(name = node)`.
    pub fn layout_value(&mut self, at: Pos, name: Name, node: NodeId, into: &mut Qualifiers) {
        let id = self.context.names[name].to_ascii_lowercase();
        if id == "heap_offset" {
            return self.heap_offset(at, node, into);
        }
        self.check_constant(node, "");
        self.check_integer(node, "layout-id value");
        let folded = self.tree.scalar_constant(node).map(|value| value.as_i64() as i32);
        if folded.is_some() && !self.tree[node].is_literal() {
            self.need_enhanced_layouts(at, "non-literal layout-id value");
        }
        let Ok(value) = u32::try_from(folded.unwrap_or(0)) else {
            self.report(at, NegativeLayoutValue { id: &id });
            return;
        };
        let setting = Setting { at, id: &id, value, is_folded: folded.is_some() };
        let mut layout = self.tree[into.qualifier.layout];
        if self.object_setting(&setting, &mut layout) {
            into.qualifier.layout = self.tree.add_layout(&layout);
            into.qualifier.flags.set(Flags::SPECIALIZATION, layout.constant_id.is_some());
        } else if !self.stage_setting(&setting, into.modes()) {
            self.report(at, UnknownLayoutSetting { id: &id });
            return;
        }
        if !setting.is_folded {
            self.report(at, LayoutValueNotFixed { id: if id.starts_with("local_size") { "local_size" } else { &id } });
        }
    }

    /// The offset of a heap block may be known only at run time.
    fn heap_offset(&mut self, at: Pos, node: NodeId, into: &mut Qualifiers) {
        self.need_extension(at, Ext::EXT_structured_descriptor_heap, "heap_offset");
        self.context.require_vulkan(at, "heap_offset");
        self.check_integer(node, "layout-id value");
        let root = self.tree[self.tree.access_root(node)].qualifier;
        if !root.is_constant() && root.storage != Storage::Uniform && !root.has(Flags::READ_ONLY) {
            self.report(at, HeapOffsetNotFixed);
        }
        self.edit_layout(&mut into.qualifier, |layout| layout.heap_offset = Some(node));
    }

    /// The value, if it is below `end`.
    fn below(&mut self, setting: &Setting, end: u32, what: &str) -> Option<u32> {
        if setting.value >= end {
            self.report(setting.at, LayoutValueTooLarge { id: setting.id, classic_what: what, most: end - 1 });
        }
        Some(setting.value).filter(|&value| value < end)
    }

    fn power_of_two(&mut self, setting: &Setting) -> Option<u32> {
        if !setting.value.is_power_of_two() {
            self.report(setting.at, NotAPowerOfTwo { id: setting.id });
        }
        Some(setting.value).filter(|value| value.is_power_of_two())
    }

    fn positive(&mut self, setting: &Setting, problem: LayoutProblem) -> Option<u32> {
        if setting.value == 0 {
            self.report(setting.at, problem);
        }
        Some(setting.value).filter(|&value| value > 0)
    }

    /// The settings of a variable, block or member. False if this is not one.
    fn object_setting(&mut self, setting: &Setting, layout: &mut Layout) -> bool {
        let Setting { at, id, value, .. } = *setting;
        let relaxed_end = |end| if self.context.options.relax_set_binding_limits { u32::MAX } else { end };
        let (set_end, binding_end) = (relaxed_end(SET_END), relaxed_end(BINDING_END));
        let (slot, value) = match id {
            "offset" => {
                if !self.context.is_spirv() {
                    self.forbid_early(at, id);
                    self.need_profiled(at, 420, &[Ext::ARB_enhanced_layouts, Ext::ARB_shader_atomic_counters], id);
                    self.need_es(at, 310, &[], id);
                }
                (&mut layout.offset, Some(value))
            }
            "align" => {
                if !self.context.is_spirv() {
                    self.need_enhanced_layouts(at, "uniform buffer-member align");
                }
                (&mut layout.align, self.power_of_two(setting))
            }
            "location" => {
                self.need_es(at, 300, &[], id);
                self.need_desktop(at, 330, &[Ext::ARB_separate_shader_objects, Ext::ARB_explicit_attrib_location], id);
                (&mut layout.location, self.below(setting, LOCATION_END, id))
            }
            "set" => {
                let set = self.below(setting, set_end, id);
                if value != 0 {
                    self.context.require_vulkan(at, "descriptor set");
                }
                (&mut layout.set, set)
            }
            "binding" => {
                self.need_desktop(at, 420, PACK_420, id);
                self.need_es(at, 310, &[], id);
                (&mut layout.binding, self.below(setting, binding_end, id))
            }
            "constant_id" => (&mut layout.constant_id, self.constant_id(setting)),
            "component" => {
                self.need_enhanced_layouts(at, id);
                (&mut layout.component, self.below(setting, 4, id))
            }
            "input_attachment_index" => {
                self.context.require_vulkan(at, id);
                (&mut layout.attachment, self.below(setting, ATTACHMENT_END, "attachment index"))
            }
            _ if id.starts_with("xfb_") => return self.xfb_setting(setting, layout),
            _ => return self.extension_setting(setting, layout),
        };
        *slot = value.or(*slot);
        true
    }

    fn constant_id(&mut self, setting: &Setting) -> Option<u32> {
        self.context.require_spirv(setting.at, setting.id);
        let id = self.below(setting, CONSTANT_ID_END, "specialization-constant id")?;
        if !self.claims.claim_constant_id(id) {
            self.report(setting.at, ConstantIdReused { id });
        }
        Some(id)
    }

    fn extension_setting(&mut self, setting: &Setting, layout: &mut Layout) -> bool {
        let Setting { at, id, value, .. } = *setting;
        let (slot, value) = match (id, self.stage()) {
            ("stream", Stage::Geometry) => {
                self.forbid_es(at, "selecting output stream");
                if value > 0 {
                    self.shader.modes.flags |= ModeFlags::MULTIPLE_STREAMS;
                }
                (&mut layout.stream, Some(value))
            }
            ("index", Stage::Fragment) => {
                let feature = "index layout qualifier on fragment output";
                self.forbid_early(at, feature);
                self.need_profiled(
                    at,
                    330,
                    &[Ext::ARB_separate_shader_objects, Ext::ARB_explicit_attrib_location],
                    feature,
                );
                self.need_es(at, 310, &[Ext::EXT_blend_func_extended], feature);
                if value > 1 {
                    self.report(at, IndexNotBinary);
                }
                (&mut layout.index, Some(u32::from(value == 1)))
            }
            ("secondary_view_offset", stage) if stage <= Stage::Geometry => {
                self.need_extension(at, Ext::NV_stereo_view_rendering, "stereo view rendering");
                (&mut layout.secondary_view_offset, Some(value))
            }
            ("buffer_reference_align", _) => {
                self.need_extension(at, Ext::EXT_buffer_reference, id);
                (&mut layout.reference_align, self.power_of_two(setting))
            }
            ("bank", _) => {
                self.need_extension(at, Ext::NV_push_constant_bank, id);
                if value >= BANK_END {
                    self.report(at, BankOutOfRange { most: BANK_END - 1 });
                }
                (&mut layout.bank, Some(value))
            }
            ("member_offset", _) => {
                self.need_extension(at, Ext::NV_push_constant_bank, id);
                (&mut layout.member_offset, Some(value))
            }
            ("descriptor_stride", _) => {
                self.need_extension(at, Ext::EXT_descriptor_heap, id);
                (&mut layout.descriptor_stride, self.power_of_two(setting))
            }
            ("descriptor_size", _) => {
                self.need_extension(at, Ext::EXT_structured_descriptor_heap, id);
                (&mut layout.descriptor_size, Some(value))
            }
            _ => return false,
        };
        *slot = value.or(*slot);
        true
    }

    fn xfb_setting(&mut self, setting: &Setting, layout: &mut Layout) -> bool {
        let Setting { at, id, value, .. } = *setting;
        let feature = "transform feedback qualifier";
        self.shader.modes.flags |= ModeFlags::TRANSFORM_FEEDBACK;
        self.need_stage(at, &[Stage::Vertex, Stage::Geometry, Stage::TessControl, Stage::TessEvaluation], feature);
        self.need_enhanced_layouts(at, feature);
        let resources = &self.context.options.resources;
        let (buffers, components) = (
            resources[Limit::MaxTransformFeedbackBuffers],
            resources[Limit::MaxTransformFeedbackInterleavedComponents],
        );
        let (slot, end, what) = match id {
            "xfb_buffer" => {
                if i64::from(value) >= buffers.into() {
                    self.report(at, XfbBufferTooLarge { buffers });
                }
                (&mut layout.xfb_buffer, XFB_BUFFER_END, "buffer")
            }
            "xfb_stride" => {
                if i64::from(value) > 4 * i64::from(components) {
                    self.report(at, XfbStrideTooLarge { components });
                }
                (&mut layout.xfb_stride, XFB_STRIDE_END, "stride")
            }
            "xfb_offset" => (&mut layout.xfb_offset, XFB_OFFSET_END, "offset"),
            _ => return false,
        };
        match value < end {
            true => *slot = Some(value),
            false => _ = self.report(at, XfbValueTooLarge { id, classic_what: what, most: end - 1 }),
        }
        true
    }

    /// The settings of the stage as a whole. False if this stage has no such one.
    fn stage_setting(&mut self, setting: &Setting, modes: &mut Modes) -> bool {
        let Setting { at, id, value, .. } = *setting;
        match (id, self.stage()) {
            ("num_views", _) => {
                self.context.require_extensions(at, &[Ext::OVR_multiview, Ext::OVR_multiview2], id);
                modes.views = Some(value);
            }
            ("vertices", Stage::TessControl) => modes.vertices = self.positive(setting, NotAboveZero { id }),
            ("invocations", Stage::Geometry) => {
                self.need_profiled(at, 400, GPU_SHADER5, id);
                modes.invocations = self.positive(setting, BelowOne { id });
            }
            ("max_vertices", Stage::Geometry) => {
                if i64::from(value) > self.context.options.resources[Limit::MaxGeometryOutputVertices].into() {
                    self.report(at, CountTooLarge { id, limit: "gl_MaxGeometryOutputVertices" });
                }
                modes.vertices = Some(value);
            }
            ("max_vertices", Stage::Mesh) => {
                modes.vertices = self.mesh_count(
                    setting,
                    "Vertices",
                    [Limit::MaxMeshOutputVerticesNV, Limit::MaxMeshOutputVerticesEXT],
                );
            }
            ("max_primitives", Stage::Mesh) => {
                let limits = [Limit::MaxMeshOutputPrimitivesNV, Limit::MaxMeshOutputPrimitivesEXT];
                modes.primitives = self.mesh_count(setting, "Primitives", limits);
            }
            (_, Stage::Compute | Stage::Task | Stage::Mesh) => return self.work_group_setting(setting, modes),
            _ => return false,
        }
        true
    }

    fn mesh_count(&mut self, setting: &Setting, what: &str, [nv, ext]: [Limit; 2]) -> Option<u32> {
        self.context.require_extensions(setting.at, MESH_SHADER, setting.id);
        let (limit, vendor) = if self.context.enabled(Ext::EXT_mesh_shader) { (ext, "EXT") } else { (nv, "NV") };
        if i64::from(setting.value) > self.context.options.resources[limit].into() {
            self.report(
                setting.at,
                CountTooLarge { id: setting.id, limit: &format!("gl_MaxMeshOutput{what}{vendor}") },
            );
        }
        Some(setting.value)
    }

    fn work_group_setting(&mut self, setting: &Setting, modes: &mut Modes) -> bool {
        let Setting { at, id, value, .. } = *setting;
        let axis = |letter| ["x", "y", "z"].iter().position(|&known| known == letter);
        if let Some(axis) = id.strip_prefix("shading_rate_").and_then(|rest| axis(rest.strip_suffix("qcom")?)) {
            self.need_extension(at, Ext::QCOM_tile_shading, "tile shading QCOM");
            modes.tile_shading_rate[axis] =
                if axis < 2 { self.power_of_two(setting) } else { self.positive(setting, BelowOne { id }) };
            return true;
        }
        let Some(rest) = id.strip_prefix("local_size_") else { return false };
        if self.stage() == Stage::Compute {
            self.need_es(at, 310, &[], "gl_WorkGroupSize");
            self.need_desktop(at, 430, &[Ext::ARB_compute_shader], "gl_WorkGroupSize");
        } else {
            self.context.require_extensions(at, MESH_SHADER, "gl_WorkGroupSize");
        }
        match (axis(rest), rest.strip_suffix("_id").and_then(axis)) {
            (Some(axis), _) => modes.local_size[axis] = self.positive(setting, BelowOne { id }),
            (_, Some(axis)) if self.context.is_spirv() => modes.local_size_ids[axis] = Some(value),
            _ => return false,
        }
        true
    }
}
