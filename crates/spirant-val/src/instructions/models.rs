//! The instructions that only some execution models, or some execution modes, may run.

use spirant_spirv::{Class, Op, Version};

use crate::error::Check;
use crate::index::{Inst, Lacks, Stages};

#[inline(always)]
pub fn check(inst: &Inst<'_>) -> Check {
    let allowed = match inst.op() {
        ops![Kill TerminateInvocation DemoteToHelperInvocation IsHelperInvocationEXT ColorAttachmentReadEXT
            DepthAttachmentReadEXT StencilAttachmentReadEXT] => Stages::FRAGMENT,
        ops![BeginInvocationInterlockEXT EndInvocationInterlockEXT] => {
            ensure!(inst, !inst.reach().lacks.contains(Lacks::INTERLOCK), "this needs an interlock execution mode");
            Stages::FRAGMENT
        }
        ops![DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine DPdxCoarse DPdyCoarse FwidthCoarse ImageQueryLod
            ImageSampleImplicitLod ImageSampleDrefImplicitLod ImageSampleProjImplicitLod ImageSampleProjDrefImplicitLod
            ImageSparseSampleImplicitLod ImageSparseSampleDrefImplicitLod] => check_derivative(inst)?,
        ops![EmitVertex EndPrimitive EmitStreamVertex EndStreamPrimitive] => Stages::GEOMETRY,
        Op::ControlBarrier if inst.index.version < Version::V1_3 => stages![TESS_CONTROL GROUPED KERNEL],
        ops![ControlBarrierArriveEXT ControlBarrierWaitEXT] => stages![COMPUTE KERNEL],
        Op::EmitMeshTasksEXT => Stages::TASK_EXT,
        Op::SetMeshOutputsEXT => check_mesh_outputs(inst).map(|()| Stages::MESH_EXT)?,
        Op::WritePackedPrimitiveIndices4x8NV => Stages::MESH_NV,
        ops![IgnoreIntersectionKHR TerminateRayKHR IgnoreIntersectionNV TerminateRayNV] => Stages::ANY_HIT,
        Op::ReportIntersectionKHR => Stages::INTERSECTION,
        ops![TraceRayKHR TraceRayMotionNV TraceNV TraceMotionNV] => Stages::TRACING,
        ops![ExecuteCallableKHR ExecuteCallableNV] => stages![TRACING CALLABLE],
        ops![ReorderThreadWithHitObjectNV ReorderThreadWithHitObjectEXT] => check_hint(inst, 2)?,
        Op::HitObjectReorderExecuteShaderEXT => check_hint(inst, 3)?,
        Op::HitObjectTraceReorderExecuteEXT => check_hint(inst, 13)?,
        Op::HitObjectTraceMotionReorderExecuteEXT => check_hint(inst, 14)?,
        ops![ReorderThreadWithHintNV ReorderThreadWithHintEXT] => Stages::RAY_GEN,
        op if op.0 >= Op::HitObjectRecordHitMotionNV.0 && op.name().starts_with("HitObject") => Stages::TRACING,
        _ => return Ok(()),
    };
    inst.only_in(allowed, "", format_args!("Op{:?}", inst.op()))
}

fn check_derivative(inst: &Inst<'_>) -> Check<Stages> {
    let (features, is_explicit) = (&inst.index.features, inst.op().class() == Class::Derivative);
    // Under NVIDIA's older extension, compilers have left the mode out.
    let needs_mode = !is_explicit || features.has_extension("SPV_KHR_compute_shader_derivatives");
    let lacks_mode = needs_mode && inst.reach().lacks.contains(Lacks::DERIVATIVE_GROUP);
    ensure!(inst, !lacks_mode, "outside fragment shaders, derivatives need a DerivativeGroup execution mode");
    let is_half = is_explicit && inst.result_type().width == 16;
    let is_enabled = !is_half || features.has_extension("SPV_AMD_gpu_shader_half_float");
    ensure!(inst, is_enabled, "16-bit derivatives need SPV_AMD_gpu_shader_half_float");
    Ok(stages![FRAGMENT COMPUTE TASK_EXT MESH_EXT])
}

/// An instruction that reorders threads has two optional operands, which start at word `at`.
fn check_hint(inst: &Inst<'_>, at: usize) -> Check<Stages> {
    ensure!(inst, inst.len() != at + 1, "a hint needs its number of bits");
    Ok(Stages::RAY_GEN)
}

fn check_mesh_outputs(inst: &Inst<'_>) -> Check {
    let limits = inst.reach().mesh_outputs;
    for (at, limit, mode) in [(1, limits[0], "OutputVertices"), (2, limits[1], "OutputPrimitivesEXT")] {
        let count = inst.constant(at).unwrap_or(0);
        ensure!(inst, count <= limit.into(), "the count {count} is more than {mode}, which is {limit}");
    }
    Ok(())
}
