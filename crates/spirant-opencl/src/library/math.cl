// Math within the error bounds of OpenCL, from additions and multiplications that round correctly.
// Where the bits of a `T` are too few, a `P` stands for the sum of its lanes. The polynomials are Taylor's.

for (float double) P __sum(T a, T b) {
    T sum = a + b, part = sum - a;
    return (P)(sum, a - (sum - part) + (b - part));
}
for (float double) P __product(T a, T b) {
    const U STEP = BITS == 32 ? 1 << 12 : 1 << 27;
    T a1 = __as(T, __as(U, a) + STEP / 2 & -STEP), b1 = __as(T, __as(U, b) + STEP / 2 & -STEP), a0 = a - a1, b0 = b - b1;
    return (P)(a * b, a1 * b1 - a * b + a1 * b0 + a0 * b1 + a0 * b0);
}
// What a product lacks of a number that is close to it.
for (float double) T __shortfall(T x, T a, T b) {
    P product = __product(a, b);
    return x - product.x - product.y;
}
for (float double) V __times(V pair, T high, T low) {
    V product = __product(pair.x, high);
    return (V)(product.x, product.y + (pair.x * low + pair.y * high));
}
for (float double) T __total(V pair) { return pair.x + pair.y; }

// Rounding the small part to odd makes the last addition round as one exact sum would (Boldo and Melquiond).
for (float double) T __to_odd(V pair) {
    U bits = __as(U, pair.x);
    return __as(T, pair.y == 0 || bits & 1 ? bits : signbit(pair.x) == signbit(pair.y) ? bits + 1 : bits - 1);
}
for (half) T fma(T a, T b, T c) {
    float2 sum = __sum((float)a * b, (float)c);
    return __as(T, __to_half(isfinite(sum.x) ? __to_odd(sum) : sum.x, 0));
}
for (float double) T fma(T a, T b, T c) {
    if (a == 0 || b == 0 || !isfinite(a) || !isfinite(b)) return a * b + c;
    if (c == 0) return a * b;
    int ea, eb, ec;
    P product = __product(frexp(a, &ea), frexp(b, &eb));
    T addend = frexp(c, &ec);
    if (!isfinite(c) || ec - ea - eb > BITS) return c;
    P sum = __sum(product.x, ldexp(addend, max(ec - ea - eb, -2 * BITS)));
    return ldexp(sum.x + __to_odd(__sum(sum.y, product.y)), ea + eb);
}

// Two to the power of a pair plus `bias`.
for (float double) T __exp2(V power, int bias) {
    if (!(fabs(power.x) < (BITS == 32 ? 200 : 1200))) return power.x < 0 ? 0 : power.x * MAX;
    T whole = rint(power.x), t = (power.x - whole + power.y) * LN_2;
    T tail = __series(t, 6,
        1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880, 1. / 3628800, 1. / 39916800,
        1. / 479001600, 1. / 6227020800);
    return ldexp(1 + (t + t * t * tail), (int)whole + bias);
}
for (float double) V __in_bits(V natural) { return __times(natural, LOG2_E, LOG2_E_LOW); }
for (float double) T exp2(T x) { return __exp2((P)(x, 0), 0); }
for (float double) T exp(T x) { return __exp2(__in_bits((P)(x, 0)), 0); }
for (float double) T exp10(T x) { return __exp2(__times((P)(x, 0), LOG2_10, LOG2_10_LOW), 0); }
for (float double) T expm1(T x) {
    if (!(fabs(x) < 1)) return exp(x) - 1;
    T tail = __series(x, 10,
        1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880, 1. / 3628800, 1. / 39916800,
        1. / 479001600, 1. / 6227020800, 1. / 87178291200, 1. / 1307674368000, 1. / 20922789888000,
        1. / 355687428096000, 1. / 6402373705728000, 1. / 121645100408832000);
    return x == 0 ? x : x + x * x * tail;
}

