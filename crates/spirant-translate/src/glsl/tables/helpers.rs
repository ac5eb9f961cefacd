//! Functions for the operations on integers that GLSL 1.20 and ESSL 1.00 lack.
//!
//! There an unsigned integer is the `int` with the same bits. No function overflows unless its result does, so each is
//! right on a device whose integers are floats too, for the numbers that it can hold. Loops have WebGL 1's form.

use spirant_spirv::{Op, Std450};

pub struct Helper {
    pub name: &'static str,
    pub calls: &'static [&'static Helper],
    pub text: &'static str,
}

macro_rules! helpers {
    ($($constant:ident $name:literal [$($calls:ident)*] $text:literal)*) => {
        $(const $constant: Helper = Helper { name: $name, calls: &[$(&$calls),*], text: $text };)*
        pub const NAMES: &[&str] = &[$($name),*];
    };
}

pub fn of_core(op: Op) -> Option<&'static Helper> {
    Some(match op {
        Op::SMod => &MODULO,
        Op::UDiv => &DIVIDE,
        Op::UMod => &REMAINDER,
        Op::Not => &NOT,
        Op::BitwiseAnd => &AND,
        Op::BitwiseOr => &OR,
        Op::BitwiseXor => &XOR,
        Op::ShiftLeftLogical => &SHIFT_LEFT,
        Op::ShiftRightArithmetic => &SHIFT_RIGHT,
        Op::ShiftRightLogical => &UNSIGNED_SHIFT_RIGHT,
        Op::ULessThan => &LESS,
        Op::ULessThanEqual => &AT_MOST,
        Op::UGreaterThan => &GREATER,
        Op::UGreaterThanEqual => &AT_LEAST,
        Op::ConvertUToF => &TO_FLOAT,
        Op::ConvertFToU => &FROM_FLOAT,
        _ => return None,
    })
}

pub fn of_standard(function: Std450) -> Option<&'static Helper> {
    Some(match function {
        Std450::SAbs => &ABS,
        Std450::SSign => &SIGN,
        Std450::SMin => &MIN,
        Std450::SMax => &MAX,
        Std450::SClamp => &CLAMP,
        Std450::UMin => &UNSIGNED_MIN,
        Std450::UMax => &UNSIGNED_MAX,
        Std450::UClamp => &UNSIGNED_CLAMP,
        _ => return None,
    })
}

helpers! {
    ABS "int_abs" [] "int int_abs(int a) { return a < 0 ? -a : a; }"
    SIGN "int_sign" [] "int int_sign(int a) { return int(a > 0) - int(a < 0); }"
    MIN "int_min" [] "int int_min(int a, int b) { return a < b ? a : b; }"
    MAX "int_max" [] "int int_max(int a, int b) { return a < b ? b : a; }"
    CLAMP "int_clamp" [] "int int_clamp(int a, int low, int high) { return a < low ? low : high < a ? high : a; }"
    NOT "int_not" [] "int int_not(int a) { return -1 - a; }"
    MODULO "int_mod" [] "\
int int_mod(int a, int b) {
    int rest = a - a / b * b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}"
    HALVE "int_halve" [] "int int_halve(int a) { return a < 0 ? -1 - (-1 - a) / 2 : a / 2; }"
    AND "int_and" [HALVE] "\
int int_and(int a, int b) {
    int result = 0;
    int bit = 1;
    for (int i = 0; i < 31; i++) {
        if (a == 0 || a == -1 || b == 0 || b == -1) break;
        result += bit * (a - 2 * int_halve(a)) * (b - 2 * int_halve(b));
        a = int_halve(a);
        b = int_halve(b);
        bit *= 2;
    }
    return result - bit * a * b;
}"
    OR "int_or" [AND] "int int_or(int a, int b) { return a - int_and(a, b) + b; }"
    XOR "int_xor" [AND] "\
int int_xor(int a, int b) {
    int shared_bits = int_and(a, b);
    return (a - shared_bits) + (b - shared_bits);
}"
    SHIFT_LEFT "int_shift_left" [] "\
int int_shift_left(int a, int count) {
    for (int i = 0; i < 31; i++) {
        if (i < count) a *= 2;
    }
    return a;
}"
    SHIFT_RIGHT "int_shift_right" [HALVE] "\
int int_shift_right(int a, int count) {
    for (int i = 0; i < 31; i++) {
        if (i < count) a = int_halve(a);
    }
    return a;
}"
    UNSIGNED_SHIFT_RIGHT "uint_shift_right" [SHIFT_RIGHT] "\
int uint_shift_right(int a, int count) {
    if (a >= 0 || count == 0) return int_shift_right(a, count);
    return int_shift_right(int_halve(a) + 2147483647 + 1, count - 1);
}"
    LESS "uint_less" [] "bool uint_less(int a, int b) { return (a < 0) == (b < 0) ? a < b : b < 0; }"
    GREATER "uint_greater" [LESS] "bool uint_greater(int a, int b) { return uint_less(b, a); }"
    AT_MOST "uint_at_most" [LESS] "bool uint_at_most(int a, int b) { return !uint_less(b, a); }"
    AT_LEAST "uint_at_least" [LESS] "bool uint_at_least(int a, int b) { return !uint_less(a, b); }"
    UNSIGNED_MIN "uint_min" [LESS] "int uint_min(int a, int b) { return uint_less(a, b) ? a : b; }"
    UNSIGNED_MAX "uint_max" [LESS] "int uint_max(int a, int b) { return uint_less(a, b) ? b : a; }"
    UNSIGNED_CLAMP "uint_clamp" [UNSIGNED_MIN UNSIGNED_MAX]
        "int uint_clamp(int a, int low, int high) { return uint_min(uint_max(a, low), high); }"
    DIVIDE "uint_divide" [LESS UNSIGNED_SHIFT_RIGHT] "\
int uint_divide(int a, int b) {
    if (b < 0) return int(!uint_less(a, b));
    if (a >= 0) return a / b;
    int quotient = uint_shift_right(a, 1) / b * 2;
    return quotient + int(!uint_less(a - quotient * b, b));
}"
    REMAINDER "uint_mod" [DIVIDE] "int uint_mod(int a, int b) { return a - uint_divide(a, b) * b; }"
    TO_FLOAT "uint_to_float" [UNSIGNED_SHIFT_RIGHT] "\
float uint_to_float(int a) {
    if (a >= 0) return float(a);
    int high = uint_shift_right(a, 16);
    return float(high) * 65536.0 + float(a - high * 65536);
}"
    FROM_FLOAT "uint_from_float" []
        "int uint_from_float(float a) { return int(a < 2147483648.0 ? a : a - 4294967296.0); }"
}
