// One step of bodies that attract each other. A body's w is its mass.
#define SOFTENING 0.01f

float3 pull(float4 body, float4 other) {
    float3 offset = other.xyz - body.xyz;
    float nearness = native_rsqrt(dot(offset, offset) + SOFTENING);
    return other.w * nearness * nearness * nearness * offset;
}

kernel void accelerate(global const float4 *bodies, global float4 *velocities, uint count, float interval) {
    size_t own = get_global_id(0);
    float3 total = 0.0f;
    for (uint other = 0; other < count; other++) {
        total += pull(bodies[own], bodies[other]);
    }
    velocities[own].xyz += interval * total;
}
