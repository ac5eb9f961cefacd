//! Arithmetic on 64-bit integers, in words. A formula may use simpler operations on 64 bits, but never its own.

use smallvec::SmallVec;
use spirant_ir::{Build, Draft, Id};
use spirant_spirv::Op;

use super::is_long;
use crate::legalize::Code;

fn is_signed(code: &Code<'_>, value: Id) -> bool {
    code.module.scalar(code.type_of(value)).is_some_and(|scalar| scalar.is_signed())
}

fn pair(code: &mut Code<'_>, long: Id) -> Id {
    let uint = code.module.int_type(32, false);
    let ty = code.module.vector_type(uint, 2);
    code.cast(ty, long)
}

/// The low word and the high one.
pub fn words(code: &mut Code<'_>, long: Id) -> [Id; 2] {
    if let Some(bits) = code.module.number(long).map(|number| number.as_u64()) {
        return [bits as u32, (bits >> 32) as u32].map(|word| code.module.uint(word));
    }
    let pair = pair(code, long);
    [0, 1].map(|index| code.part(pair, index))
}

pub fn join(code: &mut Code<'_>, ty: Id, words: [Id; 2]) -> Id {
    let words = words.map(|word| code.with_sign(word, false));
    let pair = code.compose(&words);
    code.cast(ty, pair)
}

/// The low bits of an integer of any width, which is extended as its type says.
pub fn as_word(code: &mut Code<'_>, value: Id) -> Id {
    let is_signed = is_signed(code, value);
    let ty = code.module.int_type(32, is_signed);
    let word = match code.module.width(code.type_of(value)) {
        64 => words(code, value)[0],
        32 => value,
        _ => code.value(ty, Draft::unary(if is_signed { Op::SConvert } else { Op::UConvert }, value)),
    };
    code.with_sign(word, false)
}

/// All ones if a word has a sign and is negative.
fn extension(code: &mut Code<'_>, word: Id, is_signed: bool) -> Id {
    if !is_signed {
        return code.module.uint(0);
    }
    let [signed, amount] = [code.with_sign(word, true), code.module.uint(31)];
    let bits = code.binary(Op::ShiftRightArithmetic, signed, amount);
    code.with_sign(bits, false)
}

pub fn resize(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let low = as_word(code, x[0]);
    if !is_long(code.module, ty) {
        let unsigned = code.signed_type(ty, false);
        let bits = code.resize(unsigned, low);
        return code.cast(ty, bits);
    }
    let high = extension(code, low, is_signed(code, x[0]));
    join(code, ty, [low, high])
}

pub fn by_word(code: &mut Code<'_>, op: Op, ty: Id, x: &[Id]) -> Id {
    let pairs: SmallVec<[Id; 2]> = x.iter().map(|&long| pair(code, long)).collect();
    let result = code.emit(op, code.type_of(pairs[0]), &pairs);
    code.cast(ty, result)
}

pub fn equate(code: &mut Code<'_>, [compare, reduce]: [Op; 2], ty: Id, x: &[Id]) -> Id {
    let [left, right] = [x[0], x[1]].map(|long| pair(code, long));
    let each = code.compare(compare, left, right);
    code.emit(reduce, ty, &[each])
}

/// 1 if one word is less than another, and otherwise 0.
fn borrow(code: &mut Code<'_>, left: Id, right: Id) -> Id {
    let is_less = code.compare(Op::ULessThan, left, right);
    let [one, zero] = [1, 0].map(|number| code.module.uint(number));
    code.select(is_less, one, zero)
}

pub fn add(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [left, right] = [x[0], x[1]].map(|long| words(code, long));
    let [low, high] = [0, 1].map(|index| code.binary(Op::IAdd, left[index], right[index]));
    let carry = borrow(code, low, left[0]);
    let high = code.binary(Op::IAdd, high, carry);
    join(code, ty, [low, high])
}

pub fn subtract(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [left, right] = [x[0], x[1]].map(|long| words(code, long));
    let [low, high] = [0, 1].map(|index| code.binary(Op::ISub, left[index], right[index]));
    let borrow = borrow(code, left[0], right[0]);
    let high = code.binary(Op::ISub, high, borrow);
    join(code, ty, [low, high])
}

pub fn negate(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let zero = code.number(ty, 0);
    code.binary(Op::ISub, zero, x[0])
}

pub fn multiply(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [left, right] = [x[0], x[1]].map(|long| words(code, long));
    let uint = code.type_of(left[0]);
    let halves = code.module.struct_type(&[uint, uint]);
    let product = code.emit(Op::UMulExtended, halves, &[left[0], right[0]]);
    let [low, high] = [0, 1].map(|index| code.part(product, index));
    let high = [0, 1].into_iter().fold(high, |sum, index| {
        let cross = code.binary(Op::IMul, left[index], right[1 - index]);
        code.binary(Op::IAdd, sum, cross)
    });
    join(code, ty, [low, high])
}

