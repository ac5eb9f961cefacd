#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : enable
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require

#ifndef BINS
#define BINS 256
#endif
#define JOIN(a, b) a##b

layout(local_size_x_id = 0, local_size_y = 8) in;
layout(constant_id = 1) const uint STEP = 4;
const uint STRIDE = STEP * 2 + 1;

struct Packed {
    f16vec2 range;
    uint8_t codes[12];
};

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Blocks { Packed blocks[]; };
layout(push_constant) uniform Job { Blocks source; uint64_t count; double gain; } job;
layout(binding = 0, rgba16f) uniform restrict readonly image2D pictures[];
layout(binding = 1, r32ui) uniform coherent uimage2D peaks;
layout(binding = 2) buffer Totals { uint totals[BINS]; float means[]; };

shared uint JOIN(local_, bins)[BINS];

void main() {
    const uint lane = gl_LocalInvocationIndex;
    for (uint bin = lane; bin < BINS; bin += gl_WorkGroupSize.x * gl_WorkGroupSize.y) local_bins[bin] = 0;
    barrier();

    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    Packed block = job.source.blocks[uint(min(uint64_t(lane) * STRIDE, job.count))];
    float sum = 0.0f;
    [[unroll]] for (uint i = 0; i < 12; i++) {
        uint code = bitfieldExtract(uint(block.codes[i]), 0, 4) | (lane << 4) ^ 0x10u;
        vec4 pixel = imageLoad(pictures[nonuniformEXT(code % 3)], place);
        sum += fma(pixel.g, float(block.range.y - block.range.x), float(job.gain));
        atomicAdd(local_bins[clamp(int(sum * (BINS - 1)), 0, BINS - 1)], 1u);
    }
    memoryBarrierShared();
    barrier();

    sum = subgroupAdd(sum);
    if (subgroupElect() && all(lessThan(place, imageSize(peaks)))) {
        imageAtomicMax(peaks, place, floatBitsToUint(sum));
        means[gl_WorkGroupID.x % means.length()] = sum / gl_SubgroupSize;
    } else if (lane < BINS) {
        atomicAdd(totals[lane], local_bins[lane]);
    }
}
