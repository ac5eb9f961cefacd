// Powers and roots (OpenCL C, "Math Functions" and "Additional Requirements Beyond C99 TC2").
// `cbrt` and `rsqrt` are allowed 2 ulp, the `sqrt` of a `float` 3, and the others 16.

GENERIC(float) T sqrt(T x) { return __spirv(T, Sqrt, x); }
GENERIC(float) T rsqrt(T x) { return __spirv(T, InverseSqrt, x); }

// It must be correctly rounded, and Vulkan promises only the bits of a `float`. Two of Newton's steps come within
// one place. Then Tuckerman's test decides: r is the nearest root of m if r * below < m <= r * above.
GENERIC(double)
T sqrt(T x) {
    if (!magnitude_bits(x) || isnan(x) || signbit(x) || isinf(x)) return signbit(x) && magnitude_bits(x) ? NAN : x;
    int exponent;
    T m = frexp(x, &exponent);
    if (exponent & 1) m *= 2;
    float estimate = sqrt((float)m);
    T slope = 0.5f / estimate;
    T root = estimate;
    root += shortfall(m, root, root) * slope;
    root += shortfall(m, root, root) * slope;
    T below = __as(T, __as(Unsigned, root) - 1);
    T above = __as(T, __as(Unsigned, root) + 1);
    T nearest = shortfall(m, root, below) <= 0 ? below : shortfall(m, root, above) > 0 ? above : root;
    return ldexp(nearest, exponent >> 1);
}

GENERIC(double) T rsqrt(T x) { return !magnitude_bits(x) ? copysign(INFINITY, x) : 1 / sqrt(x); }

// |x|^(high + low) = 2^((high + low) * log2 |x|), with the sign of x if the exponent is odd.
GENERIC(float, double)
static T signed_power(T x, T high, T low, int is_odd) {
    // With a larger exponent the product of pairs could overflow, and so does the power of anything but 1.
    const float HUGE = 0x1p100f;
    T base = fabs(x);
    T value = pair_exp2(pair_times(to_base_2(pair_log(base)), high, low), 0);
    if (!magnitude_bits(base) || isinf(base) || fabs(high) > HUGE) value = (base > 1) == (high > 0) ? INFINITY : 0;
    if (isunordered(x, high)) value = NAN;
    if ((base == 1 && !isnan(high)) || high == 0) value = 1;
    return is_odd ? copysign(value, x) : value;
}

GENERIC(float, double)
T pow(T x, T y) {
    if (x == 1) return 1;
    bool is_complex = x < 0 && isfinite(x) && y != trunc(y);
    if (is_complex) return NAN;
    bool is_odd = y == trunc(y) && y / 2 != trunc(y / 2);
    return signed_power(x, y, (T)0, is_odd);
}

GENERIC(float, double)
T powr(T x, T y) {
    bool is_undefined = x < 0 || isnan(x) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y));
    return is_undefined ? NAN : signed_power(x, y, (T)0, 0);
}

// A `float` may not hold n, but holds both a multiple of 256 and the rest. That gives what its rounding lost.
GENERIC(float, double)
T pown(T x, int n) {
    int coarse = (n / 256) * 256;
    T rounded = n;
    T lost = (T)(n - coarse) - (rounded - (T)coarse);
    return signed_power(x, rounded, lost, n & 1);
}

GENERIC(float, double)
T rootn(T x, int n) {
    T inverse = (T)1 / n;
    bool is_undefined = n == 0 || (x < 0 && !(n & 1));
    return is_undefined ? NAN : signed_power(x, inverse, shortfall((T)1, inverse, (T)n) / n, n & 1);
}

GENERIC(float, double) T cbrt(T x) { return rootn(x, 3); }
