// Math in single precision within the error bounds of OpenCL, from operations that Vulkan rounds correctly.
// Where 24 bits are too few, a `float2` stands for the sum of its lanes. The polynomials are Taylor's.

for (float) float2 __sum(T a, T b) {
    T sum = a + b, part = sum - a;
    return (float2)(sum, a - (sum - part) + (b - part));
}
for (float) float2 __product(T a, T b) {
    T a1 = __as(T, __as(U, a) + 0x800 & ~0xfff), b1 = __as(T, __as(U, b) + 0x800 & ~0xfff), a0 = a - a1, b0 = b - b1;
    return (float2)(a * b, a1 * b1 - a * b + a1 * b0 + a0 * b1 + a0 * b0);
}
for (float) V __times(V pair, T high, T low) {
    V product = __product(pair.x, high);
    return (V)(product.x, product.y + (pair.x * low + pair.y * high));
}
for (float) T __total(V pair) { return pair.x + pair.y; }

// Rounding the small part to odd makes the last addition round as one exact sum would (Boldo and Melquiond).
for (float) T __to_odd(V pair) {
    U bits = __as(U, pair.x);
    return __as(T, pair.y == 0 || bits & 1 ? bits : signbit(pair.x) == signbit(pair.y) ? bits + 1 : bits - 1);
}
for (half) T fma(T a, T b, T c) {
    float2 sum = __sum((float)a * b, (float)c);
    return __as(T, __to_half(isfinite(sum.x) ? __to_odd(sum) : sum.x, 0));
}
for (float) T fma(T a, T b, T c) {
    if (a == 0 || b == 0 || !isfinite(a) || !isfinite(b)) return a * b + c;
    if (c == 0) return a * b;
    int ea, eb, ec;
    float2 product = __product(frexp(a, &ea), frexp(b, &eb));
    T addend = frexp(c, &ec);
    if (!isfinite(c) || ec - ea - eb > 30) return c;
    float2 sum = __sum(product.x, ldexp(addend, max(ec - ea - eb, -60)));
    return ldexp(sum.x + __to_odd(__sum(sum.y, product.y)), ea + eb);
}

// Two to the power of a pair plus `bias`.
for (float) T __exp2(V power, int bias) {
    if (!(fabs(power.x) < 200)) return power.x < 0 ? 0 : power.x * MAX;
    T whole = rint(power.x), t = (power.x - whole + power.y) * 0.693147181f;
    T tail = 1.f / 2 + t * (1.f / 6 + t * (1.f / 24 + t * (1.f / 120 + t * (1.f / 720 + t * (1.f / 5040)))));
    return ldexp(1 + (t + t * t * tail), (int)whole + bias);
}
for (float) V __in_bits(V natural) { return __times(natural, 0x1.715476p0f, 0x1.4ae0cp-26f); }
for (float) T exp2(T x) { return __exp2((float2)(x, 0), 0); }
for (float) T exp(T x) { return __exp2(__in_bits((float2)(x, 0)), 0); }
for (float) T exp10(T x) { return __exp2(__times((float2)(x, 0), 0x1.a934f0p1f, 0x1.2f346ep-24f), 0); }
for (float) T expm1(T x) {
    if (!(fabs(x) < 1)) return exp(x) - 1;
    T tail = 1.f / 5040 + x * (1.f / 40320 + x * (1.f / 362880 + x * (1.f / 3628800 + x * (1.f / 39916800))));
    return x == 0 ? x : x + x * x * (1.f / 2 + x * (1.f / 6 + x * (1.f / 24 + x * (1.f / 120 + x * (1.f / 720 + x * tail)))));
}

