//! The inputs of the ray tracing stages.

use spirant_tree::BuiltIn::{self, *};
use spirant_tree::Type;

use super::row::Length::*;
use super::row::*;
use crate::dialect::Ext::*;

/// The stages that run for a hit, those that run for a primitive, and those that run for a ray.
const HIT: StageMask = ANY_HIT | CLOSEST_HIT;
const PRIMITIVE: StageMask = HIT | INTERSECTION;
const RAY: StageMask = PRIMITIVE | MISS;

const fn ext(ty: Type, meaning: BuiltIn, stages: StageMask) -> Row {
    input(ty, meaning).only(stages).needs(EXT_ray_tracing)
}

const fn nv(ty: Type, meaning: BuiltIn, stages: StageMask) -> Row {
    input(ty, meaning).only(stages).needs(NV_ray_tracing)
}

const fn hit(ty: Type, meaning: BuiltIn) -> Row {
    input(ty, meaning).only(HIT)
}

#[rustfmt::skip]
pub(super) fn variables() -> Table {
    table! {
        gl_PrimitiveID: input(INT, PrimitiveId).only(PRIMITIVE).needs_either([NV_ray_tracing, EXT_ray_tracing]),
        gl_InstanceID: input(INT, InstanceId).only(PRIMITIVE).needs_either([NV_ray_tracing, EXT_ray_tracing]),

        gl_LaunchIDEXT: ext(UVEC3, LaunchId, RAYS),
        gl_LaunchSizeEXT: ext(UVEC3, LaunchSize, RAYS),
        gl_WorldRayOriginEXT: ext(VEC3, WorldRayOrigin, RAY),
        gl_WorldRayDirectionEXT: ext(VEC3, WorldRayDirection, RAY),
        gl_RayTminEXT: ext(FLOAT, RayTmin, RAY),
        gl_RayTmaxEXT: ext(FLOAT, RayTmax, RAY).volatile_in(INTERSECTION),
        gl_IncomingRayFlagsEXT: ext(UINT, IncomingRayFlags, RAY),
        gl_InstanceCustomIndexEXT: ext(INT, InstanceCustomIndex, PRIMITIVE),
        gl_GeometryIndexEXT: ext(INT, GeometryIndex, PRIMITIVE),
        gl_ObjectRayOriginEXT: ext(VEC3, ObjectRayOrigin, PRIMITIVE),
        gl_ObjectRayDirectionEXT: ext(VEC3, ObjectRayDirection, PRIMITIVE),
        gl_ObjectToWorldEXT: ext(matrix(4, 3), ObjectToWorld, PRIMITIVE),
        gl_WorldToObjectEXT: ext(matrix(4, 3), WorldToObject, PRIMITIVE),
        gl_ObjectToWorld3x4EXT: ext(matrix(3, 4), ObjectToWorld3x4, PRIMITIVE),
        gl_WorldToObject3x4EXT: ext(matrix(3, 4), WorldToObject3x4, PRIMITIVE),
        gl_HitKindEXT: ext(UINT, HitKind, HIT),

        gl_LaunchIDNV: nv(UVEC3, LaunchId, RAYS),
        gl_LaunchSizeNV: nv(UVEC3, LaunchSize, RAYS),
        gl_WorldRayOriginNV: nv(VEC3, WorldRayOrigin, RAY),
        gl_WorldRayDirectionNV: nv(VEC3, WorldRayDirection, RAY),
        gl_RayTminNV: nv(FLOAT, RayTmin, RAY),
        gl_RayTmaxNV: nv(FLOAT, RayTmax, RAY),
        gl_IncomingRayFlagsNV: nv(UINT, IncomingRayFlags, RAY),
        gl_InstanceCustomIndexNV: nv(INT, InstanceCustomIndex, PRIMITIVE),
        gl_ObjectRayOriginNV: nv(VEC3, ObjectRayOrigin, RAY),
        gl_ObjectRayDirectionNV: nv(VEC3, ObjectRayDirection, RAY),
        gl_ObjectToWorldNV: nv(matrix(4, 3), ObjectToWorld, PRIMITIVE),
        gl_WorldToObjectNV: nv(matrix(4, 3), WorldToObject, PRIMITIVE),
        gl_HitKindNV: nv(UINT, HitKind, HIT),

        gl_CullMaskEXT: input(UINT, CullMask).only(RAY).needs(EXT_ray_cull_mask),
        gl_CurrentRayTimeNV: input(FLOAT, CurrentRayTimeNv).only(RAY).needs(NV_ray_tracing_motion_blur),
        gl_HitTriangleVertexPositionsEXT: hit(VEC3, HitTriangleVertexPositions).array(Fixed(3)).needs(EXT_ray_tracing_position_fetch),
        gl_ClusterIDNV: hit(INT, ClusterIdNv).needs(NV_cluster_acceleration_structure),

        gl_HitMicroTriangleVertexPositionsNV: hit(VEC3, HitMicroTriangleVertexPositionsNv).array(Fixed(3)).needs(NV_displacement_micromap),
        gl_HitMicroTriangleVertexBarycentricsNV: hit(VEC2, HitMicroTriangleVertexBarycentricsNv).array(Fixed(3)).needs(NV_displacement_micromap),
        gl_HitKindFrontFacingMicroTriangleNV: input(UINT, HitKindFrontFacingMicroTriangleNv).uninterpolated().desktop(460),
        gl_HitKindBackFacingMicroTriangleNV: input(UINT, HitKindBackFacingMicroTriangleNv).uninterpolated().desktop(460),

        gl_HitIsSphereNV: hit(BOOL, HitIsSphereNv),
        gl_HitIsLSSNV: hit(BOOL, HitIsLssNv),
        gl_HitSpherePositionNV: hit(VEC3, HitSpherePositionNv).needs(NV_linear_swept_spheres),
        gl_HitSphereRadiusNV: hit(FLOAT, HitSphereRadiusNv).needs(NV_linear_swept_spheres),
        gl_HitLSSPositionsNV: hit(VEC3, HitLssPositionsNv).array(Fixed(2)),
        gl_HitLSSRadiiNV: hit(FLOAT, HitLssRadiiNv).array(Fixed(2)).needs(NV_linear_swept_spheres),
    }
}
