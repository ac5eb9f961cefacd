// The device's own functions (OpenCL C, "Math Functions"), whose accuracy is whatever Vulkan promises.
// Those that the specification lacks, such as `native_asin`, are for `-cl-native-math`.

GENERIC(float) T native_sin(T x) { return __spirv(T, Sin, x); }
GENERIC(float) T native_cos(T x) { return __spirv(T, Cos, x); }
GENERIC(float) T native_tan(T x) { return __spirv(T, Tan, x); }
GENERIC(float) T native_asin(T x) { return __spirv(T, Asin, x); }
GENERIC(float) T native_acos(T x) { return __spirv(T, Acos, x); }
GENERIC(float) T native_atan(T x) { return __spirv(T, Atan, x); }
GENERIC(float) T native_sinh(T x) { return __spirv(T, Sinh, x); }
GENERIC(float) T native_cosh(T x) { return __spirv(T, Cosh, x); }
GENERIC(float) T native_tanh(T x) { return __spirv(T, Tanh, x); }
GENERIC(float) T native_asinh(T x) { return __spirv(T, Asinh, x); }
GENERIC(float) T native_acosh(T x) { return __spirv(T, Acosh, x); }
GENERIC(float) T native_atanh(T x) { return __spirv(T, Atanh, x); }
GENERIC(float) T native_exp(T x) { return __spirv(T, Exp, x); }
GENERIC(float) T native_exp2(T x) { return __spirv(T, Exp2, x); }
GENERIC(float) T native_log(T x) { return __spirv(T, Log, x); }
GENERIC(float) T native_log2(T x) { return __spirv(T, Log2, x); }
GENERIC(float) T native_sqrt(T x) { return __spirv(T, Sqrt, x); }
GENERIC(float) T native_rsqrt(T x) { return __spirv(T, InverseSqrt, x); }
GENERIC(float) T native_exp10(T x) { return native_exp2(x * LOG2_10); }
GENERIC(float) T native_log10(T x) { return native_log2(x) * 0.301029996f; }
GENERIC(float) T native_powr(T x, T y) { return __spirv(T, Pow, x, y); }
GENERIC(float) T native_pow(T x, T y) { return __spirv(T, Pow, x, y); }
GENERIC(float) T native_atan2(T y, T x) { return __spirv(T, Atan2, y, x); }
GENERIC(float) T native_divide(T x, T y) { return x / y; }
GENERIC(float) T native_recip(T x) { return 1 / x; }
GENERIC(real) T native_fma(T a, T b, T c) { return __spirv(T, Fma, a, b, c); }
