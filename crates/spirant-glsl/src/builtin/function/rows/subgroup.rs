//! The functions of `GL_KHR_shader_subgroup` and its relatives.

use spirant_spirv::GroupOperation;

use super::*;

const NUMBERS: Domain = INTEGERS.and(FLOATS).doubles_since_400();
const BITS: Domain = INTEGERS.and(BOOLEANS);
const VALUES: Domain = NUMBERS.and(BOOLEANS);

const BASIC: Availability = feature(Ext::KHR_shader_subgroup_basic);
const VOTE: Availability = feature(Ext::KHR_shader_subgroup_vote);
const BALLOT: Availability = feature(Ext::KHR_shader_subgroup_ballot);
const SHUFFLE: Availability = feature(Ext::KHR_shader_subgroup_shuffle);
const RELATIVE: Availability = feature(Ext::KHR_shader_subgroup_shuffle_relative);
const ROTATE: Availability = feature(Ext::KHR_shader_subgroup_rotate);
const ARITHMETIC: Availability = feature(Ext::KHR_shader_subgroup_arithmetic);
const CLUSTERED: Availability = feature(Ext::KHR_shader_subgroup_clustered);
const QUAD: Availability = feature(Ext::KHR_shader_subgroup_quad);
const QUAD_VOTE: Availability = VOTE.and_needs(Ext::EXT_shader_quad_control);
const PARTITIONED: Availability = feature(Ext::NV_shader_subgroup_partitioned);

const ADD: Opcodes = by_number(Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd);
const MUL: Opcodes = by_number(Op::GroupNonUniformFMul, Op::GroupNonUniformIMul, Op::GroupNonUniformIMul);
const MIN: Opcodes = by_number(Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin);
const MAX: Opcodes = by_number(Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax);
const AND: Opcodes = bitwise(Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformLogicalAnd);
const OR: Opcodes = bitwise(Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformLogicalOr);
const XOR: Opcodes = bitwise(Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformLogicalXor);
const COUNT: Opcodes = Opcodes::same(Op::GroupNonUniformBallotBitCount.0);

const PARTS: GroupOperation = GroupOperation::PartitionedReduceNV;
const PARTS_INCLUSIVE: GroupOperation = GroupOperation::PartitionedInclusiveScanNV;
const PARTS_EXCLUSIVE: GroupOperation = GroupOperation::PartitionedExclusiveScanNV;

const fn feature(extension: Ext) -> Availability {
    since(140, 310).needs(&[extension]).es_fragment_gate()
}

const fn bitwise(integer: Op, boolean: Op) -> Opcodes {
    by_class(integer, integer, integer, boolean)
}

const fn subgroup(op: Op) -> Operation {
    Operation::Subgroup(Opcodes::same(op.0), None)
}

const fn combine(opcodes: Opcodes, how: GroupOperation) -> Operation {
    Operation::Subgroup(opcodes, Some(how))
}

