attribute vec3 position;
attribute vec2 uv;
uniform mat4 projection, view;
varying vec2 texel;
void main() {
    texel = uv;
    gl_Position = projection * view * vec4(position, 1.0);
}
