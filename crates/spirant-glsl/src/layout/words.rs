//! The layout qualifiers that take no value.

use spirant_tree::{
    DepthLayout, DerivativeGroup, Format, Interlock, LayoutFlags, MatrixOrder, ModeFlags, Packing, Primitive, Spacing,
    StencilLayout, Winding,
};

use super::{Row, VERTEX_PIPELINE};
use crate::Ext::{self, *};
use crate::Stages;
use crate::dialect::Need::{self, *};
use crate::dialect::need::{DESKTOP, NEVER, NOT_EARLY, PROFILED};

/// What a qualifier without a value says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    // Of a variable, a block or a member.
    Flag(LayoutFlags),
    Matrix(MatrixOrder),
    Packing(Packing),
    Format(Format),
    /// A format of this size, whose type the image decides.
    SizedFormat(Format),

    // Of the stage as a whole.
    Mode(ModeFlags),
    /// Whether it is the input or the output is known only once the storage is.
    Primitive(Primitive),
    Spacing(Spacing),
    Winding(Winding),
    Depth(DepthLayout),
    Stencil(StencilLayout),
    Interlock(Interlock),
    /// With the stages that may have it.
    Derivatives(DerivativeGroup, Stages),
    /// The number of a bit in [`Modes::blend_equations`](spirant_tree::Modes).
    Blend(u8),
}

