/*!
[config]
dimensions: 2
global_size: 96 96
local_size: 16 8

[test]
name: edges
kernel_name: edges
arg_in: 0 image float4 repeat 0.5 -1.25 2 0.75 -0.375 1.5 3.25 -2.5 0.125 1 -0.625 \
    image_type 2d image_width 96 image_height 96 image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 image float4 repeat 0 \
    image_type 2d image_width 96 image_height 96 image_channel_order RGBA image_channel_data_type FLOAT tolerance 0.001

[test]
name: filtered rotation
kernel_name: turn
arg_in: 0 image float4 repeat 0.5 -1.25 2 0.75 -0.375 1.5 3.25 -2.5 0.125 1 -0.625 \
    image_type 2d image_width 96 image_height 96 image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 image float4 repeat 0 \
    image_type 2d image_width 96 image_height 96 image_channel_order RGBA image_channel_data_type FLOAT tolerance 0.05
arg_in: 2 float2 0.8 0.6
!*/

constant sampler_t NEAREST = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t LINEAR = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void edges(read_only image2d_t in, write_only image2d_t out) {
    int2 place = (int2)(get_global_id(0), get_global_id(1));
    float4 across = 0, down = 0;
    for (int j = -1; j <= 1; j++) {
        for (int i = -1; i <= 1; i++) {
            float4 texel = read_imagef(in, NEAREST, place + (int2)(i, j));
            across += texel * (float)(i * (2 - j * j));
            down += texel * (float)(j * (2 - i * i));
        }
    }
    write_imagef(out, place, sqrt(across * across + down * down));
}

kernel void turn(read_only image2d_t in, write_only image2d_t out, float2 axis) {
    int2 place = (int2)(get_global_id(0), get_global_id(1));
    float2 middle = convert_float2(get_image_dim(in)) / 2, offset = convert_float2(place) - middle;
    float4 texel = read_imagef(in, LINEAR, middle + (float2)(dot(offset, axis), offset.y * axis.x - offset.x * axis.y));
    write_imagef(out, place, (float4)(clamp(texel.xyz, 0.0f, 1.0f), length(texel.xyz)));
}
