// OpenCL C, "Common Functions", with their kin among the integer and math functions. Each is the formula that the
// specification gives for it.

GENERIC(signed) T min(T x, T y) { return __spirv(T, SMin, x, y); }
GENERIC(signed) T max(T x, T y) { return __spirv(T, SMax, x, y); }
GENERIC(unsigned) T min(T x, T y) { return __spirv(T, UMin, x, y); }
GENERIC(unsigned) T max(T x, T y) { return __spirv(T, UMax, x, y); }
GENERIC(real) T min(T x, T y) { return y < x ? y : x; }
GENERIC(real) T max(T x, T y) { return x < y ? y : x; }

// These prefer a number to a NaN.
GENERIC(real) T fmin(T x, T y) { return __spirv(T, NMin, x, y); }
GENERIC(real) T fmax(T x, T y) { return __spirv(T, NMax, x, y); }
GENERIC(real) T minmag(T x, T y) { return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y); }
GENERIC(real) T maxmag(T x, T y) { return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y); }

GENERIC(signed) T clamp(T x, T low, T high) { return __spirv(T, SClamp, x, low, high); }
GENERIC(unsigned) T clamp(T x, T low, T high) { return __spirv(T, UClamp, x, low, high); }
GENERIC(real) T clamp(T x, T low, T high) { return __spirv(T, NClamp, x, low, high); }

GENERIC(real) T fdim(T x, T y) { return x <= y ? 0 : x - y; }
GENERIC(real) T mix(T x, T y, T a) { return mad(y - x, a, x); }
GENERIC(real) T step(T edge, T x) { return !(x < edge); }
GENERIC(real) T sign(T x) { return isnan(x) ? 0 : x == 0 ? x : copysign((T)1, x); }

// The factors are 180 / pi and its inverse. Two roundings keep within the 2 ulp that are allowed.
GENERIC(real) T degrees(T x) { return x * (T)57.29577951308232; }
GENERIC(real) T radians(T x) { return x * (T)0.017453292519943295; }

GENERIC(real)
T smoothstep(T low, T high, T x) {
    T t = clamp((x - low) / (high - low), (T)0, (T)1);
    return t * t * (3 - 2 * t);
}
