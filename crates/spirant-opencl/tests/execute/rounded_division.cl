/*!
# A `double` has more than twice the bits of a `float`, so its quotient and its root round to the right `float`.
[config]
build_options: -cl-fp32-correctly-rounded-divide-sqrt

[test]
name: random operands, with denormals
kernel_name: random
global_size: 64
arg_out: 0 buffer int[64] repeat 0

[test]
name: special operands
kernel_name: special
global_size: 10
arg_in: 1 buffer float[10] 0 -0 1 -1 inf inf nan 0x1p-149 0x1.8p-148 0x1.fffffep127
arg_in: 2 buffer float[10] 0 5 -0 inf inf -2 1 2 2 0.5
arg_out: 0 buffer float[10] nan -0 -inf -0 nan -inf nan 0 0x1p-148 inf
arg_out: 3 buffer float[10] 0 -0 1 nan inf inf nan 0x1.6a09e6p-75 0x1.3988e2p-74 0x1.fffffep63
!*/

uint next(uint *state) {
    *state = *state * 747796405 + 2891336453;
    uint mixed = (*state >> ((*state >> 28) + 4) ^ *state) * 277803737;
    return mixed >> 22 ^ mixed;
}

// The device may flush a denormal as it converts it.
double widened(uint bits) { return bits >> 23 ? as_float(bits) : bits * 0x1p-149; }
uint narrowed(double x) { return x < FLT_MIN ? (uint)rint(x * 0x1p149) : as_uint((float)x); }

kernel void random(global int *failures) {
    uint state = get_global_id(0);
    int count = 0;
    for (int round = 0; round < 4000; round++) {
        uint x = next(&state) % 0x7f7fffff + 1;
        uint y = next(&state) % 0x7f7fffff + 1;
        count += as_uint(as_float(x) / as_float(y)) != narrowed(widened(x) / widened(y));
        count += as_uint(sqrt(as_float(x))) != narrowed(sqrt(widened(x)));
    }
    failures[get_global_id(0)] = count;
}

kernel void special(global float *quotients, global float *x, global float *y, global float *roots) {
    size_t i = get_global_id(0);
    quotients[i] = x[i] / y[i];
    roots[i] = sqrt(x[i]);
}
