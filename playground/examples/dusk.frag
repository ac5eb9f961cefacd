#version 450

// The preview sets `size` and `time`, and gives `uv` the position.
layout(binding = 0) uniform Frame { vec2 size; float time; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

const vec3 GLOW = vec3(1.0, 0.62, 0.38);
const vec3 NIGHT = vec3(0.07, 0.05, 0.2);

float ridge(float x) {
    float height = 0.0;
    for (float scale = 1.0; scale < 40.0; scale *= 2.1) {
        height += abs(sin(x * scale + scale * 4.0)) / scale;
    }
    return height;
}

void main() {
    vec2 p = vec2((uv.x - 0.5) * size.x / size.y, 1.0 - uv.y);
    float sun = distance(p, vec2(0.35, 0.62));

    vec3 sky = mix(GLOW, vec3(0.36, 0.16, 0.5), smoothstep(0.35, 1.1, p.y));
    sky += 0.5 * GLOW * exp(-4.0 * sun);
    sky += 0.6 - 0.6 * smoothstep(0.12, 0.125, sun);

    for (float layer = 1.0; layer <= 5.0; layer++) {
        float x = p.x * 1.4 + layer * (7.0 + 0.012 * layer * time);
        float below = 0.72 - 0.1 * layer - 0.14 * ridge(x) - p.y;
        vec3 hill = mix(vec3(0.9, 0.36, 0.45), NIGHT, layer / 5.0);
        hill += 0.4 * GLOW * below;
        sky = mix(sky, hill, smoothstep(0.0, 0.005, below));
    }
    color = vec4(sky, 1.0);
}
