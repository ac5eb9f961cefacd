attribute vec4 position;
attribute vec2 uv;
varying vec2 texel;
void main() {
    texel = uv;
    gl_Position = position;
}
