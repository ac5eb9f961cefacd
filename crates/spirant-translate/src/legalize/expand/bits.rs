//! Operations on bits, as SPIR-V 1.6 (3.56.14) defines them, for integers of any width.

use spirant_ir::{Draft, Id};
use spirant_spirv::{Op, Std450};

use crate::legalize::Code;

/// An unsigned number at the width of `ty`.
fn resized(code: &mut Code<'_>, ty: Id, number: Id) -> Id {
    let number = code.with_sign(number, false);
    let width = code.width(ty);
    let component = code.module.int_type(width, false);
    let wanted = code.shaped(code.type_of(number), component);
    if wanted == code.type_of(number) { number } else { code.value(wanted, Draft::unary(Op::UConvert, number)) }
}

/// The lowest `count` bits. A shift by the whole width is undefined, so that case is apart.
fn low_mask(code: &mut Code<'_>, count: Id) -> Id {
    let width = u64::from(code.width(code.type_of(count)));
    let is_whole = code.compare_to(Op::UGreaterThanEqual, count, width);
    let [one, all] = [1, u64::MAX].map(|bits| code.like(count, bits));
    let next = code.binary(Op::ShiftLeftLogical, one, count);
    let mask = code.binary(Op::ISub, next, one);
    code.choose(is_whole, all, mask)
}

/// The offset of a field, and its mask before it is shifted there, for each component of `ty`.
fn field(code: &mut Code<'_>, ty: Id, offset: Id, count: Id) -> [Id; 2] {
    let [offset, count] = [offset, count].map(|number| resized(code, ty, number));
    // Only an empty field can start at the width, and then any offset will do.
    let last_bit = u64::from(code.width(ty) - 1);
    let offset = code.by(Op::BitwiseAnd, offset, last_bit);
    let mask = low_mask(code, count);
    [offset, mask].map(|scalar| code.spread(ty, scalar))
}

pub fn insert_field(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [base, inserted] = [x[0], x[1]].map(|operand| code.with_sign(operand, false));
    let [offset, mask] = field(code, ty, x[2], x[3]);
    let [inserted, mask] = [inserted, mask].map(|bits| code.binary(Op::ShiftLeftLogical, bits, offset));
    let others = code.unary(Op::Not, mask);
    let kept = code.binary(Op::BitwiseAnd, base, others);
    let new = code.binary(Op::BitwiseAnd, inserted, mask);
    let whole = code.binary(Op::BitwiseOr, kept, new);
    code.cast(ty, whole)
}

/// The bits of a field, and their mask.
fn lowered_field(code: &mut Code<'_>, ty: Id, x: &[Id]) -> [Id; 2] {
    let base = code.with_sign(x[0], false);
    let [offset, mask] = field(code, ty, x[1], x[2]);
    let lowered = code.binary(Op::ShiftRightLogical, base, offset);
    [code.binary(Op::BitwiseAnd, lowered, mask), mask]
}

pub fn extract_field(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [bits, _] = lowered_field(code, ty, x);
    code.cast(ty, bits)
}

/// `(bits ^ sign) - sign`, where `sign` is the highest bit of the field.
pub fn extract_signed_field(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [bits, mask] = lowered_field(code, ty, x);
    let below_sign = code.by(Op::ShiftRightLogical, mask, 1);
    let sign = code.binary(Op::BitwiseXor, mask, below_sign);
    let flipped = code.binary(Op::BitwiseXor, bits, sign);
    let extended = code.binary(Op::ISub, flipped, sign);
    code.cast(ty, extended)
}

/// Gives `join` the lower and the upper halves of each group of 2 bits, then of 4 and so on, with the size of a half.
fn by_halves(code: &mut Code<'_>, x: Id, join: fn(&mut Code<'_>, [Id; 2], u64) -> Id) -> Id {
    let mut bits = code.with_sign(x, false);
    for step in 0..code.width(code.type_of(x)).ilog2() {
        let size = 1 << step;
        // 0x55…, 0x33…, 0x0f0f… and so on.
        let lower_halves = u64::MAX / ((1 << size) + 1);
        let lowered = code.by(Op::ShiftRightLogical, bits, size);
        let halves = [bits, lowered].map(|half| code.by(Op::BitwiseAnd, half, lower_halves));
        bits = join(code, halves, size);
    }
    bits
}

pub fn count(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let count = by_halves(code, x[0], |code, [lower, upper], _| code.binary(Op::IAdd, lower, upper));
    let count = resized(code, ty, count);
    code.cast(ty, count)
}

pub fn reverse(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let reversed = by_halves(code, x[0], |code, [lower, upper], size| {
        let raised = code.by(Op::ShiftLeftLogical, lower, size);
        code.binary(Op::BitwiseOr, raised, upper)
    });
    code.cast(ty, reversed)
}

/// `x & -x` has the lowest bit alone, which is then the highest too.
pub fn lowest(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let bits = code.with_sign(x[0], false);
    let complement = code.unary(Op::Not, bits);
    let negated = code.by(Op::IAdd, complement, 1);
    let alone = code.binary(Op::BitwiseAnd, bits, negated);
    code.math_as(ty, Std450::FindUMsb, &[alone])
}

/// Once each bit is copied to all below it, as many are set as the position of the highest, and one more.
pub fn highest<const IS_SIGNED: bool>(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let width = u64::from(code.width(ty));
    let mut bits = code.with_sign(x[0], IS_SIGNED);
    if IS_SIGNED {
        let signs = code.by(Op::ShiftRightArithmetic, bits, width - 1);
        bits = code.binary(Op::BitwiseXor, bits, signs);
    }
    for step in 0..width.ilog2() {
        let lower = code.by(Op::ShiftRightLogical, bits, 1 << step);
        bits = code.binary(Op::BitwiseOr, bits, lower);
    }
    let count = code.value(ty, Draft::unary(Op::BitCount, bits));
    code.by(Op::ISub, count, 1)
}
