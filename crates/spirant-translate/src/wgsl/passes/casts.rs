//! Narrow integers are about to be held in 32 bits each, so a cast that moves bits into or out of them must say how.

use smallvec::SmallVec;
use spirant_ir::view::Unary;
use spirant_ir::{Build, Draft, Id, Module, Type};
use spirant_spirv::Op;

use crate::legalize::{Code, rewrite_each};

pub fn regroup_bits(module: &mut Module) {
    rewrite_each(module, moves_narrow_bits, |code, id| {
        let Some(Unary { operand, .. }) = code.module.get(id) else { return id };
        let ty = code.type_of(id);
        let [from, to] = [code.type_of(operand), ty].map(|ty| code.width(ty));
        let fields: SmallVec<[Id; 4]> = code.decompose(operand).into_iter().map(|it| bits_of(code, it)).collect();
        let component = |index: u32| {
            let bits = if from >= to {
                shifted(code, Op::ShiftRightLogical, fields[(index * to / from) as usize], index * to % from)
            } else {
                let own = fields.iter().skip((index * to / from) as usize).zip((0..to).step_by(from as usize));
                let placed: Vec<Id> = own.map(|(&field, at)| shifted(code, Op::ShiftLeftLogical, field, at)).collect();
                placed.into_iter().reduce(|low, high| code.binary(Op::BitwiseOr, low, high)).unwrap_or_default()
            };
            from_bits(code, code.module.component_type(ty), bits)
        };
        let count = if from == to { fields.len() as u32 } else { fields.len() as u32 * from / to };
        let components: SmallVec<[Id; 4]> = (0..count).map(component).collect();
        code.compose(&components)
    });
}

fn moves_narrow_bits(module: &Module, id: Id) -> bool {
    let Some(Unary { op: Op::Bitcast, operand }) = module.get(id) else { return false };
    match [id, operand].map(|value| module.ty(module.component_type(module[value].ty))) {
        [Type::Int { width, .. }, Type::Int { width: other, .. }] => width != other && width.max(other) <= 32,
        [Type::Int { width, .. }, Type::Float { width: other, .. }]
        | [Type::Float { width: other, .. }, Type::Int { width, .. }] => width < 32 && other <= 32,
        _ => false,
    }
}

fn shifted(code: &mut Code<'_>, op: Op, word: Id, amount: u32) -> Id {
    if amount == 0 { word } else { code.by(op, word, u64::from(amount)) }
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
            let zero = code.like(scalar, 0.0);
            code.compose(&[scalar, zero])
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
            let pair = code.module.vector_type(ty, 2);
            let halves = code.cast(pair, word);
            code.part(halves, 0)
        }
        _ => code.cast(ty, word),
    }
}
