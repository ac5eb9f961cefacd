void mainImage(out vec4 color, vec2 pixel) {
    float height = pixel.y * 0.02 - pixel.x * 0.01;
    color = vec4(0.5 + 20.0 * vec2(dFdx(height), dFdy(height)), height + 0.4, 1);
}
