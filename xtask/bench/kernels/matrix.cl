/*!
[config]
dimensions: 2

[test]
name: tiles in local memory
kernel_name: tiled
global_size: 96 96
local_size: 16 16
arg_in: 0 buffer float[9216] repeat 0.5 -1.25 2 0.75 -0.375 1.5 3.25 -2.5 0.125 1 -0.625
arg_in: 1 buffer float[9216] repeat 1 -2 0.25 3 0.5 -0.75 2
arg_out: 2 buffer float[9216] repeat 0 tolerance 0.001
arg_in: 3 int 96

[test]
name: blocks in private arrays
kernel_name: blocked
global_size: 32 32
local_size: 8 8
arg_in: 0 buffer float[16384] repeat 0.5 -1.25 2 0.75 -0.375 1.5 3.25 -2.5 0.125 1 -0.625
arg_in: 1 buffer float[16384] repeat 1 -2 0.25 3 0.5 -0.75 2
arg_out: 2 buffer float[16384] repeat 0 tolerance 0.001
arg_in: 3 int 128
!*/

#define TILE 16

kernel void tiled(global const float *a, global const float *b, global float *c, int n) {
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) sum += a_tile[y][k] * b_tile[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}

#define BLOCK 4

kernel void blocked(global const float *a, global const float *b, global float *c, int n) {
    int column = get_global_id(0) * BLOCK, row = get_global_id(1) * BLOCK;
    float sums[BLOCK][BLOCK];
    for (int i = 0; i < BLOCK; i++)
        for (int j = 0; j < BLOCK; j++) sums[i][j] = 0;
    for (int k = 0; k < n; k++) {
        float b_row[BLOCK];
        for (int j = 0; j < BLOCK; j++) b_row[j] = b[k * n + column + j];
        for (int i = 0; i < BLOCK; i++) {
            float factor = a[(row + i) * n + k];
            for (int j = 0; j < BLOCK; j++) sums[i][j] += factor * b_row[j];
        }
    }
    for (int i = 0; i < BLOCK; i++)
        for (int j = 0; j < BLOCK; j++) c[(row + i) * n + column + j] = sums[i][j];
}
