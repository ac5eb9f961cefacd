/*!
[config]
clspv_options: -physical-storage-buffers -arch=spirv64
dimensions: 1

[test]
name: addresses among other arguments
kernel_name: scale
global_size: 3
arg_in: 0 char 2
arg_out: 1 buffer float4[3] 3 5 7 9 11 13 15 17 19 21 23 25
arg_in: 2 short 1
arg_in: 3 buffer float4[3] 1 2 3 4 5 6 7 8 9 10 11 12

[test]
name: an address that is chosen at run time
kernel_name: chosen
global_size: 4
arg_in: 0 buffer short[4] 0 0 0 0
arg_out: 0 buffer short[4] 0 11 0 13
arg_in: 1 buffer short[4] 0 0 0 0
arg_out: 1 buffer short[4] 10 0 12 0

[test]
name: bytes, structs and atomics
kernel_name: mixed
global_size: 4
arg_in: 0 buffer uint[4] 0 0 5 0
arg_out: 0 buffer uint[4] 4 0x04030201 5 0x40a00000

[test]
name: addresses as integers
kernel_name: integers
arg_out: 0 buffer long[4] 24 0 1 3
arg_in: 1 buffer int[4] 0 0 0 0

[test]
name: addresses in a uniform buffer
kernel_name: many_arguments
arg_out: 0 buffer long[1] 37
arg_in: 1 long16 repeat 7
arg_in: 2 buffer int[2] 0 30

[test]
name: addresses in a buffer
kernel_name: linked
arg_in: 0 buffer long[4] 0 5 0 7
arg_out: 1 buffer long[1] 57
!*/

kernel void scale(char factor, global float4 *out, short bias, constant float4 *in) {
    out[get_global_id(0)] = in[get_global_id(0)] * (float)factor + (float)bias;
}

kernel void chosen(global short *a, global short *b) {
    int id = get_global_id(0);
    global short *end = (id & 1 ? a : b) + 4;
    end[id - 4] = 10 + id;
}

typedef struct { uint count; uchar bytes[4]; int whole; float real; } Mixed;

kernel void mixed(global Mixed *it) {
    atomic_inc(&it->count);
    it->bytes[get_global_id(0)] = 1 + get_global_id(0);
    if (get_global_id(0) == 0) it->real = it->whole;
}

kernel void integers(global long *out, global int *other) {
    out[0] = (ulong)(out + 3) - (ulong)out;
    out[1] = (ulong)other % 16;
    out[2] = (ulong)other != (ulong)out && other != 0;
    out[3] = &other[3] - other;
}

kernel void many_arguments(global long *out, long16 wide, global const int *in) { *out = wide.sf + in[1]; }

struct Node { global struct Node *next; long value; };

kernel void linked(volatile global struct Node *nodes, global long *out) {
    nodes[0].next = (global struct Node *)nodes + 1;
    *out = nodes->value * 10 + nodes->next->value;
}
