// What the work-items of a subgroup or of a work-group do together.

for (uint) uint get_sub_group_id() { return __spirv(uint, SubgroupId); }
for (uint) uint get_sub_group_local_id() { return __spirv(uint, SubgroupLocalInvocationId); }
for (uint) uint get_num_sub_groups() { return __spirv(uint, NumSubgroups); }
for (uint) uint get_max_sub_group_size() { return __spirv(uint, SubgroupSize); }
for (uint) uint get_enqueued_num_sub_groups() {
    uint items = get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
    return (items - 1) / get_max_sub_group_size() + 1;
}
for (uint) uint get_sub_group_size() {
    uint3 size = __spirv(uint3, WorkgroupSize);
    return min(get_max_sub_group_size(), size.x * size.y * size.z - get_sub_group_id() * get_max_sub_group_size());
}
for (uint) void sub_group_barrier(uint flags) { __spirv(void, ControlBarrier, 3, 2, 0x948); }
for (uint) void sub_group_barrier(uint flags, uint scope) { __spirv(void, ControlBarrier, 3, 1, 0x948); }
for (int) int sub_group_elect() { return __spirv(bool, GroupNonUniformElect, 3); }
for (int) int sub_group_all(int x) { return __spirv(bool, GroupNonUniformAll, 3, (bool)x); }
for (int) int sub_group_any(int x) { return __spirv(bool, GroupNonUniformAny, 3, (bool)x); }
for (int) uint4 sub_group_ballot(int x) { return __spirv(uint4, GroupNonUniformBallot, 3, (bool)x); }
for (signed unsigned real) T sub_group_shuffle(T x, uint id) { return __spirv(T, GroupNonUniformShuffle, 3, x, id); }
for (signed unsigned real) T sub_group_broadcast(T x, uint id) { return sub_group_shuffle(x, id); }
for (signed unsigned real) T sub_group_shuffle_xor(T x, uint mask) { return __spirv(T, GroupNonUniformShuffleXor, 3, x, mask); }
for (signed unsigned real) T sub_group_rotate(T x, int delta) {
    return sub_group_shuffle(x, (get_sub_group_local_id() + delta) & (get_max_sub_group_size() - 1));
}
for (int uint long ulong) T sub_group_reduce_add(T x) { return __spirv(T, GroupNonUniformIAdd, 3, 0, x); }
for (real) T sub_group_reduce_add(T x) { return __spirv(T, GroupNonUniformFAdd, 3, 0, x); }
for (int long) T sub_group_reduce_min(T x) { return __spirv(T, GroupNonUniformSMin, 3, 0, x); }
for (uint ulong) T sub_group_reduce_min(T x) { return __spirv(T, GroupNonUniformUMin, 3, 0, x); }
for (real) T sub_group_reduce_min(T x) { return __spirv(T, GroupNonUniformFMin, 3, 0, x); }
for (int long) T sub_group_reduce_max(T x) { return __spirv(T, GroupNonUniformSMax, 3, 0, x); }
for (uint ulong) T sub_group_reduce_max(T x) { return __spirv(T, GroupNonUniformUMax, 3, 0, x); }
for (real) T sub_group_reduce_max(T x) { return __spirv(T, GroupNonUniformFMax, 3, 0, x); }
for (int uint long ulong) T sub_group_scan_inclusive_add(T x) { return __spirv(T, GroupNonUniformIAdd, 3, 1, x); }
for (real) T sub_group_scan_inclusive_add(T x) { return __spirv(T, GroupNonUniformFAdd, 3, 1, x); }
for (int long) T sub_group_scan_inclusive_min(T x) { return __spirv(T, GroupNonUniformSMin, 3, 1, x); }
for (uint ulong) T sub_group_scan_inclusive_min(T x) { return __spirv(T, GroupNonUniformUMin, 3, 1, x); }
for (real) T sub_group_scan_inclusive_min(T x) { return __spirv(T, GroupNonUniformFMin, 3, 1, x); }
for (int long) T sub_group_scan_inclusive_max(T x) { return __spirv(T, GroupNonUniformSMax, 3, 1, x); }
for (uint ulong) T sub_group_scan_inclusive_max(T x) { return __spirv(T, GroupNonUniformUMax, 3, 1, x); }
for (real) T sub_group_scan_inclusive_max(T x) { return __spirv(T, GroupNonUniformFMax, 3, 1, x); }
for (int uint long ulong) T sub_group_scan_exclusive_add(T x) { return __spirv(T, GroupNonUniformIAdd, 3, 2, x); }
for (real) T sub_group_scan_exclusive_add(T x) { return __spirv(T, GroupNonUniformFAdd, 3, 2, x); }
for (int long) T sub_group_scan_exclusive_min(T x) { return __spirv(T, GroupNonUniformSMin, 3, 2, x); }
for (uint ulong) T sub_group_scan_exclusive_min(T x) { return __spirv(T, GroupNonUniformUMin, 3, 2, x); }
for (real) T sub_group_scan_exclusive_min(T x) { return __spirv(T, GroupNonUniformFMin, 3, 2, x); }
for (int long) T sub_group_scan_exclusive_max(T x) { return __spirv(T, GroupNonUniformSMax, 3, 2, x); }
for (uint ulong) T sub_group_scan_exclusive_max(T x) { return __spirv(T, GroupNonUniformUMax, 3, 2, x); }
for (real) T sub_group_scan_exclusive_max(T x) { return __spirv(T, GroupNonUniformFMax, 3, 2, x); }

