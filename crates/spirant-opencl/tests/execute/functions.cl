/*!
# Each function is too long to be inlined for its size, and is called more than once.
[test]
name: images as parameters
kernel_name: images
arg_in: 1 image float 1 2 \
    image_type 2d image_width 2 image_height 1 image_channel_order R image_channel_data_type FLOAT
arg_in: 2 image float 30 40 \
    image_type 2d image_width 2 image_height 1 image_channel_order R image_channel_data_type FLOAT
arg_in: 3 image int 500 600 \
    image_type 2d image_width 2 image_height 1 image_channel_order R image_channel_data_type SIGNED_INT32
arg_out: 0 buffer float[4] 50 1122 1172 8

[test]
name: the same functions from another kernel
kernel_name: again
arg_in: 1 image float 5 6 \
    image_type 2d image_width 2 image_height 1 image_channel_order R image_channel_data_type FLOAT
arg_out: 0 buffer float[2] 178 356

[test]
name: pointers into one buffer and into two
kernel_name: pointers
arg_in: 1 buffer int[3] 1 2 3
arg_in: 2 buffer int[2] 10 20
arg_out: 0 buffer int[4] 48 80 48 480
!*/

#define FOUR(statement) statement statement statement statement
#define SIXTEEN(statement) FOUR(FOUR(statement))

constant sampler_t NEAREST = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float gathered(read_only image2d_t image, int x) {
    float sum = get_image_width(image);
    SIXTEEN(sum += read_imagef(image, NEAREST, (int2)(0, x)).x + read_imagef(image, (int2)(1, 0)).x; x++;)
    return sum;
}

float both(read_only image2d_t a, read_only image2d_t b, int x) {
    SIXTEEN(x = x * x + x;)
    return gathered(a, x) + gathered(b, x + 1) + gathered(a, x) - gathered(a, x + 2) + 0 * x;
}

// It is given images of two types, and so must be inlined.
int width(read_only image2d_t image, int x) {
    SIXTEEN(x = x * x * x * x;)
    return get_image_width(image) + x;
}

kernel void images(global float *out, read_only image2d_t a, read_only image2d_t b, read_only image2d_t c) {
    int zero = get_global_id(0);
    out[0] = gathered(a, zero);
    out[1] = gathered(b, zero);
    out[2] = both(a, b, zero);
    out[3] = width(a, zero) + width(c, zero) + read_imagei(c, (int2)(0)).x / 125;
}

kernel void again(global float *out, read_only image2d_t a) {
    out[0] = gathered(a, 0);
    out[1] = both(a, a, get_global_id(0));
}

#define SUM(name) int name(global const int *p) { int sum = 0; SIXTEEN(sum += p[sum < 0] + p[sum >= 0];) return sum; }
SUM(of_one)
SUM(of_two)

kernel void pointers(global int *out, global const int *a, global const int *b) {
    out[0] = of_one(a);
    out[1] = of_one(a + 1);
    out[2] = of_two(a);
    out[3] = of_two(b);
}
