#version 450
layout(local_size_x_id = 0, local_size_y = 4) in;
layout(constant_id = 1) const int TAPS = 3;
layout(constant_id = 5) const bool CLEARS = true;
layout(binding = 0) buffer Totals { float totals[]; };
layout(binding = 1, rgba8) readonly uniform image2D source;
layout(binding = 2, r32f) writeonly uniform image2D target;

void main() {
    float total = CLEARS ? 0.0 : totals[totals.length() - 1];
    for (int tap = 0; tap < TAPS; tap++) total += imageLoad(source, ivec2(gl_GlobalInvocationID.xy) + tap).x;
    imageStore(target, ivec2(gl_GlobalInvocationID.xy), vec4(total / gl_NumWorkGroups.x));
}
