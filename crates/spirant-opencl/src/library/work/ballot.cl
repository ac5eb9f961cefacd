// OpenCL C, "Built-in Sub-Group Ballot Functions".

GENERIC(signed, unsigned, real)
T sub_group_non_uniform_broadcast(T x, uint id) {
    return sub_group_broadcast(x, id);
}

GENERIC(signed, unsigned, real)
T sub_group_broadcast_first(T x) {
    return __spirv(T, GroupNonUniformBroadcastFirst, SUBGROUP, x);
}

uint4 sub_group_ballot(int x) { return __spirv(uint4, GroupNonUniformBallot, SUBGROUP, (bool)x); }
int sub_group_inverse_ballot(uint4 bits) { return __spirv(bool, GroupNonUniformInverseBallot, SUBGROUP, bits); }
uint sub_group_ballot_find_lsb(uint4 bits) { return __spirv(uint, GroupNonUniformBallotFindLSB, SUBGROUP, bits); }
uint sub_group_ballot_find_msb(uint4 bits) { return __spirv(uint, GroupNonUniformBallotFindMSB, SUBGROUP, bits); }

int sub_group_ballot_bit_extract(uint4 bits, uint id) {
    return __spirv(bool, GroupNonUniformBallotBitExtract, SUBGROUP, bits, id);
}

uint sub_group_ballot_bit_count(uint4 bits) {
    return __spirv(uint, GroupNonUniformBallotBitCount, SUBGROUP, REDUCE, bits);
}

uint sub_group_ballot_inclusive_scan(uint4 bits) {
    return __spirv(uint, GroupNonUniformBallotBitCount, SUBGROUP, INCLUSIVE, bits);
}

uint sub_group_ballot_exclusive_scan(uint4 bits) {
    return __spirv(uint, GroupNonUniformBallotBitCount, SUBGROUP, EXCLUSIVE, bits);
}

uint4 get_sub_group_eq_mask() { return __spirv(uint4, SubgroupEqMask); }
uint4 get_sub_group_ge_mask() { return __spirv(uint4, SubgroupGeMask); }
uint4 get_sub_group_gt_mask() { return __spirv(uint4, SubgroupGtMask); }
uint4 get_sub_group_le_mask() { return __spirv(uint4, SubgroupLeMask); }
uint4 get_sub_group_lt_mask() { return __spirv(uint4, SubgroupLtMask); }
