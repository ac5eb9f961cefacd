// Sines, cosines and tangents (OpenCL C, "Math Functions"). For any argument, `tan` is allowed 5 ulp, `tanpi` 6, and
// the others 4.
//
// A `Pair` that these give is a point on the unit circle: `x` is the cosine, and `y` the sine.

// The point at an angle |t| <= pi / 4, and some quarter turns more.
// Taylor's series are cut where the next term is below 2^-29, or for a `double` 2^-58.
GENERIC(float, double)
static Pair point_at_small_angle(T t, int quarters) {
    T square = t * t;
    T sine = t + t * square * __series(square, 4,
        -1. / 6, 1. / 120, -1. / 5040, 1. / 362880,
        -1. / 39916800, 1. / 6227020800, -1. / 1307674368000, 1. / 355687428096000);
    T cosine = 1 + square * __series(square, 5,
        -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800,
        1. / 479001600, -1. / 87178291200, 1. / 20922789888000);
    Pair point = (quarters & 1) ? (Pair)(-sine, cosine) : (Pair)(cosine, sine);
    return (quarters & 2) ? -point : point;
}

// A word of the bits of 2 / pi, from bit `first` on. The first word of the table is the whole part.
// A shift's count is taken modulo the width, so `~first` is one less than the bits that the first word gives.
GENERIC(uint)
static T bits_of_two_over_pi(T first) {
    constant T WORDS[] = { 0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab };
    T index = first / BITS;
    return (WORDS[index] << first) | ((WORDS[index + 1] >> 1) >> ~first);
}

GENERIC(ulong)
static T bits_of_two_over_pi(T first) {
    constant T WORDS[] = {
        0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
        0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
        0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
        0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab
    };
    T index = first / BITS;
    return (WORDS[index] << first) | ((WORDS[index + 1] >> 1) >> ~first);
}

// Cody and Waite's reduction takes pi / 2 in pieces, the first three of which have 15 bits. Their products with a
// number of `quarters` below 512 are exact, and so is the first difference.
static float less_quarters(float angle, float quarters) {
    float2 coarse = exact_sum(angle - quarters * 0x1.922p0f, quarters * 0x1.2afp-18f);
    float2 fine = exact_sum(coarse.hi, quarters * -0x1.0b48p-34f);
    return fine.hi + ((coarse.lo + fine.lo) + quarters * 0x1.ee59dap-50f);
}

// For larger angles and for a `double`, Payne and Hanek's reduction works out |x| * 2 / pi, the number of quarter
// turns, in integers. Only three words of 2 / pi matter: earlier bits add whole turns, and later ones too little.
GENERIC(float, double)
static Pair point_at_angle(T x) {
    const float EIGHTH_TURN = 0.785f;
    // The number has two words, with its point two bits from the top.
    const int POINT = BITS - 2;
    const Unsigned ONE_QUARTER = (Unsigned)1 << POINT;
    const int DIGIT_BITS = BITS / 2;
    const T DIGIT = (T)1 / ((Unsigned)1 << DIGIT_BITS);

    T angle = fabs(x);
    Unsigned quarters = 0;
    if (BITS == 32 && angle < 800) {
        T whole = rint(angle * (2 * INVERSE_PI));
        quarters = (int)whole;
        angle = less_quarters(angle, whole);
    } else if (angle > EIGHTH_TURN) {
        int exponent;
        Unsigned significand = significand_of(angle, &exponent);
        Unsigned first = exponent + POINT;
        Unsigned top = bits_of_two_over_pi(first);
        Unsigned middle = bits_of_two_over_pi(first + BITS);
        Unsigned bottom = bits_of_two_over_pi(first + 2 * BITS);

        Unsigned middle_product = significand * middle;
        Unsigned low = middle_product + mul_hi(significand, bottom);
        bool carries = low < middle_product;
        Unsigned high = significand * top + mul_hi(significand, middle) + carries;
        quarters = (high + ONE_QUARTER / 2) >> POINT;

        // What is left over is converted in three pieces, as it may start with many zeros.
        Signed rest = high - (quarters << POINT);
        T coarse = rest & ~0xff;
        T fine = (((rest & 0xff) << DIGIT_BITS) | (low >> DIGIT_BITS)) * DIGIT;
        T finest = ((low << DIGIT_BITS) >> DIGIT_BITS) * (DIGIT * DIGIT);
        Pair head = exact_sum(coarse, fine);
        Pair fraction = exact_sum(head.hi, head.lo + finest);
        angle = pair_total(pair_times(fraction, PI / 2 / ONE_QUARTER, PI_LOW / 2 / ONE_QUARTER));
    }
    Pair point = point_at_small_angle(isfinite(x) ? angle : NAN, quarters);
    return (Pair)(point.x, signbit(x) ? -point.y : point.y);
}

GENERIC(float, double) T sin(T x) { return point_at_angle(x).y; }
GENERIC(float, double) T cos(T x) { return point_at_angle(x).x; }

GENERIC(float, double)
T tan(T x) {
    Pair point = point_at_angle(x);
    return point.y / point.x;
}

GENERIC(float, double)
T sincos(T x, T *cosine) {
    Pair point = point_at_angle(x);
    *cosine = point.x;
    return point.y;
}

// The point at the angle x * pi, whose reduction is exact. A sine of zero has the sign of x, and a cosine of zero is
// positive ("Additional Requirements Beyond C99 TC2").
GENERIC(float, double)
static Pair point_at_half_turns(T x) {
    T half_turns = fabs(x);
    T within_turn = half_turns - 2 * floor(half_turns / 2);
    T quarters = rint(2 * within_turn);
    Pair point = point_at_small_angle((within_turn - quarters / 2) * PI, (int)quarters);
    T sine = point.y == 0 ? 0 : point.y;
    T cosine = point.x == 0 ? 0 : point.x;
    Unsigned sign_bit = (Unsigned)signbit(x) << (BITS - 1);
    return (Pair)(cosine, __as(T, __as(Unsigned, sine) ^ sign_bit));
}

GENERIC(float, double) T sinpi(T x) { return point_at_half_turns(x).y; }
GENERIC(float, double) T cospi(T x) { return point_at_half_turns(x).x; }

GENERIC(float, double)
T tanpi(T x) {
    Pair point = point_at_half_turns(x);
    return point.x == 0 ? point.y * INFINITY : point.y / point.x;
}
