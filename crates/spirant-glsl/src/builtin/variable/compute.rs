//! The variables of work groups, subgroups and the hardware that runs them, and of task and mesh shaders.

use spirant_tree::BuiltIn::{self, *};
use spirant_tree::Precision::{High, Medium};
use spirant_tree::{Flags, Storage, Type, Value};

use super::Block;
use super::row::Length::*;
use super::row::When::*;
use super::row::*;
use crate::dialect::Ext::*;

const fn in_compute(row: Row) -> Row {
    row.precision(High).only(COMPUTE).since(420, 310).needs(ARB_compute_shader).core_since(430, 0)
}

const fn in_meshes(row: Row) -> Row {
    row.precision(High).only(TASK | MESH).needs_either([NV_mesh_shader, EXT_mesh_shader])
}

const WORK_GROUP_SIZE: Row = constant(UVEC3, Constant::Fixed(Value::uint(1))).means(WorkGroupSize);

#[rustfmt::skip]
pub(super) fn work_groups() -> Table {
    table! {
        gl_GlobalInvocationID: in_compute(input(UVEC3, GlobalInvocationId)),
        gl_LocalInvocationID: in_compute(input(UVEC3, LocalInvocationId)),
        gl_LocalInvocationIndex: in_compute(input(UINT, LocalInvocationIndex)),
        gl_WorkGroupID: in_compute(input(UVEC3, WorkGroupId)),
        gl_WorkGroupSize: in_compute(WORK_GROUP_SIZE),
        gl_NumWorkGroups: in_compute(input(UVEC3, NumWorkGroups)),

        gl_GlobalInvocationID: in_meshes(input(UVEC3, GlobalInvocationId)),
        gl_LocalInvocationID: in_meshes(input(UVEC3, LocalInvocationId)),
        gl_LocalInvocationIndex: in_meshes(input(UINT, LocalInvocationIndex)),
        gl_WorkGroupID: in_meshes(input(UVEC3, WorkGroupId)),
        gl_WorkGroupSize: in_meshes(WORK_GROUP_SIZE),
        gl_NumWorkGroups: in_meshes(input(UVEC3, NumWorkGroups)).needs(EXT_mesh_shader).core_since(NEVER, 0),
    }
}

const fn mesh_block(block: Block) -> Row {
    row(Storage::Out, Shape::Block(block)).array(Unsized).only(MESH)
}

const fn primitive_indices(ty: Type, meaning: BuiltIn) -> Row {
    output(ty, meaning).array(Unsized).only(MESH).needs(EXT_mesh_shader)
}

#[rustfmt::skip]
pub(super) fn meshes() -> Table {
    table! {
        gl_MeshVerticesEXT: mesh_block(Block::MeshPerVertex),
        gl_MeshPrimitivesEXT: mesh_block(Block::MeshPerPrimitive).with(Flags::PER_PRIMITIVE),
        gl_PrimitivePointIndicesEXT: primitive_indices(UINT, PrimitivePointIndices),
        gl_PrimitiveLineIndicesEXT: primitive_indices(UVEC2, PrimitiveLineIndices),
        gl_PrimitiveTriangleIndicesEXT: primitive_indices(UVEC3, PrimitiveTriangleIndices),

        gl_MeshVerticesNV: mesh_block(Block::MeshPerVertexNv),
        gl_MeshPrimitivesNV: mesh_block(Block::MeshPerPrimitiveNv).with(Flags::PER_PRIMITIVE),
        gl_PrimitiveIndicesNV: primitive_indices(UINT, PrimitiveIndicesNv).needs(NV_mesh_shader),
        gl_PrimitiveCountNV: output(UINT, PrimitiveCountNv).only(MESH).needs(NV_mesh_shader),
        gl_TaskCountNV: output(UINT, TaskCountNv).only(TASK).needs(NV_mesh_shader),
        gl_MeshViewCountNV: input(UINT, MeshViewCountNv).only(TASK | MESH).needs(NV_mesh_shader),
        gl_MeshViewIndicesNV: input(UINT, MeshViewIndicesNv).array(Fixed(4)).only(TASK | MESH).needs(NV_mesh_shader),
    }
}

