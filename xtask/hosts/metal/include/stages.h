// Declarations for fragments, meshes and rays.

// From runtime.c.
extern "C" void metal_discard();
extern "C" bool metal_is_discarded();

namespace metal {

inline void discard_fragment() { metal_discard(); }
bool simd_is_helper_thread();
float2 get_sample_position(uint);

namespace interpolation {
struct perspective;
struct no_perspective;
}  // namespace interpolation

template <typename T, typename Mode>
struct interpolant {
    T interpolate_at_center() const;
    T interpolate_at_centroid() const;
    T interpolate_at_offset(float2) const;
    T interpolate_at_sample(uint) const;
};

enum class topology { point, line, triangle };

struct mesh_grid_properties { void set_threadgroups_per_grid(uint3); };

template <typename Vertex, typename Primitive, uint Vertices, uint Primitives, topology>
struct mesh {
    void set_vertex(uint, Vertex);
    template <typename P, typename detail::only_if<__is_same(P, Primitive)>::type = 0> void set_primitive(uint, P);
    void set_index(uint, uchar);
    void set_primitive_count(uint);
};

namespace raytracing {

struct instancing;
struct triangle_data;
enum class forced_opacity { none, opaque, non_opaque };
enum class opacity_cull_mode { none, opaque, non_opaque };
enum class intersection_type { none, triangle, bounding_box };

struct ray { ray(float3 origin, float3 direction, float least, float most); };
template <typename> struct acceleration_structure {};
typedef acceleration_structure<instancing> instance_acceleration_structure;

struct intersection_params {
    void force_opacity(forced_opacity);
    void set_opacity_cull_mode(opacity_cull_mode);
    void accept_any_intersection(bool);
};

#define HIT(which) \
    intersection_type get_##which##_intersection_type(); \
    uint get_##which##_user_instance_id(); \
    uint get_##which##_instance_id(); \
    uint get_##which##_geometry_id(); \
    uint get_##which##_primitive_id(); \
    float2 get_##which##_triangle_barycentric_coord(); \
    bool is_##which##_triangle_front_facing(); \
    float3 get_##which##_ray_origin(); \
    float3 get_##which##_ray_direction(); \
    float4x3 get_##which##_object_to_world_transform(); \
    float4x3 get_##which##_world_to_object_transform();

template <typename, typename>
struct intersection_query {
    void reset(ray, instance_acceleration_structure, intersection_params);
    void reset(ray, instance_acceleration_structure, uint mask, intersection_params);
    bool next();
    void abort();
    void commit_triangle_intersection();
    void commit_bounding_box_intersection(float);
    float get_ray_min_distance();
    float3 get_world_space_ray_origin();
    float3 get_world_space_ray_direction();
    float get_committed_distance();
    float get_candidate_triangle_distance();
    bool is_candidate_non_opaque_bounding_box();
    HIT(candidate) HIT(committed)
};
#undef HIT

}  // namespace raytracing
}  // namespace metal
