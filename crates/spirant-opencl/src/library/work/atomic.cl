// OpenCL C, "Atomic Functions". `check/special.rs` leads the `atom_` and `_explicit` spellings here.
//
// Vulkan's atomics are on integers, so floats are moved as their bits.

// Whether an operation orders other accesses. Those of C11 all do here, at the scope of the device.
enum { RELAXED = 0, ORDERED = 1 };

// "OpenCL C 1.x Legacy Atomics" and "Legacy 64-Bit Atomic Extensions".

GENERIC(int, uint, long, ulong) T atomic_add(T *p, T x) { return __spirv(T, AtomicIAdd, p, RELAXED, x); }
GENERIC(int, uint, long, ulong) T atomic_sub(T *p, T x) { return __spirv(T, AtomicISub, p, RELAXED, x); }
GENERIC(int, uint, long, ulong) T atomic_and(T *p, T x) { return __spirv(T, AtomicAnd, p, RELAXED, x); }
GENERIC(int, uint, long, ulong) T atomic_or(T *p, T x) { return __spirv(T, AtomicOr, p, RELAXED, x); }
GENERIC(int, uint, long, ulong) T atomic_xor(T *p, T x) { return __spirv(T, AtomicXor, p, RELAXED, x); }
GENERIC(int, uint, long, ulong) T atomic_inc(T *p) { return atomic_add(p, 1); }
GENERIC(int, uint, long, ulong) T atomic_dec(T *p) { return atomic_sub(p, 1); }

GENERIC(int, long) T atomic_min(T *p, T x) { return __spirv(T, AtomicSMin, p, RELAXED, x); }
GENERIC(int, long) T atomic_max(T *p, T x) { return __spirv(T, AtomicSMax, p, RELAXED, x); }
GENERIC(uint, ulong) T atomic_min(T *p, T x) { return __spirv(T, AtomicUMin, p, RELAXED, x); }
GENERIC(uint, ulong) T atomic_max(T *p, T x) { return __spirv(T, AtomicUMax, p, RELAXED, x); }

GENERIC(int, uint, long, ulong, float)
T atomic_xchg(T *p, T x) {
    return __as(T, __spirv(Unsigned, AtomicExchange, (Unsigned *)p, RELAXED, __as(Unsigned, x)));
}

GENERIC(int, uint, long, ulong)
T atomic_cmpxchg(T *p, T expected, T x) {
    return __spirv(T, AtomicCompareExchange, p, RELAXED, x, expected);
}

// "Operations on Atomic Types".

GENERIC(int, uint, long, ulong) T atomic_fetch_add(T *p, T x) { return __spirv(T, AtomicIAdd, p, ORDERED, x); }
GENERIC(int, uint, long, ulong) T atomic_fetch_sub(T *p, T x) { return __spirv(T, AtomicISub, p, ORDERED, x); }
GENERIC(int, uint, long, ulong) T atomic_fetch_and(T *p, T x) { return __spirv(T, AtomicAnd, p, ORDERED, x); }
GENERIC(int, uint, long, ulong) T atomic_fetch_or(T *p, T x) { return __spirv(T, AtomicOr, p, ORDERED, x); }
GENERIC(int, uint, long, ulong) T atomic_fetch_xor(T *p, T x) { return __spirv(T, AtomicXor, p, ORDERED, x); }

GENERIC(int, long) T atomic_fetch_min(T *p, T x) { return __spirv(T, AtomicSMin, p, ORDERED, x); }
GENERIC(int, long) T atomic_fetch_max(T *p, T x) { return __spirv(T, AtomicSMax, p, ORDERED, x); }
GENERIC(uint, ulong) T atomic_fetch_min(T *p, T x) { return __spirv(T, AtomicUMin, p, ORDERED, x); }
GENERIC(uint, ulong) T atomic_fetch_max(T *p, T x) { return __spirv(T, AtomicUMax, p, ORDERED, x); }

GENERIC(int, uint, long, ulong, float, double)
void atomic_init(T *p, T x) {
    *p = x;
}

GENERIC(int, uint, long, ulong, float, double)
T atomic_load(T *p) {
    return __as(T, __spirv(Unsigned, AtomicLoad, (Unsigned *)p, ORDERED));
}

GENERIC(int, uint, long, ulong, float, double)
void atomic_store(T *p, T x) {
    __spirv(void, AtomicStore, (Unsigned *)p, ORDERED, __as(Unsigned, x));
}

GENERIC(int, uint, long, ulong, float, double)
T atomic_exchange(T *p, T x) {
    return __as(T, __spirv(Unsigned, AtomicExchange, (Unsigned *)p, ORDERED, __as(Unsigned, x)));
}

GENERIC(int, uint, long, ulong, float, double)
bool atomic_compare_exchange_strong(T *p, T *expected, T x) {
    Unsigned wanted = __as(Unsigned, *expected);
    Unsigned found = __spirv(Unsigned, AtomicCompareExchange, (Unsigned *)p, ORDERED, __as(Unsigned, x), wanted);
    if (found != wanted) *expected = __as(T, found);
    return found == wanted;
}

GENERIC(int, uint, long, ulong, float, double)
bool atomic_compare_exchange_weak(T *p, T *expected, T x) {
    return atomic_compare_exchange_strong(p, expected, x);
}

bool atomic_flag_test_and_set(int *flag) { return atomic_exchange(flag, 1); }
void atomic_flag_clear(int *flag) { atomic_store(flag, 0); }
