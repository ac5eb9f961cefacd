//! The built-in variables (GLSL 4.60, 7.1).

use spirant_numeric::Scalar::{self, Bool, F32, I32, U32};
use spirant_spirv::{BuiltIn, ExecutionModel as Stage, StorageClass};

use super::features::*;
use crate::glsl::Target;

pub struct Variable {
    /// A last `*` stands for the suffix of ray tracing, `EXT` or `NV`.
    pub name: &'static str,
    /// What it is made of in GLSL. A module may choose the other sign.
    pub scalar: Scalar,
    pub needs: &'static Feature,
}

/// Which built-in block has a variable, where a stage sees several vertices or primitives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Vertex,
    Primitive,
}

pub fn owner(built_in: BuiltIn, target: Target) -> Option<Owner> {
    use BuiltIn as B;
    match built_in {
        B::Position | B::PointSize | B::ClipDistance | B::CullDistance => Some(Owner::Vertex),
        B::PositionPerViewNV | B::ClipDistancePerViewNV | B::CullDistancePerViewNV => Some(Owner::Vertex),
        B::SecondaryPositionNV => Some(Owner::Vertex),
        B::PrimitiveId
        | B::Layer
        | B::ViewportIndex
        | B::CullPrimitiveEXT
        | B::PrimitiveShadingRateKHR
        | B::LayerPerViewNV
        | B::ViewportMaskNV
        | B::ViewportMaskPerViewNV
            if target.is_mesh() =>
        {
            Some(Owner::Primitive)
        }
        B::ViewportMaskNV | B::SecondaryViewportMaskNV | B::ViewportMaskPerViewNV | B::Layer | B::ViewportIndex
            if target.stage == Stage::TessellationControl =>
        {
            Some(Owner::Vertex)
        }
        _ => None,
    }
}

/// The name of the array of such blocks.
pub fn array_name(owner: Owner, class: StorageClass, stage: Stage) -> &'static str {
    match (stage, owner) {
        _ if class == StorageClass::Input => "gl_in",
        (Stage::MeshEXT, Owner::Vertex) => "gl_MeshVerticesEXT",
        (Stage::MeshEXT, Owner::Primitive) => "gl_MeshPrimitivesEXT",
        (Stage::MeshNV, Owner::Vertex) => "gl_MeshVerticesNV",
        (Stage::MeshNV, Owner::Primitive) => "gl_MeshPrimitivesNV",
        _ => "gl_out",
    }
}

/// The first row that fits counts.
macro_rules! rows {
    ($wanted:ident; $($built_in:ident $(if $condition:expr)? => $name:literal $scalar:ident $needs:ident;)*) => {
        match $wanted {
            $(BuiltIn::$built_in $(if $condition)? => Some(Variable { name: $name, scalar: $scalar, needs: &$needs }),)*
            _ => None,
        }
    };
}

