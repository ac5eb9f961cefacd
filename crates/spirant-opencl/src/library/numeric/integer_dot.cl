// Dot products of narrow integers. `dot` and `dot_acc_sat` themselves are in `check/special.rs`.

// cl_khr_integer_dot_product (OpenCL C, "Integer Functions"). The letters say which operands are signed.
uint dot_4x8packed_uu_uint(uint a, uint b) { return dot(as_uchar4(a), as_uchar4(b)); }
int dot_4x8packed_ss_int(uint a, uint b) { return dot(as_char4(a), as_char4(b)); }
int dot_4x8packed_us_int(uint a, uint b) { return dot(as_uchar4(a), as_char4(b)); }
int dot_4x8packed_su_int(uint a, uint b) { return dot(as_char4(a), as_uchar4(b)); }

uint dot_acc_sat_4x8packed_uu_uint(uint a, uint b, uint sum) { return dot_acc_sat(as_uchar4(a), as_uchar4(b), sum); }
int dot_acc_sat_4x8packed_ss_int(uint a, uint b, int sum) { return dot_acc_sat(as_char4(a), as_char4(b), sum); }
int dot_acc_sat_4x8packed_us_int(uint a, uint b, int sum) { return dot_acc_sat(as_uchar4(a), as_char4(b), sum); }
int dot_acc_sat_4x8packed_su_int(uint a, uint b, int sum) { return dot_acc_sat(as_char4(a), as_uchar4(b), sum); }

// Arm's older extensions, which clspv has too.
GENERIC(signed, unsigned) static int widened(T x) { return x; }
GENERIC(char, short) int arm_dot(Vector a, Vector b) { return __spirv(int, Sum, widened(a) * widened(b)); }
GENERIC(uchar, ushort) uint arm_dot(Vector a, Vector b) { return __spirv(int, Sum, widened(a) * widened(b)); }
GENERIC(char, short) int arm_dot_acc(Vector a, Vector b, int sum) { return arm_dot(a, b) + sum; }
GENERIC(uchar, ushort) uint arm_dot_acc(Vector a, Vector b, uint sum) { return arm_dot(a, b) + sum; }
GENERIC(char) int arm_dot_acc_sat(Vector a, Vector b, int sum) { return add_sat(arm_dot(a, b), sum); }
GENERIC(uchar) uint arm_dot_acc_sat(Vector a, Vector b, uint sum) { return add_sat(arm_dot(a, b), sum); }
