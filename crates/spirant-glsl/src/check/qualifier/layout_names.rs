//! The layout qualifiers that take no value.

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::Qualifiers;
use crate::check::Checker;
use crate::check::problems::*;
use crate::spelling::{BLEND_EQUATIONS, LayoutKeyword};
use crate::{Ext, Profiles};

#[rustfmt::skip]
const ES_FORMATS: [Format; 13] = {
    use Format::*;
    [Rgba32f, Rgba16f, R32f, Rgba8, Rgba8Snorm, Rgba32i, Rgba16i, Rgba8i, R32i, Rgba32ui, Rgba16ui, Rgba8ui, R32ui]
};

/// The formats of `GL_EXT_shader_image_load_store`, which give only a size, for float, int and uint images.
const SIZED_FORMATS: [(&str, [Format; 3]); 5] = [
    ("size1x8", [Format::R8, Format::R8i, Format::R8ui]),
    ("size1x16", [Format::R16f, Format::R16i, Format::R16ui]),
    ("size1x32", [Format::R32f, Format::R32i, Format::R32ui]),
    ("size2x32", [Format::Rg32f, Format::Rg32i, Format::Rg32ui]),
    ("size4x32", [Format::Rgba32f, Format::Rgba32i, Format::Rgba32ui]),
];

impl Checker {
    /// `layout(name)`. Layout names are not case-sensitive.
    pub fn layout_name(&mut self, at: Pos, name: Name, into: &mut Qualifiers) {
        let id = self.context.names[name].to_ascii_lowercase();
        let mut layout = self.tree[into.qualifier.layout];
        if self.object_layout(at, &id, &mut layout) {
            into.qualifier.layout = self.tree.add_layout(&layout);
        } else if !self.stage_layout(at, &id, into.modes()) {
            self.report(at, UnknownLayout { id: &id });
        }
    }

    /// The qualifiers of a variable, block or member. False if `id` is not one.
    fn object_layout(&mut self, at: Pos, id: &str, layout: &mut Layout) -> bool {
        match id {
            "column_major" => layout.matrix = Some(MatrixOrder::ColumnMajor),
            "row_major" => layout.matrix = Some(MatrixOrder::RowMajor),
            "packed" | "shared" if self.context.is_relaxed_vulkan() => {}
            "packed" | "shared" => {
                self.context.forbid_spirv(at, id);
                layout.packing = Some(if id == "packed" { Packing::Packed } else { Packing::Shared });
            }
            "std140" => layout.packing = Some(Packing::Std140),
            "std430" => {
                self.forbid_early(at, id);
                self.need_profiled(at, 430, &[Ext::EXT_scalar_block_layout, Ext::ARB_shader_storage_buffer_object], id);
                self.need_es(at, 310, &[Ext::EXT_scalar_block_layout], id);
                layout.packing = Some(Packing::Std430);
            }
            "scalar" => {
                self.context.require_vulkan(at, id);
                self.need_extension(at, Ext::EXT_scalar_block_layout, "scalar block layout");
                layout.packing = Some(Packing::Scalar);
            }
            _ => match self.layout_flag(at, id) {
                Some(flag) => layout.flags |= flag,
                None => return self.format(at, id, layout),
            },
        }
        true
    }

    fn format(&mut self, at: Pos, id: &str, layout: &mut Layout) -> bool {
        let sized = SIZED_FORMATS.iter().find(|(name, _)| *name == id).map(|(_, formats)| formats[2]);
        let Some(format) = sized.or_else(|| Format::ALL.iter().copied().find(|format| format.name() == id)) else {
            return false;
        };
        if sized.is_some() || !ES_FORMATS.contains(&format) {
            self.forbid_es(at, "image load-store format");
        }
        self.need_desktop(at, 420, &[Ext::ARB_shader_image_load_store], "image load store");
        self.need_es(at, 310, &[Ext::ARB_shader_image_load_store], "image load store");
        layout.format = Some(format);
        layout.flags.set(LayoutFlags::SIZED_FORMAT, sized.is_some());
        true
    }

