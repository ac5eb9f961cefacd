// Work-items, barriers, atomics and copies.

for (uint) size_t __axis(uint axis, uint x, uint y, uint z, uint other) {
    return axis == 0 ? x : axis == 1 ? y : axis == 2 ? z : other;
}
for (uint) size_t get_local_id(uint axis) {
    uint3 v = __spirv(uint3, LocalInvocationId);
    return __axis(axis, v.x, v.y, v.z, 0);
}
for (uint) size_t get_local_size(uint axis) {
    uint3 v = __spirv(uint3, WorkgroupSize);
    return __axis(axis, v.x, v.y, v.z, 1);
}
for (uint) size_t get_enqueued_local_size(uint axis) {
#ifdef __SPIRANT_NON_UNIFORM
    uint3 v = __spirv(uint3, PushedEnqueuedLocalSize);
#else
    uint3 v = __spirv(uint3, WorkgroupSize);
#endif
    return __axis(axis, v.x, v.y, v.z, 1);
}
for (uint) size_t get_group_id(uint axis) {
#ifdef __SPIRANT_NON_UNIFORM
    uint3 v = __spirv(uint3, WorkgroupId) + __spirv(uint3, PushedRegionGroupOffset);
#else
    uint3 v = __spirv(uint3, WorkgroupId);
#endif
    return __axis(axis, v.x, v.y, v.z, 0);
}
for (uint) size_t get_num_groups(uint axis) {
#ifdef __SPIRANT_NON_UNIFORM
    uint3 v = __spirv(uint3, PushedGroupCount);
#else
    uint3 v = __spirv(uint3, NumWorkgroups);
#endif
    return __axis(axis, v.x, v.y, v.z, 1);
}
for (uint) size_t get_global_size(uint axis) {
#ifdef __SPIRANT_NON_UNIFORM
    uint3 v = __spirv(uint3, PushedGlobalSize);
#else
    uint3 v = __spirv(uint3, NumWorkgroups) * __spirv(uint3, WorkgroupSize);
#endif
    return __axis(axis, v.x, v.y, v.z, 1);
}
for (uint) size_t get_global_offset(uint axis) {
#ifdef __SPIRANT_GLOBAL_OFFSET
    uint3 v = __spirv(uint3, PushedGlobalOffset);
#else
    uint3 v = 0;
#endif
    return __axis(axis, v.x, v.y, v.z, 0);
}
for (uint) size_t get_global_id(uint axis) {
    uint3 v = __spirv(uint3, GlobalInvocationId);
#ifdef __SPIRANT_NON_UNIFORM
    v += __spirv(uint3, PushedRegionOffset);
#ifdef __SPIRANT_GLOBAL_OFFSET
    // The region's offset includes the global one, but hosts expect to push both.
    __spirv(uint3, PushedGlobalOffset);
#endif
#elif defined __SPIRANT_GLOBAL_OFFSET
    v += __spirv(uint3, PushedGlobalOffset);
#endif
    return __axis(axis, v.x, v.y, v.z, 0);
}
for (uint) uint get_work_dim() {
#ifdef __SPIRANT_WORK_DIM
    return __spirv(uint, WorkDim);
#else
    return 3;
#endif
}
for (uint) size_t get_local_linear_id() { return __spirv(uint, LocalInvocationIndex); }
for (uint) size_t get_global_linear_id() {
    size_t id = 0;
    for (int axis = 2; axis >= 0; axis--) id = id * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
    return id;
}

// The scopes are 1 for the device, 2 for the work-group and 3 for the subgroup. The semantics must be constants:
// 0x108 acquires and releases local memory, and 0x948 buffers and images as well.
for (uint) void barrier(uint flags) {
    if (flags & ~1) __spirv(void, ControlBarrier, 2, 2, 0x948);
    else __spirv(void, ControlBarrier, 2, 2, 0x108);
}
for (uint) void work_group_barrier(uint flags) { barrier(flags); }
for (uint) void work_group_barrier(uint flags, uint scope) {
    if (scope == 2 || scope == 3) __spirv(void, ControlBarrier, 2, 1, 0x948);
    else barrier(flags);
}
for (uint) void mem_fence(uint flags) { __spirv(void, MemoryBarrier, 1, 0x948); }
for (uint) uint get_fence(void *p) { return to_local(p) ? 1 : 2; }
for (uint) void read_mem_fence(uint flags) { mem_fence(flags); }
for (uint) void write_mem_fence(uint flags) { mem_fence(flags); }
for (uint) void atomic_work_item_fence(uint flags, uint order, uint scope) { mem_fence(flags); }

