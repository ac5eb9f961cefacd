//! Arithmetic on integers, as SPIR-V 1.6 (3.56.13) defines it.

use spirant_ir::{Build, Draft, Id};
use spirant_spirv::Op;

use crate::legalize::Code;

/// `x - x / y * y`
pub fn remainder<const IS_SIGNED: bool>(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [dividend, divisor] = [x[0], x[1]].map(|operand| code.cast(ty, operand));
    let quotient = code.binary(if IS_SIGNED { Op::SDiv } else { Op::UDiv }, dividend, divisor);
    let multiple = code.binary(Op::IMul, quotient, divisor);
    code.binary(Op::ISub, dividend, multiple)
}

/// The remainder that has the sign of the divisor.
pub fn modulo(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [dividend, divisor] = [x[0], x[1]].map(|operand| code.cast(ty, operand));
    let remainder = code.binary(Op::SRem, dividend, divisor);
    let [is_negative, should_be] = [remainder, divisor].map(|number| code.compare_to(Op::SLessThan, number, 0));
    let signs_differ = code.binary(Op::LogicalNotEqual, is_negative, should_be);
    let is_inexact = code.compare_to(Op::INotEqual, remainder, 0);
    let is_off = code.binary(Op::LogicalAnd, is_inexact, signs_differ);
    let moved = code.binary(Op::IAdd, remainder, divisor);
    code.choose(is_off, moved, remainder)
}

/// A structure of `value`, and of 1 where `left < right` and 0 elsewhere.
fn with_flag(code: &mut Code<'_>, ty: Id, value: Id, [left, right]: [Id; 2]) -> Id {
    let wraps = code.compare(Op::ULessThan, left, right);
    let [zero, one] = [0, 1].map(|number| code.like(value, number));
    let flag = code.choose(wraps, one, zero);
    code.add(ty, Draft::construct([value, flag]))
}

pub fn add_with_carry(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let sum = code.binary(Op::IAdd, x[0], x[1]);
    with_flag(code, ty, sum, [sum, x[0]])
}

pub fn subtract_with_borrow(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let difference = code.binary(Op::ISub, x[0], x[1]);
    with_flag(code, ty, difference, [x[0], x[1]])
}

/// The low and the high half of each component.
fn halves(code: &mut Code<'_>, x: Id) -> [Id; 2] {
    let half = u64::from(code.width(code.type_of(x)) / 2);
    [code.by(Op::BitwiseAnd, x, (1 << half) - 1), code.by(Op::ShiftRightLogical, x, half)]
}

/// Long multiplication on halves, so that no sum overflows.
fn high_product(code: &mut Code<'_>, x: Id, y: Id) -> Id {
    let [x_low, x_high] = halves(code, x);
    let [y_low, y_high] = halves(code, y);
    let multiply_add = |code: &mut Code<'_>, left, right, carry| {
        let product = code.binary(Op::IMul, left, right);
        code.binary(Op::IAdd, product, carry)
    };
    let lowest = code.binary(Op::IMul, x_low, y_low);
    let [_, carry] = halves(code, lowest);
    let first_middle = multiply_add(code, x_high, y_low, carry);
    let [middle, first_carry] = halves(code, first_middle);
    let second_middle = multiply_add(code, x_low, y_high, middle);
    let [_, second_carry] = halves(code, second_middle);
    let highest = multiply_add(code, x_high, y_high, first_carry);
    code.binary(Op::IAdd, highest, second_carry)
}

pub fn multiply_wide<const IS_SIGNED: bool>(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let half_type = code.type_of(x[0]);
    let [left, right] = [x[0], x[1]].map(|factor| code.with_sign(factor, false));
    let low = code.binary(Op::IMul, left, right);
    let mut high = high_product(code, left, right);
    if IS_SIGNED {
        // Read as unsigned, a negative factor is too large by 2^width, which adds the other factor to the high half.
        for [this, other] in [[left, right], [right, left]] {
            let sign_bit = u64::from(code.width(half_type) - 1);
            let is_negative = code.by(Op::ShiftRightLogical, this, sign_bit);
            let excess = code.binary(Op::IMul, is_negative, other);
            high = code.binary(Op::ISub, high, excess);
        }
    }
    let parts = [low, high].map(|half| code.cast(half_type, half));
    code.add(ty, Draft::construct(parts))
}

/// A dot product, and if there is a third operand, its saturating sum with that (`SPV_KHR_integer_dot_product`).
pub fn dot<const IS_LEFT_SIGNED: bool, const IS_RIGHT_SIGNED: bool>(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let left = factors(code, ty, x[0], IS_LEFT_SIGNED);
    let right = factors(code, ty, x[1], IS_RIGHT_SIGNED);
    let products: Vec<Id> = left.into_iter().zip(right).map(|(a, b)| code.binary(Op::IMul, a, b)).collect();
    let product = products.into_iter().reduce(|sum, next| code.binary(Op::IAdd, sum, next)).unwrap_or_default();
    let Some(&addend) = x.get(2) else { return product };
    let sum = code.binary(Op::IAdd, product, addend);
    let most = u64::MAX >> (64 - code.width(ty) + u32::from(IS_LEFT_SIGNED));
    let [least, most] = [!most, most].map(|bits| code.like(sum, bits));
    if !IS_LEFT_SIGNED {
        let wraps = code.compare(Op::ULessThan, sum, addend);
        return code.choose(wraps, most, sum);
    }
    let is_negative = code.compare_to(Op::SLessThan, product, 0);
    let has_fallen = code.compare(Op::SLessThan, sum, addend);
    let wraps = code.binary(Op::LogicalNotEqual, is_negative, has_fallen);
    let bound = code.choose(is_negative, least, most);
    code.choose(wraps, bound, sum)
}

/// The components of a vector, or the four bytes of a word, each extended to `ty`.
fn factors(code: &mut Code<'_>, ty: Id, operand: Id, is_signed: bool) -> Vec<Id> {
    let parts = match code.module.is_vector(code.type_of(operand)) {
        true => code.parts(operand),
        false => {
            let op = if is_signed { Op::BitFieldSExtract } else { Op::BitFieldUExtract };
            let word = code.type_of(operand);
            let fields = [0, 8, 16, 24].map(|offset| [operand, code.module.uint(offset), code.module.uint(8)]);
            fields.iter().map(|field| code.emit(op, word, field)).collect()
        }
    };
    let extend = |part: Id| match code.width(code.type_of(part)) == code.width(ty) {
        true => code.cast(ty, part),
        false => code.emit(if is_signed { Op::SConvert } else { Op::UConvert }, ty, &[part]),
    };
    parts.into_iter().map(extend).collect()
}
