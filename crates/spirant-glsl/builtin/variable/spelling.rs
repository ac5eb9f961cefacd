//! How glslang's dump and messages spell the meaning of a built-in variable.

use spirant_tree::BuiltIn::{self, *};

/// What follows the type of a variable that has this meaning.
pub fn dump_name(meaning: BuiltIn) -> &'static str {
    match meaning {
        DrawIndex => "DrawId",
        InvocationId => "InvocationID",
        PrimitiveId => "PrimitiveID",
        PrimitiveShadingRate => "PrimitiveShadingRateKHR",

        ViewportMaskNv => "ViewportMaskNV",
        SecondaryPositionNv => "SecondaryPositionNV",
        SecondaryViewportMaskNv => "SecondaryViewportMaskNV",
        PositionPerViewNv => "PositionPerViewNV",
        ViewportMaskPerViewNv => "ViewportMaskPerViewNV",

        FrontFacing => "Face",
        SampleMask => "SampleMaskIn",
        ShadingRate => "ShadingRateKHR",
        FragSize => "FragSizeEXT",
        FragInvocationCount => "FragInvocationCountEXT",
        FragmentSizeNv => "FragmentSizeNV",
        InvocationsPerPixelNv => "InvocationsPerPixelNV",
        FullyCoveredNv => "FragFullyCoveredNV",
        BaryCoord | BaryCoordNv => "BaryCoordKHR",
        BaryCoordNoPersp | BaryCoordNoPerspNv => "BaryCoordNoPerspKHR",
        BaryCoordNoPerspAmd => "BaryCoordNoPersp",
        BaryCoordNoPerspCentroidAmd => "BaryCoordNoPerspCentroid",
        BaryCoordNoPerspSampleAmd => "BaryCoordNoPerspSample",
        BaryCoordSmoothAmd => "BaryCoordSmooth",
        BaryCoordSmoothCentroidAmd => "BaryCoordSmoothCentroid",
        BaryCoordSmoothSampleAmd => "BaryCoordSmoothSample",
        BaryCoordPullModelAmd => "BaryCoordPullModel",
        SecondaryFragColor => "SecondaryFragColorEXT",
        SecondaryFragData => "SecondaryFragDataEXT",

        WorkGroupId => "WorkGroupID",
        LocalInvocationId => "LocalInvocationID",
        GlobalInvocationId => "GlobalInvocationID",
        SubgroupId => "SubgroupID",
        SubgroupInvocationId => "SubgroupInvocationID",
        SubgroupSizeArb => "SubGroupSize",
        SubgroupInvocationArb => "SubGroupInvocation",
        SubgroupEqMaskArb => "SubGroupEqMask",
        SubgroupGeMaskArb => "SubGroupGeMask",
        SubgroupGtMaskArb => "SubGroupGtMask",
        SubgroupLeMaskArb => "SubGroupLeMask",
        SubgroupLtMaskArb => "SubGroupLtMask",
        WarpsPerSmNv => "WarpsPerSMNV",
        SmCountNv => "SMCountNV",
        WarpIdNv => "WarpIDNV",
        SmIdNv => "SMIDNV",

        PrimitivePointIndices => "PrimitivePointIndicesEXT",
        PrimitiveLineIndices => "PrimitiveLineIndicesEXT",
        PrimitiveTriangleIndices => "PrimitiveTriangleIndicesEXT",
        CullPrimitive => "CullPrimitiveEXT",
        TaskCountNv => "TaskCountNV",
        PrimitiveCountNv => "PrimitiveCountNV",
        PrimitiveIndicesNv => "PrimitiveIndicesNV",
        MeshViewCountNv => "MeshViewCountNV",
        MeshViewIndicesNv => "MeshViewIndicesNV",
        ClipDistancePerViewNv => "ClipDistancePerViewNV",
        CullDistancePerViewNv => "CullDistancePerViewNV",
        LayerPerViewNv => "LayerPerViewNV",

        LaunchId => "LaunchIdNV",
        LaunchSize => "LaunchSizeNV",
        InstanceCustomIndex => "InstanceCustomIndexNV",
        GeometryIndex => "GeometryIndexEXT",
        WorldRayOrigin => "WorldRayOriginNV",
        WorldRayDirection => "WorldRayDirectionNV",
        ObjectRayOrigin => "ObjectRayOriginNV",
        ObjectRayDirection => "ObjectRayDirectionNV",
        RayTmin => "ObjectRayTminNV",
        RayTmax => "ObjectRayTmaxNV",
        IncomingRayFlags => "IncomingRayFlagsNV",
        HitKind => "HitKindNV",
        ObjectToWorld => "ObjectToWorldNV",
        WorldToObject => "WorldToObjectNV",
        CurrentRayTimeNv => "CurrentRayTimeNV",
        ClusterIdNv => "ClusterIDNV",
        HitKindFrontFacingMicroTriangleNv => "HitKindFrontFacingMicroTriangleNV",
        HitKindBackFacingMicroTriangleNv => "HitKindBackFacingMicroTriangleNV",
        HitIsSphereNv => "HitIsSphereNV",
        HitIsLssNv => "HitIsLSSNV",
        HitSpherePositionNv => "HitSpherePositionNV",
        HitSphereRadiusNv => "HitSphereRadiusNV",
        HitLssPositionsNv => "HitSpherePositionsNV",
        HitLssRadiiNv => "HitLSSRadiiNV",

        SamplerHeap => "SamplerHeapEXT",
        ResourceHeap => "ResourceHeapEXT",

        TileOffsetQcom | TileDimensionQcom | TileApronSizeQcom => UNKNOWN,
        CoreCountArm | CoreIdArm | CoreMaxIdArm | WarpIdArm | WarpMaxIdArm => UNKNOWN,
        CullMask | ObjectToWorld3x4 | WorldToObject3x4 | HitTriangleVertexPositions => UNKNOWN,
        HitMicroTriangleVertexPositionsNv | HitMicroTriangleVertexBarycentricsNv => UNKNOWN,
        other => other.name(),
    }
}

const UNKNOWN: &str = "unknown built-in variable";

/// What stands for the storage of a variable with [`Flags::OWN_STORAGE`](spirant_tree::Flags::OWN_STORAGE).
pub fn own_storage_name(meaning: BuiltIn) -> &'static str {
    match meaning {
        VertexId => "gl_VertexId",
        InstanceId => "gl_InstanceId",
        Position => "gl_Position",
        PointSize => "gl_PointSize",
        ClipVertex => "gl_ClipVertex",
        FrontFacing => "gl_FrontFacing",
        FragCoord => "gl_FragCoord",
        PointCoord => "gl_PointCoord",
        FragColor | FragData => "fragColor",
        FragDepth => "gl_FragDepth",
        FragStencilRef => "gl_FragStencilRefARB",
        _ => "unknown qualifier",
    }
}
