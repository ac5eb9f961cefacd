/*!
[config]
build_options: -cl-std=CL2.0
dimensions: 1

[test]
name: a last work-group that is smaller
kernel_name: describe
global_size: 5
local_size: 3
global_offset: 10
arg_out: 0 buffer int8[5] 10 0 0 3 3 2 5 10  11 1 0 3 3 2 5 10  12 2 0 3 3 2 5 10  13 0 1 2 3 2 5 10  14 1 1 2 3 2 5 10
!*/

kernel void describe(global int8 *out) {
    out[get_global_linear_id()] = (int8)(get_global_id(0), get_local_id(0), get_group_id(0), get_local_size(0),
        get_enqueued_local_size(0), get_num_groups(0), get_global_size(0), get_global_offset(0));
}
