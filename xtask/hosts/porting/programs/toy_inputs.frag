void mainImage(out vec4 color, vec2 pixel) {
    float distance = length(gl_FragCoord.xy / iResolution.y - iMouse.xy);
    color = vec4(distance * iDate.w, iTimeDelta * pixel.y / 32.0, float(iFrame) * iFrameRate / 4.0, iSampleRate);
}
