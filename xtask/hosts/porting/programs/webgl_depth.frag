#extension GL_EXT_frag_depth : require
#extension GL_EXT_draw_buffers : require
precision highp float;
varying vec4 shade;
void main() {
    gl_FragDepthEXT = 1.0 - gl_FragCoord.z;
    gl_FragData[0] = shade;
}
