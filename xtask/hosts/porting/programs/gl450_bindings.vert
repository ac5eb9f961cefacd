#version 450
layout(std140, binding = 0) uniform Placing { mat4 transform; };
layout(location = 0) in vec4 position;
layout(location = 2) out vec2 leaving;
void main() {
    leaving = position.xy * 0.5 + 0.5;
    gl_Position = transform * position;
}
