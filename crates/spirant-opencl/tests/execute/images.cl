/*!
[config]
dimensions: 1

[test]
name: literal samplers
kernel_name: literal_samplers
arg_out: 0 buffer float[8] 2 4 0 2.5 2 1 3 1.5
arg_in: 1 image float 1 2 3 4 image_type 2d image_width 2 image_height 2 image_channel_order R image_channel_data_type FLOAT

[test]
name: a sampler that counts texels
kernel_name: given_sampler
arg_out: 0 buffer float[2] 3 0
arg_in: 1 image float 1 2 3 4 image_type 2d image_width 2 image_height 2 image_channel_order R image_channel_data_type FLOAT
arg_in: 2 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST
arg_in: 3 float4 0.5 1.5 2.5 0.5

[test]
name: a sampler that mirrors
kernel_name: given_sampler
arg_out: 0 buffer float[2] 2 3.5
arg_in: 1 image float 1 2 3 4 image_type 2d image_width 2 image_height 2 image_channel_order R image_channel_data_type FLOAT
arg_in: 2 sampler normalized_coords 1 addressing_mode MIRRORED_REPEAT filter_mode LINEAR
arg_in: 3 float4 1.25 0.25 -0.5 0.75

[test]
name: one dimension
kernel_name: one_dimension
global_size: 3
arg_out: 0 image short2 -6 8 -4 7 -2 6 image_type 1d image_width 3 image_channel_order RG image_channel_data_type SIGNED_INT16
arg_in: 1 image char2 -1 1 -2 2 -3 3 image_type 1d image_width 3 image_channel_order RG image_channel_data_type SIGNED_INT8

[test]
name: texel buffers
kernel_name: texel_buffers
global_size: 3
arg_out: 0 image uint 203 23 13 image_type 1d_buffer image_width 3 image_channel_order R image_channel_data_type UNSIGNED_INT32
arg_in: 1 image uchar 10 20 200 image_type 1d_buffer image_width 3 image_channel_order R image_channel_data_type UNSIGNED_INT8

[test]
name: normalized channels
kernel_name: invert
arg_out: 0 image ushort4 0 65535 52428 13107 image_type 2d image_channel_order RGBA image_channel_data_type UNORM_INT16
arg_in: 1 image uchar4 255 0 51 204 image_type 2d image_channel_order RGBA image_channel_data_type UNORM_INT8

[test]
name: channels of half
kernel_name: invert
arg_out: 0 image half4 0.75 1 1 0 image_type 2d image_channel_order RGBA image_channel_data_type HALF_FLOAT
arg_in: 1 image half 0.25 image_type 2d image_channel_order R image_channel_data_type HALF_FLOAT

[test]
name: texels of the type that the host names
kernel_name: either_type
arg_out: 0 buffer float[4] 7 2 3 1
arg_in: 1 char 2
arg_in: 2 image uchar2 7 9 image_type 2d image_channel_order RG image_channel_data_type UNSIGNED_INT8
arg_in: 3 image float 3 image_type 2d image_channel_order R image_channel_data_type FLOAT
!*/

constant sampler_t EDGE = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t BORDER = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t SMOOTH = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

float red(read_only image2d_t image, sampler_t sampler, float x, float y) {
    return read_imagef(image, sampler, (float2)(x, y)).x;
}

kernel void literal_samplers(global float *out, read_only image2d_t image) {
    const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
    out[0] = read_imagef(image, EDGE, (int2)(1, -5)).x;
    out[1] = red(image, EDGE, 9, 9);
    out[2] = read_imagef(image, BORDER, (int2)(-1, 0)).x;
    out[3] = red(image, SMOOTH, 1, 1);
    out[4] = red(image, repeat, 1.75f, 0.25f);
    out[5] = red(image, repeat, -0.75f, 2.25f);
    out[6] = read_imagef(image, (int2)(0, 1)).x;
    out[7] = red(image, SMOOTH, 1, 0.5f);
}

kernel void given_sampler(global float *out, read_only image2d_t image, sampler_t sampler, float4 at) {
    out[0] = red(image, sampler, at.x, at.y);
    out[1] = red(image, sampler, at.z, at.w);
}

kernel void one_dimension(write_only image1d_t out, read_only image1d_t in) {
    int x = get_global_id(0), from = get_image_width(out) - 1 - x;
    write_imagei(out, x, read_imagei(in, EDGE, from) + (int4)(read_imagei(in, from).x, 5, 0, 0));
}

kernel void texel_buffers(write_only image1d_buffer_t out, read_only image1d_buffer_t in) {
    int x = get_global_id(0);
    write_imageui(out, x, read_imageui(in, get_image_width(in) - 1 - x) + (uint)get_image_width(out));
}

kernel void invert(write_only image2d_t out, read_only image2d_t in) {
    write_imagef(out, (int2)0, 1 - read_imagef(in, EDGE, (int2)0));
}

float first_texel(read_only image2d_t image) {
    if (get_image_channel_data_type(image) == CLK_FLOAT) return read_imagef(image, (int2)0).x;
    return read_imageui(image, (int2)0).x;
}

kernel void either_type(global float *out, char plain, read_only image2d_t first, read_only image2d_t second) {
    out[0] = first_texel(first), out[1] = plain, out[2] = first_texel(second);
    out[3] = get_image_channel_order(first) == CLK_RG && get_image_channel_order(second) == CLK_R;
}
