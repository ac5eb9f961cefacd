//! Narrow integers are about to be held in 32 bits each, so a cast that moves bits into or out of them must say how.
//!
//! So must one between a word and two `f16`s, which naga gives the wrong type.

use smallvec::SmallVec;
use spirant_ir::view::Unary;
use spirant_ir::{Build, Draft, Id, Module, Type};
use spirant_spirv::{Op, Std450};

use crate::legalize::{Code, rewrite_each};

pub fn regroup_bits(module: &mut Module) {
    rewrite_each(module, moves_narrow_bits, |code, id| {
        let Some(Unary { operand, .. }) = code.module.get(id) else { return id };
        let ty = code.type_of(id);
        let [from, to] = [code.type_of(operand), ty].map(|ty| code.width(ty));
        let fields: SmallVec<[Id; 4]> = code.decompose(operand).into_iter().map(|it| bits_of(code, it)).collect();
        let component = |index: u32| {
            let first = (index * to / from) as usize;
            let bits = if from >= to {
                let amount = code.module.uint(index * to % from);
                shifted(code, Op::ShiftRightLogical, fields[first], amount)
            } else {
                (1..to / from).fold(fields[first], |low, next| {
                    let high = code.by(Op::ShiftLeftLogical, fields[first + next as usize], u64::from(next * from));
                    code.binary(Op::BitwiseOr, low, high)
                })
            };
            from_bits(code, code.module.component_type(ty), bits)
        };
        let count = fields.len() as u32 * from / to;
        let components: SmallVec<[Id; 4]> = (0..count).map(component).collect();
        code.compose(&components)
    });
}

fn moves_narrow_bits(module: &Module, id: Id) -> bool {
    let Some(Unary { op: Op::Bitcast, operand }) = module.get(id) else { return false };
    let types = [id, operand].map(|value| module.scalar(module.component_type(module[value].ty)));
    let [Some(one), Some(other)] = types else { return false };
    let is_change_of_sign = one.is_integer() && other.is_integer() && one.bits() == other.bits();
    one.bits().min(other.bits()) < 32 && one.bits().max(other.bits()) <= 32 && !is_change_of_sign
}

pub fn shifted(code: &mut Code<'_>, op: Op, word: Id, amount: Id) -> Id {
    if code.module.index(amount) == Some(0) { word } else { code.binary(op, word, amount) }
}

/// The bits of a scalar, as the low ones of a word.
fn bits_of(code: &mut Code<'_>, scalar: Id) -> Id {
    let uint = code.module.int_type(32, false);
    let whole = match code.module.ty(code.type_of(scalar)) {
        Type::Int { width: ..32, .. } => {
            let unsigned = code.with_sign(scalar, false);
            code.value(uint, Draft::unary(Op::UConvert, unsigned))
        }
        Type::Float { width: 16, .. } => {
            let float = code.module.float_type(32);
            let wide = code.emit(Op::FConvert, float, &[scalar]);
            let zero = code.like(wide, 0.0);
            let pair = code.compose(&[wide, zero]);
            code.math_as(uint, Std450::PackHalf2x16, &[pair])
        }
        _ => scalar,
    };
    code.cast(uint, whole)
}

/// The scalar that has the low bits of a word.
fn from_bits(code: &mut Code<'_>, ty: Id, word: Id) -> Id {
    match code.module.ty(ty) {
        Type::Int { width: ..32, .. } => code.value(ty, Draft::unary(Op::UConvert, word)),
        Type::Float { width: 16, .. } => {
            let float = code.module.float_type(32);
            let pair = code.module.vector_type(float, 2);
            let halves = code.math_as(pair, Std450::UnpackHalf2x16, &[word]);
            let low = code.part(halves, 0);
            code.emit(Op::FConvert, ty, &[low])
        }
        _ => code.cast(ty, word),
    }
}
