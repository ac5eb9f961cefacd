#version 330 core
in vec4 position, color;
out vec4 corner_shade;
void main() {
    corner_shade = color;
    gl_Position = position;
}
