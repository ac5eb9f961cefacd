#version 120
uniform sampler2DRect picture;
varying vec2 texel;
void main() {
    gl_FragColor = 0.5 * (texture2DRect(picture, texel) + texture2DRectProj(picture, vec3(texel.yx, 1.5)));
}