for (signed unsigned real) event_t __copy(V *to, V *from, size_t count, size_t to_stride, size_t from_stride, event_t event) {
    uint3 size = __spirv(uint3, WorkgroupSize);
    for (size_t i = get_local_linear_id(); i < count; i += size.x * size.y * size.z) to[i * to_stride] = from[i * from_stride];
    return event;
}
for (signed unsigned real) event_t async_work_group_copy(V *to, V *from, size_t count, event_t event) {
    return __copy(to, from, count, 1, 1, event);
}
for (uint) void wait_group_events(int count, uint *events) { barrier(3); }
for (signed unsigned real) void prefetch(V *p, size_t count) {}

// The operand after the pointer says whether the operation orders other accesses. Those of OpenCL 1.2 do not.
for (int uint long ulong) T atomic_add(T *p, T x) { return __spirv(T, AtomicIAdd, p, 0, x); }
for (int uint long ulong) T atomic_sub(T *p, T x) { return __spirv(T, AtomicISub, p, 0, x); }
for (int uint long ulong) T atomic_and(T *p, T x) { return __spirv(T, AtomicAnd, p, 0, x); }
for (int uint long ulong) T atomic_or(T *p, T x) { return __spirv(T, AtomicOr, p, 0, x); }
for (int uint long ulong) T atomic_xor(T *p, T x) { return __spirv(T, AtomicXor, p, 0, x); }
for (int long) T atomic_min(T *p, T x) { return __spirv(T, AtomicSMin, p, 0, x); }
for (uint ulong) T atomic_min(T *p, T x) { return __spirv(T, AtomicUMin, p, 0, x); }
for (int long) T atomic_max(T *p, T x) { return __spirv(T, AtomicSMax, p, 0, x); }
for (uint ulong) T atomic_max(T *p, T x) { return __spirv(T, AtomicUMax, p, 0, x); }
for (int uint long ulong) T atomic_fetch_add(T *p, T x) { return __spirv(T, AtomicIAdd, p, 1, x); }
for (int uint long ulong) T atomic_fetch_sub(T *p, T x) { return __spirv(T, AtomicISub, p, 1, x); }
for (int uint long ulong) T atomic_fetch_and(T *p, T x) { return __spirv(T, AtomicAnd, p, 1, x); }
for (int uint long ulong) T atomic_fetch_or(T *p, T x) { return __spirv(T, AtomicOr, p, 1, x); }
for (int uint long ulong) T atomic_fetch_xor(T *p, T x) { return __spirv(T, AtomicXor, p, 1, x); }
for (int long) T atomic_fetch_min(T *p, T x) { return __spirv(T, AtomicSMin, p, 1, x); }
for (uint ulong) T atomic_fetch_min(T *p, T x) { return __spirv(T, AtomicUMin, p, 1, x); }
for (int long) T atomic_fetch_max(T *p, T x) { return __spirv(T, AtomicSMax, p, 1, x); }
for (uint ulong) T atomic_fetch_max(T *p, T x) { return __spirv(T, AtomicUMax, p, 1, x); }
for (int uint long ulong) T atomic_inc(T *p) { return atomic_add(p, 1); }
for (int uint long ulong) T atomic_dec(T *p) { return atomic_sub(p, 1); }
for (int uint long ulong) T atomic_cmpxchg(T *p, T expected, T x) { return __spirv(T, AtomicCompareExchange, p, 0, x, expected); }
for (int uint long ulong float) T atomic_xchg(T *p, T x) { return __as(T, __spirv(U, AtomicExchange, (U *)p, 0, __as(U, x))); }
for (int uint long ulong float double) T atomic_exchange(T *p, T x) { return __as(T, __spirv(U, AtomicExchange, (U *)p, 1, __as(U, x))); }
for (int uint long ulong float double) void atomic_init(T *p, T x) { *p = x; }
for (int uint long ulong float double) T atomic_load(T *p) { return __as(T, __spirv(U, AtomicLoad, (U *)p, 1)); }
for (int uint long ulong float double) void atomic_store(T *p, T x) { __spirv(void, AtomicStore, (U *)p, 1, __as(U, x)); }
for (int uint long ulong float double) bool atomic_compare_exchange_strong(T *p, T *expected, T x) {
    U wanted = __as(U, *expected), found = __spirv(U, AtomicCompareExchange, (U *)p, 1, __as(U, x), wanted);
    if (found != wanted) *expected = __as(T, found);
    return found == wanted;
}
for (int uint long ulong float double) bool atomic_compare_exchange_weak(T *p, T *expected, T x) {
    return atomic_compare_exchange_strong(p, expected, x);
}
for (int) bool atomic_flag_test_and_set(T *p) { return atomic_exchange(p, 1); }
for (int) void atomic_flag_clear(T *p) { atomic_store(p, 0); }
