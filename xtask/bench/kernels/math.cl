/*!
[config]
global_size: 8192
local_size: 64

[test]
name: exponentials and logarithms
kernel_name: option
arg_in: 0 buffer float[8192] repeat 0.5 1.25 2 0.75 0.375 1.5 3.25 2.5 0.125 1 0.625
arg_out: 1 buffer float[8192] repeat 0 tolerance 0.01

[test]
name: powers
kernel_name: tone
arg_in: 0 buffer float[8192] repeat 0.5 1.25 2 0.75 0.375 1.5 3.25 2.5 0.125 1 0.625
arg_out: 1 buffer float[8192] repeat 0 tolerance 0.01

[test]
name: sines and arc tangents
kernel_name: waves
arg_in: 0 buffer float[8192] repeat 0.5 1.25 2 0.75 0.375 1.5 3.25 2.5 0.125 1 0.625
arg_out: 1 buffer float[8192] repeat 0 tolerance 0.01

[test]
name: bodies
kernel_name: attraction
arg_in: 0 buffer float[8192] repeat 0.5 1.25 2 0.75 0.375 1.5 3.25 2.5 0.125 1 0.625
arg_out: 1 buffer float[8192] repeat 0 tolerance 0.01

[test]
name: fused products
kernel_name: polynomial
arg_in: 0 buffer float[8192] repeat 0.5 1.25 2 0.75 0.375 1.5 3.25 2.5 0.125 1 0.625
arg_out: 1 buffer float[8192] repeat 0 tolerance 0.01
!*/

float normal(float x) {
    float k = 1 / (1 + 0.2316419f * fabs(x));
    float series = k * (0.3193815f + k * (-0.3565638f + k * (1.781478f + k * (-1.821256f + k * 1.330274f))));
    float tail = 0.39894228f * exp(-0.5f * x * x) * series;
    return x > 0 ? 1 - tail : tail;
}

// Black and Scholes's price, for several terms.
kernel void option(global const float *in, global float *out) {
    float price = in[get_global_id(0)], sum = 0;
    for (float years = 0.5f; years < 5; years += 0.5f) {
        float spread = 0.3f * sqrt(years), d = (log(price / (1 + years)) + 0.065f * years) / spread;
        sum += price * normal(d) - exp(-0.02f * years) * normal(d - spread);
    }
    out[get_global_id(0)] = sum;
}

kernel void tone(global const float *in, global float *out) {
    float x = in[get_global_id(0)], sum = 0;
    for (float gamma = 0.4f; gamma < 2.5f; gamma += 0.25f) sum += pow(x, gamma);
    out[get_global_id(0)] = sum;
}

kernel void waves(global const float *in, global float *out) {
    float x = in[get_global_id(0)], sum = 0;
    for (float rate = 1; rate < 9; rate++) sum += atan2(sin(x * rate), 2 + cos(x + rate));
    out[get_global_id(0)] = sum;
}

kernel void attraction(global const float *in, global float *out) {
    float3 own = vload3(get_global_id(0) / 4, in), force = 0;
    for (int i = 0; i < 32; i++) {
        float3 offset = vload3(i, in) - own + 0.1f;
        force += normalize(offset) / (1 + dot(offset, offset));
    }
    out[get_global_id(0)] = length(force);
}

kernel void polynomial(global const float *in, global float *out) {
    float x = in[get_global_id(0)] / 4, sum = 0;
    for (float term = 1; term < 33; term++) sum = fma(sum, x, term);
    out[get_global_id(0)] = sum;
}
