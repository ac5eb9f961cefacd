#ifdef GL_ES
precision highp float;
#endif
#define DIMMED(color) \
    ((color) * 0.9)
varying vec4 shade;
void main() {
    gl_FragColor = DIMMED(shade);
}
