// Whole and fractional parts (OpenCL C, "Math Functions"). All are exact or correctly rounded.

GENERIC(real) T floor(T x) { return __spirv(T, Floor, x); }
GENERIC(real) T ceil(T x) { return __spirv(T, Ceil, x); }
GENERIC(real) T trunc(T x) { return __spirv(T, Trunc, x); }
GENERIC(real) T rint(T x) { return __spirv(T, RoundEven, x); }

// Vulkan's Round leaves ties to the device, and adding 1/2 would round the number just below it.
GENERIC(real)
T round(T x) {
    bool goes_outwards = fabs(x - trunc(x)) >= (T)0.5f;
    return copysign(trunc(fabs(x)) + (T)goes_outwards, x);
}

GENERIC(real)
T fract(T x, T *whole) {
    // The difference from a tiny negative number would round to 1.
    const T BELOW_ONE = __as(T, (Unsigned)(__as(Unsigned, (T)1) - 1));
    *whole = floor(x);
    return isinf(x) ? copysign((T)0, x) : isnan(x) ? x : fmin(x - floor(x), BELOW_ONE);
}

GENERIC(real)
T modf(T x, T *whole) {
    *whole = trunc(x);
    return copysign(isinf(x) ? 0 : x - trunc(x), x);
}
