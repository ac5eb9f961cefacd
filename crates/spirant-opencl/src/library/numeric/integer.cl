// OpenCL C, "Integer Functions". `min`, `max` and `clamp` are in `common.cl`.

GENERIC(signed) Unsigned abs(T x) { return __spirv(Unsigned, SAbs, x); }
GENERIC(unsigned) T abs(T x) { return x; }

GENERIC(signed, unsigned)
Unsigned abs_diff(T x, T y) {
    return x < y ? (Unsigned)y - (Unsigned)x : (Unsigned)x - (Unsigned)y;
}

// The halves are added, so nothing overflows. The last term is what the two low bits give.
GENERIC(signed, unsigned) T hadd(T x, T y) { return (x >> 1) + (y >> 1) + (x & y & 1); }
GENERIC(signed, unsigned) T rhadd(T x, T y) { return (x >> 1) + (y >> 1) + ((x | y) & 1); }

GENERIC(signed, unsigned)
T add_sat(T x, T y) {
    return y > 0 ? (x > MAX - y ? MAX : x + y) : (x < MIN - y ? MIN : x + y);
}

GENERIC(signed, unsigned)
T sub_sat(T x, T y) {
    return y > 0 ? (x < MIN + y ? MIN : x - y) : (x > MAX + y ? MAX : x - y);
}

GENERIC(signed, unsigned)
T rotate(T x, T count) {
    uint left = count & (BITS - 1);
    uint right = -left & (BITS - 1);
    return ((Unsigned)x << left) | ((Unsigned)x >> right);
}

// The result is defined only for factors of 24 bits, where it is the plain product.
GENERIC(int, uint) T mul24(T x, T y) { return x * y; }
GENERIC(int, uint) T mad24(T x, T y, T z) { return x * y + z; }

GENERIC(char, uchar, short, ushort) T mul_hi(T x, T y) { return ((uint)x * (uint)y) >> BITS; }

// Where the device is not asked, it is long multiplication with two digits, each of half the width.
GENERIC(int, uint, long, ulong)
T mul_hi(T x, T y) {
#ifdef __SPIRANT_EXTENDED_PRODUCTS
    if (BITS == 32) return MIN < 0 ? __spirv(T, SMulExtended, x, y) : __spirv(T, UMulExtended, x, y);
#endif
    const int DIGIT_BITS = BITS / 2;
    const Unsigned DIGIT_MASK = ((Unsigned)1 << DIGIT_BITS) - 1;
    Unsigned x_low = x & DIGIT_MASK;
    Unsigned x_high = (Unsigned)x >> DIGIT_BITS;
    Unsigned y_low = y & DIGIT_MASK;
    Unsigned y_high = (Unsigned)y >> DIGIT_BITS;
    Unsigned first_cross = x_high * y_low + ((x_low * y_low) >> DIGIT_BITS);
    Unsigned second_cross = x_low * y_high + (first_cross & DIGIT_MASK);
    Unsigned high = x_high * y_high + (first_cross >> DIGIT_BITS) + (second_cross >> DIGIT_BITS);
    // Taken as unsigned, a negative factor is too large by 2^BITS.
    return high - (x < 0 ? y : 0) - (y < 0 ? x : 0);
}

GENERIC(signed, unsigned) T mad_hi(T x, T y, T z) { return mul_hi(x, y) + z; }

// The result is worked out in twice the width. It fits if its high half only extends the sign of the low one.
GENERIC(signed, unsigned)
T mad_sat(T x, T y, T z) {
    Unsigned low = (Unsigned)x * (Unsigned)y + (Unsigned)z;
    bool carries = low < (Unsigned)z;
    T high = mul_hi(x, y) + carries - (z < 0);
    bool fits = high == ((T)low < 0 ? (T)-1 : (T)0);
    return fits ? (T)low : high < 0 ? MIN : MAX;
}

GENERIC(char) short upsample(T high, Unsigned low) { return (high << BITS) | low; }
GENERIC(uchar) ushort upsample(T high, Unsigned low) { return (high << BITS) | low; }
GENERIC(short) int upsample(T high, Unsigned low) { return (high << BITS) | low; }
GENERIC(ushort) uint upsample(T high, Unsigned low) { return (high << BITS) | low; }
GENERIC(int) long upsample(T high, Unsigned low) { return ((long)high << BITS) | low; }
GENERIC(uint) ulong upsample(T high, Unsigned low) { return ((ulong)high << BITS) | low; }

// Vulkan counts the bits of 32-bit integers only. FindUMsb gives -1 for zero.
GENERIC(long, ulong) T clz(T x) { return ((Unsigned)x >> 32) ? clz((uint)(x >> 32)) : 32 + clz((uint)x); }
GENERIC(signed, unsigned) T clz(T x) { return BITS - 1 - __spirv(int, FindUMsb, (Unsigned)x); }
GENERIC(long, ulong) T popcount(T x) { return popcount((uint)x) + popcount((uint)(x >> 32)); }
GENERIC(signed, unsigned) T popcount(T x) { return __spirv(int, BitCount, (Unsigned)x); }

GENERIC(signed, unsigned)
T ctz(T x) {
    T below_lowest_bit = ~x & (x - 1);
    return popcount(below_lowest_bit);
}
