// A shader with `mainImage` is given Shadertoy's inputs. Drag in the picture to steer.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float angle = 2.1 + 0.15 * sin(0.3 * iTime) + iMouse.x / iResolution.x;
    vec2 c = 0.7885 * vec2(cos(angle + 0.8), sin(angle + 0.8));
    vec2 z = (2.0 * fragCoord - iResolution.xy) / iResolution.y;

    float steps = 0.0;
    for (; steps < 150.0 && dot(z, z) < 64.0; steps++) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    }
    float escape = sqrt(max(steps - log2(max(log2(dot(z, z)), 1.0)), 0.0) / 150.0);
    fragColor = vec4(escape * (1.0 + cos(6.0 * escape + vec3(2.5, 3.5, 5.0))), 1.0);
}
