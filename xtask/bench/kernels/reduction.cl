/*!
[test]
name: sum by a tree
kernel_name: sum
global_size: 32768
local_size: 128
arg_in: 0 buffer float[32768] repeat 0.5 -1.25 2 0.75 -0.375 1.5 3.25 -2.5 0.125 1 -0.625
arg_out: 1 buffer float[256] repeat 0 tolerance 0.001

[test]
name: histogram by atomics
kernel_name: histogram
global_size: 4096
local_size: 256
arg_in: 0 buffer uint[16384] repeat 305419896 2271560481 19088743 4275878552 2882400001 12345 99
arg_in: 1 buffer uint[256] repeat 0
arg_out: 1 buffer uint[256] repeat 0
arg_in: 2 uint 16384
!*/

kernel void sum(global const float *values, global float *sums) {
    local float partial[128];
    uint own = get_local_id(0);
    partial[own] = values[get_global_id(0)];
    for (uint reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (own < reach) partial[own] += partial[own + reach];
    }
    if (own == 0) sums[get_group_id(0)] = partial[0];
}

kernel void histogram(global const uint *words, global uint *counts, uint length) {
    local uint bins[256];
    bins[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < length; i += get_global_size(0))
        for (int shift = 0; shift < 32; shift += 8) atomic_inc(&bins[words[i] >> shift & 255]);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&counts[get_local_id(0)], bins[get_local_id(0)]);
}
