// OpenCL C, "Geometric Functions".
//
// For n lanes a `float` may be off by 2.75 + n / 2 ulp in `length`, 2.5 + 2n in `distance` and 2 + n in `normalize`.
// The plain formulas meet that, once the sum of the squares neither overflows nor underflows.

GENERIC(real) T dot(Vector a, Vector b) { return __spirv(T, Sum, a * b); }

GENERIC(real)
Vector cross(Vector a, Vector b) {
    Vector product = 0;
    product.xyz = a.yzx * b.zxy - a.zxy * b.yzx;
    return product;
}

GENERIC(float, double) T fast_length(Vector v) { return sqrt(dot(v, v)); }
GENERIC(float, double) T fast_distance(Vector a, Vector b) { return fast_length(a - b); }

GENERIC(float, double)
Vector fast_normalize(Vector v) {
    T square = dot(v, v);
    return square == 0 ? v : v * rsqrt(square);
}

GENERIC(float, double)
static bool is_balanced(T square) {
    const T SMALL = BITS == 32 ? 0x1p-100 : 0x1p-900;
    return square >= SMALL && square <= 1 / SMALL;
}

// A power of two that brings any other sum of squares into range.
GENERIC(float, double)
static T balancing_scale(T square) {
    const T UP = BITS == 32 ? 0x1p86 : 0x1p600;
    const T DOWN = BITS == 32 ? 0x1p-66 : 0x1p-600;
    return square < 1 ? UP : DOWN;
}

GENERIC(float, double)
T length(Vector v) {
    T square = dot(v, v);
    if (is_balanced(square)) return sqrt(square);
    T scale = balancing_scale(square);
    return fast_length(v * scale) / scale;
}

GENERIC(float, double) T distance(Vector a, Vector b) { return length(a - b); }

// Among infinite lanes, the finite ones count for nothing ("Additional Requirements Beyond C99 TC2").
GENERIC(float, double) static T one_if_infinite(T x) { return copysign((T)isinf(x), x); }

GENERIC(float, double)
Vector normalize(Vector v) {
    T square = dot(v, v);
    if (is_balanced(square)) return v * rsqrt(square);
    Vector scaled = v * balancing_scale(square);
    return fast_normalize(isinf(dot(scaled, scaled)) ? one_if_infinite(v) : scaled);
}

// 4 ulp are allowed. An infinity prevails over a NaN.
GENERIC(float, double) T hypot(T x, T y) { return isinf(x) || isinf(y) ? INFINITY : length((Pair)(x, y)); }
