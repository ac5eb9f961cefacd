// Floating-point functions that are exact, or simple in any precision: classes, rounding, common and geometric.

for (real) bool isequal(T x, T y) { return x == y; }
for (real) bool isnotequal(T x, T y) { return x != y; }
for (real) bool isgreater(T x, T y) { return x > y; }
for (real) bool isgreaterequal(T x, T y) { return x >= y; }
for (real) bool isless(T x, T y) { return x < y; }
for (real) bool islessequal(T x, T y) { return x <= y; }
for (real) bool islessgreater(T x, T y) { return x < y || x > y; }
for (real) U __magnitude(T x) { return __as(U, x) & (U)-1 >> 1; }
for (real) int __fraction_bits(T x) { return BITS == 16 ? 10 : BITS == 32 ? 23 : 52; }
for (real) bool isnan(T x) { return __magnitude(x) > __as(U, MAX); }
for (real) bool isinf(T x) { return __magnitude(x) == __as(U, MAX); }
for (real) bool isfinite(T x) { return __magnitude(x) < __as(U, MAX); }
for (real) bool isnormal(T x) { return isfinite(x) && __magnitude(x) >> __fraction_bits(x); }
for (real) bool isordered(T x, T y) { return !isunordered(x, y); }
for (real) bool isunordered(T x, T y) { return isnan(x) || isnan(y); }
for (real) bool signbit(T x) { return __as(S, x) < 0; }

for (real) T fabs(T x) { return __spirv(T, FAbs, x); }
for (real) T copysign(T x, T y) { return __as(T, (U)(__magnitude(x) | __as(U, y) ^ __magnitude(y))); }
for (real) T floor(T x) { return __spirv(T, Floor, x); }
for (real) T ceil(T x) { return __spirv(T, Ceil, x); }
for (real) T trunc(T x) { return __spirv(T, Trunc, x); }
for (real) T rint(T x) { return __spirv(T, RoundEven, x); }
for (real) T round(T x) { return copysign(trunc(fabs(x)) + (T)(fabs(x - trunc(x)) >= (T)0.5f), x); }
for (real) T fmin(T x, T y) { return __spirv(T, NMin, x, y); }
for (real) T fmax(T x, T y) { return __spirv(T, NMax, x, y); }
for (real) T fdim(T x, T y) { return x <= y ? 0 : x - y; }
for (real) T maxmag(T x, T y) { return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y); }
for (real) T minmag(T x, T y) { return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y); }
for (real) T mad(T a, T b, T c) { return __spirv(T, Fma, a, b, c); }
for (float) T sqrt(T x) { return __spirv(T, Sqrt, x); }
for (float) T rsqrt(T x) { return __spirv(T, InverseSqrt, x); }
// Vulkan promises only 24 bits of a double's root. Newton's steps give the rest, and Tuckerman's test the rounding.
for (double) T sqrt(T x) {
    if (!__magnitude(x) || isnan(x) || signbit(x) || isinf(x)) return signbit(x) && __magnitude(x) ? NAN : x;
    int exponent;
    T m = frexp(x, &exponent);
    if (exponent & 1) m *= 2;
    T root = sqrt((float)m), slope = 0.5f / (float)root;
    root += __shortfall(m, root, root) * slope;
    root += __shortfall(m, root, root) * slope;
    T below = __as(T, __as(U, root) - 1), above = __as(T, __as(U, root) + 1);
    return ldexp(__shortfall(m, root, below) <= 0 ? below : __shortfall(m, root, above) > 0 ? above : root, exponent >> 1);
}
for (double) T rsqrt(T x) { return !__magnitude(x) ? copysign(MAX, x) : 1 / sqrt(x); }
for (uint int) float nan(T code) { return NAN; }
for (ulong long) double nan(T code) { return NAN; }
for (ushort short) half nan(T code) { return NAN; }
for (real) T fract(T x, T *whole) {
    *whole = floor(x);
    return isinf(x) ? copysign((T)0, x) : isnan(x) ? x : fmin(x - floor(x), __as(T, (U)(__as(U, (T)1) - 1)));
}
for (real) T modf(T x, T *whole) {
    *whole = trunc(x);
    return copysign(isinf(x) ? 0 : x - trunc(x), x);
}
for (real) T nextafter(T x, T y) {
    if (isunordered(x, y)) return x + y;
    if (__as(U, x) == __as(U, y) || !(__magnitude(x) | __magnitude(y))) return y;
    if (!__magnitude(x)) return copysign(__as(T, (U)1), y);
    return __as(T, (U)(__as(U, x) + (signbit(x) == signbit(y) && __magnitude(x) < __magnitude(y) ? 1 : -1)));
}

