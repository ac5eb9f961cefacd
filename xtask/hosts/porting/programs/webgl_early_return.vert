attribute vec4 position, color;
varying vec4 shade;
void place(float lift) {
    gl_Position = position;
    gl_Position.y += lift;
}
void main() {
    shade = color;
    place(0.11);
    if (position.x < 0.0) return;
    gl_Position.xz *= 0.8;
}
