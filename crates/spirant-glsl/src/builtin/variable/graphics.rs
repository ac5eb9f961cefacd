//! The inputs and outputs of the stages from vertex to fragment.

use spirant_tree::BuiltIn::{self, *};
use spirant_tree::Precision::{High, Low, Medium};
use spirant_tree::{Flags, Storage, Type};

use super::Block;
use super::row::Length::*;
use super::row::When::*;
use super::row::*;
use crate::dialect::Ext::{self, *};
use crate::resources::Limit::*;

/// The stages whose outputs the rasterizer may take.
const LAST: StageMask = VERTEX | EVALUATION | GEOMETRY;
const GPU_SHADER5: [Ext; 2] = [ARB_gpu_shader5, NV_gpu_shader5];
const LAYER_ARRAY: [Ext; 2] = [ARB_shader_viewport_layer_array, NV_viewport_array2];
const ES_GEOMETRY: [Ext; 2] = [EXT_geometry_shader, OES_geometry_shader];

const fn vertex_input(meaning: BuiltIn) -> Row {
    input(INT, meaning).es_precision(High).only(VERTEX)
}

const fn view_output(ty: Type, meaning: BuiltIn, extension: Ext) -> Row {
    output(ty, meaning).only(LAST).desktop(450).needs(extension)
}

const fn tessellation_level(storage: Storage, meaning: BuiltIn, length: u8, stage: StageMask) -> Row {
    row(storage, Shape::Basic(FLOAT))
        .means(meaning)
        .array(Fixed(length))
        .with(Flags::PATCH)
        .es_precision(High)
        .only(stage)
}

const BOUNDING_BOX: Row = output(VEC4, BoundingBox).array(Fixed(2)).with(Flags::PATCH).es_precision(High).only(CONTROL);

#[rustfmt::skip]
pub(super) fn before_rasterization() -> Table {
    table! {
        gl_Position: output(VEC4, Position).own_storage().es_precision(High).only(VERTEX).before(150, 310),
        gl_PointSize: output(FLOAT, PointSize).own_storage().es_precision(Medium).only(VERTEX).before(150, 300),
        gl_PointSize: output(FLOAT, PointSize).own_storage().es_precision(High).only(VERTEX).es(300).before(0, 310),
        gl_ClipDistance: output(FLOAT, ClipDistance).array(Unsized).only(VERTEX).desktop(130).before(150, 0),

        gl_VertexIndex: vertex_input(VertexIndex).when(Vulkan),
        gl_InstanceIndex: vertex_input(InstanceIndex).when(Vulkan),
        gl_VertexID: vertex_input(VertexId).own_storage().since(130, 300).when(NotVulkan),
        gl_InstanceID: vertex_input(InstanceId).own_storage().when(NotVulkan).needs(EXT_draw_instanced).core_since(140, 300),
        gl_BaseVertex: vertex_input(BaseVertex).desktop(460),
        gl_BaseInstance: vertex_input(BaseInstance).desktop(460),
        gl_DrawID: input(INT, DrawIndex).only(VERTEX | TASK | MESH).desktop(460),
        gl_BaseVertexARB: vertex_input(BaseVertex).desktop(440).needs(ARB_shader_draw_parameters),
        gl_BaseInstanceARB: vertex_input(BaseInstance).desktop(440).needs(ARB_shader_draw_parameters),
        gl_DrawIDARB: input(INT, DrawIndex).only(VERTEX | TASK | MESH).desktop(440).needs(ARB_shader_draw_parameters),

        gl_in: row(Storage::In, Shape::Block(Block::PerVertex)).array(Of(MaxPatchVertices)).only(TESSELLATION),
        gl_in: row(Storage::In, Shape::Block(Block::PerVertex)).array(Unsized).only(GEOMETRY),
        gl_out: row(Storage::Out, Shape::Block(Block::PerVertex)).array(Unsized).only(CONTROL),
        gl_InvocationID: input(INT, InvocationId).es_precision(High).only(CONTROL),
        gl_InvocationID: input(INT, InvocationId).es_precision(High).only(GEOMETRY).needs_either(GPU_SHADER5).core_since(400, 0),
        gl_PrimitiveID: input(INT, PrimitiveId).es_precision(High).only(TESSELLATION),
        gl_PrimitiveID: output(INT, PrimitiveId).es_precision(High).only(GEOMETRY),
        gl_PrimitiveIDIn: input(INT, PrimitiveId).es_precision(High).only(GEOMETRY),

        gl_PatchVerticesIn: input(INT, PatchVertices).es_precision(High).only(TESSELLATION),
        gl_TessCoord: input(VEC3, TessCoord).es_precision(High).only(EVALUATION),
        gl_TessLevelOuter: tessellation_level(Storage::Out, TessLevelOuter, 4, CONTROL),
        gl_TessLevelInner: tessellation_level(Storage::Out, TessLevelInner, 2, CONTROL),
        gl_TessLevelOuter: tessellation_level(Storage::In, TessLevelOuter, 4, EVALUATION),
        gl_TessLevelInner: tessellation_level(Storage::In, TessLevelInner, 2, EVALUATION),
        gl_BoundingBox: BOUNDING_BOX.es(320),
        gl_BoundingBoxEXT: BOUNDING_BOX.es(310).needs(EXT_primitive_bounding_box),
        gl_BoundingBoxOES: BOUNDING_BOX.es(310).needs(OES_primitive_bounding_box),

        gl_Layer: output(INT, Layer).es_precision(High).only(GEOMETRY),
        gl_Layer: output(INT, Layer).only(VERTEX | TESSELLATION).desktop(410).needs_either(LAYER_ARRAY),
        gl_ViewportIndex: output(INT, ViewportIndex).only(GEOMETRY).desktop(150).needs(ARB_viewport_array).core_since(410, 0),
        gl_ViewportIndex: output(INT, ViewportIndex).only(VERTEX | TESSELLATION).desktop(410).needs_either(LAYER_ARRAY),
        gl_PrimitiveShadingRateEXT: output(INT, PrimitiveShadingRate).precision(High).only(VERTEX | GEOMETRY).since(450, 310).needs(EXT_fragment_shading_rate),

        gl_ViewIndex: input(INT, ViewIndex).precision(High).only(LAST | CONTROL | FRAGMENT).since(140, 310).needs(EXT_multiview),
        gl_ViewIndex: input(INT, ViewIndex).only(MESH).desktop(450).needs(EXT_multiview),
        gl_ViewID_OVR: input(UINT, ViewIndex).precision(High).only(VERTEX | FRAGMENT).since(330, 300).needs_either([OVR_multiview, OVR_multiview2]),
        gl_ViewportMask: view_output(INT, ViewportMaskNv, NV_viewport_array2).array(Unsized).desktop(430),
        gl_SecondaryPositionNV: view_output(VEC4, SecondaryPositionNv, NV_stereo_view_rendering),
        gl_SecondaryViewportMaskNV: view_output(INT, SecondaryViewportMaskNv, NV_stereo_view_rendering).array(Unsized),
        gl_PositionPerViewNV: view_output(VEC4, PositionPerViewNv, NVX_multiview_per_view_attributes).array(Unsized),
        gl_ViewportMaskPerViewNV: view_output(INT, ViewportMaskPerViewNv, NVX_multiview_per_view_attributes).array(Unsized),
    }
}

