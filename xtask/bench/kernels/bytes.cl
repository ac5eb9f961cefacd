/*!
[config]
local_size: 64

[test]
name: blending pixels
kernel_name: blend
global_size: 16384
arg_in: 0 buffer uchar4[16384] repeat 0 255 17 128 64 200 3 99 250 31 77
arg_in: 1 buffer uchar4[16384] repeat 5 140 255 0 33 180 92
arg_out: 2 buffer uchar4[16384] repeat 0

[test]
name: base 64 by a table
kernel_name: encode
global_size: 16384
arg_in: 0 buffer uchar[49152] repeat 0 255 17 128 64 200 3 99 250 31 77
arg_out: 1 buffer uchar[65536] repeat 0

[test]
name: hashing
kernel_name: hash
global_size: 4096
arg_in: 0 buffer uchar[65536] repeat 0 255 17 128 64 200 3 99 250 31 77
arg_out: 1 buffer uint[4096] repeat 0

[test]
name: halves in memory
kernel_name: scale
global_size: 16384
arg_in: 0 buffer ushort[16384] repeat 15360 49152 13312 1 0 22222 40000
arg_out: 1 buffer ushort[16384] repeat 0 tolerance 1
!*/

kernel void blend(global const uchar4 *over, global const uchar4 *under, global uchar4 *out) {
    size_t i = get_global_id(0);
    int4 top = convert_int4(over[i]), bottom = convert_int4(under[i]);
    out[i] = convert_uchar4_sat((top * top.w + bottom * (255 - top.w) + 127) / 255 + 8);
}

constant uchar DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

kernel void encode(global const uchar *in, global uchar *out) {
    size_t i = get_global_id(0);
    uint bits = in[3 * i] << 16 | in[3 * i + 1] << 8 | in[3 * i + 2];
    for (int digit = 0; digit < 4; digit++) out[4 * i + digit] = DIGITS[bits >> (18 - 6 * digit) & 63];
}

kernel void hash(global const uchar *in, global uint *out) {
    uint state = 2166136261;
    for (int i = 0; i < 16; i++) {
        state = rotate((state ^ in[16 * get_global_id(0) + i]) * 16777619, 13u);
        state += mul_hi(state, 0x9e3779b9u);
    }
    out[get_global_id(0)] = state;
}

kernel void scale(global const half *in, global half *out) {
    vstore_half(vload_half(get_global_id(0), in) * 1.7f, get_global_id(0), out);
}
