#version 300 es
layout(std140) uniform Camera { mat4 transform; vec3 eye; float exposure; };
uniform float zoom;
in vec4 position;
out vec3 ray;
void main() {
    ray = position.xyz - eye;
    gl_Position = transform * vec4(position.xyz * (zoom + 0.5), 1.0);
}