// An operation is 0 for the sum, 1 for the least and 2 for the greatest.
for (int uint long ulong real) T __combine(T a, T b, int operation) { return operation == 0 ? a + b : operation == 1 ? min(a, b) : max(a, b); }
for (int uint long ulong real) local T * __scratch(T x) { return __spirv(local T *, Scratch); }
for (uint) uint __last_item() { return get_local_size(0) * get_local_size(1) * get_local_size(2) - 1; }
for (int uint long ulong real) T __exchange(T x, uint from) {
    local T *values = __scratch(x);
    values[get_local_linear_id()] = x;
    barrier(1);
    x = values[from];
    barrier(1);
    return x;
}
// Hillis and Steele's scan.
for (int uint long ulong real) T __scan(T x, int operation) {
    for (uint id = get_local_linear_id(), step = 1; step <= __last_item(); step *= 2) {
        T earlier = __exchange(x, sub_sat(id, step));
        if (id >= step) x = __combine(earlier, x, operation);
    }
    return x;
}
for (int uint long ulong real) T __scan_before(T x, int operation, T identity) {
    uint id = get_local_linear_id();
    T earlier = __exchange(__scan(x, operation), sub_sat(id, 1u));
    return id ? earlier : identity;
}
for (int uint long ulong real) T work_group_broadcast(T x, size_t i) { return __exchange(x, i); }
for (int uint long ulong real) T work_group_broadcast(T x, size_t i, size_t j) { return __exchange(x, i + get_local_size(0) * j); }
for (int uint long ulong real) T work_group_broadcast(T x, size_t i, size_t j, size_t k) {
    return work_group_broadcast(x, i, j + get_local_size(1) * k);
}
for (int) int work_group_all(int x) { return !work_group_any(!x); }
for (int) int work_group_any(int x) { return work_group_reduce_max(x != 0); }
for (int uint long ulong real) T work_group_reduce_add(T x) { return __exchange(__scan(x, 0), __last_item()); }
for (int uint long ulong real) T work_group_reduce_min(T x) { return __exchange(__scan(x, 1), __last_item()); }
for (int uint long ulong real) T work_group_reduce_max(T x) { return __exchange(__scan(x, 2), __last_item()); }
for (int uint long ulong real) T work_group_scan_inclusive_add(T x) { return __scan(x, 0); }
for (int uint long ulong real) T work_group_scan_inclusive_min(T x) { return __scan(x, 1); }
for (int uint long ulong real) T work_group_scan_inclusive_max(T x) { return __scan(x, 2); }
for (int uint long ulong real) T work_group_scan_exclusive_add(T x) { return __scan_before(x, 0, (T)0); }
for (int uint long ulong real) T work_group_scan_exclusive_min(T x) { return __scan_before(x, 1, MAX); }
for (int uint long ulong real) T work_group_scan_exclusive_max(T x) { return __scan_before(x, 2, MIN); }
