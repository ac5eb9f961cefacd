#version 460
#include <tone.glsl>
layout(location = 0) out float color;

void main() {
    color = /* ½ */ brighten(0.5);
}
