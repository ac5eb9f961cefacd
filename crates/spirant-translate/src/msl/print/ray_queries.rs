//! Ray queries, which are Metal's `intersection_query`.

use spirant_ir::Id;
use spirant_spirv::{Op, RayFlags};

use super::Printer;
use crate::{Refusal, Result};

/// Those that the helper `query_params` knows, and one that means nothing to a query.
const KNOWN_FLAGS: RayFlags = RayFlags::OpaqueKHR
    .union(RayFlags::NoOpaqueKHR)
    .union(RayFlags::TerminateOnFirstHitKHR)
    .union(RayFlags::SkipClosestHitShaderKHR)
    .union(RayFlags::CullOpaqueKHR)
    .union(RayFlags::CullNoOpaqueKHR);

/// `*` is `candidate` or `committed`.
fn pattern(op: Op, is_committed: bool) -> Option<&'static str> {
    Some(match op {
        Op::RayQueryInitializeKHR => "$p0.reset(raytracing::ray($4, $6, $5, $7), $1, $u3, $:query_params($u2))",
        Op::RayQueryProceedKHR => "$p0.next()",
        Op::RayQueryTerminateKHR => "$p0.abort()",
        Op::RayQueryGenerateIntersectionKHR => "$p0.commit_bounding_box_intersection($1)",
        Op::RayQueryConfirmIntersectionKHR => "$p0.commit_triangle_intersection()",
        Op::RayQueryGetRayTMinKHR => "$p0.get_ray_min_distance()",
        Op::RayQueryGetWorldRayOriginKHR => "$p0.get_world_space_ray_origin()",
        Op::RayQueryGetWorldRayDirectionKHR => "$p0.get_world_space_ray_direction()",
        Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR => "(!$p0.is_candidate_non_opaque_bounding_box())",
        // Metal counts from `none`, which no candidate is.
        Op::RayQueryGetIntersectionTypeKHR if is_committed => "$T($p0.get_committed_intersection_type())",
        Op::RayQueryGetIntersectionTypeKHR => "$T(uint($p0.get_candidate_intersection_type()) - 1u)",
        Op::RayQueryGetIntersectionTKHR if is_committed => "$p0.get_committed_distance()",
        Op::RayQueryGetIntersectionTKHR => "$p0.get_candidate_triangle_distance()",
        Op::RayQueryGetIntersectionInstanceCustomIndexKHR => "$T($p0.get_*_user_instance_id())",
        Op::RayQueryGetIntersectionInstanceIdKHR => "$T($p0.get_*_instance_id())",
        Op::RayQueryGetIntersectionGeometryIndexKHR => "$T($p0.get_*_geometry_id())",
        Op::RayQueryGetIntersectionPrimitiveIndexKHR => "$T($p0.get_*_primitive_id())",
        Op::RayQueryGetIntersectionBarycentricsKHR => "$p0.get_*_triangle_barycentric_coord()",
        Op::RayQueryGetIntersectionFrontFaceKHR => "$p0.is_*_triangle_front_facing()",
        Op::RayQueryGetIntersectionObjectRayOriginKHR => "$p0.get_*_ray_origin()",
        Op::RayQueryGetIntersectionObjectRayDirectionKHR => "$p0.get_*_ray_direction()",
        Op::RayQueryGetIntersectionObjectToWorldKHR => "$p0.get_*_object_to_world_transform()",
        Op::RayQueryGetIntersectionWorldToObjectKHR => "$p0.get_*_world_to_object_transform()",
        _ => return None,
    })
}

impl Printer<'_> {
    /// Writes an instruction on a ray query, and says whether it was one.
    pub fn ray_query(&mut self, id: Id, operands: &[Id]) -> Result<bool> {
        let module = self.module;
        let number = |position: usize| operands.get(position).and_then(|&operand| module.index(operand));
        let is_committed = number(1) == Some(1);
        let Some(pattern) = pattern(module[id].op, is_committed) else { return Ok(false) };
        if module[id].op == Op::RayQueryInitializeKHR && !number(2).is_some_and(|it| KNOWN_FLAGS.contains(RayFlags(it)))
        {
            return Err(Refusal::new(id, "translation of ray flags that vary, or that cull by face or by kind"));
        }
        self.pattern(&pattern.replace('*', if is_committed { "committed" } else { "candidate" }), id, operands)?;
        Ok(true)
    }
}