pub static WORDS: &[Row<Word>] = &[
    // Blocks (4.4.5).
    Row::new("std140", Word::Packing(Packing::Std140)),
    Row::new("std430", Word::Packing(Packing::Std430)).needs(&[
        NOT_EARLY,
        ProfiledGlsl(430, &[EXT_scalar_block_layout, ARB_shader_storage_buffer_object]),
        Essl(310, &[EXT_scalar_block_layout]),
    ]),
    flag("push_constant", LayoutFlags::PUSH_CONSTANT).needs(&[Vulkan]),
    Row::new("scalar", Word::Packing(Packing::Scalar))
        .needs(&[Vulkan, Called("scalar block layout", &[Extension(&[EXT_scalar_block_layout])])]),
    Row::new("column_major", Word::Matrix(MatrixOrder::ColumnMajor)),
    Row::new("row_major", Word::Matrix(MatrixOrder::RowMajor)),
    Row::new("packed", Word::Packing(Packing::Packed)).needs(&[NotSpirv]),
    Row::new("shared", Word::Packing(Packing::Shared)).needs(&[NotSpirv]),
    flag("buffer_reference", LayoutFlags::BUFFER_REFERENCE)
        .needs(&[Vulkan, Extension(&[EXT_buffer_reference])])
        .implies(ModeFlags::STORAGE_BUFFER_CLASS.union(ModeFlags::PHYSICAL_ADDRESSES)),
    flag("buffer_type", LayoutFlags::BUFFER_TYPE).needs(&[Extension(&[EXT_structured_descriptor_heap])]),
    flag("descriptor_heap", LayoutFlags::DESCRIPTOR_HEAP).needs(&[Vulkan, Extension(&[EXT_descriptor_heap])]),
    // Samplers and images.
    flag("bindless_sampler", LayoutFlags::BINDLESS_SAMPLER).needs(BINDLESS),
    flag("bindless_image", LayoutFlags::BINDLESS_IMAGE).needs(BINDLESS),
    flag("bound_sampler", LayoutFlags::empty()).needs(BINDLESS),
    flag("bound_image", LayoutFlags::empty()).needs(BINDLESS),
    flag("tile_attachmentQCOM", LayoutFlags::TILE_ATTACHMENT)
        .only(Stages::FRAGMENT.union(Stages::COMPUTE))
        .needs(TILE_SHADING),
    // Ray tracing.
    record("shaderRecordNV", LayoutFlags::SHADER_RECORD, "shader record NV").needs(&[Extension(&[NV_ray_tracing])]),
    record("shaderRecordEXT", LayoutFlags::SHADER_RECORD, "shader record EXT").needs(&[Extension(&[EXT_ray_tracing])]),
    record("hitObjectShaderRecordNV", LayoutFlags::HIT_OBJECT_RECORD_NV, "hitobject shader record NV")
        .needs(&[Extension(&[NV_shader_invocation_reorder])]),
    record("hitObjectShaderRecordEXT", LayoutFlags::HIT_OBJECT_RECORD_EXT, "hitobject shader record EXT")
        .needs(&[Extension(&[EXT_shader_invocation_reorder])]),
    Row::new("primitive_culling", Word::Mode(ModeFlags::PRIMITIVE_CULLING))
        .called("primitive culling")
        .needs(&[Extension(&[EXT_ray_flags_primitive_culling])]),
    // Tessellation, geometry and meshes (4.4.1.1, 4.4.1.2, 4.4.2.3).
    primitive("points", Primitive::Points).only(Stages::GEOMETRY.union(Stages::MESH)),
    primitive("lines", Primitive::Lines).only(Stages::GEOMETRY.union(Stages::MESH)),
    primitive("triangles", Primitive::Triangles)
        .only(Stages::GEOMETRY.union(Stages::MESH).union(Stages::TESS_EVALUATION)),
    primitive("lines_adjacency", Primitive::LinesAdjacency).only(Stages::GEOMETRY),
    primitive("line_strip", Primitive::LineStrip).only(Stages::GEOMETRY),
    primitive("triangles_adjacency", Primitive::TrianglesAdjacency).only(Stages::GEOMETRY),
    primitive("triangle_strip", Primitive::TriangleStrip).only(Stages::GEOMETRY),
    tessellation("quads", Word::Primitive(Primitive::Quads)),
    tessellation("isolines", Word::Primitive(Primitive::Isolines)),
    tessellation("equal_spacing", Word::Spacing(Spacing::Equal)),
    tessellation("fractional_even_spacing", Word::Spacing(Spacing::FractionalEven)),
    tessellation("fractional_odd_spacing", Word::Spacing(Spacing::FractionalOdd)),
    tessellation("cw", Word::Winding(Winding::Clockwise)),
    tessellation("ccw", Word::Winding(Winding::CounterClockwise)),
    tessellation("point_mode", Word::Mode(ModeFlags::POINT_MODE)),
    flag("passthrough", LayoutFlags::PASSTHROUGH)
        .only(Stages::GEOMETRY)
        .called("geometry shader passthrough")
        .needs(&[Extension(&[NV_geometry_shader_passthrough])])
        .implies(ModeFlags::GEOMETRY_PASSTHROUGH),
    flag("viewport_relative", LayoutFlags::VIEWPORT_RELATIVE)
        .only(VERTEX_PIPELINE)
        .called("view port array2")
        .needs(&[Extension(&[NV_viewport_array2])]),
    // Derivatives.
    derivatives_nv("derivative_group_quadsNV", DerivativeGroup::Quads),
    derivatives_nv("derivative_group_linearNV", DerivativeGroup::Linear),
    derivatives_khr("derivative_group_quadsKHR", DerivativeGroup::Quads),
    derivatives_khr("derivative_group_linearKHR", DerivativeGroup::Linear),
    quad_control("quad_derivatives", ModeFlags::QUAD_DERIVATIVES).called("quad_derivatives qualifier"),
    quad_control("full_quads", ModeFlags::FULL_QUADS).called("full_quads qualifier").only(Stages::FRAGMENT),
    // Fragment inputs (4.4.1.3).
    fragment("origin_upper_left", ModeFlags::ORIGIN_UPPER_LEFT).needs(COORDINATE_CONVENTIONS),
    fragment("pixel_center_integer", ModeFlags::PIXEL_CENTER_INTEGER).needs(COORDINATE_CONVENTIONS),
    fragment("early_fragment_tests", ModeFlags::EARLY_FRAGMENT_TESTS)
        .needs(&[Glsl(420, &[ARB_shader_image_load_store]), Essl(310, &[])]),
    fragment("early_and_late_fragment_tests_amd", ModeFlags::EARLY_AND_LATE_FRAGMENT_TESTS)
        .needs(&[Glsl(420, &[AMD_shader_early_and_late_fragment_tests]), Essl(310, &[])]),
    fragment("post_depth_coverage", ModeFlags::POST_DEPTH_COVERAGE)
        .called("post depth coverage")
        .needs(&[Extension(&[ARB_post_depth_coverage, EXT_post_depth_coverage])]),
    fragment("non_coherent_color_attachment_readEXT", ModeFlags::NON_COHERENT_COLOR_READ).needs(TILE_IMAGE),
    fragment("non_coherent_depth_attachment_readEXT", ModeFlags::NON_COHERENT_DEPTH_READ).needs(TILE_IMAGE),
    fragment("non_coherent_stencil_attachment_readEXT", ModeFlags::NON_COHERENT_STENCIL_READ).needs(TILE_IMAGE),
    fragment("non_coherent_attachment_readQCOM", ModeFlags::NON_COHERENT_TILE_READ).needs(TILE_SHADING),
    interlock("pixel_interlock_ordered", Interlock::PixelOrdered),
    interlock("pixel_interlock_unordered", Interlock::PixelUnordered),
    interlock("sample_interlock_ordered", Interlock::SampleOrdered),
    interlock("sample_interlock_unordered", Interlock::SampleUnordered),
    interlock("shading_rate_interlock_ordered", Interlock::ShadingRateOrdered).needs(RATE_INTERLOCK),
    interlock("shading_rate_interlock_unordered", Interlock::ShadingRateUnordered).needs(RATE_INTERLOCK),
    // Fragment outputs (4.4.2.4).
    fragment("override_coverage", ModeFlags::OVERRIDE_COVERAGE)
        .called("sample mask override coverage")
        .needs(&[Extension(&[NV_sample_mask_override_coverage])]),
    depth("depth_any", DepthLayout::Any),
    depth("depth_greater", DepthLayout::Greater),
    depth("depth_less", DepthLayout::Less),
    depth("depth_unchanged", DepthLayout::Unchanged),
    stencil("stencil_ref_unchanged_front_amd", StencilLayout::UnchangedFront),
    stencil("stencil_ref_greater_front_amd", StencilLayout::GreaterFront),
    stencil("stencil_ref_less_front_amd", StencilLayout::LessFront),
    stencil("stencil_ref_unchanged_back_amd", StencilLayout::UnchangedBack),
    stencil("stencil_ref_greater_back_amd", StencilLayout::GreaterBack),
    stencil("stencil_ref_less_back_amd", StencilLayout::LessBack),
    blend("blend_support_multiply", 0),
    blend("blend_support_screen", 1),
    blend("blend_support_overlay", 2),
    blend("blend_support_darken", 3),
    blend("blend_support_lighten", 4),
    blend("blend_support_colordodge", 5),
    blend("blend_support_colorburn", 6),
    blend("blend_support_hardlight", 7),
    blend("blend_support_softlight", 8),
    blend("blend_support_difference", 9),
    blend("blend_support_exclusion", 10),
    blend("blend_support_hsl_hue", 11),
    blend("blend_support_hsl_saturation", 12),
    blend("blend_support_hsl_color", 13),
    blend("blend_support_hsl_luminosity", 14),
    blend("blend_support_all_equations", 15),
];

