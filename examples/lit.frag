#version 460
#extension GL_GOOGLE_include_directive : require

#include "lighting.glsl"

layout(location = 0) in vec3 world_normal;
layout(location = 1) in vec2 surface_uv;

layout(set = 0, binding = 1) uniform Sun {
    Light sun;
};
layout(set = 1, binding = 0) uniform sampler2D albedo;

layout(location = 0) out vec4 color;

void main() {
    vec4 surface = texture(albedo, surface_uv);
#ifdef ALPHA_TEST
    if (surface.a < 0.5) discard;
#endif
    color = vec4(tone_map(surface.rgb * diffuse(sun, normalize(world_normal))), surface.a);
}
