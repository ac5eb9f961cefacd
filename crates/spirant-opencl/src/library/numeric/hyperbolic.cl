// Hyperbolic functions (OpenCL C, "Math Functions"). `tanh` and `atanh` are allowed 5 ulp, and the others 4.
// Each is written by way of `expm1` or `log1p` where the textbook's formula would cancel.

// e^x / 2, which is finite for a while after e^x is not.
GENERIC(float, double) static T halved_exp(T x) { return pair_exp2(to_base_2((Pair)(0, x)), -1); }

GENERIC(float, double)
T cosh(T x) {
    // Vulkan's division is accurate only for divisors well within range. By here the quotient counts for nothing.
    const T LARGEST_DIVISOR = 0x1p60f;
    T growing = halved_exp(fabs(x));
    return growing + 0.25f / min(growing, LARGEST_DIVISOR);
}

// With t = e^|x| - 1, sinh |x| = (t + t / (t + 1)) / 2. Past BITS / 3, e^-|x| is lost in rounding.
GENERIC(float, double)
T sinh(T x) {
    if (fabs(x) > BITS / 3) return copysign(halved_exp(fabs(x)), x);
    T t = expm1(fabs(x));
    return copysign(0.5f * (t + t / (t + 1)), x);
}

// With t = e^(2|x|) - 1, tanh |x| = t / (t + 2).
GENERIC(float, double)
T tanh(T x) {
    T t = expm1(2 * fabs(x));
    return copysign(fabs(x) > BITS / 3 ? 1 : t / (t + 2), x);
}

// ln(a + sqrt(a^2 + 1)). Past 10^8 that rounds to ln(2a), whose square cannot overflow.
GENERIC(float, double)
T asinh(T x) {
    T a = fabs(x);
    return copysign(a > 1e8f ? log(a) + LN_2 : log1p(a + a * a / (1 + sqrt(1 + a * a))), x);
}

// ln(x + sqrt(x^2 - 1)), likewise.
GENERIC(float, double)
T acosh(T x) {
    return x < 1 ? NAN : x > 1e8f ? log(x) + LN_2 : log1p((x - 1) + sqrt((x - 1) * (x + 1)));
}

// ln((1 + a) / (1 - a)) / 2.
GENERIC(float, double)
T atanh(T x) {
    T a = fabs(x);
    return a > 1 ? NAN : copysign(a == 1 ? INFINITY : 0.5f * log1p(2 * a / (1 - a)), x);
}
