// The inverse trigonometric functions (OpenCL C, "Math Functions"), which all rest on one arc tangent.
// `asin` and `acos` are allowed 4 ulp, `atan2` and `atan2pi` 6, and the others 5.

// The angle of a point in the first quadrant.
//
// Swapping the axes brings the ratio to at most 1, and atan(r) = pi / 4 + atan((r - 1) / (r + 1)) to at most 1/2.
// Taylor's series is cut where the next term is below 2^-26 of the sum, or for a `double` 2^-57.
GENERIC(float, double)
static T angle_in_quadrant(T y, T x) {
    bool is_steep = y > x;
    // Two zeros and two infinities have no quotient.
    T ratio = x == y ? (T)(x != 0) : (is_steep ? x : y) / (is_steep ? y : x);
    bool is_near_diagonal = ratio > 0.5f;
    T t = is_near_diagonal ? (ratio - 1) / (ratio + 1) : ratio;
    T square = t * t;
    T angle = t + t * square * __series(square, 10,
        -1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13, -1. / 15, 1. / 17, -1. / 19, 1. / 21,
        -1. / 23, 1. / 25, -1. / 27, 1. / 29, -1. / 31, 1. / 33, -1. / 35, 1. / 37, -1. / 39, 1. / 41,
        -1. / 43, 1. / 45, -1. / 47, 1. / 49, -1. / 51);
    if (is_near_diagonal) return PI / 4 + ((is_steep ? -angle : angle) + PI_LOW / 4);
    return is_steep ? PI / 2 - (angle - PI_LOW / 2) : angle;
}

GENERIC(float, double)
T atan2(T y, T x) {
    T angle = angle_in_quadrant(fabs(y), fabs(x));
    return copysign(signbit(x) ? PI - (angle - PI_LOW) : angle, y);
}

GENERIC(float, double) T atan(T x) { return atan2(x, (T)1); }

// Unlike 1 - x^2, the product does not cancel near 1.
GENERIC(float, double) T asin(T x) { return fabs(x) > 1 ? NAN : atan2(x, sqrt((1 - x) * (1 + x))); }
GENERIC(float, double) T acos(T x) { return fabs(x) > 1 ? NAN : atan2(sqrt((1 - x) * (1 + x)), x); }

// angle / pi. A zero keeps its sign.
GENERIC(float, double)
static T in_half_turns(T angle) {
    return angle == 0 ? angle : pair_total(pair_times((Pair)(0, angle), INVERSE_PI, INVERSE_PI_LOW));
}

GENERIC(float, double) T atan2pi(T y, T x) { return in_half_turns(atan2(y, x)); }
GENERIC(float, double) T atanpi(T x) { return in_half_turns(atan(x)); }
GENERIC(float, double) T asinpi(T x) { return in_half_turns(asin(x)); }
GENERIC(float, double) T acospi(T x) { return in_half_turns(acos(x)); }
