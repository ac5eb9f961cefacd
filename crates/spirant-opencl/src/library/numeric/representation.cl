// The sign, exponent and significand of a float (OpenCL C, "Math Functions"). All of these are exact.
//
// They work on bits, since Vulkan lets arithmetic and comparisons lose denormals, NaNs and the sign of zero.

// The bits of `x` without its sign. They are in the order of the magnitudes, with NaNs above infinity.
GENERIC(real)
static Unsigned magnitude_bits(T x) {
    return __as(Unsigned, x) & ((Unsigned)-1 >> 1);
}

// A finite number other than zero is its significand, whose leading bit is set, times two to the `exponent`.
GENERIC(real)
static Unsigned significand_of(T x, int *exponent) {
    const Unsigned LEADING_BIT = (Unsigned)1 << FRACTION_BITS;
    Unsigned magnitude = magnitude_bits(x);
    int field = magnitude >> FRACTION_BITS;
    Unsigned fraction = magnitude & (LEADING_BIT - 1);
    // A denormal has no leading bit, and its highest one is moved there.
    int shift = field ? 0 : clz(fraction) - (BITS - 1 - FRACTION_BITS);
    *exponent = (field ? field : 1 - shift) - (EXPONENT_BIAS + FRACTION_BITS);
    return (fraction << shift) | LEADING_BIT;
}

GENERIC(real) T fabs(T x) { return __spirv(T, FAbs, x); }

GENERIC(real)
T copysign(T x, T y) {
    return __as(T, (Unsigned)(magnitude_bits(x) | (__as(Unsigned, y) ^ magnitude_bits(y))));
}

GENERIC(uint, int) float nan(T code) { return NAN; }
GENERIC(ulong, long) double nan(T code) { return NAN; }
GENERIC(ushort, short) half nan(T code) { return NAN; }

GENERIC(real)
T nextafter(T x, T y) {
    if (isunordered(x, y)) return x + y;
    if (__as(Unsigned, x) == __as(Unsigned, y) || !(magnitude_bits(x) | magnitude_bits(y))) return y;
    if (!magnitude_bits(x)) return copysign(__as(T, (Unsigned)1), y);
    bool grows = signbit(x) == signbit(y) && magnitude_bits(x) < magnitude_bits(y);
    return __as(T, (Unsigned)(__as(Unsigned, x) + (grows ? 1 : -1)));
}

GENERIC(real)
T frexp(T x, int *exponent) {
    int last_place;
    Unsigned significand = significand_of(x, &last_place);
    bool is_ordinary = isfinite(x) && magnitude_bits(x);
    *exponent = is_ordinary ? last_place + (FRACTION_BITS + 1) : 0;
    // The leading bit carries into the exponent of 1/4, which makes it that of 1/2.
    const Unsigned QUARTER = __as(Unsigned, (T)0.25f);
    return is_ordinary ? copysign(__as(T, (Unsigned)(QUARTER + significand)), x) : x;
}

// One power of two cannot span all the exponents, so there are three.
GENERIC(float, double)
T ldexp(T x, int n) {
    const int REACH = 3 * (EXPONENT_BIAS - 2);
    int total = clamp(n, -REACH, REACH);
    int third = total / 3;
    T early_factor = __as(T, (Unsigned)(EXPONENT_BIAS + third) << FRACTION_BITS);
    T last_factor = __as(T, (Unsigned)(EXPONENT_BIAS + total - 2 * third) << FRACTION_BITS);
    return ((x * early_factor) * early_factor) * last_factor;
}

GENERIC(real)
int ilogb(T x) {
    const int OF_ZERO = -0x7fffffff - 1;
    const int OF_NAN = 0x7fffffff;
    int exponent;
    frexp(x, &exponent);
    return !magnitude_bits(x) ? OF_ZERO : isfinite(x) ? exponent - 1 : OF_NAN;
}

GENERIC(real)
T logb(T x) {
    return !magnitude_bits(x) ? -INFINITY : isfinite(x) ? (T)ilogb(x) : fabs(x);
}
