/*!
# The functions of a `double` reduce their argument in another way, and so serve as the reference.
[test]
name: sines, cosines and tangents are within their bounds
kernel_name: angles
global_size: 576
local_size: 64
arg_out: 0 buffer float3[576] repeat 0 tolerance 3.5
!*/

float ulps(float found, double exact) { return fabs(found - exact) * ldexp(1.0, 23 - ilogb(exact)); }

// Each work-item takes the floats around a multiple of pi / 2, where most bits cancel, and some beyond it.
kernel void angles(global float3 *worst) {
    float multiple = (get_global_id(0) + 1) * M_PI_2;
    float3 errors = 0;
    for (int i = -8; i < 120; i++) {
        float x = i < 8 ? as_float(as_int(multiple) + i) : -multiple + i * 0.0131f;
        double sine = sin((double)x), cosine = cos((double)x);
        errors = fmax(errors, (float3)(ulps(sin(x), sine), ulps(cos(x), cosine), ulps(tan(x), sine / cosine)));
    }
    worst[get_global_id(0)] = errors;
}
