#version 460

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(set = 0, binding = 0) uniform Camera {
    mat4 view_projection;
} camera;

layout(push_constant) uniform Object {
    mat4 model;
} object;

layout(location = 0) out vec3 world_normal;
layout(location = 1) out vec2 surface_uv;

void main() {
    world_normal = mat3(object.model) * normal;
    surface_uv = uv;
    gl_Position = camera.view_projection * object.model * vec4(position, 1.0);
}
