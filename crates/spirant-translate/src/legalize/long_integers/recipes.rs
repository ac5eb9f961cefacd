//! Which formula each operation on 64-bit integers takes.

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_ir::view::{Binary, Glsl, Unary, View};
use spirant_ir::{Build, Draft, Id, Module};
use spirant_spirv::{Op, Std450};

use super::floats::{from_float, signed_to_float, to_float};
use super::formulas::*;
use super::{is_long, touches_long};
use crate::legalize::Code;

/// Gives a result of some type from some operands.
type Formula = fn(&mut Code<'_>, Id, &[Id]) -> Id;

pub struct Arithmetic<'a, 'c> {
    pub code: &'a mut Code<'c>,
    /// By their names, and the types of their results and first operands.
    pub functions: &'a mut HashMap<(&'static str, Id, Id), Id>,
}

/// The formula for an instruction, and the name of its function unless it is written in place.
fn recipe(module: &Module, id: Id) -> Option<(&'static str, Formula)> {
    use Op as O;
    let has_long_result = is_long(module, module[id].ty);
    Some(match module.view(id) {
        View::Unary(Unary { op, .. }) => match op {
            O::SNegate => ("", negate),
            O::Not => ("", |code, ty, x| by_word(code, O::Not, ty, x)),
            O::UConvert | O::SConvert => ("", resize),
            O::ConvertUToF => ("float_from_u64", to_float),
            O::ConvertSToF => ("float_from_i64", signed_to_float),
            O::ConvertFToU | O::ConvertFToS => ("float_to_64", from_float),
            _ => return None,
        },
        View::Binary(Binary { op, .. }) => match op {
            O::IAdd => ("add_64", add),
            O::ISub => ("subtract_64", subtract),
            O::IMul => ("multiply_64", multiply),
            O::UDiv => ("divide_u64", divide),
            O::SDiv => ("divide_i64", divide_signed),
            O::UMod => ("remainder_u64", |code, _, x| remainder(code, O::UDiv, x)),
            O::SRem => ("remainder_i64", |code, _, x| remainder(code, O::SDiv, x)),
            O::BitwiseAnd => ("", |code, ty, x| by_word(code, O::BitwiseAnd, ty, x)),
            O::BitwiseOr => ("", |code, ty, x| by_word(code, O::BitwiseOr, ty, x)),
            O::BitwiseXor => ("", |code, ty, x| by_word(code, O::BitwiseXor, ty, x)),
            O::ShiftLeftLogical if has_long_result => ("shift_left_64", shift_left),
            O::ShiftRightLogical if has_long_result => ("shift_right_u64", shift_right),
            O::ShiftRightArithmetic if has_long_result => ("shift_right_i64", shift_right),
            O::IEqual => ("", |code, ty, x| equate(code, [O::IEqual, O::All], ty, x)),
            O::INotEqual => ("", |code, ty, x| equate(code, [O::INotEqual, O::Any], ty, x)),
            O::ULessThan => ("is_less_u64", is_less),
            O::SLessThan => ("is_less_i64", is_less),
            O::UGreaterThan | O::SGreaterThan => ("", |code, _, x| less(code, x[1], x[0])),
            O::ULessThanEqual | O::SLessThanEqual => ("", |code, _, x| not_less(code, x[1], x[0])),
            O::UGreaterThanEqual | O::SGreaterThanEqual => ("", |code, _, x| not_less(code, x[0], x[1])),
            _ => return None,
        },
        View::Glsl(Glsl { function, .. }) => match function {
            Std450::UMin | Std450::SMin => ("", |code, _, x| least(code, x[0], x[1])),
            Std450::UMax | Std450::SMax => ("", |code, _, x| greatest(code, x[0], x[1])),
            Std450::UClamp | Std450::SClamp => ("", |code, _, x| clamp(code, x[0], x[1], x[2])),
            Std450::SAbs => ("", |code, _, x| negate_if_negative(code, x[0], x[0])),
            Std450::SSign => ("", sign),
            _ => return None,
        },
        _ => return None,
    })
}

pub fn is_known(module: &Module, id: Id) -> bool {
    touches_long(module, id) && recipe(module, id).is_some()
}

impl Arithmetic<'_, '_> {
    pub fn lower(&mut self, id: Id) -> Id {
        let code = &mut *self.code;
        let Some((name, formula)) = recipe(code.module, id) else { return id };
        let ty = code.type_of(id);
        let mut operands: SmallVec<[Id; 3]> = code.module.args(id).filter(|&it| code.type_of(it).is_some()).collect();
        if name.is_empty() {
            return formula(code, ty, &operands);
        }
        if matches!(code.module[id].op, Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic) {
            operands[1] = as_word(code, operands[1]);
        }
        let types: SmallVec<[Id; 3]> = operands.iter().map(|&operand| code.type_of(operand)).collect();
        let define = || code.define_function(name, ty, &types, |code, x| Some(formula(code, ty, x)));
        let function = *self.functions.entry((name, ty, types[0])).or_insert_with(define);
        code.add(ty, Draft::call(function, operands))
    }
}
