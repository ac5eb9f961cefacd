struct Light {
    vec2 position;
    vec3 color;
};

layout(set = 0, binding = 3) uniform Scene {
    mat3 placement;
    float ambient;
    Light lights[2];
} scene;
