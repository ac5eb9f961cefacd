void main() {
    gl_FrontColor = gl_Color * 1.6 * abs(normalize(gl_Normal)).z;
    gl_TexCoord[1] = gl_MultiTexCoord0;
    gl_Position = ftransform();
}