// The natural logarithm as a pair: that of 1 + f is twice the inverse hyperbolic tangent of f / (2 + f).
for (float double) P __log(T x) {
    // This much of ln 2 can be multiplied by any exponent without rounding.
    const T SHORT = BITS == 32 ? 0x1.62e4p-1 : 0x1.62e42fefa38p-1, REST = LN_2 - SHORT + LN_2_LOW;
    int exponent;
    T m = frexp(x, &exponent);
    if (m < 0.70710678f) m *= 2, exponent--;
    T f = m - 1, divisor = 2 + f, s = f / divisor, z = s * s;
    T error = (__shortfall(f, s, divisor) - s * (f - (divisor - 2))) / divisor;
    T tail = z * __series(z, 4,
        2. / 5, 2. / 7, 2. / 9, 2. / 11, 2. / 13, 2. / 15, 2. / 17, 2. / 19, 2. / 21, 2. / 23, 2. / 25);
    P head = __sum(exponent * SHORT, 2 * s);
    // The larger exponents of `pow` need one more term in full.
    if (BITS == 64) {
        P cube = __times(__times(__product(s, s), s, (T)0), (T)(2. / 3), (T)(0x1p-53 / 3)), sum = __sum(head.x, cube.x);
        head = (P)(sum.x, sum.y + head.y + cube.y);
    } else {
        tail += (T)(2. / 3);
    }
    return __sum(head.x, head.y + (s * z * tail + 2 * error * (1 + z)) + exponent * REST);
}
for (float double) T __log_or_limit(T x, T value) { return !__magnitude(x) ? MIN : signbit(x) ? NAN : isfinite(x) ? value : x; }
for (float double) T log(T x) { return __log_or_limit(x, __log(x).x); }
for (float double) T log2(T x) { return __log_or_limit(x, __total(__in_bits(__log(x)))); }
for (float double) T log10(T x) { return __log_or_limit(x, __total(__times(__log(x), LOG10_E, LOG10_E_LOW))); }
for (float double) T log1p(T x) {
    P sum = __sum((T)1, x), head = __log(sum.x);
    return 1 + 2 * fabs(x) == 1 ? x : __log_or_limit(sum.x, head.x + (head.y + sum.y / sum.x));
}

// The magnitude of x to the power of `high + low`, with the sign of x if `is_odd`.
for (float double) T __power(T x, T high, T low, int is_odd) {
    T a = fabs(x), value = __exp2(__times(__in_bits(__log(a)), high, low), 0);
    if (!__magnitude(a) || isinf(a) || fabs(high) > 0x1p100f) value = (a > 1) == (high > 0) ? MAX : 0;
    if (isunordered(x, high)) value = NAN;
    if (a == 1 && !isnan(high) || high == 0) value = 1;
    return is_odd ? copysign(value, x) : value;
}
for (float double) T pow(T x, T y) {
    if (x == 1) return 1;
    return x < 0 && isfinite(x) && y != trunc(y) ? NAN : __power(x, y, (T)0, y == trunc(y) && y / 2 != trunc(y / 2));
}
for (float double) T powr(T x, T y) {
    bool is_undefined = x < 0 || isnan(x) || y == 0 && (x == 0 || isinf(x)) || x == 1 && isinf(y);
    return is_undefined ? NAN : __power(x, y, (T)0, 0);
}
for (float double) T pown(T x, int n) {
    return __power(x, (T)n, (T)(n - (n / 256 * 256)) - ((T)n - (T)(n / 256 * 256)), n & 1);
}
for (float double) T rootn(T x, int n) {
    T inverse = (T)1 / n;
    return n == 0 || x < 0 && !(n & 1) ? NAN : __power(x, inverse, __shortfall((T)1, inverse, (T)n) / n, n & 1);
}
for (float double) T cbrt(T x) { return rootn(x, 3); }
for (float double) T hypot(T x, T y) { return isinf(x) || isinf(y) ? MAX : length((P)(x, y)); }

for (float double) T __half_exp(T x) { return __exp2(__in_bits((P)(x, 0)), -1); }
for (float double) T cosh(T x) {
    T grown = __half_exp(fabs(x));
    return grown + 0.25f / min(grown, (T)0x1p60f);
}
for (float double) T sinh(T x) {
    if (fabs(x) > BITS / 3) return copysign(__half_exp(fabs(x)), x);
    T t = expm1(fabs(x));
    return copysign(0.5f * (t + t / (t + 1)), x);
}
for (float double) T tanh(T x) {
    T t = expm1(2 * fabs(x));
    return copysign(fabs(x) > BITS / 3 ? 1 : t / (t + 2), x);
}
for (float double) T asinh(T x) {
    T a = fabs(x);
    return copysign(a > 1e8f ? log(a) + LN_2 : log1p(a + a * a / (1 + sqrt(1 + a * a))), x);
}
for (float double) T acosh(T x) { return x < 1 ? NAN : x > 1e8f ? log(x) + LN_2 : log1p(x - 1 + sqrt((x - 1) * (x + 1))); }
for (float double) T atanh(T x) {
    T a = fabs(x);
    return a > 1 ? NAN : copysign(a == 1 ? MAX : 0.5f * log1p(2 * a / (1 - a)), x);
}

