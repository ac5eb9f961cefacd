//! The votes, ballots and reductions that came before `GL_KHR_shader_subgroup`.

use spirant_spirv::{AmdShaderBallot, GroupOperation};

use super::*;

const WORD_VALUES: Domain = WORDS.and(FLOAT_ONLY).without(Shapes::LONG_VECTOR);
const NUMBERS: Domain = WORD_VALUES.and(Domain::of(&[F16, F64, I16, U16, I64, U64]));

const ARB_VOTE: Availability = desktop(430).needs(&[Ext::ARB_shader_group_vote]);
const NV_VOTE: Availability = desktop(150).needs(&[Ext::NV_gpu_shader5]);
const BALLOT: Availability = desktop(450).needs(&[Ext::ARB_shader_ballot]);
const AMD: Availability = desktop(450).needs(&[Ext::AMD_shader_ballot]);

const ADD: Opcodes = by_number(Op::GroupFAdd, Op::GroupIAdd, Op::GroupIAdd);
const MIN: Opcodes = by_number(Op::GroupFMin, Op::GroupSMin, Op::GroupUMin);
const MAX: Opcodes = by_number(Op::GroupFMax, Op::GroupSMax, Op::GroupUMax);
const ADD_ACTIVE: Opcodes =
    by_number(Op::GroupFAddNonUniformAMD, Op::GroupIAddNonUniformAMD, Op::GroupIAddNonUniformAMD);
const MIN_ACTIVE: Opcodes =
    by_number(Op::GroupFMinNonUniformAMD, Op::GroupSMinNonUniformAMD, Op::GroupUMinNonUniformAMD);
const MAX_ACTIVE: Opcodes =
    by_number(Op::GroupFMaxNonUniformAMD, Op::GroupSMaxNonUniformAMD, Op::GroupUMaxNonUniformAMD);

const fn read(op: Op) -> Operation {
    Operation::Invocations(Opcodes::same(op.0), None)
}

const fn reduce(opcodes: Opcodes) -> Operation {
    Operation::Invocations(opcodes, Some(GroupOperation::Reduce))
}

const fn inclusive(opcodes: Opcodes) -> Operation {
    Operation::Invocations(opcodes, Some(GroupOperation::InclusiveScan))
}

const fn exclusive(opcodes: Opcodes) -> Operation {
    Operation::Invocations(opcodes, Some(GroupOperation::ExclusiveScan))
}

const fn amd(instruction: AmdShaderBallot) -> Operation {
    extended(ExtSet::AmdShaderBallot, [instruction.0; 3])
}

