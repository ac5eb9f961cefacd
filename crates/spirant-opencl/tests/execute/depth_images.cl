/*!
[config]
build_options: -cl-std=CL2.0
dimensions: 1

[test]
name: read and written
kernel_name: depths
global_size: 2
arg_out: 0 image float 1.25 1.5 image_type 2d image_width 2 image_channel_order DEPTH image_channel_data_type FLOAT
arg_in: 1 image float 0.25 0.5 image_type 2d image_width 2 image_channel_order DEPTH image_channel_data_type FLOAT
arg_in: 2 image float 0 1 image_type 2d_array image_array_size 2 image_channel_order DEPTH image_channel_data_type FLOAT
!*/

kernel void depths(write_only image2d_depth_t out, image2d_depth_t flat, image2d_array_depth_t layers) {
    const sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    int2 place = (int2)(get_global_id(0), 0);
    write_imagef(out, place, read_imagef(flat, nearest, place) + read_imagef(layers, (int4)(0, 0, 1, 0)));
}
