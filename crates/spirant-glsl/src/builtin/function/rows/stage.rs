//! Functions that belong to a stage or control invocations: derivatives, interpolation, primitives and barriers.

use spirant_spirv::{AmdExplicitVertexParameter, AmdGcnShader, MemorySemantics, Scope};
use spirant_tree::intrinsic::Barrier;

use super::*;

const OTHER_FLOATS: Domain = Domain::of(&[F16, F64]);
const INTERPOLANTS: Domain = FLOAT_ONLY.without(Shapes::LONG_VECTOR);
const OTHER_INTERPOLANTS: Domain = OTHER_FLOATS.without(Shapes::LONG_VECTOR);
const VERTEX_VALUES: Domain = Domain::of(&[F16, F32, I32, U32]).without(Shapes::LONG_VECTOR);
const EXPECTABLE: Domain = INTEGERS.and(BOOLEANS).staged();

const DERIVATIVES: Availability = ALWAYS.stages(FRAGMENT).needs(&[Ext::OES_standard_derivatives]).core(0, 300);
const FINE: Availability = desktop(400).stages(FRAGMENT).needs(&[Ext::ARB_derivative_control]).core(450, 0);
const COMPUTE_DERIVATIVES: &[Ext] = &[Ext::NV_compute_shader_derivatives, Ext::KHR_compute_shader_derivatives];
const IN_COMPUTE: Availability = since(450, 320).stages(Stages::COMPUTE).needs(COMPUTE_DERIVATIVES);
const IN_MESH: Availability = desktop(450).stages(Stages::MESH_SHADING);
const OTHER_WIDTHS: Availability =
    desktop(450).stages(Stages::FRAGMENT.union(Stages::WORKGROUP)).needs(COMPUTE_DERIVATIVES).gated_in(Stages::COMPUTE);
const INTERPOLATION: Availability = desktop(150).stages(FRAGMENT).needs(GPU_SHADER5).core(400, 0);
const ES_INTERPOLATION: Availability =
    since(NEVER, 310).stages(FRAGMENT).needs(&[Ext::OES_shader_multisample_interpolation]).core(0, 320);
const FRAGMENT_450: Availability = desktop(450).stages(FRAGMENT);
const AT_VERTEX: Availability = FRAGMENT_450.needs(&[Ext::AMD_shader_explicit_vertex_parameter]);
const DEMOTION: Availability = ALWAYS.stages(FRAGMENT).needs(&[Ext::EXT_demote_to_helper_invocation]);
const PRIMITIVES: Availability = since(150, 310).stages(Stages::GEOMETRY);
const STREAMS: Availability = desktop(150).stages(Stages::GEOMETRY).needs(GPU_SHADER5).core(400, 0);
const MESH_EXT: Availability = since(450, 320).needs(&[Ext::EXT_mesh_shader]).core(NEVER, 0);
const MESH_NV: Availability = since(450, 320).needs(&[Ext::NV_mesh_shader]);
const FIXED_FUNCTION: Availability = desktop(110).removed(150, 0).stages(Stages::VERTEX).targets(Targets::VALIDATION);

const FENCES: Availability = since(420, 310).needs(&[Ext::ARB_compute_shader]).core(430, 0);
const COMPUTE_FENCES: Availability = FENCES.stages(Stages::COMPUTE);
const MESH_FENCES: Availability =
    desktop(450).stages(Stages::MESH_SHADING).needs(&[Ext::NV_mesh_shader, Ext::EXT_mesh_shader]);
const ES_MESH_FENCES: Availability = since(NEVER, 320).stages(Stages::MESH_SHADING).needs(&[Ext::NV_mesh_shader]);
const COUNTER_FENCES: Availability = FENCES.targets(Targets::VULKAN.complement());
const IMAGE_STORES: &[Ext] = &[Ext::ARB_shader_image_load_store];
const PLAIN_FENCE: Availability = since(130, 310).needs(IMAGE_STORES).core(420, 0);
const SCOPED_FENCE: Availability = ALWAYS.needs(IMAGE_STORES).core(420, 0);
const SCOPED: Availability = late_gate(&[Ext::KHR_memory_scope_semantics]);
const SPLIT: Availability = late_gate(&[Ext::EXT_split_barrier]);
const PLAIN_SPLIT: Availability = since(420, 310).stages(Stages::COMPUTE).needs(&[Ext::EXT_split_barrier]);
const SUBGROUPS: Availability = since(140, 310).needs(&[Ext::KHR_shader_subgroup_basic]).es_fragment_gate();
const SHARING_SUBGROUPS: Availability =
    since(420, 310).stages(Stages::WORKGROUP).needs(&[Ext::KHR_shader_subgroup_basic]);

