/*!
# Vulkan samples these only with normalized coordinates, so the module scales those of every image.
[config]
build_options: -cl-std=CL3.0
dimensions: 1

[test]
name: a volume, with a sampler that counts texels
kernel_name: volume
arg_out: 0 buffer float[7] 6 6 4.5 12 2 3 1
arg_in: 1 image float 1 2 3 4 5 6 7 8 9 10 11 12 \
        image_type 3d image_width 2 image_height 2 image_depth 3 image_channel_order R image_channel_data_type FLOAT
arg_in: 2 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 3 float4 1.5 0.5 1.5 0

[test]
name: a volume, with a normalized sampler
kernel_name: volume
arg_out: 0 buffer float[7] 11 6 4.5 12 2 3 1
arg_in: 1 image float 1 2 3 4 5 6 7 8 9 10 11 12 \
        image_type 3d image_width 2 image_height 2 image_depth 3 image_channel_order R image_channel_data_type FLOAT
arg_in: 2 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_in: 3 float4 1.25 0.75 -0.125 0

[test]
name: arrays
kernel_name: arrays
arg_out: 0 buffer int[7] 6 3 5 3 40 20 2
arg_in: 1 image int 1 2 3 4 5 6 \
        image_type 2d_array image_width 2 image_array_size 3 image_channel_order R image_channel_data_type SIGNED_INT32
arg_in: 2 image int 10 20 30 40 \
        image_type 1d_array image_width 2 image_array_size 2 image_channel_order R image_channel_data_type SIGNED_INT32

[test]
name: a flat image beside them
kernel_name: flat
arg_out: 0 buffer float[2] 4 3
arg_in: 1 image float 1 2 3 4 image_type 2d image_width 2 image_height 2 image_channel_order R image_channel_data_type FLOAT
arg_in: 2 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST

[test]
name: a texel's left edge belongs to it, at any width
kernel_name: left_edges
global_size: 41
arg_out: 0 buffer int[41] repeat 1
arg_in: 1 image uchar 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 \
        36 37 38 39 40 image_type 2d image_width 41 image_channel_order R image_channel_data_type UNSIGNED_INT8

[test]
name: writing layers
kernel_name: write_layers
global_size: 3
arg_out: 0 image uint 0 1 2 image_type 3d image_depth 3 image_channel_order R image_channel_data_type UNSIGNED_INT32
arg_out: 1 image uint 3 4 5 image_type 2d_array image_array_size 3 image_channel_order R image_channel_data_type UNSIGNED_INT32

[test]
name: reading what was written
kernel_name: read_and_write
arg_in: 0 image float 3 0 image_type 2d image_width 2 image_channel_order R image_channel_data_type FLOAT
arg_out: 0 image float 6 7 image_type 2d image_width 2 image_channel_order R image_channel_data_type FLOAT
!*/

constant sampler_t EDGE = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t SMOOTH = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void volume(global float *out, read_only image3d_t image, sampler_t sampler, float4 at) {
    out[0] = read_imagef(image, sampler, at).x;
    out[1] = read_imagef(image, EDGE, (int4)(1, 0, 1, 0)).x;
    out[2] = read_imagef(image, SMOOTH, (float4)(1, 1, 1, 0)).x;
    out[3] = read_imagef(image, (int4)(1, 1, 2, 0)).x;
    out[4] = get_image_height(image), out[5] = get_image_depth(image);
    out[6] = all(get_image_dim(image) == (int4)(2, 2, 3, 0));
}

kernel void arrays(global int *out, read_only image2d_array_t planes, read_only image1d_array_t rows) {
    out[0] = read_imagei(planes, EDGE, (int4)(1, 0, 2, 0)).x;
    out[1] = read_imagei(planes, EDGE, (float4)(0.5f, 0.5f, 1.4f, 0)).x;
    out[2] = read_imagei(planes, (int4)(0, 0, 2, 0)).x;
    out[3] = get_image_array_size(planes);
    out[4] = read_imagei(rows, EDGE, (int2)(1, 7)).x;
    out[5] = read_imagei(rows, (int2)(1, 0)).x;
    out[6] = get_image_array_size(rows);
}

kernel void flat(global float *out, read_only image2d_t image, sampler_t sampler) {
    out[0] = read_imagef(image, sampler, (int2)(1, 1)).x;
    out[1] = read_imagef(image, EDGE, (float2)(0.5f, 1.5f)).x;
}

kernel void left_edges(global int *out, read_only image2d_t image) {
    int x = get_global_id(0);
    out[x] = read_imageui(image, EDGE, (float2)(x, 0)).x == x;
}

kernel void write_layers(write_only image3d_t volume, write_only image2d_array_t planes) {
    int z = get_global_id(0);
    write_imageui(volume, (int4)(0, 0, z, 0), (uint4)z);
    write_imageui(planes, (int4)(0, 0, z, 0), (uint4)(z + get_image_array_size(planes)));
}

kernel void read_and_write(read_write image2d_t image) {
    write_imagef(image, (int2)0, 2 * read_imagef(image, (int2)0));
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    write_imagef(image, (int2)(1, 0), read_imagef(image, (int2)0) + 1);
}
