#version 120
attribute vec2 uv;
varying vec2 texel;
void main() {
    texel = uv * 16;
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}
