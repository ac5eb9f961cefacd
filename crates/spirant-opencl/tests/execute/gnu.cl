/*!
# Each kernel gets the numbers 0 and 1 from its buffer, so that nothing is folded, and leaves the line that fails.

[test]
name: __typeof__ and ext_vector_type
kernel_name: types
arg_in: 0 buffer int[2] 0 1
arg_out: 0 buffer int[2] 0 1

[test]
name: case ranges
kernel_name: ranges
arg_in: 0 buffer int[2] 0 1
arg_out: 0 buffer int[2] 0 1

[test]
name: built-in forms
kernel_name: forms
arg_in: 0 buffer int[2] 0 1
arg_out: 0 buffer int[2] 0 1

[test]
name: built-in functions of integers
kernel_name: integers
arg_in: 0 buffer int[2] 0 1
arg_out: 0 buffer int[2] 0 1

[test]
name: built-in functions of floats
kernel_name: floats
arg_in: 0 buffer int[2] 0 1
arg_out: 0 buffer int[2] 0 1

[test]
name: built-in functions of memory
kernel_name: memory
arg_in: 0 buffer int[2] 0 1
arg_out: 0 buffer int[2] 0 1
!*/

#define PROLOGUE const int zero = io[0], one = io[1];
#define CHECK(condition) if (!(condition)) io[0] = __LINE__

typedef float Triple __attribute__((ext_vector_type(3)));
typedef __attribute__((ext_vector_type(4))) unsigned char Bytes;
#define SWAP(a, b) ({ __typeof__(a) kept = a; a = b; b = kept; })
int never_defined(void);

kernel void types(global int *io) {
    PROLOGUE
    Triple a = (Triple)(one, 2, 3), b = a.zyx * 2;
    SWAP(a, b);
    CHECK(a.x == 6 && b.x == 1 && sizeof(Triple) == 16 && dot(a, b) == 20);
    CHECK(as_uint((Bytes)(one, 2, 3, 4)) == 0x04030201);
    __typeof__(*io) *same = io;
    __typeof(int[3]) three = { 1, 2, 3 };
    __typeof__(never_defined() + 1L) wide = 1L << 40;
    __typeof__(three[zero]++) unchanged = three[0];
    CHECK(same[1] == 1 && sizeof three == 12 && wide >> 40 == 1 && unchanged == 1);
}

int class_of(int x) {
    int result = 0;
    switch (x) {
    case INT_MIN ... -2: return -1;
    case '0' ... '9': result = 10;
    case 5 ... 4: result++;
    case 100: return result + 1;
    default: return 0;
    case 1000 ... INT_MAX: return 3;
    }
}

int class_with_jumps(ulong x) {
    switch (x) {
    case 0 ... 9: goto small;
    case 1UL << 40 ... ULONG_MAX: return 2;
    }
    return 0;
small:
    return 1;
}

kernel void ranges(global int *io) {
    PROLOGUE
    CHECK(class_of(INT_MIN + zero) == -1 && class_of(-2 * one) == -1 && class_of(-one) == 0);
    CHECK(class_of('0' - one) == 0 && class_of('0' + zero) == 12);
    CHECK(class_of('9' + zero) == 12 && class_of('9' + one) == 0);
    CHECK(class_of(4 + zero) == 0 && class_of(4 + one) == 0);
    CHECK(class_of(99 + one) == 1 && class_of(INT_MAX - zero) == 3);
    CHECK(class_with_jumps(8 + one) == 1 && class_with_jumps(9 + one) == 0 && class_with_jumps(-one) == 2);
}

struct Layout { char a; struct { short b[4]; } inner; };
_Static_assert(__builtin_offsetof(struct Layout, inner.b[2]) == 6, "");
_Static_assert(__builtin_types_compatible_p(const uint, unsigned) && !__builtin_types_compatible_p(int, uint), "");
constant float endless = __builtin_inff();

