// Textures, whose methods are only declared.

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
#define READ(Result, ...) NEEDS(B != access::write) Result read(__VA_ARGS__) const;
#define WRITE(...) NEEDS(B == access::write || B == access::read_write) void write(vec<T, 4>, __VA_ARGS__) const;
#define TEXELS(...) READ(Texel, __VA_ARGS__) WRITE(__VA_ARGS__)
#define LEVELS(Position) \
    uint get_width(uint = 0) const; \
    uint get_height(uint = 0) const; \
    uint get_num_mip_levels() const; \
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
#define LAYERS uint get_array_size() const;
#define SAMPLES uint get_width() const; uint get_height() const; uint get_num_samples() const;
#define ROW uint get_width(uint = 0) const; uint get_num_mip_levels() const;
#define OFFSET (, int2 = int2(0))
#define TEXTURE(name, usual, ...) \
    template <typename T, access A = access::usual> struct name { \
        static_assert(sizeof(T) == 2 || sizeof(T) == 4, "there are no such texels"); \
        typedef vec<T, 4> Texel; \
        void* image; \
        __VA_ARGS__ \
    };

TEXTURE(texture_buffer, read, uint get_width() const; TEXELS(uint))
TEXTURE(texture1d, sample, ROW TEXELS(uint, uint = 0) SAMPLED Texel sample(sampler, float) const;)
TEXTURE(texture1d_array, sample, ROW LAYERS TEXELS(uint, uint, uint = 0) SAMPLED Texel sample(sampler, float, uint) const;)
TEXTURE(texture2d, sample, LEVELS(float2) TEXELS(uint2, uint = 0) COLORS(gradient2d, (float2), OFFSET))
TEXTURE(texture2d_array, sample, LEVELS(float2) LAYERS TEXELS(uint2, uint, uint = 0) COLORS(gradient2d, (float2, uint), OFFSET))
TEXTURE(texture3d, sample, LEVELS(float3) uint get_depth(uint = 0) const; TEXELS(uint3, uint = 0)
    SAMPLE(Texel, sample, gradient3d, (float3), (, int3 = int3(0))))
TEXTURE(texturecube, sample, LEVELS(float3) TEXELS(uint2, uint, uint = 0) COLORS(gradientcube, (float3), ()))
TEXTURE(texturecube_array, sample, LEVELS(float3) LAYERS TEXELS(uint2, uint, uint, uint = 0)
    COLORS(gradientcube, (float3, uint), ()))
TEXTURE(texture2d_ms, read, SAMPLES READ(Texel, uint2, uint))
TEXTURE(texture2d_ms_array, read, SAMPLES LAYERS READ(Texel, uint2, uint, uint))
TEXTURE(depth2d, sample, LEVELS(float2) READ(T, uint2, uint = 0) DEPTHS(gradient2d, (float2), OFFSET))
TEXTURE(depth2d_array, sample, LEVELS(float2) LAYERS READ(T, uint2, uint, uint = 0) DEPTHS(gradient2d, (float2, uint), OFFSET))
TEXTURE(depthcube, sample, LEVELS(float3) READ(T, uint2, uint, uint = 0) DEPTHS(gradientcube, (float3), ()))
TEXTURE(depthcube_array, sample, LEVELS(float3) LAYERS READ(T, uint2, uint, uint, uint = 0)
    DEPTHS(gradientcube, (float3, uint), ()))
TEXTURE(depth2d_ms, read, SAMPLES READ(T, uint2, uint))
TEXTURE(depth2d_ms_array, read, SAMPLES LAYERS READ(T, uint2, uint, uint))

}  // namespace metal

#undef NEEDS
#undef SAMPLED
#undef LIST
#undef SAMPLE
#undef READ
#undef WRITE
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
