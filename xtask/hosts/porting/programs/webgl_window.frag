precision highp float;
void main() {
    float across = gl_FragCoord.x / 48.0;
    if (mod(gl_FragCoord.y, 7.0) < 1.0) discard;
    gl_FragColor = vec4(across, gl_FragCoord.y / 32.0, gl_FragCoord.z, gl_FrontFacing ? 1.0 : 0.3);
}