functions! {
    subgroupElect() -> BOOL,                             BASIC,    SAME, subgroup(Op::GroupNonUniformElect);
    subgroupAll(BOOL) -> BOOL,                           VOTE,     SAME, subgroup(Op::GroupNonUniformAll);
    subgroupAny(BOOL) -> BOOL,                           VOTE,     SAME, subgroup(Op::GroupNonUniformAny);
    subgroupAllEqual<VALUES>(T) -> BOOL,                 VOTE,     SAME, subgroup(Op::GroupNonUniformAllEqual);
    subgroupBroadcast<VALUES>(T, UINT) -> T,             BALLOT,   SAME, subgroup(Op::GroupNonUniformBroadcast);
    subgroupBroadcastFirst<VALUES>(T) -> T,              BALLOT,   SAME, subgroup(Op::GroupNonUniformBroadcastFirst);
    subgroupBallot(BOOL) -> UVEC4,                       BALLOT,   SAME, subgroup(Op::GroupNonUniformBallot);
    subgroupInverseBallot(UVEC4) -> BOOL,                BALLOT,   SAME, subgroup(Op::GroupNonUniformInverseBallot);
    subgroupBallotBitExtract(UVEC4, UINT) -> BOOL,       BALLOT,   SAME, subgroup(Op::GroupNonUniformBallotBitExtract);
    subgroupBallotFindLSB(UVEC4) -> UINT,                BALLOT,   SAME, subgroup(Op::GroupNonUniformBallotFindLSB);
    subgroupBallotFindMSB(UVEC4) -> UINT,                BALLOT,   SAME, subgroup(Op::GroupNonUniformBallotFindMSB);
    subgroupShuffle<VALUES>(T, UINT) -> T,               SHUFFLE,  SAME, subgroup(Op::GroupNonUniformShuffle);
    subgroupShuffleXor<VALUES>(T, UINT) -> T,            SHUFFLE,  SAME, subgroup(Op::GroupNonUniformShuffleXor);
    subgroupShuffleUp<VALUES>(T, UINT) -> T,             RELATIVE, SAME, subgroup(Op::GroupNonUniformShuffleUp);
    subgroupShuffleDown<VALUES>(T, UINT) -> T,           RELATIVE, SAME, subgroup(Op::GroupNonUniformShuffleDown);
    subgroupRotate<VALUES>(T, UINT) -> T,                ROTATE,   SAME, subgroup(Op::GroupNonUniformRotateKHR);
    subgroupClusteredRotate<VALUES>(T, UINT, UINT) -> T, ROTATE,   SAME, subgroup(Op::GroupNonUniformRotateKHR);
    subgroupBallotBitCount(UVEC4) -> UINT,               BALLOT,   SAME, combine(COUNT, GroupOperation::Reduce);
    subgroupBallotInclusiveBitCount(UVEC4) -> UINT,      BALLOT,   SAME, combine(COUNT, GroupOperation::InclusiveScan);
    subgroupBallotExclusiveBitCount(UVEC4) -> UINT,      BALLOT,   SAME, combine(COUNT, GroupOperation::ExclusiveScan);

    subgroupAdd<NUMBERS>(T) -> T,                ARITHMETIC, SAME, combine(ADD, GroupOperation::Reduce);
    subgroupMul<NUMBERS>(T) -> T,                ARITHMETIC, SAME, combine(MUL, GroupOperation::Reduce);
    subgroupMin<NUMBERS>(T) -> T,                ARITHMETIC, SAME, combine(MIN, GroupOperation::Reduce);
    subgroupMax<NUMBERS>(T) -> T,                ARITHMETIC, SAME, combine(MAX, GroupOperation::Reduce);
    subgroupAnd<BITS>(T) -> T,                   ARITHMETIC, SAME, combine(AND, GroupOperation::Reduce);
    subgroupOr<BITS>(T) -> T,                    ARITHMETIC, SAME, combine(OR, GroupOperation::Reduce);
    subgroupXor<BITS>(T) -> T,                   ARITHMETIC, SAME, combine(XOR, GroupOperation::Reduce);
    subgroupInclusiveAdd<NUMBERS>(T) -> T,       ARITHMETIC, SAME, combine(ADD, GroupOperation::InclusiveScan);
    subgroupInclusiveMul<NUMBERS>(T) -> T,       ARITHMETIC, SAME, combine(MUL, GroupOperation::InclusiveScan);
    subgroupInclusiveMin<NUMBERS>(T) -> T,       ARITHMETIC, SAME, combine(MIN, GroupOperation::InclusiveScan);
    subgroupInclusiveMax<NUMBERS>(T) -> T,       ARITHMETIC, SAME, combine(MAX, GroupOperation::InclusiveScan);
    subgroupInclusiveAnd<BITS>(T) -> T,          ARITHMETIC, SAME, combine(AND, GroupOperation::InclusiveScan);
    subgroupInclusiveOr<BITS>(T) -> T,           ARITHMETIC, SAME, combine(OR, GroupOperation::InclusiveScan);
    subgroupInclusiveXor<BITS>(T) -> T,          ARITHMETIC, SAME, combine(XOR, GroupOperation::InclusiveScan);
    subgroupExclusiveAdd<NUMBERS>(T) -> T,       ARITHMETIC, SAME, combine(ADD, GroupOperation::ExclusiveScan);
    subgroupExclusiveMul<NUMBERS>(T) -> T,       ARITHMETIC, SAME, combine(MUL, GroupOperation::ExclusiveScan);
    subgroupExclusiveMin<NUMBERS>(T) -> T,       ARITHMETIC, SAME, combine(MIN, GroupOperation::ExclusiveScan);
    subgroupExclusiveMax<NUMBERS>(T) -> T,       ARITHMETIC, SAME, combine(MAX, GroupOperation::ExclusiveScan);
    subgroupExclusiveAnd<BITS>(T) -> T,          ARITHMETIC, SAME, combine(AND, GroupOperation::ExclusiveScan);
    subgroupExclusiveOr<BITS>(T) -> T,           ARITHMETIC, SAME, combine(OR, GroupOperation::ExclusiveScan);
    subgroupExclusiveXor<BITS>(T) -> T,          ARITHMETIC, SAME, combine(XOR, GroupOperation::ExclusiveScan);
    subgroupClusteredAdd<NUMBERS>(T, UINT) -> T, CLUSTERED,  SAME, combine(ADD, GroupOperation::ClusteredReduce);
    subgroupClusteredMul<NUMBERS>(T, UINT) -> T, CLUSTERED,  SAME, combine(MUL, GroupOperation::ClusteredReduce);
    subgroupClusteredMin<NUMBERS>(T, UINT) -> T, CLUSTERED,  SAME, combine(MIN, GroupOperation::ClusteredReduce);
    subgroupClusteredMax<NUMBERS>(T, UINT) -> T, CLUSTERED,  SAME, combine(MAX, GroupOperation::ClusteredReduce);
    subgroupClusteredAnd<BITS>(T, UINT) -> T,    CLUSTERED,  SAME, combine(AND, GroupOperation::ClusteredReduce);
    subgroupClusteredOr<BITS>(T, UINT) -> T,     CLUSTERED,  SAME, combine(OR, GroupOperation::ClusteredReduce);
    subgroupClusteredXor<BITS>(T, UINT) -> T,    CLUSTERED,  SAME, combine(XOR, GroupOperation::ClusteredReduce);

    subgroupQuadBroadcast<VALUES>(T, UINT) -> T, QUAD,      SAME, subgroup(Op::GroupNonUniformQuadBroadcast);
    subgroupQuadSwapHorizontal<VALUES>(T) -> T,  QUAD,      SAME, Operation::QuadSwap(0);
    subgroupQuadSwapVertical<VALUES>(T) -> T,    QUAD,      SAME, Operation::QuadSwap(1);
    subgroupQuadSwapDiagonal<VALUES>(T) -> T,    QUAD,      SAME, Operation::QuadSwap(2);
    subgroupQuadAll(BOOL) -> BOOL,               QUAD_VOTE, SAME, subgroup(Op::GroupNonUniformQuadAllKHR);
    subgroupQuadAny(BOOL) -> BOOL,               QUAD_VOTE, SAME, subgroup(Op::GroupNonUniformQuadAnyKHR);

    subgroupPartitionNV<VALUES>(T) -> UVEC4, PARTITIONED, SAME, subgroup(Op::GroupNonUniformPartitionNV);
    subgroupPartitionedAddNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(ADD, PARTS);
    subgroupPartitionedMulNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(MUL, PARTS);
    subgroupPartitionedMinNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(MIN, PARTS);
    subgroupPartitionedMaxNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(MAX, PARTS);
    subgroupPartitionedAndNV<BITS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(AND, PARTS);
    subgroupPartitionedOrNV<BITS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(OR, PARTS);
    subgroupPartitionedXorNV<BITS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(XOR, PARTS);
    subgroupPartitionedInclusiveAddNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(ADD, PARTS_INCLUSIVE);
    subgroupPartitionedInclusiveMulNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(MUL, PARTS_INCLUSIVE);
    subgroupPartitionedInclusiveMinNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(MIN, PARTS_INCLUSIVE);
    subgroupPartitionedInclusiveMaxNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(MAX, PARTS_INCLUSIVE);
    subgroupPartitionedInclusiveAndNV<BITS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(AND, PARTS_INCLUSIVE);
    subgroupPartitionedInclusiveOrNV<BITS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(OR, PARTS_INCLUSIVE);
    subgroupPartitionedInclusiveXorNV<BITS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(XOR, PARTS_INCLUSIVE);
    subgroupPartitionedExclusiveAddNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(ADD, PARTS_EXCLUSIVE);
    subgroupPartitionedExclusiveMulNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(MUL, PARTS_EXCLUSIVE);
    subgroupPartitionedExclusiveMinNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(MIN, PARTS_EXCLUSIVE);
    subgroupPartitionedExclusiveMaxNV<NUMBERS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(MAX, PARTS_EXCLUSIVE);
    subgroupPartitionedExclusiveAndNV<BITS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(AND, PARTS_EXCLUSIVE);
    subgroupPartitionedExclusiveOrNV<BITS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(OR, PARTS_EXCLUSIVE);
    subgroupPartitionedExclusiveXorNV<BITS>(T, UVEC4) -> T, PARTITIONED, SAME, combine(XOR, PARTS_EXCLUSIVE);
}