    /// Turns a format that gives only a size into the one for the image's type of texel.
    pub fn settle_sized_format(&mut self, qualifier: &mut Qualifier, ty: Type) {
        let layout = &self.tree[qualifier.layout];
        if let Some(texture) = self.tree.texture_of(ty).filter(|_| layout.has(LayoutFlags::SIZED_FORMAT)) {
            let column = [Scalar::F32, Scalar::I32, Scalar::U32].iter().position(|&class| class == texture.sampled);
            let row = SIZED_FORMATS.iter().find(|(_, formats)| Some(formats[2]) == layout.format);
            let format =
                row.zip(column).map(|((_, formats), column)| formats[column]).filter(|&format| format != Format::R8);
            self.edit_layout(qualifier, |layout| {
                (layout.format, layout.flags) = (format, layout.flags - LayoutFlags::SIZED_FORMAT)
            });
        }
    }

    fn layout_flag(&mut self, at: Pos, id: &str) -> Option<LayoutFlags> {
        use LayoutFlags as Flag;
        let stage = self.stage();
        let traces_rays = stage.traces_rays();
        let (flag, extension, feature) = match id {
            "push_constant" => {
                self.context.require_vulkan(at, id);
                return Some(Flag::PUSH_CONSTANT);
            }
            "buffer_reference" => {
                self.context.require_vulkan(at, id);
                self.shader.modes.flags |= ModeFlags::STORAGE_BUFFER_CLASS | ModeFlags::PHYSICAL_ADDRESSES;
                (Flag::BUFFER_REFERENCE, Ext::EXT_buffer_reference, id)
            }
            "buffer_type" => (Flag::BUFFER_TYPE, Ext::EXT_structured_descriptor_heap, id),
            "descriptor_heap" => {
                self.context.require_vulkan(at, id);
                (Flag::DESCRIPTOR_HEAP, Ext::EXT_descriptor_heap, id)
            }
            "bindless_sampler" => (Flag::BINDLESS_SAMPLER, Ext::ARB_bindless_texture, id),
            "bindless_image" => (Flag::BINDLESS_IMAGE, Ext::ARB_bindless_texture, id),
            "bound_sampler" | "bound_image" => (Flag::empty(), Ext::ARB_bindless_texture, id),
            "passthrough" if stage == Stage::Geometry => {
                self.shader.modes.flags |= ModeFlags::GEOMETRY_PASSTHROUGH;
                (Flag::PASSTHROUGH, Ext::NV_geometry_shader_passthrough, "geometry shader passthrough")
            }
            "viewport_relative" if stage <= Stage::Geometry => {
                (Flag::VIEWPORT_RELATIVE, Ext::NV_viewport_array2, "view port array2")
            }
            "tile_attachmentqcom" if matches!(stage, Stage::Fragment | Stage::Compute) => {
                (Flag::TILE_ATTACHMENT, Ext::QCOM_tile_shading, "tile shading QCOM")
            }
            "shaderrecordnv" if traces_rays => (Flag::SHADER_RECORD, Ext::NV_ray_tracing, "shader record NV"),
            "shaderrecordext" if traces_rays => (Flag::SHADER_RECORD, Ext::EXT_ray_tracing, "shader record EXT"),
            "hitobjectshaderrecordnv" if traces_rays => {
                (Flag::HIT_OBJECT_RECORD_NV, Ext::NV_shader_invocation_reorder, "hitobject shader record NV")
            }
            "hitobjectshaderrecordext" if traces_rays => {
                (Flag::HIT_OBJECT_RECORD_EXT, Ext::EXT_shader_invocation_reorder, "hitobject shader record EXT")
            }
            _ => return None,
        };
        self.need_extension(at, extension, feature);
        Some(flag)
    }

