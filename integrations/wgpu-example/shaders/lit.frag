#version 450
#include "scene.glsl"

layout(location = 0) in vec2 position;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(vec3(scene.ambient), 1);
    for (int i = 0; i < scene.lights.length(); i++) {
        float nearness = max(1 - distance(position, scene.lights[i].position), 0);
        color.rgb += scene.lights[i].color * nearness;
    }
}