// The natural logarithm as a pair: that of 1 + f is twice the inverse hyperbolic tangent of f / (2 + f).
for (float) float2 __log(T x) {
    int exponent;
    T m = frexp(x, &exponent);
    if (m < 0.70710678f) m *= 2, exponent--;
    T f = m - 1, divisor = 2 + f, s = f / divisor, z = s * s;
    float2 back = __product(s, divisor), head = __sum(exponent * 0x1.62e4p-1f, 2 * s);
    T error = (f - back.x - back.y - s * (f - (divisor - 2))) / divisor;
    T tail = s * z * (2.f / 3 + z * (2.f / 5 + z * (2.f / 7 + z * (2.f / 9 + z * (2.f / 11))))) + 2 * error * (1 + z);
    return __sum(head.x, head.y + tail + exponent * 1.42860677e-6f);
}
for (float) T __log_or_limit(T x, T value) { return !__magnitude(x) ? MIN : signbit(x) ? NAN : isfinite(x) ? value : x; }
for (float) T log(T x) { return __log_or_limit(x, __log(x).x); }
for (float) T log2(T x) { return __log_or_limit(x, __total(__in_bits(__log(x)))); }
for (float) T log10(T x) { return __log_or_limit(x, __total(__times(__log(x), 0x1.bcb7b2p-2f, -0x1.5b235ep-27f))); }
for (float) T log1p(T x) {
    float2 sum = __sum(1.f, x), head = __log(sum.x);
    return fabs(x) < 0x1p-25f ? x : __log_or_limit(sum.x, head.x + (head.y + sum.y / sum.x));
}

// The magnitude of x to the power of `high + low`, with the sign of x if `is_odd`.
for (float) T __power(T x, T high, T low, int is_odd) {
    T a = fabs(x), value = __exp2(__times(__in_bits(__log(a)), high, low), 0);
    if (!__magnitude(a) || isinf(a) || fabs(high) > 0x1p100f) value = (a > 1) == (high > 0) ? MAX : 0;
    if (isunordered(x, high)) value = NAN;
    if (a == 1 && !isnan(high) || high == 0) value = 1;
    return is_odd ? copysign(value, x) : value;
}
for (float) T pow(T x, T y) {
    if (x == 1) return 1;
    return x < 0 && isfinite(x) && y != trunc(y) ? NAN : __power(x, y, 0.f, y == trunc(y) && y / 2 != trunc(y / 2));
}
for (float) T powr(T x, T y) {
    bool is_undefined = x < 0 || isnan(x) || y == 0 && (x == 0 || isinf(x)) || x == 1 && isinf(y);
    return is_undefined ? NAN : __power(x, y, 0.f, 0);
}
for (float) T pown(T x, int n) { return __power(x, (T)n, (T)(n - (n / 256 * 256)) - ((T)n - (T)(n / 256 * 256)), n & 1); }
for (float) T rootn(T x, int n) {
    T inverse = 1.f / n;
    float2 back = __product(inverse, (T)n);
    return n == 0 || x < 0 && !(n & 1) ? NAN : __power(x, inverse, (1 - back.x - back.y) / n, n & 1);
}
for (float) T cbrt(T x) { return rootn(x, 3); }
for (float) T hypot(T x, T y) { return isinf(x) || isinf(y) ? MAX : length((float2)(x, y)); }

for (float) T __half_exp(T x) { return __exp2(__in_bits((float2)(x, 0)), -1); }
for (float) T cosh(T x) {
    T grown = __half_exp(fabs(x));
    return grown + 0.25f / min(grown, 0x1p60f);
}
for (float) T sinh(T x) {
    if (fabs(x) > 10) return copysign(__half_exp(fabs(x)), x);
    T t = expm1(fabs(x));
    return copysign(0.5f * (t + t / (t + 1)), x);
}
for (float) T tanh(T x) {
    T t = expm1(2 * fabs(x));
    return copysign(fabs(x) > 10 ? 1 : t / (t + 2), x);
}
for (float) T asinh(T x) {
    T a = fabs(x);
    return copysign(a > 1e8f ? log(a) + 0.693147181f : log1p(a + a * a / (1 + sqrt(1 + a * a))), x);
}
for (float) T acosh(T x) { return x < 1 ? NAN : x > 1e8f ? log(x) + 0.693147181f : log1p(x - 1 + sqrt((x - 1) * (x + 1))); }
for (float) T atanh(T x) {
    T a = fabs(x);
    return a > 1 ? NAN : copysign(a == 1 ? MAX : 0.5f * log1p(2 * a / (1 - a)), x);
}

