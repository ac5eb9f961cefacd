// OpenCL C, "Async Copies From Global to Local Memory, Local to Global Memory, and Prefetch".
//
// Vulkan has no such copies. The work-items share the elements out and copy them at once, and waiting is a barrier.
// `check/special.rs` tells which side of `async_work_group_strided_copy` has the stride.

GENERIC(signed, unsigned, real)
static event_t strided_copy(
    Vector *to, Vector *from, size_t count, size_t to_stride, size_t from_stride, event_t event
) {
    uint3 size = __spirv(uint3, WorkgroupSize);
    for (size_t i = get_local_linear_id(); i < count; i += size.x * size.y * size.z) {
        to[i * to_stride] = from[i * from_stride];
    }
    return event;
}

GENERIC(signed, unsigned, real)
event_t async_work_group_copy(Vector *to, Vector *from, size_t count, event_t event) {
    return strided_copy(to, from, count, 1, 1, event);
}

void wait_group_events(int count, event_t *events) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

GENERIC(signed, unsigned, real) void prefetch(Vector *p, size_t count) {}
