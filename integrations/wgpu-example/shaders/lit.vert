#version 450
#include "scene.glsl"

layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 position;

void main() {
    position = (scene.placement * vec3(corner, 1)).xy;
    gl_Position = vec4(position, 0, 1);
}
