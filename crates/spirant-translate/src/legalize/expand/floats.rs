//! Arithmetic on floats, as SPIR-V 1.6 (3.56.13) and `GLSL.std.450` define it.

use spirant_ir::{Build, Draft, Id};
use spirant_numeric::FloatLayout;
use spirant_spirv::{Op, Std450};

use crate::legalize::Code;

/// `x - y * floor(x / y)`
pub fn modulo(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let quotient = code.binary(Op::FDiv, x[0], x[1]);
    let whole = code.math(Std450::Floor, &[quotient]);
    let multiple = code.binary(Op::FMul, x[1], whole);
    code.binary(Op::FSub, x[0], multiple)
}

/// `x - y * trunc(x / y)`
pub fn remainder(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let quotient = code.binary(Op::FDiv, x[0], x[1]);
    let whole = truncate(code, ty, &[quotient]);
    let multiple = code.binary(Op::FMul, x[1], whole);
    code.binary(Op::FSub, x[0], multiple)
}

/// `sign(x) * of_magnitude(abs(x))`
fn odd(code: &mut Code<'_>, x: Id, of_magnitude: impl FnOnce(&mut Code<'_>, Id) -> Id) -> Id {
    let sign = code.math(Std450::FSign, &[x]);
    let magnitude = code.math(Std450::FAbs, &[x]);
    let value = of_magnitude(code, magnitude);
    code.binary(Op::FMul, sign, value)
}

pub fn truncate(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    odd(code, x[0], |code, magnitude| code.math(Std450::Floor, &[magnitude]))
}

/// `floor(x + 0.5)` would be wrong wherever that sum is rounded.
pub fn round_to_even(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let below = code.math(Std450::Floor, x);
    let fraction = code.binary(Op::FSub, x[0], below);
    let above = code.by(Op::FAdd, below, 1.0);
    let half = code.by(Op::FMul, below, 0.5);
    let whole_half = code.math(Std450::Floor, &[half]);
    let is_even = code.compare(Op::FOrdEqual, whole_half, half);
    let even = code.choose(is_even, below, above);
    let [is_past, is_tie] = [Op::FOrdGreaterThan, Op::FOrdEqual].map(|op| code.compare_to(op, fraction, 0.5));
    let nearest = code.choose(is_past, above, below);
    code.choose(is_tie, even, nearest)
}

/// Compares the bits of a float, less its sign, with those of infinity. Compilers drop `x != x`, but not this.
fn compare_with_infinity(code: &mut Code<'_>, op: Op, mut x: Id) -> Id {
    let float = code.module.float_type(32);
    let floats = code.shaped(code.type_of(x), float);
    if code.type_of(x) != floats {
        x = code.add(floats, Draft::unary(Op::FConvert, x));
    }
    let words = code.signed_type(floats, false);
    let bits = code.cast(words, x);
    let magnitude = code.by(Op::BitwiseAnd, bits, FloatLayout::F32.sign_bit() - 1);
    code.compare_to(op, magnitude, FloatLayout::F32.infinity())
}

pub fn is_nan(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    compare_with_infinity(code, Op::UGreaterThan, x[0])
}

pub fn is_infinite(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    if code.width(code.type_of(x[0])) < 64 {
        return compare_with_infinity(code, Op::IEqual, x[0]);
    }
    let magnitude = code.math(Std450::FAbs, x);
    code.compare_to(Op::FOrdGreaterThan, magnitude, f64::MAX)
}

pub fn quantize(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    const LEAST_NORMAL_HALF: f64 = 1.0 / 16384.0;
    let uint = code.module.int_type(32, false);
    let mut components = code.decompose(x[0]);
    for component in &mut components {
        let zero = code.like(*component, 0.0);
        let pair = code.compose(&[*component, zero]);
        let halves = code.math_as(uint, Std450::PackHalf2x16, &[pair]);
        let widened = code.math_as(code.type_of(pair), Std450::UnpackHalf2x16, &[halves]);
        let rounded = code.part(widened, 0);
        let magnitude = code.math(Std450::FAbs, &[rounded]);
        let is_tiny = code.compare_to(Op::FOrdLessThan, magnitude, LEAST_NORMAL_HALF);
        *component = code.choose(is_tiny, zero, rounded);
    }
    code.compose(&components)
}

fn fraction_and_whole(code: &mut Code<'_>, x: Id) -> [Id; 2] {
    let whole = code.math(Std450::Trunc, &[x]);
    [code.binary(Op::FSub, x, whole), whole]
}

pub fn split(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let parts = fraction_and_whole(code, x[0]);
    code.add(ty, Draft::construct(parts))
}

pub fn split_to_pointer(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let [fraction, whole] = fraction_and_whole(code, x[0]);
    code.store(x[1], whole);
    fraction
}

