/*!
[config]
dimensions: 1

[test]
name: conditions
kernel_name: conditions
arg_out: 0 buffer int[1] 7

[test]
name: long_ladder
kernel_name: long_ladder
global_size: 6 0 0
arg_out: 0 buffer int[6] 0 31 32 64 79 -1
arg_in: 1 buffer int[6] 0 31 32 64 79 80

[test]
name: jump_into_ladder
kernel_name: jump_into_ladder
global_size: 3 0 0
arg_out: 0 buffer int[3] 39 100 -1
arg_in: 1 buffer int[3] 39 -5 50

[test]
name: folding
kernel_name: folding
arg_out: 0 buffer uint[5] 2 0x7f800001 0x5e800001 0x04030201 0xffffffff

[test]
name: anonymous_members
kernel_name: anonymous_members
arg_out: 0 buffer int[3] 0 5 6

[test]
name: packed_halves
kernel_name: packed_halves
arg_out: 0 buffer float2[1] 1 -2
arg_in: 1 buffer uint[2] 0 0xc0003c00

[test]
name: packing
kernel_name: packing
arg_out: 0 buffer int[6] 5 6 8 1 2 4

[test]
name: odds_and_ends
kernel_name: odds_and_ends
arg_out: 0 buffer int[4] 30 100 8 1
arg_in: 1 int 2
!*/

kernel void conditions(global int *out) {
#if (0x100000000 >> 32 ? -1 : 0u) > 0xffffffff
    *out = 7;
#endif
}

#define RUNG(n) if (x == n) y = n; else
#define RUNGS_4(n) RUNG(n) RUNG(n + 1) RUNG(n + 2) RUNG(n + 3)
#define RUNGS_20(n) RUNGS_4(n) RUNGS_4(n + 4) RUNGS_4(n + 8) RUNGS_4(n + 12) RUNGS_4(n + 16)

kernel void long_ladder(global int *out, global int *in) {
    int x = in[get_global_id(0)], y;
    RUNGS_20(0) RUNGS_20(20) RUNGS_20(40) RUNGS_20(60) y = -1;
    out[get_global_id(0)] = y;
}

kernel void jump_into_ladder(global int *out, global int *in) {
    int x = in[get_global_id(0)], y;
    if (x < 0) goto inside;
    RUNGS_20(0) RUNGS_20(20) if (x == 40) {
    inside:
        y = 100;
    } else y = -1;
    out[get_global_id(0)] = y;
}

kernel void folding(global uint *out) {
    out[0] = ((char2)1 << (char2)9).x;
    out[1] = as_uint(as_float(0x7f800001));
    out[2] = as_uint((float)0x4000004000000001L);
    out[3] = as_uint((uchar4)(4, 3, 2, 1).wzyx.yxwz.yxwz);
    out[4] = ((int2)(1, 0) || (int2)0).x;
}

kernel void anonymous_members(global int *out) {
    struct { int a; union { struct { int b, c; }; float f; }; } s = { .b = 5, 6 };
    out[0] = s.a, out[1] = s.b, out[2] = s.c;
}

kernel void packed_halves(global float2 *out, global uint *in) { *out = __clspv_vloada_half2(1, in); }

#pragma pack(push, 1)
struct Tight { char a; int b; };
#define PRAGMA(text) _Pragma(#text)
PRAGMA(pack(2))
struct Snug { char a; int b; };
#pragma pack(pop)
struct Loose { char a; int b; };

kernel void packing(global int *out) {
    out[0] = sizeof(struct Tight), out[1] = sizeof(struct Snug), out[2] = sizeof(struct Loose);
    out[3] = sizeof(enum __attribute__((packed)) { BYTE = 255 });
    out[4] = sizeof(enum { NEGATIVE = -1, TOO_MUCH = 128 } __attribute__((packed)));
    out[5] = sizeof(enum { PLAIN });
}

kernel void odds_and_ends(global int *out, int index) {
    _Static_assert(sizeof(long) == 8, "a long has 64 bits");
    out[0] = ((int4)(1, 2, 3, 4) * 10)[index];
    out[1] = __func__[index];
    out[2] = sizeof (int[]){ 1, 2 };
    index ? out[3] = 1 : (void)0;
}
