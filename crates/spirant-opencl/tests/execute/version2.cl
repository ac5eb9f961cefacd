/*!
[config]
require_device_extensions: __opencl_c_program_scope_global_variables
dimensions: 1
build_options: -cl-std=CL2.0

[test]
name: spaces
kernel_name: spaces
global_size: 3 0 0
arg_out: 0 buffer int[3] 1 10 100

[test]
name: program_variables
kernel_name: program_variables
global_size: 4 0 0
arg_out: 0 buffer int[4] 44 7 98 4

[test]
name: reductions
kernel_name: reductions
global_size: 5 0 0
arg_out: 0 buffer int4[5] repeat 11 -4 9 1
arg_in: 1 buffer int[5] 3 -4 9 1 2

[test]
name: scans
kernel_name: scans
global_size: 5 0 0
arg_out: 0 buffer float4[5] 3 0 inf 9  -1 3 3 9  8 -1 -4 9  9 8 -4 9  11 9 -4 9
arg_in: 1 buffer float[5] 3 -4 9 1 2

[test]
name: broadcast
kernel_name: broadcast
dimensions: 2
global_size: 4 2 0
local_size: 2 2 0
arg_out: 0 buffer long[8] 10 10 12 12 10 10 12 12

[test]
name: overridden_initializers
kernel_name: overridden_initializers
dimensions: 1
global_size: 1 0 0
arg_out: 0 buffer int[4] 1 4 1 5
!*/

int space_of(int *p) { return (to_global(p) == p) + 10 * (to_local(p) != NULL) + 100 * !!to_private(p); }

kernel void spaces(global int *out) {
    local int shared;
    int id = get_global_id(0), own;
    out[id] = space_of(id == 0 ? out : id == 1 ? &shared : (int *)&own);
}

global int counter = 40;
float table[3] = { 1, 2 };
global float *chosen = &table[1];
const char LETTERS[] = "abc";

int count_call(void) {
    static atomic_int calls;
    atomic_fetch_add(&calls, 1);
    barrier(CLK_GLOBAL_MEM_FENCE);
    return atomic_load(&calls);
}

kernel void program_variables(global int *out) {
    int id = get_global_id(0);
    atomic_inc(&counter);
    if (id == 0) *++chosen = 5;
    int calls = count_call();
    out[id] = id == 0 ? counter : id == 1 ? table[1] + *chosen : id == 2 ? LETTERS[id - 1] : calls;
}

kernel void reductions(global int4 *out, global int *in) {
    int x = in[get_global_id(0)];
    int logic = work_group_any(x == 9) + 2 * work_group_all(x > 0);
    out[get_global_id(0)] = (int4)(work_group_reduce_add(x), work_group_reduce_min(x), work_group_reduce_max(x), logic);
}

kernel void scans(global float4 *out, global float *in) {
    float x = in[get_global_id(0)];
    out[get_global_id(0)] = (float4)(
        work_group_scan_inclusive_add(x), work_group_scan_exclusive_add(x), work_group_scan_exclusive_min(x),
        work_group_broadcast(x, 2));
}

kernel void broadcast(global long *out) {
    out[get_global_linear_id()] = work_group_broadcast((long)(get_global_id(0) + 10 * get_global_id(1)), 0, 1);
}

typedef struct { struct { global int *pointer; int number; } inner; } Outer;
int target;
Outer lasting = { .inner.pointer = &target, .inner = { .number = 4 } };

kernel void overridden_initializers(global int *out) {
    Outer passing = { .inner.pointer = out, .inner = { .number = 5 } };
    vstore4((int4)(!lasting.inner.pointer, lasting.inner.number, !passing.inner.pointer, passing.inner.number), 0, out);
}
