//! The constants that name the options of built-in functions.

use spirant_tree::Precision::High;
use spirant_tree::Value;

use super::row::When::*;
use super::row::*;
use crate::dialect::Ext::*;

const fn int(value: i32) -> Row {
    constant(INT, Constant::Fixed(Value::int(value)))
}

const fn uint(value: u32) -> Row {
    constant(UINT, Constant::Fixed(Value::uint(value)))
}

const fn memory_model(value: i32) -> Row {
    int(value).since(420, 310).needs(KHR_memory_scope_semantics).needed_when(ScopesChecked)
}

const fn cooperative(value: i32) -> Row {
    int(value).desktop(450)
}

const fn ray(value: u32) -> Row {
    uint(value).desktop(460)
}

const fn shading_rate(value: i32) -> Row {
    int(value).precision(High).since(450, 310).needs(EXT_fragment_shading_rate).needed_in(!TESSELLATION)
}

#[rustfmt::skip]
pub(super) fn constants() -> Table {
    table! {
        gl_ScopeDevice: memory_model(1),
        gl_ScopeWorkgroup: memory_model(2),
        gl_ScopeSubgroup: memory_model(3),
        gl_ScopeInvocation: memory_model(4),
        gl_ScopeQueueFamily: int(5).since(420, 310),
        gl_ScopeShaderCallEXT: int(6).since(420, 310),
        gl_SemanticsRelaxed: memory_model(0),
        gl_SemanticsAcquire: memory_model(2),
        gl_SemanticsRelease: memory_model(4),
        gl_SemanticsAcquireRelease: memory_model(8),
        gl_SemanticsMakeAvailable: memory_model(8192),
        gl_SemanticsMakeVisible: memory_model(16384),
        gl_SemanticsVolatile: memory_model(32768),
        gl_StorageSemanticsNone: memory_model(0),
        gl_StorageSemanticsBuffer: memory_model(64),
        gl_StorageSemanticsShared: memory_model(256),
        gl_StorageSemanticsImage: memory_model(2048),
        gl_StorageSemanticsOutput: memory_model(4096),

        gl_MatrixUseA: cooperative(0),
        gl_MatrixUseB: cooperative(1),
        gl_MatrixUseAccumulator: cooperative(2),
        gl_MatrixOperandsSaturatingAccumulation: cooperative(16),
        gl_CooperativeMatrixLayoutRowMajor: cooperative(0),
        gl_CooperativeMatrixLayoutColumnMajor: cooperative(1),
        gl_CooperativeMatrixLayoutRowBlockedInterleavedARM: cooperative(4202),
        gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM: cooperative(4203),
        gl_CooperativeMatrixReduceRowEXT: cooperative(1),
        gl_CooperativeMatrixReduceColumnEXT: cooperative(2),
        gl_CooperativeMatrixReduceRowAndColumnEXT: cooperative(3),
        gl_CooperativeMatrixReduce2x2EXT: cooperative(4),
        gl_CooperativeMatrixReduceRowNV: cooperative(1),
        gl_CooperativeMatrixReduceColumnNV: cooperative(2),
        gl_CooperativeMatrixReduceRowAndColumnNV: cooperative(3),
        gl_CooperativeMatrixReduce2x2NV: cooperative(4),
        gl_CooperativeMatrixClampModeUndefinedNV: cooperative(0),
        gl_CooperativeMatrixClampModeConstantNV: cooperative(1),
        gl_CooperativeMatrixClampModeClampToEdgeNV: cooperative(2),
        gl_CooperativeMatrixClampModeRepeatNV: cooperative(3),
        gl_CooperativeMatrixClampModeMirrorRepeatNV: cooperative(4),
        gl_CooperativeVectorMatrixLayoutRowMajorNV: cooperative(0),
        gl_CooperativeVectorMatrixLayoutColumnMajorNV: cooperative(1),
        gl_CooperativeVectorMatrixLayoutInferencingOptimalNV: cooperative(2),
        gl_CooperativeVectorMatrixLayoutTrainingOptimalNV: cooperative(3),
        gl_ComponentTypeFloat16NV: cooperative(0),
        gl_ComponentTypeFloat32NV: cooperative(1),
        gl_ComponentTypeFloat64NV: cooperative(2),
        gl_ComponentTypeSignedInt8NV: cooperative(3),
        gl_ComponentTypeSignedInt16NV: cooperative(4),
        gl_ComponentTypeSignedInt32NV: cooperative(5),
        gl_ComponentTypeSignedInt64NV: cooperative(6),
        gl_ComponentTypeUnsignedInt8NV: cooperative(7),
        gl_ComponentTypeUnsignedInt16NV: cooperative(8),
        gl_ComponentTypeUnsignedInt32NV: cooperative(9),
        gl_ComponentTypeUnsignedInt64NV: cooperative(10),
        gl_ComponentTypeSignedInt8PackedNV: cooperative(1000491000),
        gl_ComponentTypeUnsignedInt8PackedNV: cooperative(1000491001),
        gl_ComponentTypeFloatE4M3NV: cooperative(1000491002),
        gl_ComponentTypeFloatE5M2NV: cooperative(1000491003),
        gl_TensorOperandsNonTemporalARM: uint(1).since(420, 310),
        gl_TensorOperandsOutOfBoundsValueARM: uint(2).since(420, 310),

        gl_RayFlagsNoneEXT: ray(0),
        gl_RayFlagsOpaqueEXT: ray(1),
        gl_RayFlagsNoOpaqueEXT: ray(2),
        gl_RayFlagsTerminateOnFirstHitEXT: ray(4),
        gl_RayFlagsSkipClosestHitShaderEXT: ray(8),
        gl_RayFlagsCullBackFacingTrianglesEXT: ray(16),
        gl_RayFlagsCullFrontFacingTrianglesEXT: ray(32),
        gl_RayFlagsCullOpaqueEXT: ray(64),
        gl_RayFlagsCullNoOpaqueEXT: ray(128),
        gl_RayFlagsSkipTrianglesEXT: ray(256).needs(EXT_ray_flags_primitive_culling),
        gl_RayFlagsSkipAABBEXT: ray(512).needs(EXT_ray_flags_primitive_culling),
        gl_RayFlagsForceOpacityMicromap2StateEXT: ray(1024).needs(EXT_opacity_micromap),
        gl_RayFlagsNoneNV: ray(0),
        gl_RayFlagsOpaqueNV: ray(1),
        gl_RayFlagsNoOpaqueNV: ray(2),
        gl_RayFlagsTerminateOnFirstHitNV: ray(4),
        gl_RayFlagsSkipClosestHitShaderNV: ray(8),
        gl_RayFlagsCullBackFacingTrianglesNV: ray(16),
        gl_RayFlagsCullFrontFacingTrianglesNV: ray(32),
        gl_RayFlagsCullOpaqueNV: ray(64),
        gl_RayFlagsCullNoOpaqueNV: ray(128),
        gl_RayFlagsSkipBuiltinPrimitivesNV: ray(256),
        gl_HitKindFrontFacingTriangleEXT: ray(254),
        gl_HitKindBackFacingTriangleEXT: ray(255),
        gl_RayQueryCandidateIntersectionEXT: ray(0),
        gl_RayQueryCandidateIntersectionTriangleEXT: ray(0),
        gl_RayQueryCandidateIntersectionAABBEXT: ray(1),
        gl_RayQueryCommittedIntersectionNoneEXT: ray(0),
        gl_RayQueryCommittedIntersectionEXT: ray(1),
        gl_RayQueryCommittedIntersectionTriangleEXT: ray(1),
        gl_RayQueryCommittedIntersectionGeneratedEXT: ray(2),
        gl_ClusterIDNoneNV: int(-1).desktop(460),
        gl_EnableOpacityMicromapEXT: constant(BOOL, Constant::Fixed(Value::bool(false))).desktop(460).needs(EXT_opacity_micromap_ray_query_mode),

        gl_ShadingRateFlag2VerticalPixelsEXT: shading_rate(1),
        gl_ShadingRateFlag4VerticalPixelsEXT: shading_rate(2),
        gl_ShadingRateFlag2HorizontalPixelsEXT: shading_rate(4),
        gl_ShadingRateFlag4HorizontalPixelsEXT: shading_rate(8),
    }
}
