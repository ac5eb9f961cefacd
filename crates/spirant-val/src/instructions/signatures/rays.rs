//! Rows for ray tracing, ray queries and hit objects.

use spirant_spirv::{Op, StorageClass as Class};

use crate::instructions::pattern::*;

const SCENE: Pattern = declared(Op::TypeAccelerationStructureKHR);
const VEC3: Pattern = F32.vector(3);
const PAYLOAD: Pattern = variable_in(Class::RayPayloadKHR, Class::IncomingRayPayloadKHR);
const QUERY: Pattern = pointer_to(Op::TypeRayQueryKHR);
/// Chooses the candidate or the committed intersection.
const WHICH: Pattern = I32.constant();
const HIT_NV: Pattern = pointer_to(Op::TypeHitObjectNV);
const HIT: Pattern = pointer_to(Op::TypeHitObjectEXT);
const ATTRIBUTES_NV: Pattern = variable_in(Class::HitObjectAttributeNV, Class::HitObjectAttributeNV);
const ATTRIBUTES: Pattern = variable_in(Class::HitObjectAttributeEXT, Class::HitObjectAttributeEXT);

// A ray is always `VEC3, F32, VEC3, F32`: its origin, least distance, direction and greatest distance.
signatures!(row(Op) {
    TraceRayKHR => [SCENE, I32, I32, I32, I32, I32, VEC3, F32, VEC3, F32, PAYLOAD],
    TraceRayMotionNV => [SCENE, I32, I32, I32, I32, I32, VEC3, F32, VEC3, F32, F32, PAYLOAD],
    TraceNV TraceMotionNV => [SCENE, I32, I32, I32, I32, I32, VEC3, NUMBER, VEC3, NUMBER],
    ReportIntersectionKHR => [BOOL, F32, U32],
    ExecuteCallableKHR => [U32, variable_in(Class::CallableDataKHR, Class::IncomingCallableDataKHR)],
    ExecuteCallableNV => [I32, I32],
    ConvertUToAccelerationStructureKHR => [SCENE, UINTS],
    FetchMicroTriangleVertexPositionNV => [VEC3, SCENE, I32, I32, I32, I32.vector(2)],
    FetchMicroTriangleVertexBarycentricNV => [F32.vector(2), SCENE, I32, I32, I32, I32.vector(2)],

    RayQueryInitializeKHR => [QUERY, SCENE, I32, I32, VEC3, F32, VEC3, F32],
    RayQueryTerminateKHR RayQueryConfirmIntersectionKHR RayQueryGenerateIntersectionKHR => [QUERY, F32],
    RayQueryProceedKHR RayQueryGetIntersectionFrontFaceKHR RayQueryGetIntersectionCandidateAABBOpaqueKHR
        RayQueryIsSphereHitNV RayQueryIsLSSHitNV => [BOOL, QUERY, WHICH],
    RayQueryGetRayTMinKHR RayQueryGetIntersectionTKHR RayQueryGetIntersectionSphereRadiusNV
        RayQueryGetIntersectionLSSHitValueNV => [F32, QUERY, WHICH],
    RayQueryGetRayFlagsKHR RayQueryGetIntersectionTypeKHR RayQueryGetIntersectionInstanceCustomIndexKHR
        RayQueryGetIntersectionInstanceIdKHR RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
        RayQueryGetIntersectionGeometryIndexKHR RayQueryGetIntersectionPrimitiveIndexKHR
        RayQueryGetIntersectionClusterIdNV => [I32, QUERY, WHICH],
    RayQueryGetIntersectionObjectRayDirectionKHR RayQueryGetIntersectionObjectRayOriginKHR
        RayQueryGetWorldRayDirectionKHR RayQueryGetWorldRayOriginKHR RayQueryGetIntersectionSpherePositionNV
        => [VEC3, QUERY, WHICH],
    RayQueryGetIntersectionBarycentricsKHR => [F32.vector(2), QUERY, WHICH],
    RayQueryGetIntersectionObjectToWorldKHR RayQueryGetIntersectionWorldToObjectKHR => [VEC3.columns(4), QUERY, WHICH],
    RayQueryGetIntersectionTriangleVertexPositionsKHR => [VEC3.array(3), QUERY, WHICH],
    RayQueryGetIntersectionLSSPositionsNV => [VEC3.array(2), QUERY, WHICH],
    RayQueryGetIntersectionLSSRadiiNV => [F32.array(2), QUERY, WHICH],

    ReorderThreadWithHintNV ReorderThreadWithHintEXT => [I32, I32],
    HitObjectRecordEmptyNV ReorderThreadWithHitObjectNV => [HIT_NV, I32, I32],
    HitObjectTraceRayNV => [HIT_NV, SCENE, I32, I32, U32, U32, U32, VEC3, F32, VEC3, F32, PAYLOAD],
    HitObjectTraceRayMotionNV => [HIT_NV, SCENE, I32, I32, U32, U32, U32, VEC3, F32, VEC3, F32, F32, PAYLOAD],
    HitObjectRecordHitNV => [HIT_NV, SCENE, I32, I32, I32, U32, U32, U32, VEC3, F32, VEC3, F32, ATTRIBUTES_NV],
    HitObjectRecordHitMotionNV
        => [HIT_NV, SCENE, I32, I32, I32, U32, U32, U32, VEC3, F32, VEC3, F32, F32, ATTRIBUTES_NV],
    HitObjectRecordHitWithIndexNV => [HIT_NV, SCENE, I32, I32, I32, U32, U32, VEC3, F32, VEC3, F32, ATTRIBUTES_NV],
    HitObjectRecordHitWithIndexMotionNV
        => [HIT_NV, SCENE, I32, I32, I32, U32, U32, VEC3, F32, VEC3, F32, F32, ATTRIBUTES_NV],
    HitObjectRecordMissNV HitObjectRecordMissMotionNV => [HIT_NV, U32, VEC3, F32, VEC3, F32, F32],
    HitObjectExecuteShaderNV => [HIT_NV, PAYLOAD],
    HitObjectGetAttributesNV => [HIT_NV, ATTRIBUTES_NV],
    HitObjectIsEmptyNV HitObjectIsHitNV HitObjectIsMissNV HitObjectIsSphereHitNV HitObjectIsLSSHitNV => [BOOL, HIT_NV],
    HitObjectGetCurrentTimeNV HitObjectGetRayTMaxNV HitObjectGetRayTMinNV HitObjectGetSphereRadiusNV => [F32, HIT_NV],
    HitObjectGetHitKindNV HitObjectGetPrimitiveIndexNV HitObjectGetGeometryIndexNV HitObjectGetInstanceIdNV
        HitObjectGetInstanceCustomIndexNV HitObjectGetShaderBindingTableRecordIndexNV HitObjectGetClusterIdNV
        => [I32, HIT_NV],
    HitObjectGetObjectRayDirectionNV HitObjectGetObjectRayOriginNV HitObjectGetWorldRayDirectionNV
        HitObjectGetWorldRayOriginNV HitObjectGetSpherePositionNV => [VEC3, HIT_NV],
    HitObjectGetWorldToObjectNV HitObjectGetObjectToWorldNV => [VEC3.columns(4), HIT_NV],
    HitObjectGetShaderRecordBufferHandleNV => [I32.vector(2), HIT_NV],
    HitObjectGetLSSPositionsNV => [VEC3.array(2), HIT_NV],
    HitObjectGetLSSRadiiNV => [F32.array(2), HIT_NV],

    HitObjectRecordEmptyEXT ReorderThreadWithHitObjectEXT HitObjectSetShaderBindingTableRecordIndexEXT
        => [HIT, I32, I32],
    HitObjectTraceRayEXT HitObjectTraceReorderExecuteEXT
        => [HIT, SCENE, I32, I32, U32, U32, U32, VEC3, F32, VEC3, F32, PAYLOAD, I32, I32],
    HitObjectTraceRayMotionEXT HitObjectTraceMotionReorderExecuteEXT
        => [HIT, SCENE, I32, I32, U32, U32, U32, VEC3, F32, VEC3, F32, F32, PAYLOAD, I32, I32],
    HitObjectRecordFromQueryEXT => [HIT, QUERY, I32, ATTRIBUTES, U32],
    HitObjectRecordMissEXT HitObjectRecordMissMotionEXT => [HIT, I32, U32, VEC3, F32, VEC3, F32, F32],
    HitObjectExecuteShaderEXT HitObjectReorderExecuteShaderEXT => [HIT, PAYLOAD, I32, I32],
    HitObjectGetAttributesEXT => [HIT, ATTRIBUTES],
    HitObjectIsEmptyEXT HitObjectIsHitEXT HitObjectIsMissEXT => [BOOL, HIT],
    HitObjectGetCurrentTimeEXT HitObjectGetRayTMaxEXT HitObjectGetRayTMinEXT => [F32, HIT],
    HitObjectGetHitKindEXT HitObjectGetPrimitiveIndexEXT HitObjectGetGeometryIndexEXT HitObjectGetInstanceIdEXT
        HitObjectGetInstanceCustomIndexEXT HitObjectGetShaderBindingTableRecordIndexEXT HitObjectGetRayFlagsEXT
        => [I32, HIT],
    HitObjectGetObjectRayDirectionEXT HitObjectGetObjectRayOriginEXT HitObjectGetWorldRayDirectionEXT
        HitObjectGetWorldRayOriginEXT => [VEC3, HIT],
    HitObjectGetWorldToObjectEXT HitObjectGetObjectToWorldEXT => [VEC3.columns(4), HIT],
    HitObjectGetShaderRecordBufferHandleEXT => [I32.vector(2), HIT],
    HitObjectGetIntersectionTriangleVertexPositionsEXT => [VEC3.array(3), HIT],
});