const BINDLESS: &[Need] = &[Extension(&[ARB_bindless_texture])];
const TILE_IMAGE: &[Need] = &[Extension(&[EXT_shader_tile_image])];
pub(super) const TILE_SHADING: &[Need] = &[Called("tile shading QCOM", &[Extension(&[QCOM_tile_shading])])];
const COORDINATE_CONVENTIONS: &[Need] = &[DESKTOP, EarlyGlsl(150, &[ARB_fragment_coord_conventions])];
const INTERLOCK_VERSION: Need =
    Called("fragment shader interlock layout qualifier", &[PROFILED, ProfiledGlsl(450, &[])]);
const INTERLOCK: Need = Extension(&[ARB_fragment_shader_interlock]);
const RATE_INTERLOCK: &[Need] = &[INTERLOCK_VERSION, INTERLOCK, Extension(&[NV_shading_rate_image])];

const fn flag(name: &'static str, flag: LayoutFlags) -> Row<Word> {
    Row::new(name, Word::Flag(flag))
}

const fn record(name: &'static str, kind: LayoutFlags, feature: &'static str) -> Row<Word> {
    flag(name, kind).only(Stages::RAY_TRACING).called(feature)
}

const fn primitive(name: &'static str, primitive: Primitive) -> Row<Word> {
    Row::new(name, Word::Primitive(primitive))
}

const fn tessellation(name: &'static str, word: Word) -> Row<Word> {
    Row::new(name, word).only(Stages::TESS_EVALUATION)
}

const fn derivatives_khr(name: &'static str, group: DerivativeGroup) -> Row<Word> {
    Row::new(name, Word::Derivatives(group, Stages::WORKGROUP))
        .only(Stages::WORKGROUP)
        .called("compute shader derivatives")
        .needs(&[Extension(&[KHR_compute_shader_derivatives])])
}

const fn derivatives_nv(name: &'static str, group: DerivativeGroup) -> Row<Word> {
    Row { effect: Word::Derivatives(group, Stages::COMPUTE), ..derivatives_khr(name, group) }
        .needs(&[Extension(&[NV_compute_shader_derivatives])])
}

const fn quad_control(name: &'static str, mode: ModeFlags) -> Row<Word> {
    const EXTENSION: &[Ext] = &[EXT_shader_quad_control];
    Row::new(name, Word::Mode(ModeFlags::empty()))
        .needs(&[ProfiledGlsl(NEVER, EXTENSION), Essl(NEVER, EXTENSION)])
        .implies(mode)
}

const fn fragment(name: &'static str, mode: ModeFlags) -> Row<Word> {
    Row::new(name, Word::Mode(mode)).only(Stages::FRAGMENT)
}

const fn interlock(name: &'static str, interlock: Interlock) -> Row<Word> {
    Row::new(name, Word::Interlock(interlock)).only(Stages::FRAGMENT).needs(&[INTERLOCK_VERSION, INTERLOCK])
}

const fn depth(name: &'static str, depth: DepthLayout) -> Row<Word> {
    const NEEDS: &[Need] =
        &[NOT_EARLY, ProfiledGlsl(420, &[ARB_conservative_depth]), Essl(NEVER, &[EXT_conservative_depth])];
    Row::new(name, Word::Depth(depth)).only(Stages::FRAGMENT).called("depth layout qualifier").needs(NEEDS)
}

const fn stencil(name: &'static str, stencil: StencilLayout) -> Row<Word> {
    const NEEDS: &[Need] = &[PROFILED, ProfiledGlsl(420, &[])];
    Row::new(name, Word::Stencil(stencil)).only(Stages::FRAGMENT).called("stencil layout qualifier").needs(NEEDS)
}

const fn blend(name: &'static str, bit: u8) -> Row<Word> {
    const NEEDS: &[Need] = &[Essl(320, &[KHR_blend_equation_advanced]), Glsl(NEVER, &[KHR_blend_equation_advanced])];
    Row::new(name, Word::Blend(bit)).only(Stages::FRAGMENT).called("blend equation").needs(NEEDS)
}
