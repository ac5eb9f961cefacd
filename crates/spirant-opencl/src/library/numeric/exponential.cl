// Exponentials (OpenCL C, "Math Functions"). Each is allowed 3 ulp.

// 2^(power + bias), as 2^whole * e^t with |t| <= ln(2) / 2.
// Taylor's series for e^t is cut where the next term is below 2^-27, or for a `double` 2^-57.
GENERIC(float, double)
static T pair_exp2(Pair power, int bias) {
    const T OUT_OF_RANGE = BITS == 32 ? 200 : 1200;
    // The product is infinite, or keeps a NaN.
    if (!(fabs(power.hi) < OUT_OF_RANGE)) return power.hi < 0 ? 0 : power.hi * INFINITY;
    T whole = rint(power.hi);
    T t = ((power.hi - whole) + power.lo) * LN_2;
    T tail = __series(t, 6,
        1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040,
        1. / 40320, 1. / 362880, 1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800);
    return ldexp(1 + (t + t * t * tail), (int)whole + bias);
}

// Turns an exponent of e into one of 2. An error in it is a relative one in the power, which is why it is a pair.
GENERIC(float, double) static Pair to_base_2(Pair natural) { return pair_times(natural, LOG2_E, LOG2_E_LOW); }

GENERIC(float, double) T exp2(T x) { return pair_exp2((Pair)(0, x), 0); }
GENERIC(float, double) T exp(T x) { return pair_exp2(to_base_2((Pair)(0, x)), 0); }
GENERIC(float, double) T exp10(T x) { return pair_exp2(pair_times((Pair)(0, x), LOG2_10, LOG2_10_LOW), 0); }

// Below 1, where the subtraction would cancel, it is Taylor's series. The next term is below 2^-28, or 2^-61.
GENERIC(float, double)
T expm1(T x) {
    if (!(fabs(x) < 1)) return exp(x) - 1;
    T tail = __series(x, 10,
        1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880, 1. / 3628800, 1. / 39916800,
        1. / 479001600, 1. / 6227020800, 1. / 87178291200, 1. / 1307674368000, 1. / 20922789888000,
        1. / 355687428096000, 1. / 6402373705728000, 1. / 121645100408832000);
    // A zero keeps its sign.
    return x == 0 ? x : x + x * x * tail;
}
