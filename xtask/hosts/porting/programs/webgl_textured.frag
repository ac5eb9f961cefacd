precision highp float;
uniform sampler2D picture;
uniform vec4 tint;
varying vec2 texel;
void main() {
    gl_FragColor = texture2D(picture, texel) * tint;
}
