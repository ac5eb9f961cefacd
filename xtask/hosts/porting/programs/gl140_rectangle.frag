#version 140
uniform sampler2DRect picture;
out vec4 pixel;
void main() {
    ivec2 place = ivec2(gl_FragCoord.xy) % textureSize(picture);
    pixel = 0.5 * (texelFetch(picture, place) + textureOffset(picture, gl_FragCoord.yx / 4.0, ivec2(1, 2)));
}
