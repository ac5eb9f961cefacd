//! Conversions between floats and 64-bit integers.

use spirant_ir::{Build, Id};
use spirant_spirv::{Op, Std450};

use super::formulas::{is_negative, join, magnitude, negate, words};
use crate::legalize::Code;

const TWO_TO_32: f64 = (1u64 << 32) as f64;

fn as_float(code: &mut Code<'_>, ty: Id, value: Id) -> Id {
    if code.type_of(value) == ty { value } else { code.emit(Op::FConvert, ty, &[value]) }
}

/// The leading 32 bits round as all would, once the last of them says whether any that follow is set.
pub fn to_float(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [_, high] = words(code, x[0]);
    let highest = code.math(Std450::FindUMsb, &[high]);
    let dropped = code.by(Op::IAdd, highest, 1);
    let leading = code.binary(Op::ShiftRightLogical, x[0], dropped);
    let restored = code.binary(Op::ShiftLeftLogical, leading, dropped);
    let is_exact = code.compare(Op::IEqual, restored, x[0]);
    let [leading, _] = words(code, leading);
    let marked = code.by(Op::BitwiseOr, leading, 1);
    let leading = code.select(is_exact, leading, marked);
    let float = code.module.float_type(32);
    let rounded = code.emit(Op::ConvertUToF, float, &[leading]);
    let scaled = code.math(Std450::Ldexp, &[rounded, dropped]);
    as_float(code, ty, scaled)
}

pub fn signed_to_float(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [magnitude, is_negative] = [magnitude(code, x[0]), is_negative(code, x[0])];
    let positive = code.emit(Op::ConvertUToF, ty, &[magnitude]);
    let negative = code.unary(Op::FNegate, positive);
    code.select(is_negative, negative, positive)
}

pub fn from_float(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [uint, float] = [code.module.int_type(32, false), code.module.float_type(32)];
    let value = as_float(code, float, x[0]);
    let magnitude = code.math(Std450::FAbs, &[value]);
    let scaled = code.by(Op::FMul, magnitude, TWO_TO_32.recip());
    let high = code.math(Std450::Trunc, &[scaled]);
    let upper = code.by(Op::FMul, high, TWO_TO_32);
    let low = code.binary(Op::FSub, magnitude, upper);
    let words = [low, high].map(|part| code.emit(Op::ConvertFToU, uint, &[part]));
    let positive = join(code, ty, words);
    let [negative, is_negative] = [negate(code, ty, &[positive]), code.compare_to(Op::FOrdLessThan, value, 0.0)];
    code.select(is_negative, negative, positive)
}