/// Long division, a bit at a time. The quotient moves in as the dividend moves out.
pub fn divide(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [quotient, rest] = [("quotient", x[0]), ("rest", code.number(ty, 0))].map(|(name, value)| {
        let variable = code.variable(ty);
        code.module.name(variable, name);
        code.store(variable, value);
        variable
    });
    let rounds = code.module.uint(64);
    code.count_to(rounds, |code, _| {
        let [old_quotient, old_rest] = [quotient, rest].map(|variable| code.load(variable));
        let next_bit = code.by(Op::ShiftRightLogical, old_quotient, 63);
        let [without_bit, doubled] = [old_quotient, old_rest].map(|old| code.binary(Op::IAdd, old, old));
        let tried = code.binary(Op::BitwiseOr, doubled, next_bit);
        let is_short = less(code, tried, x[1]);
        let [with_bit, reduced] = [code.by(Op::BitwiseOr, without_bit, 1), code.binary(Op::ISub, tried, x[1])];
        for (variable, if_short, otherwise) in [(quotient, without_bit, with_bit), (rest, tried, reduced)] {
            let value = code.select(is_short, if_short, otherwise);
            code.store(variable, value);
        }
    });
    code.load(quotient)
}

pub fn is_negative(code: &mut Code<'_>, long: Id) -> Id {
    let [_, high] = words(code, long);
    code.compare_to(Op::UGreaterThanEqual, high, 1 << 31)
}

pub fn negate_if_negative(code: &mut Code<'_>, value: Id, sign: Id) -> Id {
    let is_negative = is_negative(code, sign);
    let negated = negate(code, code.type_of(value), &[value]);
    code.select(is_negative, negated, value)
}

pub fn magnitude(code: &mut Code<'_>, long: Id) -> Id {
    let positive = negate_if_negative(code, long, long);
    code.with_sign(positive, false)
}

pub fn divide_signed(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [dividend, divisor] = [x[0], x[1]].map(|long| magnitude(code, long));
    let quotient = code.binary(Op::UDiv, dividend, divisor);
    let [quotient, signs] = [code.cast(ty, quotient), code.binary(Op::BitwiseXor, x[0], x[1])];
    negate_if_negative(code, quotient, signs)
}

pub fn remainder(code: &mut Code<'_>, divide: Op, x: &[Id]) -> Id {
    let quotient = code.binary(divide, x[0], x[1]);
    let multiple = code.binary(Op::IMul, quotient, x[1]);
    code.binary(Op::ISub, x[0], multiple)
}

/// What a shift by `amount`, which is below 32, moves out of a word. It takes two steps, as a shift by 32 is undefined.
fn spill(code: &mut Code<'_>, against: Op, word: Id, amount: Id) -> Id {
    let rest = code.by(Op::BitwiseXor, amount, 31);
    let first = code.by(against, word, 1);
    code.binary(against, first, rest)
}

fn choose_by_amount(code: &mut Code<'_>, ty: Id, amount: Id, near: [Id; 2], far: [Id; 2]) -> Id {
    let is_near = code.compare_to(Op::ULessThan, amount, 32);
    let [near, far] = [near, far].map(|words| join(code, ty, words));
    code.select(is_near, near, far)
}

pub fn shift_left(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [low, high] = words(code, x[0]);
    let amount = code.by(Op::BitwiseAnd, x[1], 31);
    let spilled = spill(code, Op::ShiftRightLogical, low, amount);
    let [low, high] = [low, high].map(|word| code.binary(Op::ShiftLeftLogical, word, amount));
    let [high, zero] = [code.binary(Op::BitwiseOr, high, spilled), code.module.uint(0)];
    choose_by_amount(code, ty, x[1], [low, high], [zero, low])
}

pub fn shift_right(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let is_signed = is_signed(code, x[0]);
    let [low, high] = words(code, x[0]);
    let amount = code.by(Op::BitwiseAnd, x[1], 31);
    let [spilled, fill] = [spill(code, Op::ShiftLeftLogical, high, amount), extension(code, high, is_signed)];
    let low = code.binary(Op::ShiftRightLogical, low, amount);
    let low = code.binary(Op::BitwiseOr, low, spilled);
    let high = code.with_sign(high, is_signed);
    let high = code.binary(if is_signed { Op::ShiftRightArithmetic } else { Op::ShiftRightLogical }, high, amount);
    choose_by_amount(code, ty, x[1], [low, high], [high, fill])
}

pub fn is_less(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let op = if is_signed(code, x[0]) { Op::SLessThan } else { Op::ULessThan };
    let [left, right] = [x[0], x[1]].map(|long| words(code, long));
    let is_level = code.compare(Op::IEqual, left[1], right[1]);
    let [by_low, by_high] = [code.compare(Op::ULessThan, left[0], right[0]), code.compare(op, left[1], right[1])];
    code.select(is_level, by_low, by_high)
}

pub fn less(code: &mut Code<'_>, left: Id, right: Id) -> Id {
    code.compare(if is_signed(code, left) { Op::SLessThan } else { Op::ULessThan }, left, right)
}

pub fn not_less(code: &mut Code<'_>, left: Id, right: Id) -> Id {
    let is_less = less(code, left, right);
    code.unary(Op::LogicalNot, is_less)
}

pub fn least(code: &mut Code<'_>, one: Id, other: Id) -> Id {
    let is_less = less(code, one, other);
    code.choose(is_less, one, other)
}

pub fn greatest(code: &mut Code<'_>, one: Id, other: Id) -> Id {
    let is_less = less(code, one, other);
    code.choose(is_less, other, one)
}

pub fn clamp(code: &mut Code<'_>, value: Id, low: Id, high: Id) -> Id {
    let raised = greatest(code, value, low);
    least(code, raised, high)
}

pub fn sign(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let [low, high] = [u64::MAX, 1].map(|bits| code.number(ty, bits));
    clamp(code, x[0], low, high)
}
