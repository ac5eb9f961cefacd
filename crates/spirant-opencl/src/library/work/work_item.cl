// OpenCL C, "Work-Item Functions".
//
// A range that its work-group size does not divide is run as several regions, each with groups of one size. Vulkan's
// inputs then describe the region, and the host pushes what describes the whole.

// One lane of a triple, or `beyond` for an axis that is not there.
static size_t on_axis(uint axis, uint3 triple, uint beyond) {
    return axis == 0 ? triple.x : axis == 1 ? triple.y : axis == 2 ? triple.z : beyond;
}

size_t get_local_id(uint axis) { return on_axis(axis, __spirv(uint3, LocalInvocationId), 0); }
size_t get_local_size(uint axis) { return on_axis(axis, __spirv(uint3, WorkgroupSize), 1); }
size_t get_local_linear_id() { return __spirv(uint, LocalInvocationIndex); }

size_t get_enqueued_local_size(uint axis) {
#ifdef __SPIRANT_NON_UNIFORM
    uint3 size = __spirv(uint3, PushedEnqueuedLocalSize);
#else
    uint3 size = __spirv(uint3, WorkgroupSize);
#endif
    return on_axis(axis, size, 1);
}

size_t get_group_id(uint axis) {
#ifdef __SPIRANT_NON_UNIFORM
    uint3 id = __spirv(uint3, WorkgroupId) + __spirv(uint3, PushedRegionGroupOffset);
#else
    uint3 id = __spirv(uint3, WorkgroupId);
#endif
    return on_axis(axis, id, 0);
}

size_t get_num_groups(uint axis) {
#ifdef __SPIRANT_NON_UNIFORM
    uint3 count = __spirv(uint3, PushedGroupCount);
#else
    uint3 count = __spirv(uint3, NumWorkgroups);
#endif
    return on_axis(axis, count, 1);
}

size_t get_global_size(uint axis) {
#ifdef __SPIRANT_NON_UNIFORM
    uint3 size = __spirv(uint3, PushedGlobalSize);
#else
    uint3 size = __spirv(uint3, NumWorkgroups) * __spirv(uint3, WorkgroupSize);
#endif
    return on_axis(axis, size, 1);
}

size_t get_global_offset(uint axis) {
#ifdef __SPIRANT_GLOBAL_OFFSET
    uint3 offset = __spirv(uint3, PushedGlobalOffset);
#else
    uint3 offset = 0;
#endif
    return on_axis(axis, offset, 0);
}

size_t get_global_id(uint axis) {
    uint3 id = __spirv(uint3, GlobalInvocationId);
#ifdef __SPIRANT_NON_UNIFORM
    id += __spirv(uint3, PushedRegionOffset);
#ifdef __SPIRANT_GLOBAL_OFFSET
    // The region's offset includes the global one, but hosts expect to push both.
    __spirv(uint3, PushedGlobalOffset);
#endif
#elif defined __SPIRANT_GLOBAL_OFFSET
    id += __spirv(uint3, PushedGlobalOffset);
#endif
    return on_axis(axis, id, 0);
}

size_t get_global_linear_id() {
    size_t id = 0;
    for (int axis = 2; axis >= 0; axis--) {
        id = id * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
    }
    return id;
}

uint get_work_dim() {
#ifdef __SPIRANT_WORK_DIM
    return __spirv(uint, WorkDim);
#else
    return 3;
#endif
}
