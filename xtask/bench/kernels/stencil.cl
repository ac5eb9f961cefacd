/*!
[config]
dimensions: 2
global_size: 128 128
local_size: 16 8

[test]
name: 5 by 5 with clamped edges
kernel_name: blur
arg_in: 0 buffer float[16384] repeat 0.5 -1.25 2 0.75 -0.375 1.5 3.25 -2.5 0.125 1 -0.625
arg_out: 1 buffer float[16384] repeat 0 tolerance 0.0001
arg_in: 2 int 128

[test]
name: five points of vectors
kernel_name: diffuse
global_size: 128 64
arg_in: 0 buffer float4[8192] repeat 0.5 -1.25 2 0.75 -0.375 1.5 3.25 -2.5 0.125 1 -0.625
arg_out: 1 buffer float4[8192] repeat 0 tolerance 0.0001
arg_in: 2 int2 128 64
!*/

kernel void blur(global const float *in, global float *out, int side) {
    const float weights[5] = { 0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f };
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int j = -2; j <= 2; j++)
        for (int i = -2; i <= 2; i++)
            sum += weights[j + 2] * weights[i + 2] * in[clamp(y + j, 0, side - 1) * side + clamp(x + i, 0, side - 1)];
    out[y * side + x] = sum;
}

kernel void diffuse(global const float4 *in, global float4 *out, int2 size) {
    int x = get_global_id(0), y = get_global_id(1), row = y * size.x;
    float4 around = in[row + (x + 1) % size.x] + in[row + (x + size.x - 1) % size.x];
    around += in[min(y + 1, size.y - 1) * size.x + x] + in[max(y - 1, 0) * size.x + x];
    float4 next = mix(in[row + x], around * 0.25f, 0.5f);
    next.w = in[row + x].w;
    out[row + x] = next;
}
