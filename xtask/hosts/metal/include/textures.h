// Textures. They can be read, written and measured. Sampling is only declared.

// From runtime.c.
extern "C" void metal_move_texel(int image, const uint* at, void* texel, bool writes);
extern "C" uint metal_extent(int image, int axis, uint level);

namespace metal {

enum class access { sample, read, write, read_write };
enum class component { x, y, z, w };

struct sampler { void* state; };
struct bias { bias(float); };
struct level { level(float); };
struct min_lod_clamp { min_lod_clamp(float); };
struct gradient2d { gradient2d(float2, float2); };
struct gradient3d { gradient3d(float3, float3); };
struct gradientcube { gradientcube(float3, float3); };

namespace detail {
template <typename T> struct word { typedef T type; };
template <> struct word<half> { typedef float type; };

template <typename T> vec<T, 4> move_texel(int image, uint4 at, vec<T, 4> value, bool writes) {
    vec<typename word<T>::type, 4> texel(value);
    metal_move_texel(image, at.parts, texel.parts, writes);
    return vec<T, 4>(texel);
}
}  // namespace detail

#define NEEDS(condition) template <access B = A, typename detail::only_if<condition>::type = 0>
#define SAMPLED NEEDS(B == access::sample)
#define LIST(...) __VA_ARGS__

// `head` and `tail` are the parameters before and after the options. `tail` starts with a comma.
#define SAMPLE(Result, name, Gradient, head, tail) \
    SAMPLED Result name(sampler, LIST head LIST tail) const; \
    SAMPLED Result name(sampler, LIST head, bias LIST tail) const; \
    SAMPLED Result name(sampler, LIST head, level LIST tail) const; \
    SAMPLED Result name(sampler, LIST head, Gradient LIST tail) const; \
    SAMPLED Result name(sampler, LIST head, min_lod_clamp LIST tail) const; \
    SAMPLED Result name(sampler, LIST head, bias, min_lod_clamp LIST tail) const; \
    SAMPLED Result name(sampler, LIST head, Gradient, min_lod_clamp LIST tail) const;
// `at` is the position, the layer and the level, from the parameters.
#define READ(Result, part, at, ...) \
    NEEDS(B != access::write) \
    Result read(__VA_ARGS__) const { return detail::move_texel(image, uint4 at, Texel(0), false) part; }
#define TEXELS(at, ...) READ(Texel, , at, __VA_ARGS__) \
    NEEDS(B == access::write || B == access::read_write) \
    void write(Texel value, __VA_ARGS__) const { detail::move_texel(image, uint4 at, value, true); }
#define SIDE(name, axis) uint get_##name(uint lod = 0) const { return metal_extent(image, axis, lod); }
#define ROW SIDE(width, 0) uint get_num_mip_levels() const { return metal_extent(image, 4, 0); }
#define LEVELS(Position) ROW SIDE(height, 1) \
    SAMPLED float calculate_clamped_lod(sampler, Position) const; \
    SAMPLED float calculate_unclamped_lod(sampler, Position) const;
#define COLORS(Gradient, head, tail) \
    SAMPLE(Texel, sample, Gradient, head, tail) \
    SAMPLED Texel gather(sampler, LIST head LIST tail, component = component::x) const;
#define DEPTHS(Gradient, head, tail) \
    static_assert(__is_same(T, float), "a depth is a float"); \
    SAMPLE(T, sample, Gradient, head, tail) \
    SAMPLE(T, sample_compare, Gradient, (LIST head, float), tail) \
    SAMPLED Texel gather(sampler, LIST head LIST tail) const; \
    SAMPLED Texel gather_compare(sampler, LIST head, float LIST tail) const;
#define LAYERS uint get_array_size() const { return metal_extent(image, 3, 0); }
#define SAMPLES uint get_width() const; uint get_height() const; uint get_num_samples() const;
#define OFFSET (, int2 = int2(0))
#define TEXTURE(name, usual, ...) \
    template <typename T, access A = access::usual> struct name { \
        static_assert(sizeof(T) == 2 || sizeof(T) == 4, "there are no such texels"); \
        typedef vec<T, 4> Texel; \
        int image; \
        void fence() {} /* The one function that neither shows. Only the setting `texture-fences` uses it. */ \
        __VA_ARGS__ \
    };

#define PLAIN (p, 0, lod), uint2 p, uint lod = 0
#define LAYERED (p, layer, lod), uint2 p, uint layer, uint lod = 0
#define CUBES (p, layer * 6 + face, lod), uint2 p, uint face, uint layer, uint lod = 0
#define COLOR_TEXELS(...) TEXELS(__VA_ARGS__)
#define DEPTH_TEXELS(...) READ(T, .x, __VA_ARGS__)

TEXTURE(texture_buffer, read, uint get_width() const { return metal_extent(image, 0, 0); } TEXELS((x, 0, 0, 0), uint x))
TEXTURE(texture1d, sample, ROW TEXELS((x, 0, 0, lod), uint x, uint lod = 0) SAMPLED Texel sample(sampler, float) const;)
TEXTURE(texture1d_array, sample, ROW LAYERS TEXELS((x, 0, layer, lod), uint x, uint layer, uint lod = 0)
    SAMPLED Texel sample(sampler, float, uint) const;)
TEXTURE(texture2d, sample, LEVELS(float2) COLOR_TEXELS(PLAIN) COLORS(gradient2d, (float2), OFFSET))
TEXTURE(texture2d_array, sample, LEVELS(float2) LAYERS COLOR_TEXELS(LAYERED) COLORS(gradient2d, (float2, uint), OFFSET))
TEXTURE(texture3d, sample, LEVELS(float3) SIDE(depth, 2) TEXELS((p, lod), uint3 p, uint lod = 0)
    SAMPLE(Texel, sample, gradient3d, (float3), (, int3 = int3(0))))
TEXTURE(texturecube, sample, LEVELS(float3) COLOR_TEXELS(LAYERED) COLORS(gradientcube, (float3), ()))
TEXTURE(texturecube_array, sample, LEVELS(float3) LAYERS COLOR_TEXELS(CUBES) COLORS(gradientcube, (float3, uint), ()))
TEXTURE(texture2d_ms, read, SAMPLES Texel read(uint2, uint) const;)
TEXTURE(texture2d_ms_array, read, SAMPLES LAYERS Texel read(uint2, uint, uint) const;)
TEXTURE(depth2d, sample, LEVELS(float2) DEPTH_TEXELS(PLAIN) DEPTHS(gradient2d, (float2), OFFSET))
TEXTURE(depth2d_array, sample, LEVELS(float2) LAYERS DEPTH_TEXELS(LAYERED) DEPTHS(gradient2d, (float2, uint), OFFSET))
TEXTURE(depthcube, sample, LEVELS(float3) DEPTH_TEXELS(LAYERED) DEPTHS(gradientcube, (float3), ()))
TEXTURE(depthcube_array, sample, LEVELS(float3) LAYERS DEPTH_TEXELS(CUBES) DEPTHS(gradientcube, (float3, uint), ()))
TEXTURE(depth2d_ms, read, SAMPLES T read(uint2, uint) const;)
TEXTURE(depth2d_ms_array, read, SAMPLES LAYERS T read(uint2, uint, uint) const;)

}  // namespace metal

#undef NEEDS
#undef SAMPLED
#undef LIST
#undef SAMPLE
#undef READ
#undef SIDE
#undef PLAIN
#undef LAYERED
#undef CUBES
#undef TEXELS
#undef LEVELS
#undef COLORS
#undef DEPTHS
#undef LAYERS
#undef SAMPLES
#undef ROW
#undef OFFSET
#undef TEXTURE
#undef SIZES
#undef FLOATS
#undef INTEGERS
#undef NUMBERS
