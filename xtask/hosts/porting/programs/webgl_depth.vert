attribute vec4 position, color;
varying vec4 shade;
void main() {
    shade = color;
    gl_Position = position;
}
