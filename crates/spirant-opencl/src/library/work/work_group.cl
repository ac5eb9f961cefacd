// OpenCL C, "Work-group Collective Functions". Vulkan has none, so they go through local memory.

// How values are combined.
enum { SUM = 0, LEAST = 1, GREATEST = 2 };

GENERIC(int, uint, long, ulong, real)
static T combined(T a, T b, int operation) {
    return operation == SUM ? a + b : operation == LEAST ? min(a, b) : max(a, b);
}

static uint last_item() { return get_local_size(0) * get_local_size(1) * get_local_size(2) - 1; }

// An array of the type of `x`, with an element for each work-item. A kernel's calls for one type share it.
GENERIC(int, uint, long, ulong, real)
static local T *scratch_array(T x) {
    return __spirv(local T *, Scratch);
}

// The `x` of the work-item whose linear id is `from`.
GENERIC(int, uint, long, ulong, real)
static T exchanged(T x, uint from) {
    local T *values = scratch_array(x);
    values[get_local_linear_id()] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    T value = values[from];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

// Hillis and Steele's scan: after each round, a work-item has combined twice as many values before it.
GENERIC(int, uint, long, ulong, real)
static T inclusive_scan(T x, int operation) {
    uint id = get_local_linear_id();
    for (uint reach = 1; reach <= last_item(); reach *= 2) {
        T earlier = exchanged(x, sub_sat(id, reach));
        if (id >= reach) x = combined(earlier, x, operation);
    }
    return x;
}

GENERIC(int, uint, long, ulong, real)
static T exclusive_scan(T x, int operation, T identity) {
    uint id = get_local_linear_id();
    T earlier = exchanged(inclusive_scan(x, operation), sub_sat(id, 1u));
    return id ? earlier : identity;
}

GENERIC(int, uint, long, ulong, real)
T work_group_broadcast(T x, size_t i) { return exchanged(x, i); }
GENERIC(int, uint, long, ulong, real)
T work_group_broadcast(T x, size_t i, size_t j) { return exchanged(x, i + get_local_size(0) * j); }
GENERIC(int, uint, long, ulong, real)
T work_group_broadcast(T x, size_t i, size_t j, size_t k) {
    return work_group_broadcast(x, i, j + get_local_size(1) * k);
}

int work_group_all(int x) { return !work_group_any(!x); }
int work_group_any(int x) { return work_group_reduce_max(x != 0); }

GENERIC(int, uint, long, ulong, real)
T work_group_reduce_add(T x) { return exchanged(inclusive_scan(x, SUM), last_item()); }
GENERIC(int, uint, long, ulong, real)
T work_group_reduce_min(T x) { return exchanged(inclusive_scan(x, LEAST), last_item()); }
GENERIC(int, uint, long, ulong, real)
T work_group_reduce_max(T x) { return exchanged(inclusive_scan(x, GREATEST), last_item()); }

GENERIC(int, uint, long, ulong, real)
T work_group_scan_inclusive_add(T x) { return inclusive_scan(x, SUM); }
GENERIC(int, uint, long, ulong, real)
T work_group_scan_inclusive_min(T x) { return inclusive_scan(x, LEAST); }
GENERIC(int, uint, long, ulong, real)
T work_group_scan_inclusive_max(T x) { return inclusive_scan(x, GREATEST); }

GENERIC(int, uint, long, ulong, real)
T work_group_scan_exclusive_add(T x) { return exclusive_scan(x, SUM, (T)0); }
GENERIC(int, uint, long, ulong, real)
T work_group_scan_exclusive_min(T x) { return exclusive_scan(x, LEAST, MAX); }
GENERIC(int, uint, long, ulong, real)
T work_group_scan_exclusive_max(T x) { return exclusive_scan(x, GREATEST, MIN); }