    /// The qualifiers of the stage as a whole. False if this stage has no such one.
    fn stage_layout(&mut self, at: Pos, id: &str, modes: &mut Modes) -> bool {
        use Stage::*;
        let stage = self.stage();
        // Whether a primitive is the input or the output is known only once the storage is.
        if let Some(primitive) = Primitive::from_keyword(id).filter(|&primitive| has_primitive(stage, primitive)) {
            modes.input_primitive = Some(primitive);
            return true;
        }
        match (id, stage) {
            (_, TessEvaluation) if let Some(spacing) = Spacing::from_keyword(id) => modes.spacing = Some(spacing),
            (_, TessEvaluation) if let Some(winding) = Winding::from_keyword(id) => modes.winding = Some(winding),
            ("point_mode", TessEvaluation) => modes.flags |= ModeFlags::POINT_MODE,
            ("primitive_culling", _) => {
                self.need_extension(at, Ext::EXT_ray_flags_primitive_culling, "primitive culling");
                modes.flags |= ModeFlags::PRIMITIVE_CULLING;
            }
            ("quad_derivatives", _) => self.quad_control(at, id, ModeFlags::QUAD_DERIVATIVES),
            (_, Fragment) => return self.fragment_layout(at, id, modes),
            _ => return self.derivative_group(at, id, modes),
        }
        true
    }

    fn quad_control(&mut self, at: Pos, id: &str, flag: ModeFlags) {
        self.context.require_version(
            at,
            !Profiles::NONE,
            0,
            &[Ext::EXT_shader_quad_control],
            &*format!("{id} qualifier"),
        );
        self.shader.modes.flags |= flag;
    }

    fn derivative_group(&mut self, at: Pos, id: &str, modes: &mut Modes) -> bool {
        let (group, extension) = match id {
            "derivative_group_quadsnv" => (DerivativeGroup::Quads, Ext::NV_compute_shader_derivatives),
            "derivative_group_linearnv" => (DerivativeGroup::Linear, Ext::NV_compute_shader_derivatives),
            "derivative_group_quadskhr" => (DerivativeGroup::Quads, Ext::KHR_compute_shader_derivatives),
            "derivative_group_linearkhr" => (DerivativeGroup::Linear, Ext::KHR_compute_shader_derivatives),
            _ => return false,
        };
        if !matches!(self.stage(), Stage::Compute | Stage::Task | Stage::Mesh) {
            return false;
        }
        if extension == Ext::NV_compute_shader_derivatives && self.stage() != Stage::Compute {
            self.report(at, ComputeOnlyLayout { id });
        }
        self.need_extension(at, extension, "compute shader derivatives");
        if modes.derivative_group.replace(group).is_some_and(|before| before != group) {
            self.report(at, TwoDerivativeGroups);
        }
        true
    }

    fn fragment_layout(&mut self, at: Pos, id: &str, modes: &mut Modes) -> bool {
        if let Some(flag) = self.fragment_flag(at, id) {
            modes.flags |= flag;
        } else if let Some(depth) = DepthLayout::from_keyword(id) {
            self.forbid_early(at, "depth layout qualifier");
            self.need_profiled(at, 420, &[Ext::ARB_conservative_depth], "depth layout qualifier");
            self.need_es(at, 0, &[Ext::EXT_conservative_depth], "depth layout qualifier");
            modes.depth = Some(depth);
        } else if let Some(stencil) = stencil_layout(id) {
            self.only_profiled(at, "stencil layout qualifier");
            self.need_profiled(at, 420, &[], "stencil layout qualifier");
            modes.stencil = Some(stencil);
        } else if let Some(interlock) = Interlock::from_keyword(id) {
            self.only_profiled(at, "fragment shader interlock layout qualifier");
            self.need_profiled(at, 450, &[], "fragment shader interlock layout qualifier");
            self.need_extension(at, Ext::ARB_fragment_shader_interlock, id);
            if id.starts_with("shading_rate") {
                self.need_extension(at, Ext::NV_shading_rate_image, id);
            }
            modes.interlock = Some(interlock);
        } else if let Some(equation) = id.strip_prefix("blend_support") {
            match BLEND_EQUATIONS.iter().position(|&known| equation.strip_prefix('_') == Some(known)) {
                Some(bit) => {
                    self.need_es(at, 320, &[Ext::KHR_blend_equation_advanced], "blend equation");
                    self.need_desktop(at, 0, &[Ext::KHR_blend_equation_advanced], "blend equation");
                    self.shader.modes.blend_equations |= 1 << bit;
                    modes.blend_equations |= 1 << bit;
                }
                None => _ = self.report(at, UnknownBlendEquation { id }),
            }
        } else {
            return false;
        }
        true
    }

