#version 450
struct Bone { mat4x3 pose; vec3 scale; };
layout(constant_id = 2) const float LIFT = 0.25;
layout(set = 1, binding = 0) uniform Camera { layout(row_major) mat4 view; vec3 eye; float near; } camera;
layout(set = 0, binding = 3) readonly buffer Bones { uint count; Bone bones[]; };
layout(set = 0, binding = 4) uniform Spare { vec4 spare; };
layout(push_constant) uniform Draw { vec3 offset; uint first; } draw;
layout(location = 0) in vec3 position;
layout(location = 1) in mat2 warp;
layout(location = 5) in vec4 unused;
layout(location = 0) out vec2 uv;

void main() {
    uv = warp * position.xy;
    vec3 world = bones[draw.first + gl_InstanceIndex].pose * vec4(position, 1) + draw.offset;
    gl_Position = camera.view * vec4(world + LIFT * camera.near, 1);
}
