#version 310 es
precision mediump float;
precision highp int;

uniform lowp sampler2D atlas;
uniform mediump sampler2DArray layers;
uniform highp sampler2DShadow shadows;
uniform samplerCube sky;
uniform highp usampler2D labels;
layout(set = 1, binding = 0) uniform mediump texture2D noise;
layout(set = 1, binding = 1) uniform mediump sampler nearest;
layout(input_attachment_index = 0) uniform mediump subpassInput below;

in highp vec4 coordinates;
in lowp vec4 tint;
flat in int mode;
layout(location = 0) out vec4 color;

const float KERNEL[3] = float[](0.25, 0.5, 0.25);
const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

struct Light {
    vec3 direction;
    float strength[2];
};

void split(in vec4 whole, out vec3 rgb, inout float alpha);

float shade(const Light light, vec3 normal) {
    return max(dot(normal, -light.direction), 0.0) * light.strength[0] + light.strength[1];
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(atlas, 0));
    vec4 sum = vec4(0);
    int tap = 0;
    do {
        sum += KERNEL[tap] * texture(atlas, coordinates.st + texel * float(tap - 1), -0.5);
    } while (++tap < KERNEL.length());
    if (sum.a < 0.01 && !gl_FrontFacing) discard;

    switch (mode) {
        case 0:
            sum *= textureLod(layers, coordinates.xyz, 2.0);
            break;
        case 1:
            sum.rgb = vec3(dot(sum.rgb, LUMA));
        case 2:
            sum.ba *= textureProjOffset(shadows, coordinates, ivec2(1, -1));
            break;
        default:
            sum = mix(sum, textureGather(atlas, coordinates.xy, 1), greaterThan(sum, vec4(0.5)));
    }
    vec3 normal = normalize(cross(dFdx(coordinates.xyz), dFdy(coordinates.xyz)));
    uint label = texelFetch(labels, ivec2(gl_FragCoord.xy), 0).r;
    while (label != 0u) {
        label >>= 4;
        if ((label & 1u) == 0u) continue;
        sum += texture(sky, reflect(normal, vec3(0, 0, 1))) * unpackUnorm4x8(label);
    }
    vec3 rgb;
    float alpha = textureGrad(sampler2D(noise, nearest), gl_PointCoord, texel, texel.yx).r;
    split(sum * tint, rgb, alpha);
    rgb *= shade(Light(normalize(vec3(1, -2, 1)), float[2](0.9, 0.1)), normal);
    color = any(isnan(rgb)) ? subpassLoad(below) : vec4(pow(rgb, vec3(1.0 / 2.2)), alpha);
    gl_FragDepth = gl_FragCoord.z;
}

void split(in vec4 whole, out vec3 rgb, inout float alpha) {
    rgb = whole.rgb;
    alpha *= whole.a;
}
