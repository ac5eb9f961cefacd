// Remainders (OpenCL C, "Math Functions"), which must be exact.

// The remainder of |x| / |y|, by long division of the significands. `quotient` gets the low bits of the quotient.
GENERIC(float, double)
static T divide_magnitudes(T x, T y, int *quotient) {
    *quotient = 0;
    if (!isfinite(x) || isnan(y) || !magnitude_bits(y)) return NAN;
    if (magnitude_bits(x) < magnitude_bits(y)) return fabs(x);
    int place;
    int last_place;
    int digits = 0;
    Unsigned rest = significand_of(x, &place);
    Unsigned divisor = significand_of(y, &last_place);
    for (;; place--) {
        digits = 2 * digits + (rest >= divisor);
        if (rest >= divisor) rest -= divisor;
        if (place == last_place) break;
        rest <<= 1;
    }
    *quotient = digits;
    return ldexp((T)rest, last_place);
}

GENERIC(float, double)
T fmod(T x, T y) {
    int quotient;
    return copysign(divide_magnitudes(x, y, &quotient), x);
}

// The quotient is rounded to nearest, with ties to even. Seven of its bits are asked for.
GENERIC(float, double)
T remquo(T x, T y, int *quotient) {
    int truncated;
    T excess = divide_magnitudes(x, y, &truncated);
    T lack = fabs(y) - excess;
    bool rounds_up = lack < excess || (lack == excess && (truncated & 1));
    *quotient = ((truncated + rounds_up) & 0x7f) * (signbit(x) == signbit(y) ? 1 : -1);
    T rest = rounds_up ? -lack : excess;
    return signbit(x) ? -rest : rest;
}

GENERIC(float, double)
T remainder(T x, T y) {
    int quotient;
    return remquo(x, y, &quotient);
}
