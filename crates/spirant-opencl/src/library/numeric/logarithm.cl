// Logarithms (OpenCL C, "Math Functions"). `log1p` is allowed 2 ulp, and the others 3.

// The natural logarithm of a positive number, with the spare bits that `pow` needs.
//
// With x = 2^exponent * (1 + f), ln(1 + f) = 2 atanh(s) = 2s + 2s^3 / 3 + 2s^5 / 5 + ..., where s = f / (2 + f).
// As |s| < 0.172, the next term is below 2^-34 of the sum, or for a `double` 2^-70.
GENERIC(float, double)
static Pair pair_log(T x) {
    const float ROOT_OF_HALF = 0.70710678f;
    // This much of ln 2 can be multiplied by any exponent without rounding.
    const T LN_2_SHORT = BITS == 32 ? 0x1.62e4p-1 : 0x1.62e42fefa38p-1;
    const T LN_2_REST = (LN_2 - LN_2_SHORT) + LN_2_LOW;
    const T TWO_THIRDS = 2. / 3;

    int exponent;
    T significand = frexp(x, &exponent);
    if (significand < ROOT_OF_HALF) {
        significand *= 2;
        exponent--;
    }
    T f = significand - 1;
    T divisor = 2 + f;
    T s = f / divisor;
    T square = s * s;
    // Both the divisor and the quotient were rounded.
    T divisor_error = f - (divisor - 2);
    T s_error = (shortfall(f, s, divisor) - s * divisor_error) / divisor;

    Pair head = exact_sum(exponent * LN_2_SHORT, 2 * s);
    // What s^3 is multiplied by.
    T tail = square * __series(square, 4,
        2. / 5, 2. / 7, 2. / 9, 2. / 11,
        2. / 13, 2. / 15, 2. / 17, 2. / 19, 2. / 21, 2. / 23, 2. / 25);
    if (BITS == 64) {
        // The larger exponents of `pow` need the second term in full.
        const T TWO_THIRDS_LOW = 0x1p-53 / 3;
        Pair cube = pair_times(exact_product(s, s), s, (T)0);
        Pair term = pair_times(cube, TWO_THIRDS, TWO_THIRDS_LOW);
        Pair sum = exact_sum(head.hi, term.hi);
        head = (Pair)(sum.lo + head.lo + term.lo, sum.hi);
    } else {
        tail += TWO_THIRDS;
    }
    // The slope of 2 atanh(s) is about 2 (1 + s^2).
    T small_terms = s * square * tail + 2 * s_error * (1 + square);
    return exact_sum(head.hi, (head.lo + small_terms) + exponent * LN_2_REST);
}

// `value`, unless `x` is zero, negative, infinite or a NaN.
GENERIC(float, double)
static T log_or_limit(T x, T value) {
    return !magnitude_bits(x) ? -INFINITY : signbit(x) ? NAN : isfinite(x) ? value : x;
}

GENERIC(float, double) T log(T x) { return log_or_limit(x, pair_log(x).hi); }
GENERIC(float, double) T log2(T x) { return log_or_limit(x, pair_total(to_base_2(pair_log(x)))); }

GENERIC(float, double)
T log10(T x) {
    return log_or_limit(x, pair_total(pair_times(pair_log(x), LOG10_E, LOG10_E_LOW)));
}

// ln(hi + lo) is about ln(hi) + lo / hi. For a tiny x the logarithm rounds to x.
GENERIC(float, double)
T log1p(T x) {
    Pair sum = exact_sum((T)1, x);
    Pair head = pair_log(sum.hi);
    bool is_tiny = 1 + 2 * fabs(x) == 1;
    return is_tiny ? x : log_or_limit(sum.hi, head.hi + (head.lo + sum.lo / sum.hi));
}
