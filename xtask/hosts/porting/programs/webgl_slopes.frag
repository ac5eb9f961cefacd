#extension GL_OES_standard_derivatives : enable
precision highp float;
varying vec3 place;
void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    gl_FragColor = vec4(normal * 0.3 + 0.4 + place * 0.2, fwidth(place.y) * 8.0);
}
