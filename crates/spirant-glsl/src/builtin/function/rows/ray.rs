//! Ray tracing and ray queries.

use spirant_tree::intrinsic::Located;

use super::*;

pub(super) const TRACERS: Stages = Stages::RAY_GENERATION.union(Stages::CLOSEST_HIT).union(Stages::MISS);
const CALLERS: Stages = Stages::RAY_GENERATION.union(Stages::CLOSEST_HIT).union(Stages::MISS).union(Stages::CALLABLE);

const PIPELINES: Availability = feature(Ext::EXT_ray_tracing);
const NV_PIPELINES: Availability = feature(Ext::NV_ray_tracing);
const MOTION: Availability = feature(Ext::NV_ray_tracing_motion_blur);
const QUERIES: Availability = feature(Ext::EXT_ray_query);
const POSITIONS: Availability = feature(Ext::EXT_ray_tracing_position_fetch);
pub(super) const CLUSTERS: Availability = feature(Ext::NV_cluster_acceleration_structure);
pub(super) const SPHERES: Availability = feature(Ext::NV_linear_swept_spheres);
const MICROMAPS: Availability = since(460, 320)
    .stages(Stages::COMPUTE.union(Stages::RAY_GENERATION).union(Stages::MESH))
    .needs(&[Ext::NV_displacement_micromap])
    .core(NEVER, 0);

pub(super) const fn feature(extension: Ext) -> Availability {
    desktop(460).needs(&[extension])
}

pub(super) const fn with_payload(op: Op) -> Operation {
    Operation::Located(op, Located::Payload)
}