// The sine and cosine of an angle of at most an eighth of a turn, plus some quarter turns.
for (float) float2 __turn(T t, int quarters) {
    T z = t * t, s = t + t * z * (-1.f / 6 + z * (1.f / 120 + z * (-1.f / 5040 + z * (1.f / 362880))));
    T c = 1 + z * (-1.f / 2 + z * (1.f / 24 + z * (-1.f / 720 + z * (1.f / 40320 + z * (-1.f / 3628800)))));
    float2 both = quarters & 1 ? (float2)(c, -s) : (float2)(s, c);
    return quarters & 2 ? -both : both;
}
// Payne and Hanek's reduction: only 96 bits of 2 / pi matter to any one number.
for (float) float2 __sincos(T x) {
    constant uint BITS_OF[] = { 0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab };
    T t = fabs(x);
    uint quarters = 0;
    if (t > 0.785f) {
        uint m = __as(U, t) & 0x7fffff | 0x800000, first = (__as(U, t) >> 23) - 120, word = first / 32, shift = first % 32;
        uint4 words = (uint4)(BITS_OF[word], BITS_OF[word + 1], BITS_OF[word + 2], BITS_OF[word + 3]);
        uint3 window = words.xyz << shift | words.yzw >> 1 >> 31 - shift;
        uint low = m * window.y + mul_hi(m, window.z), high = m * window.x + mul_hi(m, window.y) + (low < m * window.y);
        quarters = high + (1 << 29) >> 30;
        int rest = high - (quarters << 30);
        float2 head = __sum((T)(rest & ~255), ((rest & 255) << 16 | low >> 16) * 0x1p-16f);
        t = __total(__times(__sum(head.x, head.y + (low & 0xffff) * 0x1p-32f), 0x1.921fb6p-30f, -0x1.777a5cp-55f));
    }
    float2 both = __turn(isfinite(x) ? t : NAN, quarters);
    return (float2)(signbit(x) ? -both.x : both.x, both.y);
}
for (float) T sin(T x) { return __sincos(x).x; }
for (float) T cos(T x) { return __sincos(x).y; }
for (float) T tan(T x) {
    float2 both = __sincos(x);
    return both.x / both.y;
}
for (float) T sincos(T x, T *cosine) {
    float2 both = __sincos(x);
    *cosine = both.y;
    return both.x;
}
for (float) float2 __sincospi(T x) {
    T a = fabs(x), within = a - 2 * floor(a / 2), quarters = rint(2 * within);
    float2 both = __turn((within - quarters / 2) * 3.14159265f, (int)quarters);
    T sine = both.x == 0 ? 0 : both.x;
    return (float2)(__as(T, __as(U, sine) ^ signbit(x) << 31), both.y == 0 ? 0 : both.y);
}
for (float) T sinpi(T x) { return __sincospi(x).x; }
for (float) T cospi(T x) { return __sincospi(x).y; }
for (float) T tanpi(T x) {
    float2 both = __sincospi(x);
    return both.y == 0 ? both.x * MAX : both.x / both.y;
}

// The angle of a point in the first quadrant.
for (float) T __angle(T y, T x) {
    bool is_steep = y > x;
    T ratio = x == y ? (T)(x != 0) : is_steep ? x / y : y / x;
    bool is_far = ratio > 0.5f;
    T t = is_far ? (ratio - 1) / (ratio + 1) : ratio, z = t * t;
    T tail = -1.f / 11 + z * (1.f / 13 + z * (-1.f / 15 + z * (1.f / 17 + z * (-1.f / 19 + z * (1.f / 21)))));
    T angle = t + t * z * (-1.f / 3 + z * (1.f / 5 + z * (-1.f / 7 + z * (1.f / 9 + z * tail))));
    if (is_far) return 0.785398163f + ((is_steep ? -angle : angle) - 2.18556950e-8f);
    return is_steep ? 1.57079633f - (angle + 4.37113900e-8f) : angle;
}
for (float) T atan2(T y, T x) {
    T angle = __angle(fabs(y), fabs(x));
    return copysign(signbit(x) ? 3.14159265f - (angle + 8.74227800e-8f) : angle, y);
}
for (float) T atan(T x) { return atan2(x, 1.f); }
for (float) T asin(T x) { return fabs(x) > 1 ? NAN : atan2(x, sqrt((1 - x) * (1 + x))); }
for (float) T acos(T x) { return fabs(x) > 1 ? NAN : atan2(sqrt((1 - x) * (1 + x)), x); }
for (float) T __in_half_turns(T angle) { return angle == 0 ? angle : __total(__times((float2)(angle, 0), 0x1.45f306p-2f, 0x1.b9391p-27f)); }
for (float) T atan2pi(T y, T x) { return __in_half_turns(atan2(y, x)); }
for (float) T atanpi(T x) { return __in_half_turns(atan(x)); }
for (float) T asinpi(T x) { return __in_half_turns(asin(x)); }
for (float) T acospi(T x) { return __in_half_turns(acos(x)); }

