#version 450
// In OpenGL this is another binding than the block's.
layout(binding = 0) uniform sampler2D picture;
uniform vec4 tint;
layout(location = 2) in vec2 arriving;
layout(location = 0) out vec4 pixel;
void main() {
    pixel = texture(picture, arriving) * tint;
}
