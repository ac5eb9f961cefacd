float field(vec3 p) {
    return min(length(p - vec3(0.3, 0.4 * iTime, 3)) - 1.0, p.y + 1.0);
}

void mainImage(out vec4 color, vec2 pixel) {
    vec3 ray = normalize(vec3((2.0 * pixel - iResolution.xy) / iResolution.y, 1.5));
    float travelled = 0.0;
    for (int i = 0; i < 12; i++) travelled += field(ray * travelled) * 0.7;
    color = vec4(exp(-travelled * vec3(0.1, 0.2, 0.4)), 1);
}
