//! Leaves only the casts of bits that HLSL has a function for.
//!
//! Those are between types of one shape, between a `double` and a `uint2`, and between a 16-bit float and the low half
//! of a `uint`, which is no SPIR-V any more.

use spirant_ir::view::Unary;
use spirant_ir::{Build, Id, Type};
use spirant_spirv::Op;

use crate::hlsl::facts::{is_float, width};
use crate::legalize::{Code, part_of};

pub fn lower_bitcast(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let module = &*code.module;
    let Unary { operand, .. } = module.get(id)?;
    let types = [module[operand].ty, module[id].ty];
    let [from, to] = types.map(|ty| width(module, ty));
    let has_double = types.iter().any(|&ty| is_float(module, ty) && width(module, ty) == 64);
    let [size, other_size] = types.map(|ty| width(module, ty) * module.component_count(ty));
    let is_pair_of_words =
        |ty: Id| matches!(module.ty(module.component_type(ty)), Type::Int { width: 32, signed: false });
    let is_double_and_words = has_double && size == 64 && types.into_iter().any(is_pair_of_words);
    if is_double_and_words || size == 0 || size != other_size || from == to && !has_double {
        return None;
    }
    let piece = from.min(to).min(32);
    let pieces: Vec<Id> = components(code, operand).into_iter().flat_map(|it| split(code, it, piece)).collect();
    let scalar = code.module.component_type(types[1]);
    let joined: Vec<Id> = pieces.chunks((to / piece) as usize).map(|it| join(code, it, piece, scalar)).collect();
    Some(code.compose(&joined))
}

pub fn components(code: &mut Code<'_>, value: Id) -> Vec<Id> {
    match code.module.component_count(code.module[value].ty) {
        1 => vec![value],
        count => (0..count).map(|index| part_of(code, value, index)).collect(),
    }
}

/// The bits of a scalar as `uint`s that each hold `piece` of them, the lowest first.
pub fn split(code: &mut Code<'_>, scalar: Id, piece: u32) -> Vec<Id> {
    let uint = code.module.int_type(32, false);
    let ty = code.module[scalar].ty;
    let bits = width(code.module, ty);
    let unsigned = code.module.int_type(bits, false);
    let words = match (bits, is_float(code.module, ty)) {
        (64, true) => {
            let pair = code.module.vector_type(uint, 2);
            let pair = code.cast(pair, scalar);
            components(code, pair)
        }
        (64, false) => {
            let whole = code.cast(unsigned, scalar);
            let high = code.by(Op::ShiftRightLogical, whole, 32u64);
            [whole, high].map(|half| code.emit(Op::UConvert, uint, &[half])).into()
        }
        (32, _) | (_, true) => vec![code.cast(uint, scalar)],
        _ => vec![code.emit(Op::UConvert, uint, &[scalar])],
    };
    if piece >= bits.min(32) {
        return words;
    }
    let shifts = (0..bits.min(32)).step_by(piece as usize);
    let parts = words.into_iter().flat_map(|word| shifts.clone().map(move |shift| (word, shift)));
    let part = |(word, shift): (Id, u32)| {
        let low = if shift == 0 { word } else { code.by(Op::ShiftRightLogical, word, u64::from(shift)) };
        if shift + piece == 32 { low } else { code.by(Op::BitwiseAnd, low, (1u64 << piece) - 1) }
    };
    parts.map(part).collect()
}

/// The reverse of [`split`]. For a narrow type, bits above its own are ignored.
pub fn join(code: &mut Code<'_>, pieces: &[Id], piece: u32, ty: Id) -> Id {
    let uint = code.module.int_type(32, false);
    let word = |pieces: &[Id]| {
        pieces[1..].iter().zip(1u64..).fold(pieces[0], |low, (&next, number)| {
            let high = code.by(Op::ShiftLeftLogical, next, number * u64::from(piece));
            code.emit(Op::BitwiseOr, uint, &[low, high])
        })
    };
    let words: Vec<Id> = pieces.chunks((32 / piece) as usize).map(word).collect();
    let bits = width(code.module, ty);
    let unsigned = code.module.int_type(bits, false);
    let whole = match (bits, is_float(code.module, ty)) {
        (32, _) | (_, true) => code.compose(&words),
        (64, false) => {
            let [low, high] = [0, 1].map(|index| code.emit(Op::UConvert, unsigned, &[words[index]]));
            let high = code.by(Op::ShiftLeftLogical, high, 32u64);
            code.emit(Op::BitwiseOr, unsigned, &[low, high])
        }
        _ => code.emit(Op::UConvert, unsigned, &words),
    };
    code.cast(ty, whole)
}
