//! Identities of integers, booleans and floats. Those of floats hold for NaNs, infinities and both zeros.

use spirant_ir::view::{Binary, Select, Unary};
use spirant_ir::{Draft, Flags, Id, Module};
use spirant_numeric::Value;
use spirant_spirv::Op;

use super::Simpler;
use crate::fold::{self, COMPARISONS};

pub(super) fn unary(module: &Module, ty: Id, Unary { op, operand }: Unary) -> Option<Simpler> {
    match op {
        _ if module[operand].flags.intersects(Flags::DECORATED | Flags::NON_UNIFORM) => None,
        Op::Bitcast if module[operand].ty == ty => Some(Simpler::Value(operand)),
        Op::Bitcast | Op::SNegate | Op::FNegate | Op::Not | Op::LogicalNot if module[operand].op == op => {
            Some(Simpler::Value(module.get::<Unary>(operand)?.operand))
        }
        Op::LogicalNot => {
            let Binary { op: comparison, left, right } = module.get(operand)?;
            Some(Simpler::Inst(Draft::binary(opposite(comparison)?, left, right)))
        }
        _ => None,
    }
}

/// The comparison of integers that holds when this one does not.
fn opposite(comparison: Op) -> Option<Op> {
    let mut places = (0..COMPARISONS.len()).flat_map(|row| [(row, 0), (row, 1)]);
    places
        .find(|&(row, column)| COMPARISONS[row].0[column] == comparison)
        .map(|(row, column)| COMPARISONS[row ^ 1].0[column])
}

fn is_associative(op: Op) -> bool {
    matches!(op, Op::IAdd | Op::IMul | Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor | Op::LogicalAnd | Op::LogicalOr)
}

pub(super) fn binary(module: &mut Module, id: Id, Binary { op, left, right }: Binary) -> Option<Simpler> {
    let ty = module[id].ty;
    let commutes = is_associative(op)
        || matches!(op, Op::FAdd | Op::FMul | Op::IEqual | Op::INotEqual | Op::LogicalEqual | Op::LogicalNotEqual);
    if commutes && module.is_constant(left) && !module.is_constant(right) {
        return Some(Simpler::Inst(Draft::binary(op, right, left)));
    }
    if left == right {
        return match op {
            Op::BitwiseAnd | Op::BitwiseOr | Op::LogicalAnd | Op::LogicalOr => Some(Simpler::Value(left)),
            Op::ISub | Op::BitwiseXor | Op::INotEqual | Op::SLessThan | Op::ULessThan => {
                Some(Simpler::Value(module.zero(ty)))
            }
            Op::IEqual => Some(Simpler::Value(module.splat(ty, Value::bool(true)))),
            _ => None,
        };
    }
    let constant = module.uniform_number(right)?;
    if constant.scalar().is_float() {
        // Even multiplying by one may flush a denormal.
        let may_skip = !module[id].flags.contains(Flags::PRECISE) && module.has_default_floats();
        return (may_skip && is_float_identity(op, constant.as_f64())).then_some(Simpler::Value(left));
    }
    let is_zero = !constant.as_bool();
    let is_one = constant.as_u64() == 1;
    let is_full = !constant.complement().as_bool();
    match op {
        Op::IAdd | Op::ISub | Op::BitwiseOr | Op::BitwiseXor | Op::LogicalOr | Op::LogicalNotEqual if is_zero => {
            Some(Simpler::Value(left))
        }
        Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic if is_zero => {
            Some(Simpler::Value(left))
        }
        Op::IMul | Op::UDiv | Op::SDiv if is_one => Some(Simpler::Value(left)),
        Op::BitwiseAnd | Op::LogicalAnd | Op::LogicalEqual if is_full => Some(Simpler::Value(left)),
        Op::IMul | Op::BitwiseAnd | Op::LogicalAnd if is_zero => Some(Simpler::Value(right)),
        Op::BitwiseOr | Op::LogicalOr if is_full => Some(Simpler::Value(right)),
        Op::LogicalEqual | Op::LogicalNotEqual => Some(Simpler::Inst(Draft::unary(Op::LogicalNot, left))),
        _ => regroup(module, id, left, constant),
    }
}

fn is_float_identity(op: Op, constant: f64) -> bool {
    match op {
        Op::FMul | Op::FDiv | Op::VectorTimesScalar | Op::MatrixTimesScalar => constant == 1.0,
        Op::FAdd => constant == 0.0 && constant.is_sign_negative(),
        Op::FSub => constant == 0.0 && constant.is_sign_positive(),
        _ => false,
    }
}

/// Makes `(x + 1) + 2` into `x + 3`, and likewise for the other integer operations that allow it.
fn regroup(module: &mut Module, id: Id, left: Id, constant: Value) -> Option<Simpler> {
    let as_sum = |op: Op, constant: Value| if op == Op::ISub { (Op::IAdd, constant.negate()) } else { (op, constant) };
    let inner: Binary = module.get(left)?;
    let (inner_op, inner_constant) = as_sum(inner.op, module.uniform_number(inner.right)?);
    let (op, constant) = as_sum(module[id].op, constant);
    // At relaxed precision the combined constant might not fit where the two did.
    let is_decorated = (module[id].flags | module[left].flags).intersects(Flags::DECORATIONS);
    if op != inner_op || !is_associative(op) || is_decorated {
        return None;
    }
    let combined = module.splat(module[id].ty, fold::binary(op, inner_constant, constant)?);
    Some(Simpler::Inst(Draft::binary(op, inner.left, combined)))
}

/// A selection is a guard: what it does not choose may be poison, as a shift by too much is. `OpLogicalAnd` and
/// `OpLogicalOr` pass on poison from either side, and hardly any value is sure to be free of it, so none is made here.
pub(super) fn select(module: &Module, ty: Id, Select { condition, if_true, if_false }: Select) -> Option<Simpler> {
    if let Some(known) = module.uniform_number(condition) {
        return Some(Simpler::Value(if known.as_bool() { if_true } else { if_false }));
    }
    if if_true == if_false || module.is_undef(if_false) && module.is_never_poison(if_true) {
        return Some(Simpler::Value(if_true));
    }
    if module.is_undef(if_true) && module.is_never_poison(if_false) {
        return Some(Simpler::Value(if_false));
    }
    if let Some(Unary { op: Op::LogicalNot, operand }) = module.get(condition) {
        return Some(Simpler::Inst(Draft::select(operand, if_false, if_true)));
    }
    if module[condition].ty != ty {
        return None;
    }
    // An arm that is the condition has the value for which it is chosen.
    let known = |arm: Id, chosen_for: bool| match arm == condition {
        true => Some(chosen_for),
        false => module.uniform_number(arm).map(Value::as_bool),
    };
    Some(match (known(if_true, true)?, known(if_false, false)?) {
        (true, false) => Simpler::Value(condition),
        (false, true) => Simpler::Inst(Draft::unary(Op::LogicalNot, condition)),
        (false, false) => Simpler::Value(if_true),
        (true, true) => Simpler::Value(if_false),
    })
}
