#version 450

// A picture tube, written as post-processing shaders are: settings as constants, and helpers of which few are used.

layout(push_constant) uniform Settings {
    vec4 source_size;
    vec4 output_size;
    uint frame;
    float curvature, mask_strength;
} settings;

#pragma parameter curvature "Curvature of the glass" 0.1 0.0 0.5 0.01
#pragma parameter mask_strength "Strength of the mask" 0.3 0.0 1.0 0.05

layout(location = 0) in vec2 coordinates;
layout(location = 0) out vec4 color;
layout(set = 0, binding = 2) uniform sampler2D source;

#define saturate(x) clamp(x, 0.0, 1.0)
#define float3x3 mat3
#define mul(a, b) ((b) * (a))
#if !defined(TAPS) || TAPS < 1
#undef TAPS
#define TAPS 2
#elif TAPS > 8
#error Too many taps
#endif

const float PI = 3.141592653589793238462643383279502884;
const float SIGMA = 0.25 * float(TAPS) + 1e-2;
const float FALLOFF = -0.5 / (SIGMA * SIGMA);
const float NORM = inversesqrt(2.0 * PI) / max(SIGMA, pow(2.0, -16.0));
const bool IS_WIDE = TAPS >= 2 && exp(FALLOFF) > 1.0 / 256.0;
const vec2 ASPECT = normalize(vec2(4, 3));
const vec3 GAMMA = IS_WIDE ? vec3(2.4) : vec3(2.2, 2.2, 2.2).bgr;
const float3x3 TO_YIQ = float3x3(0.299, 0.587, 0.114, 0.596, -0.274, -0.322, 0.211, -0.523, 0.312);
const vec3 WHITE = TO_YIQ * vec3(1.) - TO_YIQ[0] * .5;

vec3 stripes[3] = vec3[3](vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1));

float decode(const float value) { return pow(value, GAMMA.x); }
vec3 decode(const vec3 value) { return pow(abs(value), GAMMA); }
vec4 decode(const vec4 value) { return vec4(decode(value.rgb), value.a); }

float hash(vec2 place) { return fract(sin(dot(place, vec2(12.9898, 78.233))) * 43758.5453); }

uvec2 scramble(uvec2 seed) {
    seed = seed * 1664525u + 1013904223u;
    seed ^= seed.yx >> 16U;
    return ~seed & uvec2(0xFFFFFF);
}

float noise(in vec2 place) {
    const vec2 cell = floor(place), share = smoothstep(0.0, 1.0, place - cell);
    vec4 corners = vec4(hash(cell), hash(cell + vec2(1, 0)), hash(cell + vec2(0, 1)), hash(cell + 1.0));
    corners.xy = mix(corners.xz, corners.yw, share.x);
    return mix(corners[0], corners[1], share.y);
}

mat2 rotation(float angle) { return mat2(cos(angle), -sin(angle), sin(angle), cos(angle)); }

vec3 shift_hue(vec3 rgb, float degrees_of_hue) {
    vec3 yiq = mul(TO_YIQ, rgb);
    float hue = atan(yiq.z, yiq.y) + radians(degrees_of_hue);
    yiq.yz = rotation(hue) * vec2(length(yiq.yz), 0);
    return yiq * inverse(TO_YIQ) / WHITE;
}

float error_function(float x) {
    const float t = 1.0 / (1.0 + 0.47047 * abs(x));
    return sign(x) * (1.0 - t * (0.3480242 + t * (-0.0958798 + t * 0.7478556)) * exp(-(x * x)));
}

float corner(vec2 place, float radius) {
    vec2 inside = min(place, vec2(1.0) - place) * ASPECT;
    vec2 distances = vec2(radius) - min(inside, vec2(radius));
    return saturate((radius - sqrt(dot(distances, distances))) / fwidth(place.x));
}

vec2 bend(vec2 place) {
    place = place * 2.0 - 1.0;
    place *= 1.0 + place.yx * place.yx * settings.curvature;
    return place * 0.5 + 0.5;
}

void main() {
    vec2 place = bend(coordinates);
    vec2 texel = (floor(place * settings.source_size.xy) + 0.5) * settings.source_size.zw;
    vec3 sum = vec3(0.0);
    for (int tap = -TAPS; tap <= TAPS; tap += 1) {
        float weight = NORM * exp2(tap * tap * FALLOFF);
        sum += weight * decode(texture(source, texel + vec2(tap, 0) * settings.source_size.zw)).rgb;
    }
    float field = mod(float(settings.frame), 2.0) < 1.0 ? 0.0 : 0.5;
    sum *= step(field, fract(place.y * settings.source_size.y)) + noise(gl_FragCoord.xy) / 64;
    sum *= mix(vec3(1), stripes[int(gl_FragCoord.x) % 3], settings.mask_strength);
    if (place.x < 0.0 || place.x > 1.0 || place != saturate(place)) {
        color = vec4(0, 0, 0, 1);
        return;
    } else if (IS_WIDE) {
        sum *= corner(place, 0.03);
    }
    color = vec4(pow(sum, 1.0 / GAMMA), 1.0);
}
