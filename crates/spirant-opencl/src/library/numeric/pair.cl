// Numbers of twice the precision, for the steps of the math functions in which the bits of a `T` are too few.
//
// A `Pair` stands here for the sum of `hi`, its second lane, and the far smaller `lo`. Only sums and products are used,
// which Vulkan rounds correctly. Its Fma is no help, as that need not be fused.

// Knuth's sum, whose rounding error is found exactly.
GENERIC(float, double)
static Pair exact_sum(T a, T b) {
    T sum = a + b;
    T b_share = sum - a;
    T a_share = sum - b_share;
    return (Pair)((a - a_share) + (b - b_share), sum);
}

// Dekker's product. Each factor is cut in two, so that no product of the parts is rounded. The cut is made in the
// bits, where it cannot overflow.
GENERIC(float, double)
static Pair exact_product(T a, T b) {
    const Unsigned UNIT = BITS == 32 ? (1 << 12) : (1 << 27);
    T a_high = __as(T, (__as(Unsigned, a) + UNIT / 2) & -UNIT);
    T b_high = __as(T, (__as(Unsigned, b) + UNIT / 2) & -UNIT);
    T a_low = a - a_high;
    T b_low = b - b_high;
    T product = a * b;
    T error = (a_high * b_high - product) + a_high * b_low + a_low * b_high + a_low * b_low;
    return (Pair)(error, product);
}

// x - a * b, where those are close.
GENERIC(float, double)
static T shortfall(T x, T a, T b) {
    Pair product = exact_product(a, b);
    return (x - product.hi) - product.lo;
}

// A pair times `high + low`, but for the product of the two small parts.
GENERIC(float, double)
static Pair pair_times(Pair pair, T high, T low) {
    Pair product = exact_product(pair.hi, high);
    T cross_terms = pair.hi * low + pair.lo * high;
    return (Pair)(product.lo + cross_terms, product.hi);
}

GENERIC(float, double) static T pair_total(Pair pair) { return pair.hi + pair.lo; }
