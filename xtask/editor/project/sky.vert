#version 460
#include <tone.glsl>

void main() {
    gl_Position = vec4(brighten(1.0));
}
