/*!
[config]
dimensions: 1

[test]
name: punning
kernel_name: punning
arg_out: 0 buffer uint[5] 0x3f800000 0x3f 0x11aa3344 0x0201 0x40000000
arg_in: 1 buffer float[2] 1 2

[test]
name: chosen_pointer
kernel_name: chosen_pointer
global_size: 4 0 0
arg_in: 0 buffer int[4] 0 0 0 0
arg_out: 0 buffer int[4] 0 11 0 13
arg_in: 1 buffer int[4] 0 0 0 0
arg_out: 1 buffer int[4] 10 0 12 0

[test]
name: pointers_in_memory
kernel_name: pointers_in_memory
global_size: 4 0 0
arg_out: 0 buffer int[4] 11 22 11 22

[test]
name: bytes_beside_atomics
kernel_name: bytes_beside_atomics
global_size: 4 0 0
arg_in: 0 buffer uint[2] 0 0
arg_out: 0 buffer uint[2] 4 0x04030201

[test]
name: structs
kernel_name: structs
arg_out: 0 buffer int[4] 7 300 0 98
arg_in: 1 char 7
arg_in: 2 int3 1 2 300
!*/

kernel void punning(global uint *out, global const float *in) {
    union { float number; uint bits; uchar bytes[4]; } u = { in[0] };
    uint word = 0x11223344;
    uchar bytes[4] __attribute__((aligned(4))) = { 1, 2 };
    ((uchar *)&word)[(int)in[1]] = 0xaa;
    out[0] = u.bits, out[1] = u.bytes[3], out[2] = word, out[3] = *(uint *)bytes;
    ((global float *)out)[4] = in[1];
}

global int *pick(int which, global int *a, global int *b) { return which ? a : b; }

kernel void chosen_pointer(global int *a, global int *b) {
    int id = get_global_id(0);
    pick(id & 1, a, b)[id] = 10 + id;
}

kernel void pointers_in_memory(global int *out) {
    int a = 1, b = 2, id = get_global_id(0);
    struct { int *choices[2]; } first = { { &a, &b } }, second = first;
    *second.choices[id & 1] *= 11;
    out[id] = id & 1 ? b : a;
}

kernel void bytes_beside_atomics(global uint *words) {
    atomic_inc(words);
    ((global uchar *)words)[4 + get_global_id(0)] = 1 + get_global_id(0);
}

typedef struct __attribute__((packed)) { char tag; int value; int rest[200]; } Packed;
constant char TEXT[] = "abc";

Packed make(char tag, int value) { return (Packed){ .value = value, .tag = tag }; }

kernel void structs(global int *out, char tag, int3 values) {
    Packed packed = make(tag, values.z);
    out[0] = packed.tag, out[1] = packed.value, out[2] = packed.rest[tag], out[3] = TEXT[values.x];
}
