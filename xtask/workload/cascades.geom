#version 440
layout(triangles, invocations = 4) in;
layout(triangle_strip, max_vertices = 3) out;

in Vertex { vec2 coordinates; } vertices[];
layout(location = 0, component = 0) out vec2 coordinates;
layout(std140, binding = 0) uniform Cascades { mat4 matrices[4]; };

void main() {
    float margins[] = { 0.5, 1.0, 2.0, 4.0 };
    for (int i = 0; i < gl_in.length(); i++) {
        coordinates = vertices[i].coordinates * margins[gl_InvocationID];
        gl_Layer = gl_InvocationID;
        gl_PrimitiveID = gl_PrimitiveIDIn;
        gl_Position = matrices[gl_InvocationID] * gl_in[i].gl_Position;
        EmitVertex();
    }
    EndPrimitive();
}
