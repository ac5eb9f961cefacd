// `erf` and `erfc` (OpenCL C, "Math Functions"). Each is allowed 16 ulp.

// For |x| < 3/4, Taylor's series: 2 / sqrt(pi) times the sum of (-1)^n x^(2n + 1) / (n! (2n + 1)).
// The next term is below 2^-30 of the first, or for a `double` 2^-62.
GENERIC(float, double)
static T erf_of_small(T x) {
    const T TWO_OVER_ROOT_PI = 1.1283791670955126;
    T square = x * x;
    return TWO_OVER_ROOT_PI * x * __series(square, 9,
        1., -1. / 3, 1. / 10, -1. / 42, 1. / 216, -1. / 1320, 1. / 9360, -1. / 75600, 1. / 685440,
        -1. / 6894720, 1. / 76204800, -1. / 918086400, 1. / 11975040000, -1. / 168129561600, 1. / 2528170444800,
        -1. / 40537905408000);
}

// For x >= 3/4, Laplace's continued fraction: e^(-x^2) / sqrt(pi) / (x + (1/2) / (x + (2/2) / (x + ...))).
// It converges the more slowly the smaller x is.
GENERIC(float, double)
static T erfc_of_large(T x) {
    const T INVERSE_ROOT_PI = 0.5641895835477563;
    const T UNDERFLOWS = BITS == 32 ? 11 : 28;
    if (x > UNDERFLOWS) return 0;
    T divisor = x;
    for (int term = BITS == 32 || x > 2 ? 100 : 400; term > 0; term--) {
        divisor = x + (T)0.5f * term / divisor;
    }
    T bell = pair_exp2(to_base_2(-exact_product(x, x)), 0);
    return bell * INVERSE_ROOT_PI / divisor;
}

GENERIC(float, double)
T erf(T x) {
    return fabs(x) < 0.75f ? erf_of_small(x) : copysign(1 - erfc_of_large(fabs(x)), x);
}

GENERIC(float, double) T erfc(T x) { return x < 0.75f ? 1 - erf(x) : erfc_of_large(x); }