for (float) T __small_erf(T x) {
    T z = x * x, tail = 1.f / 216 + z * (-1.f / 1320 + z * (1.f / 9360 + z * (-1.f / 75600 + z * (1.f / 685440))));
    return 1.12837917f * x * (1 + z * (-1.f / 3 + z * (1.f / 10 + z * (-1.f / 42 + z * tail))));
}
// Laplace's continued fraction.
for (float) T __large_erfc(T x) {
    if (x > 11) return 0;
    T divisor = x;
    for (int term = 100; term > 0; term--) divisor = x + 0.5f * term / divisor;
    return __exp2(__in_bits(-__product(x, x)), 0) * 0.564189584f / divisor;
}
for (float) T erf(T x) { return fabs(x) < 0.75f ? __small_erf(x) : copysign(1 - __large_erfc(fabs(x)), x); }
for (float) T erfc(T x) { return x < 0.75f ? 1 - erf(x) : __large_erfc(x); }

// The gamma function of a positive number, times two to the `bias`: Stirling's series, after a shift up to 6.
for (float) T __gamma(T x, int bias) {
    T product = 1, count = 0;
    for (; x + count < 6; count++) product *= x + count;
    float2 z = __sum(x, count), logarithm = __log(z.x), power = __times(logarithm, z.x - 0.5f, z.y), sum = __sum(power.x, -z.x);
    T w = 1 / (z.x * z.x), series = (1.f / 12 + w * (-1.f / 360 + w * (1.f / 1260 - w / 1680)) - z.y / 2) / z.x;
    return __exp2(__in_bits(__sum(sum.x, sum.y + power.y + series)), bias) * 2.50662827f / product;
}
for (float) T tgamma(T x) {
    if (!(x < 36)) return x * MAX;
    if (fabs(x) < 0x1p-30f) return x == 0 ? copysign(MAX, x) : 1 / x;
    if (x > 0) return __gamma(x, 0);
    if (x == trunc(x)) return NAN;
    int bias = x < -20 ? -96 : 0;
    return x < -43 ? copysign(0.f, sinpi(x)) : ldexp(3.14159265f / (sinpi(x) * -x * __gamma(-x, bias)), bias);
}

// Stirling's series, and Euler's reflection. The specification sets no bound here.
for (float) T lgamma_r(T x, int *sign) {
    T a = fabs(x), product = 1, sine = sinpi(x);
    *sign = x > 0 ? 1 : x == 0 ? (signbit(x) ? -1 : 1) : sine == 0 ? 0 : sine < 0 ? -1 : 1;
    if (isinf(x) || x <= 0 && sine == 0) return MAX;
    if (x == 1 || x == 2) return 0;
    for (; a < 6; a++) product *= a;
    T z = 1 / (a * a), value = (a - 0.5f) * log(a) - a + 0.918938533f + (1.f / 12 + z * (-1.f / 360 + z / 1260)) / a - log(product);
    return x > 0 ? value : 1.14472989f - log(fabs(sine)) - log(-x) - value;
}
for (float) T lgamma(T x) {
    int sign;
    return lgamma_r(x, &sign);
}