const fn fragment_input(ty: Type, meaning: BuiltIn) -> Row {
    input(ty, meaning).only(FRAGMENT)
}

const fn fragment_output(ty: Type, meaning: BuiltIn) -> Row {
    output(ty, meaning).only(FRAGMENT)
}

/// Desktop GLSL and ESSL each have an extension for the variables of sample shading.
const fn desktop_sampling(row: Row) -> Row {
    row.only(FRAGMENT).desktop(130).needs(ARB_sample_shading).core_since(400, 0)
}

const fn es_sampling(row: Row) -> Row {
    row.only(FRAGMENT).es(310).needs(OES_sample_variables).core_since(0, 320)
}

const fn barycentric(meaning: BuiltIn, extension: Ext) -> Row {
    fragment_input(VEC3, meaning).since(450, 320).needs(extension)
}

const fn amd_barycentric(ty: Type, meaning: BuiltIn) -> Row {
    fragment_input(ty, meaning).desktop(450).needs(AMD_shader_explicit_vertex_parameter)
}

const fn tile(ty: Type, meaning: BuiltIn) -> Row {
    input(ty, meaning).precision(High).only(FRAGMENT | COMPUTE).since(460, 310).needs(QCOM_tile_shading)
}

#[rustfmt::skip]
pub(super) fn fragment() -> Table {
    table! {
        gl_FragCoord: fragment_input(VEC4, FragCoord).own_storage().es_precision(High).since(110, 300),
        gl_FragCoord: fragment_input(VEC4, FragCoord).own_storage().es_precision(Medium),
        gl_FrontFacing: fragment_input(BOOL, FrontFacing).own_storage(),
        gl_PointCoord: fragment_input(VEC2, PointCoord).own_storage().es_precision(Medium).since(120, 100),
        gl_HelperInvocation: fragment_input(BOOL, HelperInvocation).uninterpolated().since(450, 310),
        gl_ClipDistance: fragment_input(FLOAT, ClipDistance).array(Unsized).desktop(130),
        gl_CullDistance: fragment_input(FLOAT, CullDistance).array(Unsized).desktop(450),
        gl_PrimitiveID: fragment_input(INT, PrimitiveId).es_precision(High).since(150, 310).needs_either(ES_GEOMETRY).core_since(0, 320),
        gl_Layer: fragment_input(INT, Layer).es_precision(High).since(430, 310).needs_either(ES_GEOMETRY).core_since(0, 320),
        gl_ViewportIndex: fragment_input(INT, ViewportIndex).desktop(430),

        gl_FragDepth: fragment_output(FLOAT, FragDepth).own_storage().es_precision(High).since(110, 300),
        gl_FragDepthEXT: fragment_output(FLOAT, FragDepth).own_storage().es_precision(High).es(100).needs(EXT_frag_depth),
        gl_FragStencilRefARB: fragment_output(INT, FragStencilRef).own_storage().desktop(140).needs(ARB_shader_stencil_export),
        gl_FragColor: row(Storage::Out, Shape::Basic(VEC4)).at_location(0).only(FRAGMENT).desktop(140).before(420, 0).when(Spirv),
        gl_FragColor: fragment_output(VEC4, FragColor).own_storage().es_precision(Medium).before(NEVER, 300).when(Deprecated),
        gl_FragData: fragment_output(VEC4, FragData).array(Of(MaxDrawBuffers)).own_storage().es_precision(Medium).before(NEVER, 300).when(Deprecated),
        gl_SecondaryFragColorEXT: fragment_output(VEC4, SecondaryFragColor).es_precision(Medium).es(100).needs(EXT_blend_func_extended),
        gl_SecondaryFragDataEXT: fragment_output(VEC4, SecondaryFragData).array(Of(MaxDualSourceDrawBuffersEXT)).es_precision(Medium).es(100).needs(EXT_blend_func_extended),

        gl_SampleID: desktop_sampling(input(INT, SampleId)),
        gl_SampleID: es_sampling(input(INT, SampleId).es_precision(Low)),
        gl_SamplePosition: desktop_sampling(input(VEC2, SamplePosition)),
        gl_SamplePosition: es_sampling(input(VEC2, SamplePosition).es_precision(Medium)),
        gl_SampleMask: desktop_sampling(output(INT, SampleMask).array(Unsized)),
        gl_SampleMask: es_sampling(output(INT, SampleMask).array(Unsized).es_precision(High)),
        gl_SampleMaskIn: desktop_sampling(input(INT, SampleMask).array(Unsized)).desktop(150).needs_either(GPU_SHADER5),
        gl_SampleMaskIn: es_sampling(input(INT, SampleMask).array(Unsized).es_precision(High)),
        gl_NumSamples: desktop_sampling(uniform(INT).means(SampleMask)).before(400, 0).when(NotSpirv),
        gl_NumSamples: desktop_sampling(uniform(INT)).when(NotSpirv),
        gl_NumSamples: es_sampling(uniform(INT).es_precision(Low)).when(NotSpirv),

        gl_ShadingRateEXT: fragment_input(INT, ShadingRate).es_precision(High).since(450, 310).needs(EXT_fragment_shading_rate),
        gl_FragSizeEXT: fragment_input(IVEC2, FragSize).since(450, 310).needs(EXT_fragment_invocation_density),
        gl_FragInvocationCountEXT: fragment_input(INT, FragInvocationCount).since(450, 310).needs(EXT_fragment_invocation_density),
        gl_FragmentSizeNV: fragment_input(IVEC2, FragmentSizeNv).since(450, 320).needs(NV_shading_rate_image),
        gl_InvocationsPerPixelNV: fragment_input(INT, InvocationsPerPixelNv).since(450, 320).needs(NV_shading_rate_image),
        gl_FragFullyCoveredNV: fragment_input(BOOL, FullyCoveredNv).desktop(430).needs(NV_conservative_raster_underestimation),

        gl_BaryCoordEXT: barycentric(BaryCoord, EXT_fragment_shader_barycentric),
        gl_BaryCoordNoPerspEXT: barycentric(BaryCoordNoPersp, EXT_fragment_shader_barycentric),
        gl_BaryCoordNV: barycentric(BaryCoordNv, NV_fragment_shader_barycentric),
        gl_BaryCoordNoPerspNV: barycentric(BaryCoordNoPerspNv, NV_fragment_shader_barycentric),
        gl_BaryCoordNoPerspAMD: amd_barycentric(VEC2, BaryCoordNoPerspAmd),
        gl_BaryCoordNoPerspCentroidAMD: amd_barycentric(VEC2, BaryCoordNoPerspCentroidAmd),
        gl_BaryCoordNoPerspSampleAMD: amd_barycentric(VEC2, BaryCoordNoPerspSampleAmd),
        gl_BaryCoordSmoothAMD: amd_barycentric(VEC2, BaryCoordSmoothAmd),
        gl_BaryCoordSmoothCentroidAMD: amd_barycentric(VEC2, BaryCoordSmoothCentroidAmd),
        gl_BaryCoordSmoothSampleAMD: amd_barycentric(VEC2, BaryCoordSmoothSampleAmd),
        gl_BaryCoordPullModelAMD: amd_barycentric(VEC3, BaryCoordPullModelAmd),

        gl_TileOffsetQCOM: tile(UVEC2, TileOffsetQcom),
        gl_TileDimensionQCOM: tile(UVEC3, TileDimensionQcom),
        gl_TileApronSizeQCOM: tile(UVEC2, TileApronSizeQcom),
    }
}
