//! Hit objects and the reordering of invocations, in their cross-vendor form and in NVIDIA's.

use spirant_tree::intrinsic::Located;

use super::ray::{CLUSTERS, SPHERES, TRACERS, feature, with_payload};
use super::*;

const HIT_EXT: Parameter = opaque(Opaque::HitObjectExt);
const HIT_NV: Parameter = opaque(Opaque::HitObjectNv);

const EXT: Availability = feature(Ext::EXT_shader_invocation_reorder).stages(TRACERS);
const NV: Availability = feature(Ext::NV_shader_invocation_reorder).stages(TRACERS);
const EXT_REORDER: Availability = EXT.stages(Stages::RAY_GENERATION);
const NV_REORDER: Availability = NV.stages(Stages::RAY_GENERATION);
const NV_SPHERES: Availability = SPHERES.stages(TRACERS);

const fn with_attributes(op: Op) -> Operation {
    Operation::Located(op, Located::HitObjectAttributes)
}

functions! {
    hitObjectTraceRayEXT(HIT_EXT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, INT) -> VOID,
        EXT, UNLABELLED, with_payload(Op::HitObjectTraceRayEXT);
    hitObjectTraceRayMotionEXT(HIT_EXT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, INT)
        -> VOID, EXT, UNLABELLED, with_payload(Op::HitObjectTraceRayMotionEXT);
    hitObjectExecuteShaderEXT(HIT_EXT, INT) -> VOID, EXT, UNLABELLED, with_payload(Op::HitObjectExecuteShaderEXT);
    hitObjectGetAttributesEXT(HIT_EXT, INT) -> VOID, EXT, UNLABELLED, with_attributes(Op::HitObjectGetAttributesEXT);
    hitObjectRecordMissEXT(HIT_EXT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT) -> VOID,
        EXT, UNLABELLED, core(Op::HitObjectRecordMissEXT);
    hitObjectRecordMissMotionEXT(HIT_EXT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT) -> VOID,
        EXT, UNLABELLED, core(Op::HitObjectRecordMissMotionEXT);
    hitObjectRecordFromQueryEXT(HIT_EXT, QUERY, UINT, INT, UINT.optional()) -> VOID,
        EXT, UNLABELLED, with_attributes(Op::HitObjectRecordFromQueryEXT);
    hitObjectSetShaderBindingTableRecordIndexEXT(HIT_EXT, UINT) -> VOID,
        EXT, UNLABELLED, core(Op::HitObjectSetShaderBindingTableRecordIndexEXT);
    hitObjectGetIntersectionTriangleVertexPositionsEXT(HIT_EXT, array(F32, 3, 3).out()) -> VOID,
        EXT, UNLABELLED, core(Op::HitObjectGetIntersectionTriangleVertexPositionsEXT);

    hitObjectIsEmptyEXT(HIT_EXT) -> BOOL, EXT, UNLABELLED, core(Op::HitObjectIsEmptyEXT);
    hitObjectIsMissEXT(HIT_EXT) -> BOOL, EXT, UNLABELLED, core(Op::HitObjectIsMissEXT);
    hitObjectIsHitEXT(HIT_EXT) -> BOOL, EXT, UNLABELLED, core(Op::HitObjectIsHitEXT);
    hitObjectGetRayTMinEXT(HIT_EXT) -> FLOAT, EXT, UNLABELLED, core(Op::HitObjectGetRayTMinEXT);
    hitObjectGetRayTMaxEXT(HIT_EXT) -> FLOAT, EXT, UNLABELLED, core(Op::HitObjectGetRayTMaxEXT);
    hitObjectGetCurrentTimeEXT(HIT_EXT) -> FLOAT, EXT, UNLABELLED, core(Op::HitObjectGetCurrentTimeEXT);
    hitObjectGetObjectRayOriginEXT(HIT_EXT) -> VEC3, EXT, UNLABELLED, core(Op::HitObjectGetObjectRayOriginEXT);
    hitObjectGetObjectRayDirectionEXT(HIT_EXT) -> VEC3, EXT, UNLABELLED, core(Op::HitObjectGetObjectRayDirectionEXT);
    hitObjectGetWorldRayOriginEXT(HIT_EXT) -> VEC3, EXT, UNLABELLED, core(Op::HitObjectGetWorldRayOriginEXT);
    hitObjectGetWorldRayDirectionEXT(HIT_EXT) -> VEC3, EXT, UNLABELLED, core(Op::HitObjectGetWorldRayDirectionEXT);
    hitObjectGetObjectToWorldEXT(HIT_EXT) -> MAT4X3, EXT, UNLABELLED, core(Op::HitObjectGetObjectToWorldEXT);
    hitObjectGetWorldToObjectEXT(HIT_EXT) -> MAT4X3, EXT, UNLABELLED, core(Op::HitObjectGetWorldToObjectEXT);
    hitObjectGetInstanceCustomIndexEXT(HIT_EXT) -> INT, EXT, UNLABELLED, core(Op::HitObjectGetInstanceCustomIndexEXT);
    hitObjectGetInstanceIdEXT(HIT_EXT) -> INT, EXT, UNLABELLED, core(Op::HitObjectGetInstanceIdEXT);
    hitObjectGetGeometryIndexEXT(HIT_EXT) -> INT, EXT, UNLABELLED, core(Op::HitObjectGetGeometryIndexEXT);
    hitObjectGetPrimitiveIndexEXT(HIT_EXT) -> INT, EXT, UNLABELLED, core(Op::HitObjectGetPrimitiveIndexEXT);
    hitObjectGetHitKindEXT(HIT_EXT) -> UINT, EXT, UNLABELLED, core(Op::HitObjectGetHitKindEXT);
    hitObjectGetShaderBindingTableRecordIndexEXT(HIT_EXT) -> UINT,
        EXT, UNLABELLED, core(Op::HitObjectGetShaderBindingTableRecordIndexEXT);
    hitObjectGetShaderRecordBufferHandleEXT(HIT_EXT) -> UVEC2,
        EXT, UNLABELLED, core(Op::HitObjectGetShaderRecordBufferHandleEXT);
    hitObjectRecordEmptyEXT(HIT_EXT) -> VOID, EXT, UNLABELLED, core(Op::HitObjectRecordEmptyEXT);
    hitObjectGetRayFlagsEXT(HIT_EXT) -> UINT, EXT, UNLABELLED, core(Op::HitObjectGetRayFlagsEXT);

    reorderThreadEXT(UINT, UINT) -> VOID, EXT_REORDER, UNLABELLED, core(Op::ReorderThreadWithHintEXT);
    reorderThreadEXT(HIT_EXT) -> VOID, EXT_REORDER, UNLABELLED, core(Op::ReorderThreadWithHitObjectEXT);
    reorderThreadEXT(HIT_EXT, UINT, UINT) -> VOID, EXT_REORDER, UNLABELLED, core(Op::ReorderThreadWithHitObjectEXT);
    hitObjectReorderExecuteEXT(HIT_EXT, INT) -> VOID,
        EXT_REORDER, UNLABELLED, with_payload(Op::HitObjectReorderExecuteShaderEXT);
    hitObjectReorderExecuteEXT(HIT_EXT, UINT, UINT, INT) -> VOID,
        EXT_REORDER, UNLABELLED, with_payload(Op::HitObjectReorderExecuteShaderEXT);
    hitObjectTraceReorderExecuteEXT(HIT_EXT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, INT)
        -> VOID, EXT_REORDER, UNLABELLED, with_payload(Op::HitObjectTraceReorderExecuteEXT);
    hitObjectTraceReorderExecuteEXT(HIT_EXT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, UINT, UINT, INT)
        -> VOID, EXT_REORDER, UNLABELLED, with_payload(Op::HitObjectTraceReorderExecuteEXT);
    hitObjectTraceMotionReorderExecuteEXT(HIT_EXT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, INT)
        -> VOID, EXT_REORDER, UNLABELLED, with_payload(Op::HitObjectTraceMotionReorderExecuteEXT);
    hitObjectTraceMotionReorderExecuteEXT(HIT_EXT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, UINT, UINT, INT)
        -> VOID, EXT_REORDER, UNLABELLED, with_payload(Op::HitObjectTraceMotionReorderExecuteEXT);

    hitObjectTraceRayNV(HIT_NV, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, INT) -> VOID,
        NV, "HitObjectTraceRayNV", with_payload(Op::HitObjectTraceRayNV);
    hitObjectTraceRayMotionNV(HIT_NV, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, INT)
        -> VOID, NV, "HitObjectTraceRayMotionNV", with_payload(Op::HitObjectTraceRayMotionNV);
    hitObjectExecuteShaderNV(HIT_NV, INT) -> VOID,
        NV, "HitObjectExecuteShaderNV", with_payload(Op::HitObjectExecuteShaderNV);
    hitObjectGetAttributesNV(HIT_NV, INT) -> VOID,
        NV, "HitObjectGetAttributesNV", with_attributes(Op::HitObjectGetAttributesNV);
    hitObjectRecordHitNV(HIT_NV, SCENE, INT, INT, INT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, INT) -> VOID,
        NV, "HitObjectRecordHitNV", with_attributes(Op::HitObjectRecordHitNV);
    hitObjectRecordHitMotionNV(HIT_NV, SCENE, INT, INT, INT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, INT)
        -> VOID, NV, "HitObjectRecordHitMotionNV", with_attributes(Op::HitObjectRecordHitMotionNV);
    hitObjectRecordHitWithIndexNV(HIT_NV, SCENE, INT, INT, INT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, INT) -> VOID,
        NV, "HitObjectRecordHitWithIndexNV", with_attributes(Op::HitObjectRecordHitWithIndexNV);
    hitObjectRecordHitWithIndexMotionNV(HIT_NV, SCENE, INT, INT, INT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, INT)
        -> VOID, NV, "HitObjectRecordHitWithIndexMotionNV", with_attributes(Op::HitObjectRecordHitWithIndexMotionNV);
    hitObjectRecordMissNV(HIT_NV, UINT, VEC3, FLOAT, VEC3, FLOAT) -> VOID,
        NV, "HitObjectRecordMissNV", core(Op::HitObjectRecordMissNV);
    hitObjectRecordMissMotionNV(HIT_NV, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT) -> VOID,
        NV, "HitObjectRecordMissMotionNV", core(Op::HitObjectRecordMissMotionNV);
    reorderThreadNV(UINT, UINT) -> VOID, NV_REORDER, "ReorderThreadNV", core(Op::ReorderThreadWithHintNV);
    reorderThreadNV(HIT_NV) -> VOID, NV_REORDER, UNLABELLED, core(Op::ReorderThreadWithHitObjectNV);
    reorderThreadNV(HIT_NV, UINT, UINT) -> VOID, NV_REORDER, "ReorderThreadNV", core(Op::ReorderThreadWithHitObjectNV);

    hitObjectIsEmptyNV(HIT_NV) -> BOOL, NV, UNLABELLED, core(Op::HitObjectIsEmptyNV);
    hitObjectIsMissNV(HIT_NV) -> BOOL, NV, UNLABELLED, core(Op::HitObjectIsMissNV);
    hitObjectIsHitNV(HIT_NV) -> BOOL, NV, UNLABELLED, core(Op::HitObjectIsHitNV);
    hitObjectGetRayTMinNV(HIT_NV) -> FLOAT, NV, UNLABELLED, core(Op::HitObjectGetRayTMinNV);
    hitObjectGetRayTMaxNV(HIT_NV) -> FLOAT, NV, UNLABELLED, core(Op::HitObjectGetRayTMaxNV);
    hitObjectGetCurrentTimeNV(HIT_NV) -> FLOAT, NV, UNLABELLED, core(Op::HitObjectGetCurrentTimeNV);
    hitObjectGetObjectRayOriginNV(HIT_NV) -> VEC3, NV, UNLABELLED, core(Op::HitObjectGetObjectRayOriginNV);
    hitObjectGetObjectRayDirectionNV(HIT_NV) -> VEC3, NV, UNLABELLED, core(Op::HitObjectGetObjectRayDirectionNV);
    hitObjectGetWorldRayOriginNV(HIT_NV) -> VEC3, NV, UNLABELLED, core(Op::HitObjectGetWorldRayOriginNV);
    hitObjectGetWorldRayDirectionNV(HIT_NV) -> VEC3, NV, UNLABELLED, core(Op::HitObjectGetWorldRayDirectionNV);
    hitObjectGetObjectToWorldNV(HIT_NV) -> MAT4X3, NV, UNLABELLED, core(Op::HitObjectGetObjectToWorldNV);
    hitObjectGetWorldToObjectNV(HIT_NV) -> MAT4X3, NV, UNLABELLED, core(Op::HitObjectGetWorldToObjectNV);
    hitObjectGetInstanceCustomIndexNV(HIT_NV) -> INT, NV, UNLABELLED, core(Op::HitObjectGetInstanceCustomIndexNV);
    hitObjectGetInstanceIdNV(HIT_NV) -> INT, NV, UNLABELLED, core(Op::HitObjectGetInstanceIdNV);
    hitObjectGetGeometryIndexNV(HIT_NV) -> INT, NV, UNLABELLED, core(Op::HitObjectGetGeometryIndexNV);
    hitObjectGetPrimitiveIndexNV(HIT_NV) -> INT, NV, UNLABELLED, core(Op::HitObjectGetPrimitiveIndexNV);
    hitObjectGetHitKindNV(HIT_NV) -> UINT, NV, UNLABELLED, core(Op::HitObjectGetHitKindNV);
    hitObjectGetShaderBindingTableRecordIndexNV(HIT_NV) -> UINT,
        NV, UNLABELLED, core(Op::HitObjectGetShaderBindingTableRecordIndexNV);
    hitObjectGetShaderRecordBufferHandleNV(HIT_NV) -> UVEC2,
        NV, UNLABELLED, core(Op::HitObjectGetShaderRecordBufferHandleNV);
    hitObjectRecordEmptyNV(HIT_NV) -> VOID, NV, UNLABELLED, core(Op::HitObjectRecordEmptyNV);

    hitObjectGetClusterIdNV(HIT_NV) -> INT, CLUSTERS.stages(TRACERS), UNLABELLED, core(Op::HitObjectGetClusterIdNV);
    hitObjectIsSphereHitNV(HIT_NV) -> BOOL, NV_SPHERES, UNLABELLED, core(Op::HitObjectIsSphereHitNV);
    hitObjectIsLSSHitNV(HIT_NV) -> BOOL, NV_SPHERES, UNLABELLED, core(Op::HitObjectIsLSSHitNV);
    hitObjectGetSpherePositionNV(HIT_NV) -> VEC3, NV_SPHERES, UNLABELLED, core(Op::HitObjectGetSpherePositionNV);
    hitObjectGetSphereRadiusNV(HIT_NV) -> FLOAT, NV_SPHERES, UNLABELLED, core(Op::HitObjectGetSphereRadiusNV);
    hitObjectGetLSSPositionsNV(HIT_NV, array(F32, 3, 2).out()) -> VOID,
        NV_SPHERES, "HitObjectGetLSSPositionsNV", core(Op::HitObjectGetLSSPositionsNV);
    hitObjectGetLSSRadiiNV(HIT_NV, array(F32, 1, 2).out()) -> VOID,
        NV_SPHERES, "HitObjectGetLSSRadiiNV", core(Op::HitObjectGetLSSRadiiNV);
}
