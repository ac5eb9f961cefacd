// Functions on numbers. As in Metal they are overloads and not templates, so mixed arguments are ambiguous.

// Each defines a function for a scalar from a formula in x, y and z, and for its vectors by component.
#define VECTORS_1(R, T, name, N) inline R##N name(T##N x) { EACH(R##N, N, name(x[i])) }
#define VECTORS_2(R, T, name, N) inline R##N name(T##N x, T##N y) { EACH(R##N, N, name(x[i], y[i])) }
#define VECTORS_3(R, T, name, N) inline R##N name(T##N x, T##N y, T##N z) { EACH(R##N, N, name(x[i], y[i], z[i])) }
#define SIZES(define, ...) define(__VA_ARGS__, 2) define(__VA_ARGS__, 3) define(__VA_ARGS__, 4)
#define TEST(T, name, formula) inline bool name(T x) { return formula; } SIZES(VECTORS_1, bool, T, name)
#define OF_1(T, name, formula) inline T name(T x) { return T(formula); } SIZES(VECTORS_1, T, T, name)
#define OF_2(T, name, formula) inline T name(T x, T y) { return T(formula); } SIZES(VECTORS_2, T, T, name)
#define OF_3(T, name, formula) inline T name(T x, T y, T z) { return T(formula); } SIZES(VECTORS_3, T, T, name)
#define FLOATS(define, ...) define(float, __VA_ARGS__) define(half, __VA_ARGS__)
#define INTEGERS(define, ...) define(char, __VA_ARGS__) define(uchar, __VA_ARGS__) define(short, __VA_ARGS__) \
    define(ushort, __VA_ARGS__) define(int, __VA_ARGS__) define(uint, __VA_ARGS__) define(long, __VA_ARGS__) \
    define(ulong, __VA_ARGS__)
#define NUMBERS(...) FLOATS(__VA_ARGS__) INTEGERS(__VA_ARGS__)
#define AS_IN_C(name) FLOATS(OF_1, name, __builtin_##name##f(x))

