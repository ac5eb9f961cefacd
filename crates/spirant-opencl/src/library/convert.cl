// Conversions that saturate or round. A mode is 0 to nearest, 1 to zero, 2 upwards and 3 downwards.

for (float double) R __saturate(T x) { return isnan(x) ? 0 : x <= (T)R_MIN ? R_MIN : x >= (T)R_MAX ? R_MAX : (R)x; }
for (signed unsigned) R __saturate(T x) {
    if (x < 0) return R_MIN == 0 || R_BITS < BITS && x < (T)R_MIN ? R_MIN : (R)x;
    return (R_BITS < BITS || R_BITS == BITS && R_MIN < 0) && x > (T)R_MAX ? R_MAX : (R)x;
}

// Mends a result that was rounded the wrong way. `order` is the sign of its excess over the exact value.
for (real) T __mend(T rounded, int order, int mode) {
    bool goes_down = mode == 3 || mode == 1 && !signbit(rounded);
    return goes_down && order > 0 ? nextafter(rounded, MIN) : !goes_down && order < 0 ? nextafter(rounded, MAX) : rounded;
}
for (real) R __round_to(T x, int mode) { return __mend((R)x, ((T)(R)x > x) - ((T)(R)x < x), mode); }
for (signed unsigned) R __round_to(T x, int mode) {
    R rounded = x;
    bool is_too_large = isinf(rounded) || BITS > 16 && rounded >= (R)MAX;
    return __mend(rounded, is_too_large ? (x < 0 ? -1 : 1) : ((T)rounded > x) - ((T)rounded < x), mode);
}

for (ushort) float __from_half(T bits) {
    uint magnitude = bits & 0x7fff;
    uint wide = magnitude < 0x400 ? __as(uint, magnitude * 0x1p-24f) : (magnitude << 13) + (magnitude < 0x7c00 ? 112 << 23 : 224 << 23);
    return __as(float, wide | (bits & 0x8000) << 16);
}
for (float double) ushort __to_half(T x, int mode) {
    uint sign = signbit(x) << 15;
    if (!isfinite(x) || !__magnitude(x)) return sign | (isnan(x) ? 0x7e00 : isinf(x) ? 0x7c00 : 0);
    int low, width = __fraction_bits(x);
    U significand = __significand(x, &low);
    int exponent = max(low + width, -14), shift = min(exponent - 10 - low, width + 2);
    U tie = (U)1 << shift - 1, rest = significand & 2 * tie - 1;
    uint bits = (exponent + 14 << 10) + (uint)(significand >> shift);
    bool is_away = mode == (sign ? 3 : 2);
    bits += mode == 0 ? rest > tie || rest == tie && bits & 1 : is_away && rest;
    return sign | min(bits, mode == 0 || is_away ? 0x7c00u : 0x7bffu);
}

// clspv's own loads of halves that are packed in words.
for (uint) float2 __clspv_vloada_half2(size_t index, T *words) { return __from_half(as_ushort2(words[index])); }
for (uint) float4 __clspv_vloada_half4(size_t index, V *pairs) { return __from_half(as_ushort4(pairs[index])); }
