/*!
# From annex F of C99, and IEEE 754 for division. The tests of piglit for these expect other values.
[config]
dimensions: 1

[test]
name: copysign
kernel_name: test_copysign
arg_out: 0 buffer float4[1] 4 -0.0 -inf nan
arg_in: 1 float4 -4 0 inf nan
arg_in: 2 float4 nan -1 -3 2

[test]
name: fmod
kernel_name: test_fmod
arg_out: 0 buffer float4[1] 3 nan nan -1.25
arg_in: 1 float4 3 inf 2 -7.25
arg_in: 2 float4 inf 2 0 2

[test]
name: pow
kernel_name: test_pow
arg_out: 0 buffer float4[1] 0 inf 1 -0.125
arg_in: 1 float4 5 0.5 -1 -2
arg_in: 2 float4 -inf -inf inf -3

[test]
name: tgamma
kernel_name: test_tgamma
arg_out: 0 buffer float4[1] inf -inf nan 24 tolerance 16 ulp
arg_in: 1 float4 0 -0.0 -2 5

[test]
name: division
kernel_name: test_division
arg_out: 0 buffer float4[1] inf -inf nan 0
arg_in: 1 float4 4 4 0 4
arg_in: 2 float4 0 -0.0 0 inf
!*/

kernel void test_copysign(global float4 *out, float4 x, float4 y) { *out = copysign(x, y); }
kernel void test_fmod(global float4 *out, float4 x, float4 y) { *out = fmod(x, y); }
kernel void test_pow(global float4 *out, float4 x, float4 y) { *out = pow(x, y); }
kernel void test_tgamma(global float4 *out, float4 x) { *out = tgamma(x); }
kernel void test_division(global float4 *out, float4 x, float4 y) { *out = x / y; }
