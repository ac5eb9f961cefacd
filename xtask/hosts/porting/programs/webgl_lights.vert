attribute vec3 position, normal;
uniform mat3 turn;
varying vec3 direction;
void main() {
    direction = turn * normal;
    gl_Position = vec4(position, 1.0 + 0.2 * position.x);
}
