// The `__builtin_` functions of GCC and Clang that are plain functions. `check/gnu.rs` has the others.

int __builtin_abs(int x) { return abs(x); }
long __builtin_labs(long x) { return abs(x); }
long __builtin_llabs(long x) { return abs(x); }

int __builtin_clz(uint x) { return clz(x); }
int __builtin_clzl(ulong x) { return clz(x); }
int __builtin_clzll(ulong x) { return clz(x); }
int __builtin_ctz(uint x) { return ctz(x); }
int __builtin_ctzl(ulong x) { return ctz(x); }
int __builtin_ctzll(ulong x) { return ctz(x); }
int __builtin_ffs(uint x) { return x ? ctz(x) + 1 : 0; }
int __builtin_ffsl(ulong x) { return x ? ctz(x) + 1 : 0; }
int __builtin_ffsll(ulong x) { return x ? ctz(x) + 1 : 0; }
int __builtin_popcount(uint x) { return popcount(x); }
int __builtin_popcountl(ulong x) { return popcount(x); }
int __builtin_popcountll(ulong x) { return popcount(x); }
int __builtin_parity(uint x) { return popcount(x) & 1; }
int __builtin_parityl(ulong x) { return popcount(x) & 1; }
int __builtin_parityll(ulong x) { return popcount(x) & 1; }

ushort __builtin_bswap16(ushort x) { return as_ushort(as_uchar2(x).yx); }
uint __builtin_bswap32(uint x) { return as_uint(as_uchar4(x).wzyx); }
ulong __builtin_bswap64(ulong x) { return upsample(__builtin_bswap32(x), __builtin_bswap32(x >> 32)); }

uchar __builtin_bitreverse8(uchar x) { return __builtin_bitreverse32(x) >> 24; }
ushort __builtin_bitreverse16(ushort x) { return __builtin_bitreverse32(x) >> 16; }
uint __builtin_bitreverse32(uint x) { return __spirv(uint, BitReverse, x); }
ulong __builtin_bitreverse64(ulong x) { return upsample(__builtin_bitreverse32(x), __builtin_bitreverse32(x >> 32)); }

uchar __builtin_rotateleft8(uchar x, uchar count) { return rotate(x, count); }
ushort __builtin_rotateleft16(ushort x, ushort count) { return rotate(x, count); }
uint __builtin_rotateleft32(uint x, uint count) { return rotate(x, count); }
ulong __builtin_rotateleft64(ulong x, ulong count) { return rotate(x, count); }
uchar __builtin_rotateright8(uchar x, uchar count) { return rotate(x, (uchar)-count); }
ushort __builtin_rotateright16(ushort x, ushort count) { return rotate(x, (ushort)-count); }
uint __builtin_rotateright32(uint x, uint count) { return rotate(x, (uint)-count); }
ulong __builtin_rotateright64(ulong x, ulong count) { return rotate(x, (ulong)-count); }

GENERIC(signed, unsigned)
bool __builtin_add_overflow(T x, T y, T *result) {
    *result = (Unsigned)x + (Unsigned)y;
    return (*result < x) != (y < 0);
}

GENERIC(signed, unsigned)
bool __builtin_sub_overflow(T x, T y, T *result) {
    *result = (Unsigned)x - (Unsigned)y;
    return (*result > x) != (y < 0);
}

// The product fits if its high half only extends the sign of the low one.
GENERIC(signed, unsigned)
bool __builtin_mul_overflow(T x, T y, T *result) {
    *result = (Unsigned)x * (Unsigned)y;
    return mul_hi(x, y) != (*result < 0 ? (T)-1 : (T)0);
}

void *__builtin_memset(void *to, int byte, size_t count) {
    for (size_t i = 0; i < count; i++) ((uchar *)to)[i] = byte;
    return to;
}

void *__builtin_memcpy(void *to, void *from, size_t count) {
    for (size_t i = 0; i < count; i++) ((uchar *)to)[i] = ((uchar *)from)[i];
    return to;
}

void *__builtin_memmove(void *to, void *from, size_t count) {
    if (to < from) return __builtin_memcpy(to, from, count);
    while (count--) ((uchar *)to)[count] = ((uchar *)from)[count];
    return to;
}
