uniform sampler2D picture;
void main() {
    gl_FragColor = gl_Color * texture2D(picture, gl_TexCoord[1].st);
}