/// The stages in which a call may move an invocation to another subgroup.
const REPACKED: StageMask = RAYS & !ANY_HIT;

const fn everywhere(ty: Type, meaning: BuiltIn) -> Row {
    input(ty, meaning).precision(High).since(140, 310)
}

const fn subgroup(meaning: BuiltIn) -> Row {
    everywhere(UINT, meaning).needs(KHR_shader_subgroup_basic)
}

const fn mask(meaning: BuiltIn) -> Row {
    everywhere(UVEC4, meaning).volatile_in(REPACKED).needs(KHR_shader_subgroup_ballot)
}

const fn ballot(row: Row) -> Row {
    row.volatile_in(REPACKED).desktop(450).needs(ARB_shader_ballot).needed_in(!(TESSELLATION | GEOMETRY))
}

#[rustfmt::skip]
pub(super) fn subgroups() -> Table {
    table! {
        gl_SubgroupSize: subgroup(SubgroupSize).precision(Medium).volatile_in(REPACKED),
        gl_SubgroupInvocationID: subgroup(SubgroupInvocationId).precision(Medium).volatile_in(REPACKED),
        gl_NumSubgroups: subgroup(NumSubgroups).only(COMPUTE | TASK | MESH),
        gl_SubgroupID: subgroup(SubgroupId).only(COMPUTE | TASK | MESH),
        gl_SubgroupEqMask: mask(SubgroupEqMask),
        gl_SubgroupGeMask: mask(SubgroupGeMask),
        gl_SubgroupGtMask: mask(SubgroupGtMask),
        gl_SubgroupLeMask: mask(SubgroupLeMask),
        gl_SubgroupLtMask: mask(SubgroupLtMask),

        gl_SubGroupSizeARB: ballot(input(UINT, SubgroupSizeArb)).when(Vulkan),
        gl_SubGroupSizeARB: ballot(uniform(UINT).means(SubgroupSizeArb)),
        gl_SubGroupInvocationARB: ballot(input(UINT, SubgroupInvocationArb)),
        gl_SubGroupEqMaskARB: ballot(input(UINT64, SubgroupEqMaskArb)),
        gl_SubGroupGeMaskARB: ballot(input(UINT64, SubgroupGeMaskArb)),
        gl_SubGroupGtMaskARB: ballot(input(UINT64, SubgroupGtMaskArb)),
        gl_SubGroupLeMaskARB: ballot(input(UINT64, SubgroupLeMaskArb)),
        gl_SubGroupLtMaskARB: ballot(input(UINT64, SubgroupLtMaskArb)),
        gl_SIMDGroupSizeAMD: input(INT, SubgroupSizeArb).uninterpolated().desktop(440).needs(AMD_gcn_shader),

        gl_DeviceIndex: everywhere(INT, DeviceIndex).only(!(CALLABLE | TASK | MESH)).needs(EXT_device_group),
        gl_DeviceIndex: everywhere(INT, DeviceIndex).only(TASK | MESH).desktop(450).needs(EXT_device_group),

        gl_WarpsPerSMNV: everywhere(UINT, WarpsPerSmNv).needs(NV_shader_sm_builtins),
        gl_SMCountNV: everywhere(UINT, SmCountNv).needs(NV_shader_sm_builtins),
        gl_WarpIDNV: everywhere(UINT, WarpIdNv).volatile_in(REPACKED).needs(NV_shader_sm_builtins),
        gl_SMIDNV: everywhere(UINT, SmIdNv).volatile_in(REPACKED).needs(NV_shader_sm_builtins),
        gl_CoreCountARM: everywhere(UINT, CoreCountArm).needs(ARM_shader_core_builtins),
        gl_CoreIDARM: everywhere(UINT, CoreIdArm).needs(ARM_shader_core_builtins),
        gl_CoreMaxIDARM: everywhere(UINT, CoreMaxIdArm).needs(ARM_shader_core_builtins),
        gl_WarpIDARM: everywhere(UINT, WarpIdArm).needs(ARM_shader_core_builtins),
        gl_WarpMaxIDARM: everywhere(UINT, WarpMaxIdArm).needs(ARM_shader_core_builtins),
    }
}