namespace metal {

AS_IN_C(sin) AS_IN_C(cos) AS_IN_C(tan) AS_IN_C(asin) AS_IN_C(acos) AS_IN_C(atan) AS_IN_C(sinh) AS_IN_C(cosh)
AS_IN_C(tanh) AS_IN_C(asinh) AS_IN_C(acosh) AS_IN_C(atanh) AS_IN_C(exp) AS_IN_C(exp2) AS_IN_C(log) AS_IN_C(log2)
AS_IN_C(sqrt) AS_IN_C(floor) AS_IN_C(ceil) AS_IN_C(trunc) AS_IN_C(round) AS_IN_C(rint) AS_IN_C(fabs)
FLOATS(OF_1, abs, fabs(x))
FLOATS(OF_1, rsqrt, 1.0f / sqrt(float(x)))
FLOATS(OF_1, sign, x > 0 ? 1.0f : x < 0 ? -1.0f : x == 0 ? float(x) : 0.0f)
FLOATS(OF_1, fract, __builtin_fminf(x - floor(x), sizeof(x) == 4 ? 0x1.fffffep-1f : 0x1.ffcp-1f))
FLOATS(OF_2, atan2, __builtin_atan2f(x, y))
FLOATS(OF_2, pow, __builtin_powf(x, y))
FLOATS(OF_2, fmod, __builtin_fmodf(x, y))
FLOATS(OF_2, copysign, __builtin_copysignf(x, y))
FLOATS(OF_2, min, __builtin_fminf(x, y))
FLOATS(OF_2, max, __builtin_fmaxf(x, y))
FLOATS(OF_2, step, y < x ? 0.0f : 1.0f)
INTEGERS(OF_2, min, y < x ? y : x)
INTEGERS(OF_2, max, x < y ? y : x)
NUMBERS(OF_3, clamp, min(max(x, y), z))
NUMBERS(OF_3, min3, min(min(x, y), z))
NUMBERS(OF_3, max3, max(max(x, y), z))
NUMBERS(OF_3, median3, clamp(z, min(x, y), max(x, y)))
FLOATS(OF_1, saturate, clamp(float(x), 0.0f, 1.0f))
FLOATS(OF_3, fma, __builtin_fmaf(x, y, z))
FLOATS(OF_3, mix, x + (y - x) * z)
namespace detail { inline float hermite(float t) { return t * t * (3 - 2 * t); } }
FLOATS(OF_3, smoothstep, detail::hermite(saturate((z - x) / (y - x))))
FLOATS(TEST, isnan, x != x)
FLOATS(TEST, isinf, __builtin_isinf(float(x)))
FLOATS(TEST, isnormal, __builtin_isnormal(float(x)))

namespace detail {
template <typename T> constexpr int width = sizeof(T) * 8;
template <typename T> ulong bits(T x) { return ulong(x) & ~0ul >> (64 - width<T>); }
inline ulong low(uint count) { return count >= 64 ? ~0ul : (1ul << count) - 1; }
}  // namespace detail

INTEGERS(OF_1, abs, x < 0 ? -ulong(x) : ulong(x))
INTEGERS(OF_1, popcount, __builtin_popcountl(detail::bits(x)))
INTEGERS(OF_1, clz, x ? __builtin_clzl(detail::bits(x)) - (64 - sizeof(x) * 8) : sizeof(x) * 8)
INTEGERS(OF_1, ctz, x ? __builtin_ctzl(x) : sizeof(x) * 8)
INTEGERS(OF_1, reverse_bits, __builtin_bitreverse64(x) >> (64 - sizeof(x) * 8))
INTEGERS(OF_2, mulhi, __int128(x) * y >> sizeof(x) * 8)

#define FIELDS_OF_VECTORS(T, N) \
    inline T##N extract_bits(T##N x, uint at, uint count) { EACH(T##N, N, extract_bits(x[i], at, count)) } \
    inline T##N insert_bits(T##N x, T##N y, uint at, uint count) { EACH(T##N, N, insert_bits(x[i], y[i], at, count)) }
#define FIELDS(T, ...) \
    inline T extract_bits(T x, uint at, uint count) { \
        ulong field = detail::bits(x) >> at & detail::low(count); \
        return T(__is_signed(T) && count && field >> (count - 1) ? field | ~detail::low(count) : field); \
    } \
    inline T insert_bits(T x, T y, uint at, uint count) { \
        return T((x & ~(detail::low(count) << at)) | (y & detail::low(count)) << at); \
    } \
    SIZES(FIELDS_OF_VECTORS, T)
INTEGERS(FIELDS)

#define SELECT_OF_VECTORS(T, N) inline T##N select(T##N x, T##N y, bool##N z) { EACH(T##N, N, z[i] ? y[i] : x[i]) }
#define SELECT(T, ...) inline T select(T x, T y, bool z) { return z ? y : x; } SIZES(SELECT_OF_VECTORS, T)
NUMBERS(SELECT) SELECT(bool)

inline bool all(bool x) { return x; }
inline bool any(bool x) { return x; }
template <int N> bool any(vec<bool, N> x) { return x[0] || x[1] || x[N - 2] || x[N - 1]; }
template <int N> bool all(vec<bool, N> x) { return !any(!x); }

#define GEOMETRY(T, N) \
    inline T dot(T##N x, T##N y) { \
        T sum = x[0] * y[0]; \
        for (int i = 1; i < N; i++) sum += x[i] * y[i]; \
        return sum; \
    } \
    inline T length(T##N x) { return sqrt(dot(x, x)); } \
    inline T distance(T##N x, T##N y) { return length(x - y); } \
    inline T##N normalize(T##N x) { return x / length(x); } \
    inline T##N faceforward(T##N n, T##N i, T##N reference) { return dot(reference, i) < 0 ? T##N(n) : T##N(-n); } \
    inline T##N reflect(T##N i, T##N n) { return i - 2 * dot(n, i) * n; } \
    inline T##N refract(T##N i, T##N n, T eta) { \
        T k = 1 - eta * eta * (1 - dot(n, i) * dot(n, i)); \
        return k < 0 ? T##N(0) : T##N(eta * i - (eta * dot(n, i) + sqrt(k)) * n); \
    } \
    inline T##N ldexp(T##N x, int##N y) { EACH(T##N, N, ldexp(x[i], y[i])) } \
    inline T##N frexp(T##N x, thread int##N& y) { \
        T##N fraction; \
        for (int i = 0; i < N; i++) { int exponent; fraction[i] = frexp(x[i], exponent); y[i] = exponent; } \
        return fraction; \
    } \
    inline T##N modf(T##N x, thread T##N& whole) { return x - (whole = trunc(x)); } \
    inline bool##N isunordered(T##N x, T##N y) { return isnan(x) || isnan(y); } \
    T##N dfdx(T##N); T##N dfdy(T##N); T##N fwidth(T##N);
#define OF_FLOATS(T, ...) \
    inline T ldexp(T x, int y) { return T(__builtin_ldexpf(x, y)); } \
    inline T frexp(T x, thread int& y) { return T(__builtin_frexpf(x, (int*)&y)); } \
    inline T modf(T x, thread T& whole) { return x - (whole = trunc(x)); } \
    inline bool isunordered(T x, T y) { return isnan(x) || isnan(y); } \
    inline T##3 cross(T##3 x, T##3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; } \
    T dfdx(T); T dfdy(T); T fwidth(T); \
    SIZES(GEOMETRY, T)
FLOATS(OF_FLOATS)

#define PACKING(name, T, N, least, most) \
    inline uint pack_float_to_##name(float##N x) { return as_type<uint>(T##N(rint(clamp(x, least, 1.0f) * most))); } \
    inline float##N unpack_##name##_to_float(uint x) { return max(float##N(as_type<T##N>(x)) / most, least); }
PACKING(unorm4x8, uchar, 4, 0.0f, 255.0f) PACKING(snorm4x8, char, 4, -1.0f, 127.0f)
PACKING(unorm2x16, ushort, 2, 0.0f, 65535.0f) PACKING(snorm2x16, short, 2, -1.0f, 32767.0f)

// These have only `float`.
#define BY_PRECISION \
    OF_1(float, sinh, metal::sinh(x)) OF_1(float, cosh, metal::cosh(x)) OF_1(float, tanh, metal::tanh(x)) \
    OF_2(float, atan2, metal::atan2(x, y)) OF_2(float, min, metal::min(x, y)) OF_2(float, max, metal::max(x, y)) \
    OF_3(float, clamp, metal::clamp(x, y, z)) \
    template <int N> vec<float, N> normalize(vec<float, N> x) { return metal::normalize(x); }
namespace fast { BY_PRECISION }
namespace precise { BY_PRECISION }

}  // namespace metal

#undef TEST
#undef SELECT
#undef FIELDS
#undef GEOMETRY
#undef PACKING
#undef EACH
