#version 450
#extension GL_ARB_shader_draw_parameters : enable

layout(constant_id = 0) const int JOINTS = 64;
layout(constant_id = 1) const bool IS_SKINNED = true;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in uvec4 joints;
layout(location = 3) in vec4 weights;
in vec2 coordinates;

out Surface {
    vec3 normal;
    centroid vec2 coordinates;
    flat int material;
} surface;

out gl_PerVertex {
    vec4 gl_Position;
    float gl_PointSize;
    float gl_ClipDistance[2];
};
invariant gl_Position;

struct Instance {
    mat4x3 placement;
    int material;
    bool is_mirrored;
};

layout(std140, set = 0, binding = 0) uniform Camera {
    layout(row_major) mat4 view;
    mat4 projection;
    vec4 planes[2];
};
layout(std430, set = 1) readonly buffer Instances { Instance instances[]; };
uniform Pose { mat4 bones[JOINTS]; } pose;
layout(push_constant) uniform Draw { layout(offset = 16) uint first; float size; } draw;

mat4 blend(uvec4 indices, vec4 shares) {
    mat4 sum = mat4(0.0);
    for (int i = 0; i < indices.length(); ++i) {
        sum += shares[i] * pose.bones[indices[i]];
    }
    return sum;
}

void main() {
    Instance instance = instances[draw.first + gl_InstanceIndex - gl_BaseInstanceARB];
    mat4 model = mat4(instance.placement) * (IS_SKINNED ? blend(joints, weights) : mat4(1));
    precise vec4 world = model * vec4(position, 1);
    surface.normal = normalize(transpose(inverse(mat3(model))) * normal);
    if (instance.is_mirrored) surface.normal.xz = -surface.normal.xz;
    surface.coordinates = coordinates;
    surface.material = instance.material + gl_VertexIndex % 2;
    gl_ClipDistance[0] = dot(planes[0], world);
    gl_ClipDistance[1] = dot(planes[1], world);
    gl_PointSize = draw.size;
    gl_Position = projection * view * world;
}
