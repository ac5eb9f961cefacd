#version 450 core
layout(vertices = 4) out;

layout(location = 0) in vec2 corners[];
layout(location = 0) out vec2 coordinates[];
layout(location = 1) patch out float detail;

layout(binding = 0) uniform View { vec3 eye; float reach; } view;

void main() {
    coordinates[gl_InvocationID] = corners[gl_InvocationID];
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_TessLevelOuter[gl_InvocationID] = view.reach / distance(view.eye, gl_in[gl_InvocationID].gl_Position.xyz);
    barrier();
    if (gl_InvocationID == 0) {
        detail = gl_TessLevelInner[0] = gl_TessLevelInner[1] = max(gl_TessLevelOuter[0], gl_TessLevelOuter[2]);
    }
}
