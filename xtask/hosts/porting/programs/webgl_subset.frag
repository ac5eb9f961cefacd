precision highp float;
varying float height;
varying vec2 place;
uniform vec3 base;
uniform float shared_amount;
void main() {
    gl_FragColor = vec4(base * shared_amount + vec3(place, height) * 0.5, 1.0);
}
