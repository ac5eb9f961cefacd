#version 330 core
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
uniform float lift;
in vec4 corner_shade[];
out vec4 shade;
void main() {
    for (int i = 0; i < 3; i++) {
        shade = corner_shade[i] + gl_in[i].gl_Position.y * 0.2;
        gl_Position = gl_in[i].gl_Position + vec4(0, lift * 0.2, 0, 0);
        EmitVertex();
    }
}
