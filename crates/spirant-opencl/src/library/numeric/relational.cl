// OpenCL C, "Relational Functions". `select` is in `check/special.rs`.

GENERIC(real) bool isequal(T x, T y) { return x == y; }
GENERIC(real) bool isnotequal(T x, T y) { return x != y; }
GENERIC(real) bool isgreater(T x, T y) { return x > y; }
GENERIC(real) bool isgreaterequal(T x, T y) { return x >= y; }
GENERIC(real) bool isless(T x, T y) { return x < y; }
GENERIC(real) bool islessequal(T x, T y) { return x <= y; }
GENERIC(real) bool islessgreater(T x, T y) { return x < y || x > y; }

// A driver may assume that there are no NaNs and infinities, so these look at the bits.
GENERIC(real) bool isnan(T x) { return magnitude_bits(x) > __as(Unsigned, INFINITY); }
GENERIC(real) bool isinf(T x) { return magnitude_bits(x) == __as(Unsigned, INFINITY); }
GENERIC(real) bool isfinite(T x) { return magnitude_bits(x) < __as(Unsigned, INFINITY); }
GENERIC(real) bool isnormal(T x) { return isfinite(x) && (magnitude_bits(x) >> FRACTION_BITS); }
GENERIC(real) bool isordered(T x, T y) { return !isunordered(x, y); }
GENERIC(real) bool isunordered(T x, T y) { return isnan(x) || isnan(y); }
GENERIC(real) bool signbit(T x) { return __as(Signed, x) < 0; }

GENERIC(signed) int any(Vector x) { return __spirv(T, Union, x) < 0; }
GENERIC(signed) int all(Vector x) { return !any((Vector)~x); }

GENERIC(signed, unsigned, real)
T bitselect(T a, T b, T mask) {
    Unsigned a_bits = __as(Unsigned, a);
    Unsigned b_bits = __as(Unsigned, b);
    return __as(T, (Unsigned)(a_bits ^ ((a_bits ^ b_bits) & __as(Unsigned, mask))));
}
