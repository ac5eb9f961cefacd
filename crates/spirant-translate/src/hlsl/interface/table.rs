//! What each built-in is in HLSL.

use spirant_spirv::BuiltIn;

#[derive(Clone, Copy)]
pub struct Row {
    pub built_in: BuiltIn,
    /// That of its variable.
    pub name: &'static str,
    /// Empty if it has none.
    pub semantic: &'static str,
    /// The first model that has it.
    pub since: u32,
    /// A template, in which `%` is the member with that semantic.
    pub value: &'static str,
}

const fn row(built_in: BuiltIn, name: &'static str) -> Row {
    Row { built_in, name, semantic: "", since: 50, value: "%" }
}

impl Row {
    const fn semantic(self, semantic: &'static str) -> Self {
        Self { semantic, ..self }
    }

    const fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }

    const fn value(self, value: &'static str) -> Self {
        Self { value, ..self }
    }
}

/// Members are declared in this order. One that has neither a semantic nor a value has code of its own.
pub const BUILT_INS: &[Row] = &[
    row(BuiltIn::Position, "position").semantic("SV_Position"),
    row(BuiltIn::FragCoord, "frag_coord").semantic("SV_Position").value("float4(%.xyz, 1.0f / %.w)"),
    row(BuiltIn::PointSize, "point_size").value("1.0f"),
    row(BuiltIn::ClipDistance, "clip_distance").semantic("SV_ClipDistance"),
    row(BuiltIn::CullDistance, "cull_distance").semantic("SV_CullDistance"),
    row(BuiltIn::Layer, "layer").semantic("SV_RenderTargetArrayIndex"),
    row(BuiltIn::ViewportIndex, "viewport_index").semantic("SV_ViewportArrayIndex"),
    row(BuiltIn::PrimitiveId, "primitive_id").semantic("SV_PrimitiveID"),
    row(BuiltIn::PrimitiveShadingRateKHR, "shading_rate").semantic("SV_ShadingRate").since(64),
    row(BuiltIn::ShadingRateKHR, "shading_rate").semantic("SV_ShadingRate").since(64),
    row(BuiltIn::CullPrimitiveEXT, "is_culled").semantic("SV_CullPrimitive").since(65),
    row(BuiltIn::VertexId, "vertex_id").semantic("SV_VertexID"),
    row(BuiltIn::VertexIndex, "vertex_index").semantic("SV_VertexID"),
    row(BuiltIn::InstanceId, "instance_id").semantic("SV_InstanceID"),
    row(BuiltIn::InstanceIndex, "instance_index").semantic("SV_InstanceID"),
    row(BuiltIn::BaseVertex, "base_vertex"),
    row(BuiltIn::BaseInstance, "base_instance"),
    row(BuiltIn::InvocationId, "invocation_id").semantic("SV_GSInstanceID"),
    row(BuiltIn::TessLevelOuter, "outer_levels").semantic("SV_TessFactor"),
    row(BuiltIn::TessLevelInner, "inner_levels").semantic("SV_InsideTessFactor"),
    row(BuiltIn::TessCoord, "tess_coord").semantic("SV_DomainLocation"),
    row(BuiltIn::PatchVertices, "patch_vertices"),
    row(BuiltIn::FrontFacing, "is_front_facing").semantic("SV_IsFrontFace"),
    row(BuiltIn::SampleId, "sample_id").semantic("SV_SampleIndex"),
    row(BuiltIn::SamplePosition, "sample_position")
        .semantic("SV_SampleIndex")
        .value("GetRenderTargetSamplePosition(%) + 0.5f"),
    row(BuiltIn::SampleMask, "sample_mask").semantic("SV_Coverage"),
    row(BuiltIn::FullyCoveredEXT, "is_fully_covered").semantic("SV_InnerCoverage").since(51),
    row(BuiltIn::PointCoord, "point_coord").value("0.5f"),
    row(BuiltIn::HelperInvocation, "is_helper").since(60).value("IsHelperLane()"),
    row(BuiltIn::BaryCoordKHR, "barycentrics").semantic("SV_Barycentrics0").since(61),
    row(BuiltIn::BaryCoordNoPerspKHR, "linear_barycentrics").semantic("SV_Barycentrics1").since(61),
    row(BuiltIn::FragDepth, "frag_depth").semantic("SV_Depth"),
    row(BuiltIn::FragStencilRefEXT, "stencil_reference").semantic("SV_StencilRef"),
    row(BuiltIn::ViewIndex, "view_index").semantic("SV_ViewID").since(61),
    row(BuiltIn::DeviceIndex, "device_index").value("0"),
    row(BuiltIn::WorkgroupId, "workgroup_id").semantic("SV_GroupID"),
    row(BuiltIn::LocalInvocationId, "local_id").semantic("SV_GroupThreadID"),
    row(BuiltIn::GlobalInvocationId, "global_id").semantic("SV_DispatchThreadID"),
    row(BuiltIn::LocalInvocationIndex, "local_index").semantic("SV_GroupIndex"),
    row(BuiltIn::NumWorkgroups, "SPIRV_Cross_NumWorkgroups_1_count"),
    row(BuiltIn::PrimitiveLineIndicesEXT, "line_indices").since(65),
    row(BuiltIn::PrimitiveTriangleIndicesEXT, "triangle_indices").since(65),
    row(BuiltIn::SubgroupId, "wave_index").semantic("SV_GroupIndex").since(60).value("% / WaveGetLaneCount()"),
    row(BuiltIn::NumSubgroups, "wave_count").since(60),
    row(BuiltIn::SubgroupSize, "lane_count").since(60).value("WaveGetLaneCount()"),
    row(BuiltIn::SubgroupLocalInvocationId, "lane_index").since(60).value("WaveGetLaneIndex()"),
    row(BuiltIn::SubgroupEqMask, "this_lane")
        .since(60)
        .value("{@lane_range}(WaveGetLaneIndex(), WaveGetLaneIndex() + 1u)"),
    row(BuiltIn::SubgroupLtMask, "lower_lanes").since(60).value("{@lane_range}(0u, WaveGetLaneIndex())"),
    row(BuiltIn::SubgroupLeMask, "lanes_up_to_this").since(60).value("{@lane_range}(0u, WaveGetLaneIndex() + 1u)"),
    row(BuiltIn::SubgroupGtMask, "higher_lanes")
        .since(60)
        .value("{@lane_range}(WaveGetLaneIndex() + 1u, WaveGetLaneCount())"),
    row(BuiltIn::SubgroupGeMask, "lanes_from_this")
        .since(60)
        .value("{@lane_range}(WaveGetLaneIndex(), WaveGetLaneCount())"),
];
