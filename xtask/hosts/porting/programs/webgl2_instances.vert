#version 300 es
layout(location = 3) in vec3 position;
in vec4 color;
uniform vec2 offsets[2];
out vec4 shade;
void main() {
    shade = color * (0.4 + 0.07 * float(gl_VertexID));
    gl_Position = vec4(position.xy * 0.7 + offsets[gl_InstanceID] - 0.5, position.z + 0.1 * float(gl_InstanceID), 1.0);
}
