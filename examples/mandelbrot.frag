#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform View {
    vec2 center;
    float zoom;
    int steps;
} view;

void main() {
    vec2 c = view.center + (uv - 0.5) / view.zoom;
    vec2 z = vec2(0.0);
    int step = 0;
    for (; step < view.steps && dot(z, z) < 4.0; ++step) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    }
    float escape = float(step) / float(view.steps);
    color = vec4(0.5 + 0.5 * cos(6.2832 * escape + vec3(0.0, 2.0, 4.0)), 1.0);
}
