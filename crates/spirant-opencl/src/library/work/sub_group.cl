// OpenCL C, "Sub-Group Functions", and those of "Work-Item Functions" that concern sub-groups.

uint get_sub_group_id() { return __spirv(uint, SubgroupId); }
uint get_sub_group_local_id() { return __spirv(uint, SubgroupLocalInvocationId); }
uint get_num_sub_groups() { return __spirv(uint, NumSubgroups); }
uint get_max_sub_group_size() { return __spirv(uint, SubgroupSize); }

uint get_enqueued_num_sub_groups() {
    uint items = get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
    return (items - 1) / get_max_sub_group_size() + 1;
}

// The last sub-group has what the others leave.
uint get_sub_group_size() {
    uint3 size = __spirv(uint3, WorkgroupSize);
    uint earlier_items = get_sub_group_id() * get_max_sub_group_size();
    return min(get_max_sub_group_size(), size.x * size.y * size.z - earlier_items);
}

int sub_group_elect() { return __spirv(bool, GroupNonUniformElect, SUBGROUP); }
int sub_group_all(int x) { return __spirv(bool, GroupNonUniformAll, SUBGROUP, (bool)x); }
int sub_group_any(int x) { return __spirv(bool, GroupNonUniformAny, SUBGROUP, (bool)x); }
int sub_group_non_uniform_all(int x) { return sub_group_all(x); }
int sub_group_non_uniform_any(int x) { return sub_group_any(x); }

GENERIC(signed, unsigned, real)
int sub_group_non_uniform_all_equal(T x) {
    return __spirv(bool, GroupNonUniformAllEqual, SUBGROUP, x);
}

GENERIC(signed, unsigned, real)
T sub_group_shuffle(T x, uint id) {
    return __spirv(T, GroupNonUniformShuffle, SUBGROUP, x, id);
}

GENERIC(signed, unsigned, real)
T sub_group_shuffle_xor(T x, uint mask) {
    return __spirv(T, GroupNonUniformShuffleXor, SUBGROUP, x, mask);
}

// Before SPIR-V 1.5, its own broadcast takes only a constant id.
GENERIC(signed, unsigned, real)
T sub_group_broadcast(T x, uint id) {
    return sub_group_shuffle(x, id);
}

GENERIC(signed, unsigned, real)
T sub_group_rotate(T x, int delta) {
    return sub_group_shuffle(x, (get_sub_group_local_id() + delta) & (get_max_sub_group_size() - 1));
}

GENERIC(signed, unsigned, real)
T sub_group_clustered_rotate(T x, int delta, uint cluster_size) {
    uint own = get_sub_group_local_id();
    return sub_group_shuffle(x, bitselect(own, own + delta, cluster_size - 1));
}

// SPIR-V's group operations.
enum { REDUCE = 0, INCLUSIVE = 1, EXCLUSIVE = 2 };

GENERIC(int, uint, long, ulong)
T sub_group_reduce_add(T x) { return __spirv(T, GroupNonUniformIAdd, SUBGROUP, REDUCE, x); }
GENERIC(real)
T sub_group_reduce_add(T x) { return __spirv(T, GroupNonUniformFAdd, SUBGROUP, REDUCE, x); }
GENERIC(int, long)
T sub_group_reduce_min(T x) { return __spirv(T, GroupNonUniformSMin, SUBGROUP, REDUCE, x); }
GENERIC(uint, ulong)
T sub_group_reduce_min(T x) { return __spirv(T, GroupNonUniformUMin, SUBGROUP, REDUCE, x); }
GENERIC(real)
T sub_group_reduce_min(T x) { return __spirv(T, GroupNonUniformFMin, SUBGROUP, REDUCE, x); }
GENERIC(int, long)
T sub_group_reduce_max(T x) { return __spirv(T, GroupNonUniformSMax, SUBGROUP, REDUCE, x); }
GENERIC(uint, ulong)
T sub_group_reduce_max(T x) { return __spirv(T, GroupNonUniformUMax, SUBGROUP, REDUCE, x); }
GENERIC(real)
T sub_group_reduce_max(T x) { return __spirv(T, GroupNonUniformFMax, SUBGROUP, REDUCE, x); }

GENERIC(int, uint, long, ulong)
T sub_group_scan_inclusive_add(T x) { return __spirv(T, GroupNonUniformIAdd, SUBGROUP, INCLUSIVE, x); }
GENERIC(real)
T sub_group_scan_inclusive_add(T x) { return __spirv(T, GroupNonUniformFAdd, SUBGROUP, INCLUSIVE, x); }
GENERIC(int, long)
T sub_group_scan_inclusive_min(T x) { return __spirv(T, GroupNonUniformSMin, SUBGROUP, INCLUSIVE, x); }
GENERIC(uint, ulong)
T sub_group_scan_inclusive_min(T x) { return __spirv(T, GroupNonUniformUMin, SUBGROUP, INCLUSIVE, x); }
GENERIC(real)
T sub_group_scan_inclusive_min(T x) { return __spirv(T, GroupNonUniformFMin, SUBGROUP, INCLUSIVE, x); }
GENERIC(int, long)
T sub_group_scan_inclusive_max(T x) { return __spirv(T, GroupNonUniformSMax, SUBGROUP, INCLUSIVE, x); }
GENERIC(uint, ulong)
T sub_group_scan_inclusive_max(T x) { return __spirv(T, GroupNonUniformUMax, SUBGROUP, INCLUSIVE, x); }
GENERIC(real)
T sub_group_scan_inclusive_max(T x) { return __spirv(T, GroupNonUniformFMax, SUBGROUP, INCLUSIVE, x); }

GENERIC(int, uint, long, ulong)
T sub_group_scan_exclusive_add(T x) { return __spirv(T, GroupNonUniformIAdd, SUBGROUP, EXCLUSIVE, x); }
GENERIC(real)
T sub_group_scan_exclusive_add(T x) { return __spirv(T, GroupNonUniformFAdd, SUBGROUP, EXCLUSIVE, x); }
GENERIC(int, long)
T sub_group_scan_exclusive_min(T x) { return __spirv(T, GroupNonUniformSMin, SUBGROUP, EXCLUSIVE, x); }
GENERIC(uint, ulong)
T sub_group_scan_exclusive_min(T x) { return __spirv(T, GroupNonUniformUMin, SUBGROUP, EXCLUSIVE, x); }
GENERIC(real)
T sub_group_scan_exclusive_min(T x) { return __spirv(T, GroupNonUniformFMin, SUBGROUP, EXCLUSIVE, x); }
GENERIC(int, long)
T sub_group_scan_exclusive_max(T x) { return __spirv(T, GroupNonUniformSMax, SUBGROUP, EXCLUSIVE, x); }
GENERIC(uint, ulong)
T sub_group_scan_exclusive_max(T x) { return __spirv(T, GroupNonUniformUMax, SUBGROUP, EXCLUSIVE, x); }
GENERIC(real)
T sub_group_scan_exclusive_max(T x) { return __spirv(T, GroupNonUniformFMax, SUBGROUP, EXCLUSIVE, x); }