// A finite number other than zero is its significand, whose leading bit is set, times two to the exponent.
for (real) U __significand(T x, int *exponent) {
    int width = __fraction_bits(x), field = __magnitude(x) >> width;
    U fraction = __magnitude(x) & ((U)1 << width) - 1;
    int shift = field ? 0 : clz(fraction) - (BITS - 1 - width);
    *exponent = (field ? field : 1 - shift) - (int)(__as(U, (T)1) >> width) - width;
    return fraction << shift | (U)1 << width;
}
for (real) T frexp(T x, int *exponent) {
    int low, width = __fraction_bits(x);
    U significand = __significand(x, &low);
    bool is_ordinary = isfinite(x) && __magnitude(x);
    *exponent = is_ordinary ? low + width + 1 : 0;
    return is_ordinary ? copysign(__as(T, (U)(__as(U, (T)0.25f) + significand)), x) : x;
}
for (float double) T ldexp(T x, int n) {
    int width = __fraction_bits(x), bias = __as(U, (T)1) >> width;
    int total = clamp(n, -3 * (bias - 2), 3 * (bias - 2)), third = total / 3;
    T step = __as(T, (U)(bias + third) << width);
    return x * step * step * __as(T, (U)(bias + total - 2 * third) << width);
}
for (real) int ilogb(T x) {
    int exponent;
    frexp(x, &exponent);
    return !__magnitude(x) ? -0x7fffffff - 1 : isfinite(x) ? exponent - 1 : 0x7fffffff;
}
for (real) T logb(T x) { return !__magnitude(x) ? MIN : isfinite(x) ? (T)ilogb(x) : fabs(x); }

// Long division of the magnitudes, which is exact.
for (float double) T __remainder(T x, T y, int *quotient) {
    *quotient = 0;
    if (!isfinite(x) || isnan(y) || !__magnitude(y)) return NAN;
    if (__magnitude(x) < __magnitude(y)) return fabs(x);
    int high, low, bits = 0;
    U rest = __significand(x, &high), divisor = __significand(y, &low);
    for (;; high--) {
        bits = 2 * bits + (rest >= divisor);
        if (rest >= divisor) rest -= divisor;
        if (high == low) break;
        rest <<= 1;
    }
    *quotient = bits;
    return ldexp((T)rest, low);
}
for (float double) T fmod(T x, T y) {
    int quotient;
    return copysign(__remainder(x, y, &quotient), x);
}
for (float double) T remquo(T x, T y, int *quotient) {
    int bits;
    T rest = __remainder(x, y, &bits), other = fabs(y) - rest;
    bool goes_up = other < rest || other == rest && bits & 1;
    *quotient = (bits + goes_up & 127) * (signbit(x) == signbit(y) ? 1 : -1);
    rest = goes_up ? -other : rest;
    return signbit(x) ? -rest : rest;
}
for (float double) T remainder(T x, T y) {
    int quotient;
    return remquo(x, y, &quotient);
}

for (real) T clamp(T x, T low, T high) { return fmin(fmax(x, low), high); }
for (real) T degrees(T x) { return x * (T)57.29577951308232; }
for (real) T radians(T x) { return x * (T)0.017453292519943295; }
for (real) T mix(T x, T y, T a) { return x + (y - x) * a; }
for (real) T step(T edge, T x) { return !(x < edge); }
for (real) T sign(T x) { return isnan(x) ? 0 : x == 0 ? x : copysign((T)1, x); }
for (real) T smoothstep(T low, T high, T x) {
    T t = clamp((x - low) / (high - low), (T)0, (T)1);
    return t * t * (3 - 2 * t);
}

for (real) T dot(V a, V b) { return __spirv(T, Sum, a * b); }
for (real) V cross(V a, V b) {
    V product = 0;
    product.xyz = a.yzx * b.zxy - a.zxy * b.yzx;
    return product;
}
// A power of two that keeps the sum of the squares in range.
for (float double) T __balance(V v) {
    const T SMALL = BITS == 32 ? 0x1p-100 : 0x1p-900, UP = BITS == 32 ? 0x1p86 : 0x1p600, DOWN = BITS == 32 ? 0x1p-66 : 0x1p-600;
    return dot(v, v) < SMALL ? UP : dot(v, v) > 1 / SMALL ? DOWN : 1;
}
for (float double) T length(V v) { return fast_length(v * __balance(v)) / __balance(v); }
for (float double) T distance(V a, V b) { return length(a - b); }
for (float double) V normalize(V v) {
    V scaled = v * __balance(v);
    return fast_normalize(isinf(dot(scaled, scaled)) ? __direction(v) : scaled);
}
for (float double) T __direction(T x) { return copysign((T)isinf(x), x); }
for (float double) T fast_length(V v) { return sqrt(dot(v, v)); }
for (float double) T fast_distance(V a, V b) { return fast_length(a - b); }
for (float double) V fast_normalize(V v) { return dot(v, v) == 0 ? v : v * rsqrt(dot(v, v)); }
