#version 460

layout(local_size_x = 16, local_size_y = 16) in;
layout(constant_id = 0) const float EXPOSURE = 1.0;

layout(binding = 0, rgba16f) uniform readonly image2D frame;
layout(binding = 1) buffer Histogram {
    uint totals[256];
};

shared uint counts[256];

void main() {
    counts[gl_LocalInvocationIndex] = 0;
    barrier();

    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(frame)))) {
        float luminance = EXPOSURE * dot(imageLoad(frame, pixel).rgb, vec3(0.2126, 0.7152, 0.0722));
        atomicAdd(counts[uint(clamp(luminance, 0.0, 1.0) * 255.0)], 1);
    }
    barrier();

    atomicAdd(totals[gl_LocalInvocationIndex], counts[gl_LocalInvocationIndex]);
}
