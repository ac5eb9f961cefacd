// Each work-group adds up its share of the values.
#define WIDTH 64

__attribute__((reqd_work_group_size(WIDTH, 1, 1)))
kernel void sum(global const float *values, global float *sums) {
    local float partial[WIDTH];
    size_t lane = get_local_id(0);
    partial[lane] = values[get_global_id(0)];

    for (size_t stride = WIDTH / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < stride) partial[lane] += partial[lane + stride];
    }
    if (lane == 0) sums[get_group_id(0)] = partial[0];
}
