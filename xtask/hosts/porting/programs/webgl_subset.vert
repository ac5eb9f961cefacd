// The fragment shader has fewer varyings in another order, and shares one uniform.
attribute vec4 position, color;
uniform float scale, shared_amount;
varying vec4 ambient;
varying vec2 place;
varying float height;
void main() {
    ambient = color;
    place = position.xy * scale;
    height = position.y * shared_amount;
    gl_Position = position;
}