const HINTS: Availability = since(140, 310).needs(&[Ext::EXT_expect_assume]).es_fragment_gate();
const CLOCK: Availability = desktop(450).needs(&[Ext::ARB_shader_clock]);
const REAL_TIME: Availability = desktop(450).needs(&[Ext::EXT_shader_realtime_clock]);
const GCN: Availability = desktop(440).needs(&[Ext::AMD_gcn_shader]);

const BUFFERS: MemorySemantics = MemorySemantics::UniformMemory;
const SHARED: MemorySemantics = MemorySemantics::WorkgroupMemory;
const IMAGES: MemorySemantics = MemorySemantics::ImageMemory;
const COUNTERS: MemorySemantics = MemorySemantics::AtomicCounterMemory;
const EVERYTHING: MemorySemantics = BUFFERS.union(SHARED).union(IMAGES).union(COUNTERS);
const WORKGROUP_BARRIER: Operation = barrier(Op::ControlBarrier, Scope::Workgroup, SHARED);
const ARRIVE: Operation = split(Op::ControlBarrierArriveEXT, MemorySemantics::Release);
const WAIT: Operation = split(Op::ControlBarrierWaitEXT, MemorySemantics::Acquire);
const AT_VERTEX_AMD: Operation =
    extended(ExtSet::AmdExplicitVertexParameter, [AmdExplicitVertexParameter::InterpolateAtVertexAMD.0; 3]);

/// A function of every version, whose extension glslang asks for only from GLSL 4.20 and ESSL 3.10 on.
const fn late_gate(extensions: &[Ext]) -> Availability {
    ALWAYS.needs(extensions).gated_since(420, 310).es_vertex_gate()
}

const fn barrier(op: Op, scope: Scope, storage: MemorySemantics) -> Operation {
    Operation::Barrier(op, Barrier { scope, semantics: storage.union(MemorySemantics::AcquireRelease) })
}

const fn fence(scope: Scope, storage: MemorySemantics) -> Operation {
    barrier(Op::MemoryBarrier, scope, storage)
}

const fn split(op: Op, order: MemorySemantics) -> Operation {
    Operation::Barrier(op, Barrier { scope: Scope::Workgroup, semantics: SHARED.union(order) })
}

const fn gcn(instruction: AmdGcnShader) -> Operation {
    extended(ExtSet::AmdGcnShader, [instruction.0; 3])
}

