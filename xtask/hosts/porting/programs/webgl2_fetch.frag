#version 300 es
precision highp float;
uniform highp sampler2D picture;
uniform ivec2 scale;
out vec4 pixel;
void main() {
    pixel = texelFetch(picture, (ivec2(gl_FragCoord.xy) / scale) % textureSize(picture, 0), 0);
}
