// Integer functions, and those that look at the bits of any type.

for (signed unsigned) U abs(T x) { return x < 0 ? -(U)x : (U)x; }
for (signed unsigned) U abs_diff(T x, T y) { return x < y ? (U)y - (U)x : (U)x - (U)y; }
for (int) T min(T x, T y) { return __spirv(T, SMin, x, y); }
for (int) T max(T x, T y) { return __spirv(T, SMax, x, y); }
for (signed unsigned real) T min(T x, T y) { return y < x ? y : x; }
for (signed unsigned real) T max(T x, T y) { return x < y ? y : x; }
for (signed unsigned) T clamp(T x, T low, T high) { return min(max(x, low), high); }
for (signed unsigned) T hadd(T x, T y) { return (x >> 1) + (y >> 1) + (x & y & 1); }
for (signed unsigned) T rhadd(T x, T y) { return (x >> 1) + (y >> 1) + ((x | y) & 1); }
for (signed unsigned) T add_sat(T x, T y) { return y > 0 ? (x > MAX - y ? MAX : x + y) : (x < MIN - y ? MIN : x + y); }
for (signed unsigned) T sub_sat(T x, T y) { return y > 0 ? (x < MIN + y ? MIN : x - y) : (x > MAX + y ? MAX : x - y); }
for (signed unsigned) T rotate(T x, T count) {
    uint left = count & (BITS - 1);
    return (U)x << left | (U)x >> (-left & (BITS - 1));
}
for (int uint) T mul24(T x, T y) { return x * y; }
for (int uint) T mad24(T x, T y, T z) { return x * y + z; }

for (char uchar short ushort) T mul_hi(T x, T y) { return (uint)x * (uint)y >> BITS; }
for (int uint long ulong) T mul_hi(T x, T y) {
    const int HALF = BITS / 2;
    U mask = ((U)1 << HALF) - 1, x0 = x & mask, x1 = (U)x >> HALF, y0 = y & mask, y1 = (U)y >> HALF;
    U first = x1 * y0 + (x0 * y0 >> HALF), second = x0 * y1 + (first & mask);
    return x1 * y1 + (first >> HALF) + (second >> HALF) - (x < 0 ? y : 0) - (y < 0 ? x : 0);
}
for (signed unsigned) T mad_hi(T x, T y, T z) { return mul_hi(x, y) + z; }
for (signed unsigned) T mad_sat(T x, T y, T z) {
    U low = (U)x * (U)y + (U)z;
    T high = mul_hi(x, y) + (low < (U)z) - (z < 0);
    return high == ((T)low < 0 ? (T)-1 : (T)0) ? (T)low : high < 0 ? MIN : MAX;
}

for (char) short upsample(T high, U low) { return high << 8 | low; }
for (uchar) ushort upsample(T high, U low) { return high << 8 | low; }
for (short) int upsample(T high, U low) { return high << 16 | low; }
for (ushort) uint upsample(T high, U low) { return high << 16 | low; }
for (int) long upsample(T high, U low) { return (long)high << 32 | low; }
for (uint) ulong upsample(T high, U low) { return (ulong)high << 32 | low; }

for (long ulong) T clz(T x) { return (U)x >> 32 ? clz((uint)(x >> 32)) : 32 + clz((uint)x); }
for (signed unsigned) T clz(T x) { return BITS - 1 - __spirv(int, FindUMsb, (U)x); }
for (long ulong) T popcount(T x) { return popcount((uint)x) + popcount((uint)(x >> 32)); }
for (signed unsigned) T popcount(T x) { return __spirv(int, BitCount, (U)x); }
for (signed unsigned) T ctz(T x) { return popcount((T)(~x & (x - 1))); }

for (signed unsigned real) T bitselect(T a, T b, T mask) {
    return __as(T, (U)(__as(U, a) ^ (__as(U, a) ^ __as(U, b)) & __as(U, mask)));
}
for (signed) int any(V x) { return __spirv(T, Union, x) < 0; }
for (signed) int all(V x) { return !any((V)~x); }

for (char short) int arm_dot(V a, V b) { return __spirv(int, Sum, __widen(a) * __widen(b)); }
for (uchar ushort) uint arm_dot(V a, V b) { return __spirv(int, Sum, __widen(a) * __widen(b)); }
for (signed unsigned) int __widen(T x) { return x; }
for (char short) int arm_dot_acc(V a, V b, int sum) { return arm_dot(a, b) + sum; }
for (uchar ushort) uint arm_dot_acc(V a, V b, uint sum) { return arm_dot(a, b) + sum; }
for (char) int arm_dot_acc_sat(V a, V b, int sum) { return add_sat(arm_dot(a, b), sum); }
for (uchar) uint arm_dot_acc_sat(V a, V b, uint sum) { return add_sat(arm_dot(a, b), sum); }
for (uint) uint dot_4x8packed_uu_uint(uint a, uint b) { return dot(as_uchar4(a), as_uchar4(b)); }
for (uint) uint dot_acc_sat_4x8packed_uu_uint(uint a, uint b, uint sum) { return dot_acc_sat(as_uchar4(a), as_uchar4(b), sum); }
for (uint) int dot_4x8packed_ss_int(uint a, uint b) { return dot(as_char4(a), as_char4(b)); }
for (uint) int dot_acc_sat_4x8packed_ss_int(uint a, uint b, int sum) { return dot_acc_sat(as_char4(a), as_char4(b), sum); }
for (uint) int dot_4x8packed_us_int(uint a, uint b) { return dot(as_uchar4(a), as_char4(b)); }
for (uint) int dot_acc_sat_4x8packed_us_int(uint a, uint b, int sum) { return dot_acc_sat(as_uchar4(a), as_char4(b), sum); }
for (uint) int dot_4x8packed_su_int(uint a, uint b) { return dot(as_char4(a), as_uchar4(b)); }
for (uint) int dot_acc_sat_4x8packed_su_int(uint a, uint b, int sum) { return dot_acc_sat(as_char4(a), as_uchar4(b), sum); }
