// Correctly rounded quotients and square roots of `float`s, for `-cl-fp32-correctly-rounded-divide-sqrt`.
//
// The device's own result for the significands is a few places off. The remainder that it leaves is then small, so
// 32 bits hold it exactly, though its terms wrap round. That leads to the exact leading bits.

// The `float` nearest to `bits` * 2^`exponent`, with the sign of `sign`. There are 26 or 27 bits, of which the last
// is set if anything was dropped.
static float nearest_float(uint bits, int exponent, uint sign) {
    int leading = exponent + (31 - (int)clz(bits));
    int field = clamp(leading + 127, 1, 255);
    // Past this shift, all that counts is that the number is less than a tie.
    int shift = clamp(field - 150 - exponent, 1, 28);
    uint kept = bits >> shift;
    uint dropped = bits - (kept << shift);
    kept += dropped + (kept & 1) > 1u << (shift - 1);
    // The leading bit of a normal number, and a carry out of the fraction, both add to the exponent's field.
    uint magnitude = field == 255 ? 0x7f800000 : ((field - 1) << 23) + kept;
    return as_float(magnitude | (sign & 0x80000000));
}

static bool is_ordinary(float x) { return isfinite(x) && magnitude_bits(x); }

GENERIC(float)
static T rounded_quotient(T x, T y) {
    uint sign = as_uint(x) ^ as_uint(y);
    if (!is_ordinary(x) || !is_ordinary(y)) {
        bool is_undefined = isunordered(x, y) || magnitude_bits(x) == magnitude_bits(y);
        uint magnitude = magnitude_bits(x) > magnitude_bits(y) ? as_uint(INFINITY) : 0;
        return is_undefined ? NAN : as_float(magnitude | (sign & 0x80000000));
    }
    int x_exponent;
    int y_exponent;
    uint dividend = significand_of(x, &x_exponent);
    int divisor = significand_of(y, &y_exponent);
    uint quotient = (T)dividend / (T)divisor * 0x1p25f;
    int rest = (dividend << 25) - quotient * divisor;
    int correction = rest / divisor;
    rest -= correction * divisor;
    quotient += correction - (rest < 0);
    return nearest_float(2 * quotient + (rest != 0), x_exponent - y_exponent - 26, sign);
}

GENERIC(float)
static T rounded_root(T x) {
    if (!is_ordinary(x) || signbit(x)) return signbit(x) && magnitude_bits(x) ? NAN : x;
    int exponent;
    uint significand = significand_of(x, &exponent);
    // The square has an even exponent, and a root of 25 bits.
    int shift = 26 - (exponent & 1);
    int root = sqrt((T)significand * (T)(1 << shift));
    int rest = (significand << shift) - (uint)root * root;
    for (; rest < 0; root--) rest += 2 * root - 1;
    for (; rest > 2 * root; root++) rest -= 2 * root + 1;
    return nearest_float(2 * root + (rest != 0), (exponent - shift) / 2 - 1, 0);
}