    fn fragment_flag(&mut self, at: Pos, id: &str) -> Option<ModeFlags> {
        use ModeFlags as Flag;
        let (flag, extensions, feature): (_, &[Ext], _) = match id {
            "origin_upper_left" | "pixel_center_integer" => {
                self.forbid_es(at, id);
                self.need_early(at, 150, &[Ext::ARB_fragment_coord_conventions], id);
                return Some(if id == "origin_upper_left" {
                    Flag::ORIGIN_UPPER_LEFT
                } else {
                    Flag::PIXEL_CENTER_INTEGER
                });
            }
            "early_fragment_tests" => {
                self.need_desktop(at, 420, &[Ext::ARB_shader_image_load_store], id);
                self.need_es(at, 310, &[], id);
                return Some(Flag::EARLY_FRAGMENT_TESTS);
            }
            "early_and_late_fragment_tests_amd" => {
                self.need_desktop(at, 420, &[Ext::AMD_shader_early_and_late_fragment_tests], id);
                self.need_es(at, 310, &[], id);
                return Some(Flag::EARLY_AND_LATE_FRAGMENT_TESTS);
            }
            "full_quads" => {
                self.quad_control(at, id, Flag::FULL_QUADS);
                return Some(Flag::empty());
            }
            "post_depth_coverage" => {
                let implied = if self.context.enabled(Ext::ARB_post_depth_coverage) {
                    Flag::EARLY_FRAGMENT_TESTS
                } else {
                    Flag::empty()
                };
                (
                    Flag::POST_DEPTH_COVERAGE | implied,
                    &[Ext::ARB_post_depth_coverage, Ext::EXT_post_depth_coverage],
                    "post depth coverage",
                )
            }
            "non_coherent_color_attachment_readext" => {
                (Flag::NON_COHERENT_COLOR_READ, &[Ext::EXT_shader_tile_image], "non_coherent_color_attachment_readEXT")
            }
            "non_coherent_depth_attachment_readext" => {
                (Flag::NON_COHERENT_DEPTH_READ, &[Ext::EXT_shader_tile_image], "non_coherent_depth_attachment_readEXT")
            }
            "non_coherent_stencil_attachment_readext" => (
                Flag::NON_COHERENT_STENCIL_READ,
                &[Ext::EXT_shader_tile_image],
                "non_coherent_stencil_attachment_readEXT",
            ),
            "non_coherent_attachment_readqcom" => {
                (Flag::NON_COHERENT_TILE_READ, &[Ext::QCOM_tile_shading], "tile shading QCOM")
            }
            "override_coverage" => {
                (Flag::OVERRIDE_COVERAGE, &[Ext::NV_sample_mask_override_coverage], "sample mask override coverage")
            }
            _ => return None,
        };
        self.context.require_extensions(at, extensions, feature);
        Some(flag)
    }
}

fn stencil_layout(id: &str) -> Option<StencilLayout> {
    Some(match id.strip_prefix("stencil_ref_")?.strip_suffix("_amd")? {
        "unchanged_front" => StencilLayout::UnchangedFront,
        "greater_front" => StencilLayout::GreaterFront,
        "less_front" => StencilLayout::LessFront,
        "unchanged_back" => StencilLayout::UnchangedBack,
        "greater_back" => StencilLayout::GreaterBack,
        "less_back" => StencilLayout::LessBack,
        _ => return None,
    })
}

fn has_primitive(stage: Stage, primitive: Primitive) -> bool {
    use Primitive::*;
    match stage {
        Stage::Geometry => !matches!(primitive, Quads | Isolines),
        Stage::TessEvaluation => matches!(primitive, Triangles | Quads | Isolines),
        Stage::Mesh => matches!(primitive, Points | Lines | Triangles),
        _ => false,
    }
}
