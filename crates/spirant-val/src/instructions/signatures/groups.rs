//! Rows for the instructions that work across a subgroup or a work group.

use crate::instructions::pattern::*;

const SCOPE: Pattern = EXECUTION_SCOPE;
const BALLOT: Pattern = U32.vector(4);
/// A `GroupOperation`.
const OPERATION: Pattern = ANY;

signatures!(row(Op) {
    GroupNonUniformElect => [BOOL, SCOPE],
    GroupNonUniformAll GroupNonUniformAny GroupAll GroupAny => [BOOL, SCOPE, BOOL],
    GroupNonUniformAllEqual => [BOOL, SCOPE, SCALARS],
    GroupNonUniformBroadcastFirst => [SCALARS, SCOPE, RESULT],
    GroupNonUniformBroadcast GroupNonUniformShuffle GroupNonUniformShuffleXor GroupNonUniformShuffleUp
        GroupNonUniformShuffleDown GroupNonUniformQuadBroadcast => [SCALARS, SCOPE, RESULT, UINT],
    GroupNonUniformQuadSwap => [SCALARS, SCOPE, RESULT, UINT.constant()],
    GroupNonUniformRotateKHR => [SCALARS, SCOPE, RESULT, UINT, UINT.constant()],
    GroupNonUniformBallot => [BALLOT, SCOPE, BOOL],
    GroupNonUniformInverseBallot => [BOOL, SCOPE, BALLOT],
    GroupNonUniformBallotBitExtract => [BOOL, SCOPE, BALLOT, UINT],
    GroupNonUniformBallotBitCount => [UINT, SCOPE, OPERATION, BALLOT],
    GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB => [UINT, SCOPE, BALLOT],
    GroupNonUniformIAdd GroupNonUniformIMul GroupNonUniformSMin GroupNonUniformSMax GroupNonUniformBitwiseAnd
        GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor => [INTS, SCOPE, OPERATION, RESULT],
    GroupNonUniformUMin GroupNonUniformUMax => [UINTS, SCOPE, OPERATION, RESULT],
    GroupNonUniformFAdd GroupNonUniformFMul GroupNonUniformFMin GroupNonUniformFMax
        => [FLOATS, SCOPE, OPERATION, RESULT],
    GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor => [BOOLS, SCOPE, OPERATION, RESULT],
    GroupNonUniformQuadAllKHR GroupNonUniformQuadAnyKHR SubgroupAllKHR SubgroupAnyKHR => [BOOL, BOOL],
    GroupNonUniformPartitionEXT => [BALLOT, SCALARS],

    SubgroupAllEqualKHR => [BOOL, SCALARS],
    SubgroupBallotKHR => [I32.vector(4), BOOL],
    SubgroupFirstInvocationKHR => [SCALARS, RESULT],
    SubgroupReadInvocationKHR => [SCALARS, RESULT, INT],

    GroupBroadcast => [SCALARS, I32, RESULT, INTS],
    GroupIAdd GroupUMin GroupSMin GroupUMax GroupSMax GroupIMulKHR GroupBitwiseAndKHR GroupBitwiseOrKHR
        GroupBitwiseXorKHR GroupIAddNonUniformAMD GroupUMinNonUniformAMD GroupSMinNonUniformAMD GroupUMaxNonUniformAMD
        GroupSMaxNonUniformAMD => [INTS, I32, OPERATION, RESULT],
    GroupFAdd GroupFMin GroupFMax GroupFMulKHR GroupFAddNonUniformAMD GroupFMinNonUniformAMD GroupFMaxNonUniformAMD
        => [FLOATS, I32, OPERATION, RESULT],
    GroupLogicalAndKHR GroupLogicalOrKHR GroupLogicalXorKHR => [BOOLS, I32, OPERATION, RESULT],
});
