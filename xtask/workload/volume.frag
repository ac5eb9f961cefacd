#version 460 core
#extension GL_ARB_separate_shader_objects : enable
#extension GL_EXT_samplerless_texture_functions : enable
layout(early_fragment_tests) in;

struct Ray {
    vec3 origin, direction;
    bvec2 flags;
};

struct Brick {
    Ray entry;
    ivec3 corners[2][2];
    mat3x4 placement;
    dvec2 range;
};

layout(location = 0) in Varyings {
    noperspective vec3 position;
    sample vec2 jitter;
    layout(location = 4) flat ivec2 tile;
};
layout(location = 0, index = 0) out vec4 color;
layout(location = 1) out uvec2 picked[2];

layout(binding = 0, std140) uniform Scene { Brick bricks[4]; int count; } scenes[2];
layout(binding = 1, std430) coherent buffer Hits { uint count; Ray rays[]; } hits;
layout(binding = 2) uniform sampler3D density;
layout(binding = 3) uniform isampler2DMS coverage;
layout(binding = 4) uniform samplerBuffer ramp;
layout(binding = 5) uniform texture2DArray history[3];
layout(binding = 6) uniform samplerCubeArrayShadow shadows;
layout(binding = 7, rgba8) uniform writeonly image3D marks;

int steps = 0;

bool advance(inout Ray ray, sampler3D field, out float value) {
    ray.origin += ray.direction / vec3(textureSize(field, textureQueryLevels(field) - 1));
    value = textureLodOffset(field, ray.origin, 0.0, ivec3(0, 1, 0)).x;
    ray.flags = not(bvec2(isinf(value), value == 0.0));
    return all(ray.flags) ^^ steps++ > 255;
}

float[2] split(double range) { return float[2](float(range), float(range - floor(range) * 1.0lf)); }

void main() {
    Brick brick = scenes[1].bricks[tile.x & 3];
    Ray ray = Ray(position, refract(brick.entry.direction, vec3(interpolateAtSample(jitter, 0), 1), 0.75), bvec2(true));
    mat4 turn = mat4(brick.placement) * outerProduct(vec4(ray.origin, 1), vec4(1)) - matrixCompMult(mat4(2), mat4(3));
    turn[3].xyz = faceforward(turn[2].xyz, ray.direction, vec3(determinant(turn)));
    color = vec4(0);
    for (float value; advance(ray, density, value);) {
        if (ray == brick.entry || color.a >= 1.0) break;
        color += (1 - color.a) * texelFetch(ramp, int(round(value * 255))) * turn;
    }
    int exponent;
    color[steps % 4] = ldexp(frexp(color.r, exponent), exponent >> 1) + split(brick.range.y)[1];
    color.a *= texture(shadows, vec4(ray.direction, gl_Layer), modf(color.g, color.b));
    color -= texelFetch(history[2], ivec3(tile, gl_SampleID), 0) * textureQueryLod(density, ray.origin).y;
    ivec4 covered = texelFetch(coverage, tile, gl_SampleID);
    steps -= bitCount(covered.x) + findMSB(covered.y | gl_SampleMaskIn[0]), steps <<= 1;
    imageStore(marks, abs(brick.corners[1][tile.y]) / 2, color);
    hits.rays[atomicExchange(hits.count, uint(--steps))] = ray;
    picked = uvec2[](uvec2(packHalf2x16(jitter), gl_PrimitiveID), uvec2(equal(tile, ivec2(0))));
}
