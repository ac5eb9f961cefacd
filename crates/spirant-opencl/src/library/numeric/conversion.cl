// The steps of `convert_`, `vstore_half` and `vload_half`, which `check/rounding.rs` chooses.
// See OpenCL C, "Explicit Conversions" and "Vector Data Load and Store Functions". All are exact.

// As `Rounding` in `check/rounding.rs`.
enum { TO_NEAREST = 0, TOWARD_ZERO = 1, UPWARDS = 2, DOWNWARDS = 3 };

// `RESULT_MAX` may round up to a `T` that is just out of range, so being equal to that saturates too.
GENERIC(float, double)
static Result saturated(T x) {
    return isnan(x) ? 0 : x <= (T)RESULT_MIN ? RESULT_MIN : x >= (T)RESULT_MAX ? RESULT_MAX : (Result)x;
}

GENERIC(signed, unsigned)
static Result saturated(T x) {
    const bool IS_NARROWER = RESULT_BITS < BITS;
    const bool HAS_LOWER_MAX = IS_NARROWER || (RESULT_BITS == BITS && RESULT_MIN < 0);
    if (x < 0) return RESULT_MIN == 0 || (IS_NARROWER && x < (T)RESULT_MIN) ? RESULT_MIN : (Result)x;
    return HAS_LOWER_MAX && x > (T)RESULT_MAX ? RESULT_MAX : (Result)x;
}

// Whether a directed rounding makes the magnitude of an inexact result greater.
static bool rounds_outwards(int rounding, bool is_negative) {
    return rounding == (is_negative ? DOWNWARDS : UPWARDS);
}

// A directed rounding. The device converts only the bits that fit, which is exact however it rounds.
GENERIC(int, uint, long, ulong)
static Result integer_to_float(T x, int rounding) {
    const int PRECISION = RESULT_BITS == 32 ? 24 : 53;
    Unsigned magnitude = abs(x);
    int dropped_bits = max((BITS - PRECISION) - (int)clz(magnitude), 0);
    Unsigned kept = (magnitude >> dropped_bits) << dropped_bits;
    Result result = kept;
    if (kept != magnitude && rounds_outwards(rounding, x < 0)) result += (Result)((Unsigned)1 << dropped_bits);
    return x < 0 ? -result : result;
}

// The bits of `x` in a narrower format, which has `width` bits in all and `fraction_bits` after the point.
GENERIC(float, double)
static uint narrowed_bits(T x, int rounding, int width, int fraction_bits) {
    uint sign_bit = signbit(x) << (width - 1);
    uint infinity = (1u << (width - 1)) - (1u << fraction_bits);
    uint quiet_nan = infinity | (1u << (fraction_bits - 1));
    if (!isfinite(x) || !magnitude_bits(x)) return sign_bit | (isnan(x) ? quiet_nan : isinf(x) ? infinity : 0);

    int last_place;
    Unsigned significand = significand_of(x, &last_place);
    int least_exponent = 2 - (1 << (width - fraction_bits - 2));
    int exponent = max(last_place + FRACTION_BITS, least_exponent);
    // Past this shift, all that counts is that the number is less than a tie.
    int shift = min(exponent - fraction_bits - last_place, FRACTION_BITS + 2);
    Unsigned tie = (Unsigned)1 << (shift - 1);
    Unsigned dropped = significand & (2 * tie - 1);

    // The leading bit of a normal number, and a carry out of the fraction, both add to the exponent's field.
    Unsigned bits = ((Unsigned)(exponent - least_exponent) << fraction_bits) + (significand >> shift);
    bool is_outwards = rounds_outwards(rounding, sign_bit);
    bits += rounding == TO_NEAREST ? dropped > tie || (dropped == tie && (bits & 1)) : is_outwards && dropped;
    uint greatest = rounding == TO_NEAREST || is_outwards ? infinity : infinity - 1;
    return sign_bit | (uint)min(bits, (Unsigned)greatest);
}

GENERIC(double) static float double_to_float(T x, int rounding) { return as_float(narrowed_bits(x, rounding, 32, 23)); }
GENERIC(float, double) static ushort to_half_bits(T x, int rounding) { return narrowed_bits(x, rounding, 16, 10); }

static float from_half_bits(ushort bits) {
    const uint LEAST_NORMAL = 0x0400;
    const uint HALF_INFINITY = 0x7c00;
    const uint SIGN_BIT = 0x8000;
    // What the exponent's field gains: the difference of the biases, or what fills it with ones.
    const uint FINITE_GAIN = (127 - 15) << 23;
    const uint INFINITE_GAIN = (255 - 31) << 23;
    uint magnitude = bits & (SIGN_BIT - 1);
    uint wide = magnitude < LEAST_NORMAL
        ? as_uint(magnitude * 0x1p-24f)
        : (magnitude << (23 - 10)) + (magnitude < HALF_INFINITY ? FINITE_GAIN : INFINITE_GAIN);
    return as_float(wide | ((bits & SIGN_BIT) << 16));
}

// clspv's own loads of halves that are packed in words.
float2 __clspv_vloada_half2(size_t index, uint *words) { return from_half_bits(as_ushort2(words[index])); }
float4 __clspv_vloada_half4(size_t index, uint2 *pairs) { return from_half_bits(as_ushort4(pairs[index])); }
