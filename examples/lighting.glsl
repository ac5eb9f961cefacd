#pragma once

struct Light {
    vec3 direction;
    vec3 color;
};

vec3 diffuse(Light light, vec3 normal) {
    return light.color * max(dot(normal, -light.direction), 0.0);
}

vec3 tone_map(vec3 radiance) {
    return radiance / (radiance + 1.0);
}