functions! {
    traceRayEXT(SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, INT) -> VOID,
        PIPELINES.stages(TRACERS), "traceRayKHR", with_payload(Op::TraceRayKHR);
    traceRayMotionNV(SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, INT) -> VOID,
        MOTION.stages(TRACERS), SAME, with_payload(Op::TraceRayMotionNV);
    traceNV(SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, INT) -> VOID,
        NV_PIPELINES.stages(TRACERS), SAME, core(Op::TraceNV);
    executeCallableEXT(UINT, INT) -> VOID,
        PIPELINES.stages(CALLERS), "executeCallableKHR",
        Operation::Located(Op::ExecuteCallableKHR, Located::CallableData);
    executeCallableNV(UINT, INT) -> VOID, NV_PIPELINES.stages(CALLERS), SAME, core(Op::ExecuteCallableNV);
    reportIntersectionEXT(FLOAT, UINT) -> BOOL,
        PIPELINES.stages(Stages::INTERSECTION), "reportIntersectionNV", core(Op::ReportIntersectionKHR);
    reportIntersectionNV(FLOAT, UINT) -> BOOL,
        NV_PIPELINES.stages(Stages::INTERSECTION), SAME, core(Op::ReportIntersectionKHR);
    ignoreIntersectionNV() -> VOID, NV_PIPELINES.stages(Stages::ANY_HIT), SAME, core(Op::IgnoreIntersectionNV);
    terminateRayNV() -> VOID, NV_PIPELINES.stages(Stages::ANY_HIT), SAME, core(Op::TerminateRayNV);

    rayQueryInitializeEXT(QUERY, SCENE, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT) -> VOID,
        QUERIES, SAME, core(Op::RayQueryInitializeKHR);
    rayQueryGenerateIntersectionEXT(QUERY, FLOAT) -> VOID, QUERIES, SAME, core(Op::RayQueryGenerateIntersectionKHR);
    rayQueryProceedEXT(QUERY) -> BOOL, QUERIES, UNLABELLED, core(Op::RayQueryProceedKHR);
    rayQueryTerminateEXT(QUERY) -> VOID, QUERIES, UNLABELLED, core(Op::RayQueryTerminateKHR);
    rayQueryConfirmIntersectionEXT(QUERY) -> VOID, QUERIES, UNLABELLED, core(Op::RayQueryConfirmIntersectionKHR);
    rayQueryGetRayTMinEXT(QUERY) -> FLOAT, QUERIES, UNLABELLED, core(Op::RayQueryGetRayTMinKHR);
    rayQueryGetRayFlagsEXT(QUERY) -> UINT, QUERIES, UNLABELLED, core(Op::RayQueryGetRayFlagsKHR);
    rayQueryGetWorldRayOriginEXT(QUERY) -> VEC3, QUERIES, UNLABELLED, core(Op::RayQueryGetWorldRayOriginKHR);
    rayQueryGetWorldRayDirectionEXT(QUERY) -> VEC3, QUERIES, UNLABELLED, core(Op::RayQueryGetWorldRayDirectionKHR);
    rayQueryGetIntersectionCandidateAABBOpaqueEXT(QUERY) -> BOOL,
        QUERIES, UNLABELLED, core(Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR);
    rayQueryGetIntersectionTypeEXT(QUERY, BOOL) -> UINT, QUERIES, SAME, core(Op::RayQueryGetIntersectionTypeKHR);
    rayQueryGetIntersectionTEXT(QUERY, BOOL) -> FLOAT, QUERIES, SAME, core(Op::RayQueryGetIntersectionTKHR);
    rayQueryGetIntersectionInstanceCustomIndexEXT(QUERY, BOOL) -> INT,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionInstanceCustomIndexKHR);
    rayQueryGetIntersectionInstanceIdEXT(QUERY, BOOL) -> INT,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionInstanceIdKHR);
    rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(QUERY, BOOL) -> UINT,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR);
    rayQueryGetIntersectionGeometryIndexEXT(QUERY, BOOL) -> INT,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionGeometryIndexKHR);
    rayQueryGetIntersectionPrimitiveIndexEXT(QUERY, BOOL) -> INT,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionPrimitiveIndexKHR);
    rayQueryGetIntersectionBarycentricsEXT(QUERY, BOOL) -> VEC2,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionBarycentricsKHR);
    rayQueryGetIntersectionFrontFaceEXT(QUERY, BOOL) -> BOOL,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionFrontFaceKHR);
    rayQueryGetIntersectionObjectRayDirectionEXT(QUERY, BOOL) -> VEC3,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionObjectRayDirectionKHR);
    rayQueryGetIntersectionObjectRayOriginEXT(QUERY, BOOL) -> VEC3,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionObjectRayOriginKHR);
    rayQueryGetIntersectionObjectToWorldEXT(QUERY, BOOL) -> MAT4X3,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionObjectToWorldKHR);
    rayQueryGetIntersectionWorldToObjectEXT(QUERY, BOOL) -> MAT4X3,
        QUERIES, SAME, core(Op::RayQueryGetIntersectionWorldToObjectKHR);
    rayQueryGetIntersectionTriangleVertexPositionsEXT(QUERY, BOOL, array(F32, 3, 3).out()) -> VOID,
        POSITIONS, SAME, core(Op::RayQueryGetIntersectionTriangleVertexPositionsKHR);

    rayQueryGetIntersectionClusterIdNV(QUERY, BOOL) -> INT,
        CLUSTERS, SAME, core(Op::RayQueryGetIntersectionClusterIdNV);
    rayQueryIsSphereHitNV(QUERY, BOOL) -> BOOL, SPHERES, SAME, core(Op::RayQueryIsSphereHitNV);
    rayQueryIsLSSHitNV(QUERY, BOOL) -> BOOL, SPHERES, SAME, core(Op::RayQueryIsLSSHitNV);
    rayQueryGetIntersectionSpherePositionNV(QUERY, BOOL) -> VEC3,
        SPHERES, SAME, core(Op::RayQueryGetIntersectionSpherePositionNV);
    rayQueryGetIntersectionSphereRadiusNV(QUERY, BOOL) -> FLOAT,
        SPHERES, SAME, core(Op::RayQueryGetIntersectionSphereRadiusNV);
    rayQueryGetIntersectionLSSHitValueNV(QUERY, BOOL) -> FLOAT,
        SPHERES, SAME, core(Op::RayQueryGetIntersectionLSSHitValueNV);
    rayQueryGetIntersectionLSSPositionsNV(QUERY, BOOL, array(F32, 3, 2).out()) -> VOID,
        SPHERES, SAME, core(Op::RayQueryGetIntersectionLSSPositionsNV);
    rayQueryGetIntersectionLSSRadiiNV(QUERY, BOOL, array(F32, 1, 2).out()) -> VOID,
        SPHERES, SAME, core(Op::RayQueryGetIntersectionLSSRadiiNV);

    fetchMicroTriangleVertexPositionNV(SCENE, INT, INT, INT, IVEC2) -> VEC3,
        MICROMAPS, "MicroTriangleVertexPositionNV", core(Op::FetchMicroTriangleVertexPositionNV);
    fetchMicroTriangleVertexBarycentricNV(SCENE, INT, INT, INT, IVEC2) -> VEC2,
        MICROMAPS, "MicroTriangleVertexBarycentricNV", core(Op::FetchMicroTriangleVertexBarycentricNV);
}