functions! {
    anyInvocation(BOOL) -> BOOL,          desktop(460), SAME,                  core(Op::SubgroupAnyKHR);
    anyInvocationARB(BOOL) -> BOOL,       ARB_VOTE,     "anyInvocation",       core(Op::SubgroupAnyKHR);
    anyThreadNV(BOOL) -> BOOL,            NV_VOTE,      "anyInvocation",       core(Op::SubgroupAnyKHR);
    allInvocations(BOOL) -> BOOL,         desktop(460), SAME,                  core(Op::SubgroupAllKHR);
    allInvocationsARB(BOOL) -> BOOL,      ARB_VOTE,     "allInvocations",      core(Op::SubgroupAllKHR);
    allThreadsNV(BOOL) -> BOOL,           NV_VOTE,      "allInvocations",      core(Op::SubgroupAllKHR);
    allInvocationsEqual(BOOL) -> BOOL,    desktop(460), SAME,                  core(Op::SubgroupAllEqualKHR);
    allInvocationsEqualARB(BOOL) -> BOOL, ARB_VOTE,     "allInvocationsEqual", core(Op::SubgroupAllEqualKHR);
    allThreadsEqualNV(BOOL) -> BOOL,      NV_VOTE,      "allInvocationsEqual", core(Op::SubgroupAllEqualKHR);

    ballotARB(BOOL) -> UINT64,                    BALLOT, "ballot",              Operation::Ballot64;
    readInvocationARB<WORD_VALUES>(T, UINT) -> T, BALLOT, "readInvocation",      read(Op::SubgroupReadInvocationKHR);
    readFirstInvocationARB<WORD_VALUES>(T) -> T,  BALLOT, "readFirstInvocation", read(Op::SubgroupFirstInvocationKHR);

    mbcntAMD(UINT64) -> UINT, AMD, "mbcnt", amd(AmdShaderBallot::MbcntAMD);
    writeInvocationAMD<WORD_VALUES>(T, T, UINT) -> T, AMD, "writeInvocation", amd(AmdShaderBallot::WriteInvocationAMD);
    swizzleInvocationsAMD<WORD_VALUES>(T, UVEC4) -> T,
        AMD, "swizzleInvocations", amd(AmdShaderBallot::SwizzleInvocationsAMD);
    swizzleInvocationsMaskedAMD<WORD_VALUES>(T, vector(U32, 3)) -> T,
        desktop(450), "swizzleInvocationsMasked", amd(AmdShaderBallot::SwizzleInvocationsMaskedAMD);

    addInvocationsAMD<NUMBERS>(T) -> T, AMD, "addInvocations", reduce(ADD);
    minInvocationsAMD<NUMBERS>(T) -> T, AMD, "minInvocations", reduce(MIN);
    maxInvocationsAMD<NUMBERS>(T) -> T, AMD, "maxInvocations", reduce(MAX);
    addInvocationsInclusiveScanAMD<NUMBERS>(T) -> T, AMD, "addInvocationsInclusiveScan", inclusive(ADD);
    minInvocationsInclusiveScanAMD<NUMBERS>(T) -> T, AMD, "minInvocationsInclusiveScan", inclusive(MIN);
    maxInvocationsInclusiveScanAMD<NUMBERS>(T) -> T, AMD, "maxInvocationsInclusiveScan", inclusive(MAX);
    addInvocationsExclusiveScanAMD<NUMBERS>(T) -> T, AMD, "addInvocationsExclusiveScan", exclusive(ADD);
    minInvocationsExclusiveScanAMD<NUMBERS>(T) -> T, AMD, "minInvocationsExclusiveScan", exclusive(MIN);
    maxInvocationsExclusiveScanAMD<NUMBERS>(T) -> T, AMD, "maxInvocationsExclusiveScan", exclusive(MAX);
    addInvocationsNonUniformAMD<NUMBERS>(T) -> T, AMD, "addInvocationsNonUniform", reduce(ADD_ACTIVE);
    minInvocationsNonUniformAMD<NUMBERS>(T) -> T, AMD, "minInvocationsNonUniform", reduce(MIN_ACTIVE);
    maxInvocationsNonUniformAMD<NUMBERS>(T) -> T, AMD, "maxInvocationsNonUniform", reduce(MAX_ACTIVE);
    addInvocationsInclusiveScanNonUniformAMD<NUMBERS>(T) -> T,
        AMD, "addInvocationsInclusiveScanNonUniform", inclusive(ADD_ACTIVE);
    minInvocationsInclusiveScanNonUniformAMD<NUMBERS>(T) -> T,
        AMD, "minInvocationsInclusiveScanNonUniform", inclusive(MIN_ACTIVE);
    maxInvocationsInclusiveScanNonUniformAMD<NUMBERS>(T) -> T,
        AMD, "maxInvocationsInclusiveScanNonUniform", inclusive(MAX_ACTIVE);
    addInvocationsExclusiveScanNonUniformAMD<NUMBERS>(T) -> T,
        AMD, "addInvocationsExclusiveScanNonUniform", exclusive(ADD_ACTIVE);
    minInvocationsExclusiveScanNonUniformAMD<NUMBERS>(T) -> T,
        AMD, "minInvocationsExclusiveScanNonUniform", exclusive(MIN_ACTIVE);
    maxInvocationsExclusiveScanNonUniformAMD<NUMBERS>(T) -> T,
        AMD, "maxInvocationsExclusiveScanNonUniform", exclusive(MAX_ACTIVE);
}
