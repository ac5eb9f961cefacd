// The gamma function (OpenCL C, "Math Functions"). `tgamma` is allowed 16 ulp, and `lgamma` has no bound.
//
// Stirling's series: ln gamma(z) = (z - 1/2) ln z - z + ln sqrt(2 pi) + 1 / (12z) - 1 / (360z^3) + ...
// A small argument is first raised, by gamma(z + 1) = z gamma(z).
// A negative one goes by Euler's reflection: gamma(x) = pi / (sin(pi x) * -x * gamma(-x)).

// From here on the series' next term is below 2^-33 for a `float`, and 2^-63 for a `double`.
enum { STIRLING_START_FLOAT = 6, STIRLING_START_DOUBLE = 12 };

// The terms in 1 / z.
GENERIC(float, double)
static T stirling_tail(T z) {
    T inverse_square = 1 / (z * z);
    T sum = __series(inverse_square, 4,
        1. / 12, -1. / 360, 1. / 1260, -1. / 1680,
        1. / 1188, -691. / 360360, 1. / 156, -3617. / 122400);
    return sum / z;
}

// gamma(x) * 2^bias, for a positive x.
GENERIC(float, double)
static T scaled_gamma(T x, int bias) {
    const T START = BITS == 32 ? STIRLING_START_FLOAT : STIRLING_START_DOUBLE;
    const T ROOT_TWO_PI = 2.5066282746310007;
    T product = 1;
    T steps = 0;
    for (; x + steps < START; steps++) product *= x + steps;
    Pair z = exact_sum(x, steps);
    Pair first_term = pair_times(pair_log(z.hi), z.hi - 0.5f, z.lo);
    Pair head = exact_sum(first_term.hi, -z.hi);
    // To first order, `z.lo` adds z.lo * (ln z - 1 / (2z)). The first term has the part with the logarithm.
    T rest = head.lo + first_term.lo + (stirling_tail(z.hi) - z.lo / 2 / z.hi);
    return pair_exp2(to_base_2(exact_sum(head.hi, rest)), bias) * ROOT_TWO_PI / product;
}

GENERIC(float, double)
T tgamma(T x) {
    const T OVERFLOWS = BITS == 32 ? 36 : 172;
    const T UNDERFLOWS = BITS == 32 ? -43 : -185;
    const float TINY = 0x1p-60f;
    // The product is infinite, or keeps a NaN.
    if (!(x < OVERFLOWS)) return x * INFINITY;
    if (fabs(x) < TINY) return x == 0 ? copysign(INFINITY, x) : 1 / x;
    if (x > 0) return scaled_gamma(x, 0);
    if (x == trunc(x)) return NAN;
    if (x < UNDERFLOWS) return copysign((T)0, sinpi(x));
    // gamma(-x) may overflow where the result does not underflow.
    int bias = x > -20 ? 0 : BITS == 32 ? -96 : -600;
    return ldexp(PI / (sinpi(x) * -x * scaled_gamma(-x, bias)), bias);
}

GENERIC(float, double)
T lgamma_r(T x, int *sign) {
    const T START = BITS == 32 ? STIRLING_START_FLOAT : STIRLING_START_DOUBLE;
    const T LN_ROOT_TWO_PI = 0.9189385332046728;
    const T LN_PI = 1.1447298858494002;
    T z = fabs(x);
    T sine = sinpi(x);
    *sign = x > 0 ? 1 : x == 0 ? (signbit(x) ? -1 : 1) : sine == 0 ? 0 : sine < 0 ? -1 : 1;
    if (isinf(x) || (x <= 0 && sine == 0)) return INFINITY;
    if (x == 1 || x == 2) return 0;
    T product = 1;
    for (; z < START; z++) product *= z;
    T of_magnitude = (z - 0.5f) * log(z) - z + LN_ROOT_TWO_PI + stirling_tail(z) - log(product);
    return x > 0 ? of_magnitude : LN_PI - log(fabs(sine)) - log(-x) - of_magnitude;
}

GENERIC(float, double)
T lgamma(T x) {
    int sign;
    return lgamma_r(x, &sign);
}
