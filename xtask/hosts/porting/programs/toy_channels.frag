void mainImage(out vec4 color, vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    color = mix(texture(iChannel0, uv), texture(iChannel3, uv.yx * iChannelResolution[3].xy), iChannelTime[2]);
}
