#version 450 core
layout(quads, fractional_odd_spacing, ccw) in;

layout(location = 0) in vec2 coordinates[];
layout(location = 1) patch in float detail;
layout(binding = 1) uniform sampler2D heights;

#define BILINEAR(a, b, c, d) mix(mix(a, b, gl_TessCoord.x), mix(c, d, gl_TessCoord.x), gl_TessCoord.y)

void main() {
    vec2 place = BILINEAR(coordinates[0], coordinates[1], coordinates[2], coordinates[3]);
    gl_Position = BILINEAR(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position, gl_in[3].gl_Position);
    gl_Position.y += textureLod(heights, place, 6.0 - log2(detail)).r;
}
