#version 450
#include "lib/counter.glsl"

layout(local_size_x = 64) in;

void main() {
    atomicAdd(total, STEP);
}
