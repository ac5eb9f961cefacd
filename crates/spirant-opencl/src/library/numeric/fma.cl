// Multiplying and adding (OpenCL C, "Math Functions").

// It may be fused or not, as may Vulkan's.
GENERIC(real) T mad(T a, T b, T c) { return __spirv(T, Fma, a, b, c); }

// An exact sum, rounded to whichever neighbour is odd. A later and coarser rounding then gives what it would for the
// exact sum (Boldo and Melquiond), which is how `fma` is correctly rounded.
GENERIC(float, double)
static T rounded_to_odd(Pair sum) {
    Unsigned bits = __as(Unsigned, sum.hi);
    bool stays = sum.lo == 0 || (bits & 1);
    return __as(T, stays ? bits : signbit(sum.hi) == signbit(sum.lo) ? bits + 1 : bits - 1);
}

// The product of two halves is exact as a `float`.
GENERIC(half)
T fma(T a, T b, T c) {
    float2 sum = exact_sum((float)a * b, (float)c);
    return __as(T, to_half_bits(isfinite(sum.hi) ? rounded_to_odd(sum) : sum.hi, TO_NEAREST));
}

// The work is done on the significands, so that no step overflows or underflows.
GENERIC(float, double)
T fma(T a, T b, T c) {
    if (a == 0 || b == 0 || !isfinite(a) || !isfinite(b)) return a * b + c;
    if (c == 0) return a * b;
    int a_exponent;
    int b_exponent;
    int c_exponent;
    Pair product = exact_product(frexp(a, &a_exponent), frexp(b, &b_exponent));
    T addend = frexp(c, &c_exponent);
    int exponent = a_exponent + b_exponent;
    int lead = c_exponent - exponent;
    if (!isfinite(c) || lead > BITS) return c;
    // An addend that is far below the product only breaks a tie, and must not vanish.
    Pair sum = exact_sum(product.hi, ldexp(addend, max(lead, -2 * BITS)));
    T small_parts = rounded_to_odd(exact_sum(sum.lo, product.lo));
    return ldexp(sum.hi + small_parts, exponent);
}