functions! {
    dFdx<FLOAT_ONLY>(T) -> T,           DERIVATIVES,  "dPdx",       core(Op::DPdx);
    dFdx<FLOAT_ONLY>(T) -> T,           IN_COMPUTE,   "dPdx",       core(Op::DPdx);
    dFdx<FLOAT_ONLY>(T) -> T,           IN_MESH,      "dPdx",       core(Op::DPdx);
    dFdx<OTHER_FLOATS>(T) -> T,         OTHER_WIDTHS, "dPdx",       core(Op::DPdx);
    dFdy<FLOAT_ONLY>(T) -> T,           DERIVATIVES,  "dPdy",       core(Op::DPdy);
    dFdy<FLOAT_ONLY>(T) -> T,           IN_COMPUTE,   "dPdy",       core(Op::DPdy);
    dFdy<FLOAT_ONLY>(T) -> T,           IN_MESH,      "dPdy",       core(Op::DPdy);
    dFdy<OTHER_FLOATS>(T) -> T,         OTHER_WIDTHS, "dPdy",       core(Op::DPdy);
    fwidth<FLOAT_ONLY>(T) -> T,         DERIVATIVES,  SAME,         core(Op::Fwidth);
    fwidth<FLOAT_ONLY>(T) -> T,         IN_COMPUTE,   SAME,         core(Op::Fwidth);
    fwidth<FLOAT_ONLY>(T) -> T,         IN_MESH,      SAME,         core(Op::Fwidth);
    fwidth<OTHER_FLOATS>(T) -> T,       OTHER_WIDTHS, SAME,         core(Op::Fwidth);
    dFdxFine<FLOAT_ONLY>(T) -> T,       FINE,         "dPdxFine",   core(Op::DPdxFine);
    dFdxFine<FLOAT_ONLY>(T) -> T,       IN_COMPUTE,   "dPdxFine",   core(Op::DPdxFine);
    dFdxFine<FLOAT_ONLY>(T) -> T,       IN_MESH,      "dPdxFine",   core(Op::DPdxFine);
    dFdxFine<OTHER_FLOATS>(T) -> T,     OTHER_WIDTHS, "dPdxFine",   core(Op::DPdxFine);
    dFdyFine<FLOAT_ONLY>(T) -> T,       FINE,         "dPdyFine",   core(Op::DPdyFine);
    dFdyFine<FLOAT_ONLY>(T) -> T,       IN_COMPUTE,   "dPdyFine",   core(Op::DPdyFine);
    dFdyFine<FLOAT_ONLY>(T) -> T,       IN_MESH,      "dPdyFine",   core(Op::DPdyFine);
    dFdyFine<OTHER_FLOATS>(T) -> T,     OTHER_WIDTHS, "dPdyFine",   core(Op::DPdyFine);
    fwidthFine<FLOAT_ONLY>(T) -> T,     FINE,         SAME,         core(Op::FwidthFine);
    fwidthFine<FLOAT_ONLY>(T) -> T,     IN_COMPUTE,   SAME,         core(Op::FwidthFine);
    fwidthFine<FLOAT_ONLY>(T) -> T,     IN_MESH,      SAME,         core(Op::FwidthFine);
    fwidthFine<OTHER_FLOATS>(T) -> T,   OTHER_WIDTHS, SAME,         core(Op::FwidthFine);
    dFdxCoarse<FLOAT_ONLY>(T) -> T,     FINE,         "dPdxCoarse", core(Op::DPdxCoarse);
    dFdxCoarse<FLOAT_ONLY>(T) -> T,     IN_COMPUTE,   "dPdxCoarse", core(Op::DPdxCoarse);
    dFdxCoarse<FLOAT_ONLY>(T) -> T,     IN_MESH,      "dPdxCoarse", core(Op::DPdxCoarse);
    dFdxCoarse<OTHER_FLOATS>(T) -> T,   OTHER_WIDTHS, "dPdxCoarse", core(Op::DPdxCoarse);
    dFdyCoarse<FLOAT_ONLY>(T) -> T,     FINE,         "dPdyCoarse", core(Op::DPdyCoarse);
    dFdyCoarse<FLOAT_ONLY>(T) -> T,     IN_COMPUTE,   "dPdyCoarse", core(Op::DPdyCoarse);
    dFdyCoarse<FLOAT_ONLY>(T) -> T,     IN_MESH,      "dPdyCoarse", core(Op::DPdyCoarse);
    dFdyCoarse<OTHER_FLOATS>(T) -> T,   OTHER_WIDTHS, "dPdyCoarse", core(Op::DPdyCoarse);
    fwidthCoarse<FLOAT_ONLY>(T) -> T,   FINE,         SAME,         core(Op::FwidthCoarse);
    fwidthCoarse<FLOAT_ONLY>(T) -> T,   IN_COMPUTE,   SAME,         core(Op::FwidthCoarse);
    fwidthCoarse<FLOAT_ONLY>(T) -> T,   IN_MESH,      SAME,         core(Op::FwidthCoarse);
    fwidthCoarse<OTHER_FLOATS>(T) -> T, OTHER_WIDTHS, SAME,         core(Op::FwidthCoarse);

    interpolateAtCentroid<INTERPOLANTS>(T) -> T, INTERPOLATION, SAME, std(Std450::InterpolateAtCentroid);
    interpolateAtCentroid<INTERPOLANTS>(T) -> T, ES_INTERPOLATION, SAME, std(Std450::InterpolateAtCentroid);
    interpolateAtCentroid<OTHER_INTERPOLANTS>(T) -> T, FRAGMENT_450, SAME, std(Std450::InterpolateAtCentroid);
    interpolateAtSample<INTERPOLANTS>(T, INT) -> T, INTERPOLATION, SAME, std(Std450::InterpolateAtSample);
    interpolateAtSample<INTERPOLANTS>(T, INT) -> T, ES_INTERPOLATION, SAME, std(Std450::InterpolateAtSample);
    interpolateAtSample<OTHER_INTERPOLANTS>(T, INT) -> T, FRAGMENT_450, SAME, std(Std450::InterpolateAtSample);
    interpolateAtOffset<INTERPOLANTS>(T, sized(2)) -> T, INTERPOLATION, SAME, std(Std450::InterpolateAtOffset);
    interpolateAtOffset<INTERPOLANTS>(T, sized(2)) -> T, ES_INTERPOLATION, SAME, std(Std450::InterpolateAtOffset);
    interpolateAtOffset<OTHER_INTERPOLANTS>(T, sized(2)) -> T, FRAGMENT_450, SAME, std(Std450::InterpolateAtOffset);

    interpolateAtVertexAMD<VERTEX_VALUES>(T, UINT) -> T, AT_VERTEX, "interpolateAtVertex", AT_VERTEX_AMD;
    helperInvocationEXT() -> BOOL, DEMOTION, "IsHelperInvocation", core(Op::IsHelperInvocationEXT);
    beginInvocationInterlockARB() -> VOID, ALWAYS.stages(FRAGMENT), UNLABELLED, core(Op::BeginInvocationInterlockEXT);
    endInvocationInterlockARB() -> VOID, ALWAYS.stages(FRAGMENT), UNLABELLED, core(Op::EndInvocationInterlockEXT);

    ftransform() -> VEC4,                       FIXED_FUNCTION,                UNLABELLED, Operation::Unsupported;
    EmitVertex() -> VOID,                       PRIMITIVES,                    SAME,       core(Op::EmitVertex);
    EndPrimitive() -> VOID,                     PRIMITIVES,                    SAME,       core(Op::EndPrimitive);
    EmitStreamVertex(INT) -> VOID,              STREAMS,                       SAME,       core(Op::EmitStreamVertex);
    EndStreamPrimitive(INT) -> VOID,            STREAMS,                       SAME,       core(Op::EndStreamPrimitive);
    EmitMeshTasksEXT(UINT, UINT, UINT) -> VOID, MESH_EXT.stages(Stages::TASK), SAME,       core(Op::EmitMeshTasksEXT);
    SetMeshOutputsEXT(UINT, UINT) -> VOID,      MESH_EXT.stages(Stages::MESH), SAME,       core(Op::SetMeshOutputsEXT);

    writePackedPrimitiveIndices4x8NV(UINT, UINT) -> VOID,
        MESH_NV.stages(Stages::MESH), SAME, core(Op::WritePackedPrimitiveIndices4x8NV);

    barrier() -> VOID, COMPUTE_FENCES,                               "Barrier", WORKGROUP_BARRIER;
    barrier() -> VOID, since(150, 310).stages(Stages::TESS_CONTROL), "Barrier", WORKGROUP_BARRIER;
    barrier() -> VOID, MESH_FENCES,                                  "Barrier", WORKGROUP_BARRIER;
    barrier() -> VOID, ES_MESH_FENCES,                               "Barrier", WORKGROUP_BARRIER;

    memoryBarrier() -> VOID, PLAIN_FENCE, "MemoryBarrier", fence(Scope::Device, EVERYTHING);
    memoryBarrier(INT, INT, INT) -> VOID, SCOPED_FENCE, "MemoryBarrier", fence(Scope::Device, EVERYTHING);
    memoryBarrierBuffer() -> VOID, FENCES, "MemoryBarrierBuffer", fence(Scope::Device, BUFFERS);
    memoryBarrierImage() -> VOID, FENCES, "MemoryBarrierImage", fence(Scope::Device, IMAGES);
    memoryBarrierAtomicCounter() -> VOID, COUNTER_FENCES, "MemoryBarrierAtomicCounter", fence(Scope::Device, COUNTERS);
    memoryBarrierShared() -> VOID, COMPUTE_FENCES, "MemoryBarrierShared", fence(Scope::Device, SHARED);
    memoryBarrierShared() -> VOID, MESH_FENCES, "MemoryBarrierShared", fence(Scope::Device, SHARED);
    memoryBarrierShared() -> VOID, ES_MESH_FENCES, "MemoryBarrierShared", fence(Scope::Device, SHARED);
    groupMemoryBarrier() -> VOID, COMPUTE_FENCES, "GroupMemoryBarrier", fence(Scope::Workgroup, EVERYTHING);
    groupMemoryBarrier() -> VOID, MESH_FENCES, "GroupMemoryBarrier", fence(Scope::Workgroup, EVERYTHING);
    groupMemoryBarrier() -> VOID, ES_MESH_FENCES, "GroupMemoryBarrier", fence(Scope::Workgroup, EVERYTHING);

    controlBarrier(INT, INT, INT, INT) -> VOID,       SCOPED,      "Barrier",  WORKGROUP_BARRIER;
    controlBarrierArrive(INT, INT, INT, INT) -> VOID, SPLIT,       UNLABELLED, ARRIVE;
    controlBarrierArrive() -> VOID,                   PLAIN_SPLIT, UNLABELLED, ARRIVE;
    controlBarrierWait(INT, INT, INT, INT) -> VOID,   SPLIT,       UNLABELLED, WAIT;
    controlBarrierWait() -> VOID,                     PLAIN_SPLIT, UNLABELLED, WAIT;

    subgroupBarrier() -> VOID, SUBGROUPS, SAME, barrier(Op::ControlBarrier, Scope::Subgroup, EVERYTHING);
    subgroupMemoryBarrier() -> VOID, SUBGROUPS, SAME, fence(Scope::Subgroup, EVERYTHING);
    subgroupMemoryBarrierBuffer() -> VOID, SUBGROUPS, SAME, fence(Scope::Subgroup, BUFFERS);
    subgroupMemoryBarrierImage() -> VOID, SUBGROUPS, SAME, fence(Scope::Subgroup, IMAGES);
    subgroupMemoryBarrierShared() -> VOID, SHARING_SUBGROUPS, SAME, fence(Scope::Subgroup, SHARED);

    debugPrintfEXT(REST) -> VOID,     late_gate(&[Ext::EXT_debug_printf]), "Debug printf", Operation::Printf;
    abortEXT(REST) -> VOID,           late_gate(&[Ext::EXT_abort]),        "Abort",        Operation::Abort;
    assumeEXT(BOOL) -> VOID,          HINTS,                               UNLABELLED,     core(Op::AssumeTrueKHR);
    expectEXT<EXPECTABLE>(T, T) -> T, HINTS,                               UNLABELLED,     core(Op::ExpectKHR);

    clockARB() -> UINT64,            CLOCK,     UNLABELLED,      Operation::Clock(Scope::Subgroup);
    clock2x32ARB() -> UVEC2,         CLOCK,     UNLABELLED,      Operation::Clock(Scope::Subgroup);
    clockRealtimeEXT() -> UINT64,    REAL_TIME, UNLABELLED,      Operation::Clock(Scope::Device);
    clockRealtime2x32EXT() -> UVEC2, REAL_TIME, UNLABELLED,      Operation::Clock(Scope::Device);
    timeAMD() -> UINT64,             GCN,       "time",          gcn(AmdGcnShader::TimeAMD);
    cubeFaceIndexAMD(VEC3) -> FLOAT, GCN,       "cubeFaceIndex", gcn(AmdGcnShader::CubeFaceIndexAMD);
    cubeFaceCoordAMD(VEC3) -> VEC2,  GCN,       "cubeFaceCoord", gcn(AmdGcnShader::CubeFaceCoordAMD);
}