// The sine and cosine of an angle of at most an eighth of a turn, plus some quarter turns.
for (float double) P __turn(T t, int quarters) {
    T z = t * t;
    T s = t + t * z * __series(z, 4,
        -1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800, 1. / 6227020800, -1. / 1307674368000,
        1. / 355687428096000);
    T c = 1 + z * __series(z, 5,
        -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600, -1. / 87178291200,
        1. / 20922789888000);
    P both = quarters & 1 ? (P)(c, -s) : (P)(s, c);
    return quarters & 2 ? -both : both;
}
// A word of the bits of 2 / pi, from any bit on. The first word is the whole part.
for (uint) T __two_over_pi(T first) {
    constant T WORDS[] = { 0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab };
    return WORDS[first / BITS] << first | WORDS[first / BITS + 1] >> 1 >> ~first;
}
for (ulong) T __two_over_pi(T first) {
    constant T WORDS[] = {
        0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
        0xb7246e3a424dd2e0, 0x6492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
        0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
        0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab
    };
    return WORDS[first / BITS] << first | WORDS[first / BITS + 1] >> 1 >> ~first;
}
// Payne and Hanek's reduction: only three words of 2 / pi matter to any one number.
for (float double) P __sincos(T x) {
    const int HALF = BITS / 2;
    const T HALF_WORD = (U)1 << HALF, QUARTER = (U)1 << BITS - 2;
    T t = fabs(x);
    U quarters = 0;
    if (t > 0.785f) {
        int exponent;
        U m = __significand(t, &exponent), first = exponent + BITS - 2;
        U top = __two_over_pi(first), middle = __two_over_pi(first + BITS), bottom = __two_over_pi(first + 2 * BITS);
        U low = m * middle + mul_hi(m, bottom), high = m * top + mul_hi(m, middle) + (low < m * middle);
        quarters = high + ((U)1 << BITS - 3) >> BITS - 2;
        S rest = high - (quarters << BITS - 2);
        P head = __sum((T)(rest & ~255), ((rest & 255) << HALF | low >> HALF) * (1 / HALF_WORD));
        head = __sum(head.x, head.y + (low << HALF >> HALF) * (1 / HALF_WORD / HALF_WORD));
        t = __total(__times(head, PI / 2 / QUARTER, PI_LOW / 2 / QUARTER));
    }
    P both = __turn(isfinite(x) ? t : NAN, quarters);
    return (P)(signbit(x) ? -both.x : both.x, both.y);
}
for (float double) T sin(T x) { return __sincos(x).x; }
for (float double) T cos(T x) { return __sincos(x).y; }
for (float double) T tan(T x) {
    P both = __sincos(x);
    return both.x / both.y;
}
for (float double) T sincos(T x, T *cosine) {
    P both = __sincos(x);
    *cosine = both.y;
    return both.x;
}
for (float double) P __sincospi(T x) {
    T a = fabs(x), within = a - 2 * floor(a / 2), quarters = rint(2 * within);
    P both = __turn((within - quarters / 2) * PI, (int)quarters);
    T sine = both.x == 0 ? 0 : both.x;
    return (P)(__as(T, __as(U, sine) ^ (U)signbit(x) << BITS - 1), both.y == 0 ? 0 : both.y);
}
for (float double) T sinpi(T x) { return __sincospi(x).x; }
for (float double) T cospi(T x) { return __sincospi(x).y; }
for (float double) T tanpi(T x) {
    P both = __sincospi(x);
    return both.y == 0 ? both.x * MAX : both.x / both.y;
}

// The angle of a point in the first quadrant.
for (float double) T __angle(T y, T x) {
    bool is_steep = y > x;
    T ratio = x == y ? (T)(x != 0) : is_steep ? x / y : y / x;
    bool is_far = ratio > 0.5f;
    T t = is_far ? (ratio - 1) / (ratio + 1) : ratio, z = t * t;
    T angle = t + t * z * __series(z, 10,
        -1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13, -1. / 15, 1. / 17, -1. / 19, 1. / 21, -1. / 23, 1. / 25,
        -1. / 27, 1. / 29, -1. / 31, 1. / 33, -1. / 35, 1. / 37, -1. / 39, 1. / 41, -1. / 43, 1. / 45, -1. / 47,
        1. / 49, -1. / 51);
    if (is_far) return PI / 4 + ((is_steep ? -angle : angle) + PI_LOW / 4);
    return is_steep ? PI / 2 - (angle - PI_LOW / 2) : angle;
}
for (float double) T atan2(T y, T x) {
    T angle = __angle(fabs(y), fabs(x));
    return copysign(signbit(x) ? PI - (angle - PI_LOW) : angle, y);
}
for (float double) T atan(T x) { return atan2(x, (T)1); }
for (float double) T asin(T x) { return fabs(x) > 1 ? NAN : atan2(x, sqrt((1 - x) * (1 + x))); }
for (float double) T acos(T x) { return fabs(x) > 1 ? NAN : atan2(sqrt((1 - x) * (1 + x)), x); }
for (float double) T __in_half_turns(T angle) {
    return angle == 0 ? angle : __total(__times((P)(angle, 0), INVERSE_PI, INVERSE_PI_LOW));
}
for (float double) T atan2pi(T y, T x) { return __in_half_turns(atan2(y, x)); }
for (float double) T atanpi(T x) { return __in_half_turns(atan(x)); }
for (float double) T asinpi(T x) { return __in_half_turns(asin(x)); }
for (float double) T acospi(T x) { return __in_half_turns(acos(x)); }

