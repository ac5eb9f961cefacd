//! Vectors of normalized numbers in one word, the first component lowest (`GLSL.std.450`, `PackSnorm4x8` and so on).

use smallvec::SmallVec;
use spirant_ir::{Build, Draft, Id};
use spirant_spirv::{Op, Std450};

use crate::legalize::Code;

const WORD: u64 = 32;

/// The integer that stands for 1.0 in a field of this many bits.
fn scale(bits: u64, is_signed: bool) -> f64 {
    ((1u64 << (bits - u64::from(is_signed))) - 1) as f64
}

pub fn pack<const IS_SIGNED: bool>(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let floats = code.type_of(x[0]);
    let bits = WORD / u64::from(code.module.component_count(floats));
    let [least, most] = [if IS_SIGNED { -1.0 } else { 0.0 }, 1.0].map(|bound| code.number(floats, bound));
    let clamped = code.math(Std450::FClamp, &[x[0], least, most]);
    let scaled = code.by(Op::FMul, clamped, scale(bits, IS_SIGNED));
    let rounded = code.math(Std450::RoundEven, &[scaled]);
    let ints = code.signed_type(floats, true);
    let integers = code.add(ints, Draft::unary(Op::ConvertFToS, rounded));
    let unsigned = code.with_sign(integers, false);
    let fields = code.by(Op::BitwiseAnd, unsigned, (1 << bits) - 1);
    let fields = code.decompose(fields);
    let word = (1..).zip(&fields[1..]).fold(fields[0], |word, (position, &field)| {
        let raised = code.by(Op::ShiftLeftLogical, field, position * bits);
        code.binary(Op::BitwiseOr, word, raised)
    });
    code.cast(ty, word)
}

pub fn unpack<const IS_SIGNED: bool>(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let count = u64::from(code.module.component_count(ty));
    let bits = WORD / count;
    let word = code.with_sign(x[0], false);
    // Each field goes to the top of a word, from where one shift extends it.
    let raise = |above: u64| if above == 0 { word } else { code.by(Op::ShiftLeftLogical, word, above * bits) };
    let raised: SmallVec<[Id; 4]> = (0..count).rev().map(raise).collect();
    let raised = code.compose(&raised);
    let raised = code.with_sign(raised, IS_SIGNED);
    let [shift, convert] =
        if IS_SIGNED { [Op::ShiftRightArithmetic, Op::ConvertSToF] } else { [Op::ShiftRightLogical, Op::ConvertUToF] };
    let fields = code.by(shift, raised, WORD - bits);
    let floats = code.add(ty, Draft::unary(convert, fields));
    let normalized = code.by(Op::FDiv, floats, scale(bits, IS_SIGNED));
    if !IS_SIGNED {
        return normalized;
    }
    let least = code.number(ty, -1.0);
    code.math(Std450::FMax, &[normalized, least])
}