pub fn variable(built_in: BuiltIn, class: StorageClass, target: Target) -> Option<Variable> {
    let is_input = class == StorageClass::Input;
    let is_geometry = target.stage == Stage::Geometry;
    let is_tessellation = matches!(target.stage, Stage::TessellationControl | Stage::TessellationEvaluation);
    let is_early = target.stage == Stage::Vertex || is_tessellation;
    let has_draw_parameters = target.has_core(&DRAW_PARAMETERS);
    rows! {
        built_in;
        Position => "gl_Position" F32 ALWAYS;
        PointSize if is_geometry => "gl_PointSize" F32 GEOMETRY_POINT_SIZE;
        PointSize if is_tessellation => "gl_PointSize" F32 TESSELLATION_POINT_SIZE;
        PointSize => "gl_PointSize" F32 ALWAYS;
        ClipDistance => "gl_ClipDistance" F32 CLIP_DISTANCES;
        CullDistance => "gl_CullDistance" F32 CULL_DISTANCES;

        VertexIndex if target.is_vulkan => "gl_VertexIndex" I32 ALWAYS;
        VertexIndex => "gl_VertexID" I32 VERTEX_ID;
        VertexId if target.is_vulkan => "gl_VertexIndex" I32 ALWAYS;
        VertexId => "gl_VertexID" I32 VERTEX_ID;
        InstanceIndex if target.is_vulkan => "gl_InstanceIndex" I32 ALWAYS;
        InstanceIndex if !target.has_core(&INSTANCE_ID) => "gl_InstanceIDARB" I32 INSTANCE_ID;
        InstanceIndex => "gl_InstanceID" I32 INSTANCE_ID;
        InstanceId if target.is_vulkan && is_early => "(gl_InstanceIndex - gl_BaseInstance)" I32 CORE_DRAW_PARAMETERS;
        InstanceId if !target.has_core(&INSTANCE_ID) => "gl_InstanceIDARB" I32 INSTANCE_ID;
        InstanceId => "gl_InstanceID" I32 INSTANCE_ID;
        BaseVertex if has_draw_parameters => "gl_BaseVertex" I32 ALWAYS;
        BaseVertex => "gl_BaseVertexARB" I32 DRAW_PARAMETERS;
        BaseInstance if has_draw_parameters => "gl_BaseInstance" I32 ALWAYS;
        BaseInstance => "gl_BaseInstanceARB" I32 DRAW_PARAMETERS;
        DrawIndex if has_draw_parameters => "gl_DrawID" I32 ALWAYS;
        DrawIndex => "gl_DrawIDARB" I32 DRAW_PARAMETERS;

        PrimitiveId if is_geometry && is_input => "gl_PrimitiveIDIn" I32 ALWAYS;
        PrimitiveId if target.is_fragment() => "gl_PrimitiveID" I32 PRIMITIVE_ID;
        PrimitiveId => "gl_PrimitiveID" I32 ALWAYS;
        InvocationId if is_geometry => "gl_InvocationID" I32 INVOCATIONS;
        InvocationId => "gl_InvocationID" I32 ALWAYS;
        Layer if is_early => "gl_Layer" I32 EARLY_LAYER;
        Layer if is_input => "gl_Layer" I32 FRAGMENT_LAYER;
        Layer => "gl_Layer" I32 ALWAYS;
        ViewportIndex if is_early => "gl_ViewportIndex" I32 EARLY_LAYER;
        ViewportIndex if is_input => "gl_ViewportIndex" I32 FRAGMENT_VIEWPORT;
        ViewportIndex => "gl_ViewportIndex" I32 VIEWPORTS;
        TessLevelOuter => "gl_TessLevelOuter" F32 ALWAYS;
        TessLevelInner => "gl_TessLevelInner" F32 ALWAYS;
        TessCoord => "gl_TessCoord" F32 ALWAYS;
        PatchVertices => "gl_PatchVerticesIn" I32 ALWAYS;
        ViewIndex if target.is_vulkan => "gl_ViewIndex" I32 MULTIVIEW;
        ViewIndex => "gl_ViewID_OVR" U32 VIEWS;
        DeviceIndex => "gl_DeviceIndex" I32 DEVICE_GROUPS;

        FragCoord => "gl_FragCoord" F32 ALWAYS;
        PointCoord => "gl_PointCoord" F32 ALWAYS;
        FrontFacing => "gl_FrontFacing" Bool ALWAYS;
        SampleId => "gl_SampleID" I32 SAMPLE_VARIABLES;
        SamplePosition => "gl_SamplePosition" F32 SAMPLE_VARIABLES;
        SampleMask if is_input => "gl_SampleMaskIn" I32 SAMPLE_MASK_IN;
        SampleMask => "gl_SampleMask" I32 SAMPLE_VARIABLES;
        FragDepth if target.is_essl_100() => "gl_FragDepthEXT" F32 FRAGMENT_DEPTH;
        FragDepth => "gl_FragDepth" F32 ALWAYS;
        HelperInvocation => "gl_HelperInvocation" Bool HELPER_INVOCATION;
        FragStencilRefEXT => "gl_FragStencilRefARB" I32 STENCIL_EXPORT;
        FullyCoveredEXT => "gl_FragFullyCoveredNV" Bool FULL_COVERAGE;
        FragSizeEXT => "gl_FragSizeEXT" I32 DENSITY;
        FragInvocationCountEXT => "gl_FragInvocationCountEXT" I32 DENSITY;
        ShadingRateKHR => "gl_ShadingRateEXT" I32 SHADING_RATES;
        PrimitiveShadingRateKHR => "gl_PrimitiveShadingRateEXT" I32 SHADING_RATES;
        BaryCoordKHR => "gl_BaryCoordEXT" F32 BARYCENTRICS;
        BaryCoordNoPerspKHR => "gl_BaryCoordNoPerspEXT" F32 BARYCENTRICS;
        BaryCoordNoPerspAMD => "gl_BaryCoordNoPerspAMD" F32 VERTEX_PARAMETERS;
        BaryCoordNoPerspCentroidAMD => "gl_BaryCoordNoPerspCentroidAMD" F32 VERTEX_PARAMETERS;
        BaryCoordNoPerspSampleAMD => "gl_BaryCoordNoPerspSampleAMD" F32 VERTEX_PARAMETERS;
        BaryCoordSmoothAMD => "gl_BaryCoordSmoothAMD" F32 VERTEX_PARAMETERS;
        BaryCoordSmoothCentroidAMD => "gl_BaryCoordSmoothCentroidAMD" F32 VERTEX_PARAMETERS;
        BaryCoordSmoothSampleAMD => "gl_BaryCoordSmoothSampleAMD" F32 VERTEX_PARAMETERS;
        BaryCoordPullModelAMD => "gl_BaryCoordPullModelAMD" F32 VERTEX_PARAMETERS;

        NumWorkgroups => "gl_NumWorkGroups" U32 ALWAYS;
        WorkgroupSize => "gl_WorkGroupSize" U32 ALWAYS;
        WorkgroupId => "gl_WorkGroupID" U32 ALWAYS;
        LocalInvocationId => "gl_LocalInvocationID" U32 ALWAYS;
        GlobalInvocationId => "gl_GlobalInvocationID" U32 ALWAYS;
        LocalInvocationIndex => "gl_LocalInvocationIndex" U32 ALWAYS;

        SubgroupSize => "gl_SubgroupSize" U32 SUBGROUPS;
        NumSubgroups => "gl_NumSubgroups" U32 SUBGROUPS;
        SubgroupId => "gl_SubgroupID" U32 SUBGROUPS;
        SubgroupLocalInvocationId => "gl_SubgroupInvocationID" U32 SUBGROUPS;
        SubgroupEqMask => "gl_SubgroupEqMask" U32 SUBGROUP_BALLOT;
        SubgroupGeMask => "gl_SubgroupGeMask" U32 SUBGROUP_BALLOT;
        SubgroupGtMask => "gl_SubgroupGtMask" U32 SUBGROUP_BALLOT;
        SubgroupLeMask => "gl_SubgroupLeMask" U32 SUBGROUP_BALLOT;
        SubgroupLtMask => "gl_SubgroupLtMask" U32 SUBGROUP_BALLOT;
        WarpsPerSMNV => "gl_WarpsPerSMNV" U32 MULTIPROCESSORS;
        SMCountNV => "gl_SMCountNV" U32 MULTIPROCESSORS;
        WarpIDNV => "gl_WarpIDNV" U32 MULTIPROCESSORS;
        SMIDNV => "gl_SMIDNV" U32 MULTIPROCESSORS;
        CoreIDARM => "gl_CoreIDARM" U32 CORES;
        CoreCountARM => "gl_CoreCountARM" U32 CORES;
        CoreMaxIDARM => "gl_CoreMaxIDARM" U32 CORES;
        WarpIDARM => "gl_WarpIDARM" U32 CORES;
        WarpMaxIDARM => "gl_WarpMaxIDARM" U32 CORES;

        PrimitivePointIndicesEXT => "gl_PrimitivePointIndicesEXT" U32 MESH;
        PrimitiveLineIndicesEXT => "gl_PrimitiveLineIndicesEXT" U32 MESH;
        PrimitiveTriangleIndicesEXT => "gl_PrimitiveTriangleIndicesEXT" U32 MESH;
        CullPrimitiveEXT => "gl_CullPrimitiveEXT" Bool MESH;
        TaskCountNV => "gl_TaskCountNV" U32 MESH_NV;
        PrimitiveCountNV => "gl_PrimitiveCountNV" U32 MESH_NV;
        PrimitiveIndicesNV => "gl_PrimitiveIndicesNV" U32 MESH_NV;
        MeshViewCountNV => "gl_MeshViewCountNV" U32 MESH_NV;
        MeshViewIndicesNV => "gl_MeshViewIndicesNV" U32 MESH_NV;
        ClipDistancePerViewNV => "gl_ClipDistancePerViewNV" F32 MESH_NV;
        CullDistancePerViewNV => "gl_CullDistancePerViewNV" F32 MESH_NV;
        LayerPerViewNV => "gl_LayerPerViewNV" I32 MESH_NV;
        PositionPerViewNV if target.is_mesh() => "gl_PositionPerViewNV" F32 MESH_NV;
        PositionPerViewNV => "gl_PositionPerViewNV" F32 VIEW_ATTRIBUTES;
        ViewportMaskPerViewNV if target.is_mesh() => "gl_ViewportMaskPerViewNV" I32 MESH_NV;
        ViewportMaskPerViewNV => "gl_ViewportMaskPerViewNV" I32 VIEW_ATTRIBUTES;
        ViewportMaskNV => "gl_ViewportMask" I32 VIEWPORT_MASKS;
        SecondaryPositionNV => "gl_SecondaryPositionNV" F32 STEREO_VIEWS;
        SecondaryViewportMaskNV => "gl_SecondaryViewportMaskNV" I32 STEREO_VIEWS;

        LaunchIdKHR => "gl_LaunchID*" U32 ALWAYS;
        LaunchSizeKHR => "gl_LaunchSize*" U32 ALWAYS;
        WorldRayOriginKHR => "gl_WorldRayOrigin*" F32 ALWAYS;
        WorldRayDirectionKHR => "gl_WorldRayDirection*" F32 ALWAYS;
        ObjectRayOriginKHR => "gl_ObjectRayOrigin*" F32 ALWAYS;
        ObjectRayDirectionKHR => "gl_ObjectRayDirection*" F32 ALWAYS;
        RayTminKHR => "gl_RayTmin*" F32 ALWAYS;
        RayTmaxKHR => "gl_RayTmax*" F32 ALWAYS;
        HitTNV => "gl_HitT*" F32 ALWAYS;
        InstanceCustomIndexKHR => "gl_InstanceCustomIndex*" I32 ALWAYS;
        ObjectToWorldKHR => "gl_ObjectToWorld*" F32 ALWAYS;
        WorldToObjectKHR => "gl_WorldToObject*" F32 ALWAYS;
        HitKindKHR => "gl_HitKind*" U32 ALWAYS;
        IncomingRayFlagsKHR => "gl_IncomingRayFlags*" U32 ALWAYS;
        RayGeometryIndexKHR => "gl_GeometryIndexEXT" I32 RAYS;
        CullMaskKHR => "gl_CullMaskEXT" U32 RAY_CULL_MASK;
        CurrentRayTimeNV => "gl_CurrentRayTimeNV" F32 RAY_MOTION;
        HitTriangleVertexPositionsKHR => "gl_HitTriangleVertexPositionsEXT" F32 RAY_POSITIONS;
        ClusterIDNV => "gl_ClusterIDNV" I32 CLUSTERS;
        HitIsSphereNV => "gl_HitIsSphereNV" Bool SPHERES;
        HitIsLSSNV => "gl_HitIsLSSNV" Bool SPHERES;
        HitSpherePositionNV => "gl_HitSpherePositionNV" F32 SPHERES;
        HitSphereRadiusNV => "gl_HitSphereRadiusNV" F32 SPHERES;
        HitLSSPositionsNV => "gl_HitLSSPositionsNV" F32 SPHERES;
        HitLSSRadiiNV => "gl_HitLSSRadiiNV" F32 SPHERES;
    }
}
