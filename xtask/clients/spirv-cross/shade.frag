#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(set = 0, binding = 0) uniform texture2D albedo;
layout(set = 0, binding = 1) uniform texture2D noise;
layout(set = 0, binding = 2) uniform sampler smooth_taps;
layout(set = 0, binding = 3) uniform sampler sharp_taps;
layout(set = 1, binding = 0) uniform sampler2DShadow shadow;
layout(set = 1, binding = 1) uniform samplerCube skies[2];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int level;
layout(location = 0) out vec4 color;

vec4 tap(texture2D image, sampler taps) { return texture(sampler2D(image, taps), uv); }

void main() {
    color = tap(albedo, smooth_taps);
    color += tap(albedo, sharp_taps);
    color += texelFetch(noise, ivec2(gl_FragCoord.xy), level);
    color *= texture(shadow, color.xyz) * texture(skies[1], color.xyz);
}