/// Takes the exponent from the bits, after scaling a denormal up. Both parts of a zero are zero.
pub fn split_exponent(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let float_type = code.type_of(x[0]);
    let width = code.width(float_type);
    let fraction_bits: u64 = if width == 64 {
        52
    } else if width == 32 {
        23
    } else {
        10
    };
    let all_ones = (1u64 << (u64::from(width) - 1 - fraction_bits)) - 1;
    let of_a_half = all_ones / 2 - 1;
    let bits_type = code.signed_type(float_type, true);
    let field = |code: &mut Code<'_>, x| {
        let bits = code.cast(bits_type, x);
        let high = code.by(Op::ShiftRightArithmetic, bits, fraction_bits);
        (bits, code.by(Op::BitwiseAnd, high, all_ones))
    };
    let (_, stated) = field(code, x[0]);
    let is_small = code.compare_to(Op::IEqual, stated, 0u64);
    let scaled = code.by(Op::FMul, x[0], (1u64 << fraction_bits) as f64);
    let normal = code.choose(is_small, scaled, x[0]);
    let (bits, biased) = field(code, normal);
    let [small_bias, bias] = [of_a_half + fraction_bits, of_a_half].map(|bias| code.like(bits, bias));
    let bias = code.choose(is_small, small_bias, bias);
    let exponent = code.binary(Op::ISub, biased, bias);
    let rest = code.by(Op::BitwiseAnd, bits, !(all_ones << fraction_bits));
    let significand = code.by(Op::BitwiseOr, rest, of_a_half << fraction_bits);
    let significand = code.cast(float_type, significand);
    let is_zero = code.compare_to(Op::IEqual, biased, 0u64);
    let significand = code.choose(is_zero, normal, significand);
    let exponent = code.choose(is_zero, biased, exponent);
    let exponent_type = code.module.element_type(ty, 1).expect("it is a pair");
    let op = if code.width(exponent_type) == width { Op::Bitcast } else { Op::SConvert };
    let exponent = code.add(exponent_type, Draft::unary(op, exponent));
    code.add(ty, Draft::construct([significand, exponent]))
}

pub fn exponent_to_pointer(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let exponent_type = code.module.held_type(x[1]).expect("the pointer is typed");
    let pair_type = code.module.struct_type(&[ty, exponent_type]);
    let pair = code.math_as(pair_type, Std450::FrexpStruct, &x[..1]);
    let exponent = code.part(pair, 1);
    code.store(x[1], exponent);
    code.part(pair, 0)
}

/// `(exp(x) op exp(-x)) / 2`
fn hyperbolic(code: &mut Code<'_>, op: Op, x: Id) -> Id {
    let rising = code.math(Std450::Exp, &[x]);
    let negated = code.unary(Op::FNegate, x);
    let falling = code.math(Std450::Exp, &[negated]);
    let both = code.binary(op, rising, falling);
    code.by(Op::FMul, both, 0.5)
}

pub fn sinh(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    hyperbolic(code, Op::FSub, x[0])
}

pub fn cosh(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    hyperbolic(code, Op::FAdd, x[0])
}

/// `1 - x` and `1 + x`
fn around_one(code: &mut Code<'_>, x: Id) -> [Id; 2] {
    let one = code.like(x, 1.0);
    [Op::FSub, Op::FAdd].map(|op| code.binary(op, one, x))
}

/// `(1 - e) / (1 + e)`, where `e = exp(-2 * abs(x))`, which cannot overflow.
pub fn tanh(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    odd(code, x[0], |code, magnitude| {
        let exponent = code.by(Op::FMul, magnitude, -2.0);
        let falling = code.math(Std450::Exp, &[exponent]);
        let [difference, sum] = around_one(code, falling);
        code.binary(Op::FDiv, difference, sum)
    })
}

/// `log(x + sqrt(x * x op 1))`
fn area(code: &mut Code<'_>, op: Op, x: Id) -> Id {
    let square = code.binary(Op::FMul, x, x);
    let moved = code.by(op, square, 1.0);
    let root = code.math(Std450::Sqrt, &[moved]);
    let sum = code.binary(Op::FAdd, x, root);
    code.math(Std450::Log, &[sum])
}

pub fn asinh(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    odd(code, x[0], |code, magnitude| area(code, Op::FAdd, magnitude))
}

pub fn acosh(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    area(code, Op::FSub, x[0])
}

/// `log((1 + x) / (1 - x)) / 2`
pub fn atanh(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let [difference, sum] = around_one(code, x[0]);
    let ratio = code.binary(Op::FDiv, sum, difference);
    let logarithm = code.math(Std450::Log, &[ratio]);
    code.by(Op::FMul, logarithm, 0.5)
}

/// `function(x, y)`, but where one is a NaN, the other.
pub fn unless_nan(code: &mut Code<'_>, function: Std450, x: &[Id]) -> Id {
    let truths = code.truth_type(code.type_of(x[0]));
    let numbers = [[x[0], x[1]], [x[1], x[0]]].map(|[this, other]| {
        let is_nan = code.add(truths, Draft::unary(Op::IsNan, this));
        code.choose(is_nan, other, this)
    });
    code.math(function, &numbers)
}

pub fn clamp_number(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let raised = code.math(Std450::NMax, &x[..2]);
    code.math(Std450::NMin, &[raised, x[2]])
}

/// For 32-bit floats. The power of two comes as three factors, each of which a float can hold exactly.
pub fn scale(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    const BIAS: u64 = 127;
    const FRACTION_BITS: u64 = 23;
    let mut left = code.with_sign(x[1], true);
    let [least, most] = [(BIAS - 1).wrapping_neg(), BIAS].map(|bound| code.like(left, bound));
    (0..3).fold(x[0], |product, _| {
        let step = code.math(Std450::SClamp, &[left, least, most]);
        left = code.binary(Op::ISub, left, step);
        let biased = code.by(Op::IAdd, step, BIAS);
        let bits = code.by(Op::ShiftLeftLogical, biased, FRACTION_BITS);
        let factor = code.cast(ty, bits);
        code.binary(Op::FMul, product, factor)
    })
}
