/*!
[config]
dimensions: 1

[test]
name: there_and_back
kernel_name: there_and_back
arg_out: 0 buffer double[5] 16777216 16777216 16777216 2048 2050
arg_in: 1 buffer double[3] 16777217 2049 2049.00000001

[test]
name: directed
kernel_name: directed
arg_out: 0 buffer double[5] 16777218 16777218 -16777218 2147483647 65504
arg_in: 1 buffer int[3] 16777217 16777219 2147483647
!*/

kernel void there_and_back(global double *out, global double *in) {
    int integer = in[0];
    out[0] = (float)in[0];
    out[1] = (float)integer;
    out[2] = (int)(float)integer;
    out[3] = (half)(float)in[1];
    out[4] = (half)in[2];
}

kernel void directed(global double *out, global int *in) {
    out[0] = convert_float_rtp(in[0]);
    out[1] = convert_float_rtz(in[1]);
    out[2] = convert_float_rtn(-in[0]);
    out[3] = convert_double_rtz(in[2]);
    out[4] = convert_half_rtz(in[2]);
}