for (float double) T __small_erf(T x) {
    T z = x * x;
    return (T)1.1283791670955126 * x * __series(z, 9,
        1., -1. / 3, 1. / 10, -1. / 42, 1. / 216, -1. / 1320, 1. / 9360, -1. / 75600, 1. / 685440, -1. / 6894720,
        1. / 76204800, -1. / 918086400, 1. / 11975040000, -1. / 168129561600, 1. / 2528170444800,
        -1. / 40537905408000);
}
// Laplace's continued fraction.
for (float double) T __large_erfc(T x) {
    if (x > (BITS == 32 ? 11 : 28)) return 0;
    T divisor = x;
    for (int term = BITS == 32 || x > 2 ? 100 : 400; term > 0; term--) divisor = x + (T)0.5f * term / divisor;
    return __exp2(__in_bits(-__product(x, x)), 0) * (T)0.5641895835477563 / divisor;
}
for (float double) T erf(T x) { return fabs(x) < 0.75f ? __small_erf(x) : copysign(1 - __large_erfc(fabs(x)), x); }
for (float double) T erfc(T x) { return x < 0.75f ? 1 - erf(x) : __large_erfc(x); }

// The sum in Stirling's series, which is good from `__stirling_start` on.
for (float double) T __stirling(T x) {
    T w = 1 / (x * x);
    return __series(w, 4,
        1. / 12, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188, -691. / 360360, 1. / 156, -3617. / 122400) / x;
}
for (float double) T __stirling_start(T x) { return BITS == 32 ? 6 : 12; }
// The gamma function of a positive number, times two to the `bias`.
for (float double) T __gamma(T x, int bias) {
    T product = 1, count = 0;
    for (; x + count < __stirling_start(x); count++) product *= x + count;
    P z = __sum(x, count), power = __times(__log(z.x), z.x - 0.5f, z.y), sum = __sum(power.x, -z.x);
    T rest = sum.y + power.y + (__stirling(z.x) - z.y / 2 / z.x);
    return __exp2(__in_bits(__sum(sum.x, rest)), bias) * (T)2.5066282746310007 / product;
}
for (float double) T tgamma(T x) {
    if (!(x < (BITS == 32 ? 36 : 172))) return x * MAX;
    if (fabs(x) < 0x1p-60f) return x == 0 ? copysign(MAX, x) : 1 / x;
    if (x > 0) return __gamma(x, 0);
    if (x == trunc(x)) return NAN;
    if (x < (BITS == 32 ? -43 : -185)) return copysign((T)0, sinpi(x));
    int bias = x > -20 ? 0 : BITS == 32 ? -96 : -600;
    return ldexp(PI / (sinpi(x) * -x * __gamma(-x, bias)), bias);
}

// With Euler's reflection. The specification sets no bound here.
for (float double) T lgamma_r(T x, int *sign) {
    T a = fabs(x), product = 1, sine = sinpi(x);
    *sign = x > 0 ? 1 : x == 0 ? (signbit(x) ? -1 : 1) : sine == 0 ? 0 : sine < 0 ? -1 : 1;
    if (isinf(x) || x <= 0 && sine == 0) return MAX;
    if (x == 1 || x == 2) return 0;
    for (; a < __stirling_start(a); a++) product *= a;
    T value = (a - 0.5f) * log(a) - a + (T)0.9189385332046728 + __stirling(a) - log(product);
    return x > 0 ? value : (T)1.1447298858494002 - log(fabs(sine)) - log(-x) - value;
}
for (float double) T lgamma(T x) {
    int sign;
    return lgamma_r(x, &sign);
}
