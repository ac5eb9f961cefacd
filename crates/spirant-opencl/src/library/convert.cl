// Conversions that saturate or round. A mode is 0 to nearest, 1 to zero, 2 upwards and 3 downwards.

for (float double) R __saturate(T x) { return isnan(x) ? 0 : x <= (T)R_MIN ? R_MIN : x >= (T)R_MAX ? R_MAX : (R)x; }
for (signed unsigned) R __saturate(T x) {
    if (x < 0) return R_MIN == 0 || R_BITS < BITS && x < (T)R_MIN ? R_MIN : (R)x;
    return (R_BITS < BITS || R_BITS == BITS && R_MIN < 0) && x > (T)R_MAX ? R_MAX : (R)x;
}

// Whether a mode that is not to nearest makes the magnitude of an inexact result greater.
for (int) bool __rounds_away(int mode, bool is_negative) { return mode == (is_negative ? 3 : 2); }

// The bits of `x` in a narrower format, which has `width` bits in all and `fraction` bits after the point.
for (float double) uint __narrowed(T x, int mode, int width, int fraction) {
    uint sign = signbit(x) << (width - 1), infinity = (1u << (width - 1)) - (1u << fraction);
    if (!isfinite(x) || !__magnitude(x)) return sign | (isnan(x) ? infinity | (1u << (fraction - 1)) : isinf(x) ? infinity : 0);
    int least = 2 - (1 << (width - fraction - 2));
    int low, precision = __fraction_bits(x);
    U significand = __significand(x, &low);
    int exponent = max(low + precision, least), shift = min(exponent - fraction - low, precision + 2);
    U tie = (U)1 << (shift - 1), rest = significand & (2 * tie - 1);
    U bits = ((U)(exponent - least) << fraction) + (significand >> shift);
    bool is_away = __rounds_away(mode, sign);
    bits += mode == 0 ? rest > tie || (rest == tie && (bits & 1)) : is_away && rest;
    return sign | (uint)min(bits, (U)(mode == 0 || is_away ? infinity : infinity - 1));
}
for (double) float __to_float(T x, int mode) { return __as(float, __narrowed(x, mode, 32, 23)); }
for (float double) ushort __to_half(T x, int mode) { return __narrowed(x, mode, 16, 10); }

// The device converts only the bits that fit, which is exact however it rounds.
for (int uint long ulong) R __from_integer(T x, int mode) {
    U magnitude = abs(x);
    int excess = max(BITS - (int)clz(magnitude) - (R_BITS == 32 ? 24 : 53), 0);
    U kept = (magnitude >> excess) << excess;
    R result = (R)kept;
    if (kept != magnitude && __rounds_away(mode, x < 0)) result += (R)((U)1 << excess);
    return x < 0 ? -result : result;
}

for (ushort) float __from_half(T bits) {
    uint magnitude = bits & 0x7fff;
    uint wide = magnitude < 0x400 ? __as(uint, magnitude * 0x1p-24f) : (magnitude << 13) + (magnitude < 0x7c00 ? 112 << 23 : 224 << 23);
    return __as(float, wide | (bits & 0x8000) << 16);
}

// clspv's own loads of halves that are packed in words.
for (uint) float2 __clspv_vloada_half2(size_t index, T *words) { return __from_half(as_ushort2(words[index])); }
for (uint) float4 __clspv_vloada_half4(size_t index, V *pairs) { return __from_half(as_ushort4(pairs[index])); }
