#version 300 es
precision highp float;
layout(std140) uniform Camera { mat4 transform; vec3 eye; float exposure; };
layout(std140) uniform Fog { vec3 color; float density[2]; } fog;
in vec3 ray;
out vec4 pixel;
void main() {
    pixel = vec4(mix(abs(ray), fog.color, exp(-fog.density[1] * length(ray))) * exposure, 1.0);
}
