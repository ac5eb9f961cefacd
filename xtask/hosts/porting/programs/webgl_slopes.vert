attribute vec4 position;
varying vec3 place;
void main() {
    place = position.xyz;
    gl_Position = position;
}