kernel void forms(global int *io) {
    PROLOGUE
    int count = 0;
    CHECK(__builtin_expect(one + 1, count++) == 2 && count == 1);
    __builtin_assume(count++ > 0);
    __builtin_prefetch(io + count++);
    CHECK(count == 2 && __builtin_constant_p(2 + 3) && !__builtin_constant_p(one));
    CHECK(__builtin_choose_expr(0, never_defined(), (int2)(one, 5)).y == 5);
    CHECK(((global int *)__builtin_assume_aligned(io, 4))[1] == 1);
    CHECK(__builtin_astype((float)one, uint) == 0x3f800000);
    CHECK(all(__builtin_convertvector((float2)(one, -2.5f), int2) == (int2)(1, -2)));
    CHECK(all(__builtin_shufflevector((int3)(one, 2, 3), (int3)(4, 5, 6), 5, 0, 3, 2) == (int4)(6, 1, 4, 3)));
    if (zero) __builtin_unreachable();
}

kernel void integers(global int *io) {
    PROLOGUE
    CHECK(__builtin_clz((char)one) == 31 && __builtin_clzl(one) == 63 && __builtin_ctzll((long)one << 40) == 40);
    CHECK(__builtin_ffs(zero) == 0 && __builtin_ffs(8 * one) == 4 && __builtin_popcountl(-one) == 64);
    CHECK(__builtin_parity(7 * one) == 1 && __builtin_abs(-one) - 2 < 0);
    CHECK(__builtin_bswap16(0x1234 * one) == 0x3412 && __builtin_bswap32(0x12345678 * one) == 0x78563412);
    CHECK(__builtin_bswap64(0x0102030405060708 * one) == 0x0807060504030201);
    CHECK(__builtin_bitreverse8(one) == 0x80 && __builtin_bitreverse64(6 * one) == 0x6000000000000000);
    CHECK(__builtin_rotateright8(one, 1) == 0x80 && __builtin_rotateleft32(0x80000001 * one, 4) == 0x18);
    int a;
    uchar b;
    CHECK(__builtin_add_overflow(INT_MAX, one, &a) && a == INT_MIN && !__builtin_add_overflow(-one, -one, &a));
    CHECK(__builtin_sub_overflow(INT_MIN + zero, 1, &a) && !__builtin_sub_overflow(zero, one, &a) && a == -1);
    CHECK(__builtin_mul_overflow(one << 16, 1 << 15, &a) && !__builtin_mul_overflow(-one << 16, 1 << 15, &a));
    CHECK(__builtin_sub_overflow((uchar)zero, 1, &b) && b == 255 && __builtin_mul_overflow(b, 2, &b) && b == 254);
}

kernel void floats(global int *io) {
    PROLOGUE
    CHECK(__builtin_fabsf(-one) == 1 && sizeof __builtin_fabsf(1.0) == 4 && sizeof __builtin_fabs(1.0f) == 8);
    CHECK(__builtin_ldexpf(one, 3) == 8 && __builtin_fmaf(2, 3, one) == 7 && __builtin_erf(zero) == 0);
    CHECK(__builtin_isinf(endless * one) && __builtin_isnan(__builtin_nanf("")) && __builtin_signbit(-0.0f));
}

kernel void memory(global int *io) {
    PROLOGUE
    float x = one;
    uint bits;
    __builtin_memcpy(&bits, &x, sizeof x);
    CHECK(bits == 0x3f800000);
    char text[6] = "abcde";
    __builtin_memmove(text + one, text, 3);
    CHECK(text[1] == 'a' && text[3] == 'c' && text[4] == 'e');
    __builtin_memmove(text, text + 2 * one, 3);
    __builtin_memset(text + 3, 'z', one);
    CHECK(text[0] == 'b' && text[2] == 'e' && text[3] == 'z' && text[4] == 'e');
    __builtin_memcpy(&bits, io + 1, 4);
    CHECK(bits == 1);
}
