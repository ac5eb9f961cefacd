//! Identities of integers, booleans and floats. Those of floats hold for NaNs, infinities and both zeros.

use smallvec::smallvec;
use spirant_numeric::Value;
use spirant_spirv::Op;

use super::Simpler;
use crate::passes::fold::{self, COMPARISONS};
use spirant_ir::{Flags, Id, Module};

pub(super) fn simplify(module: &mut Module, id: Id) -> Option<Simpler> {
    match module.operands(id).len() {
        1 => unary(module, id),
        2 => binary(module, id),
        3 if module[id].op == Op::Select => select(module, id),
        _ => None,
    }
}

fn unary(module: &Module, id: Id) -> Option<Simpler> {
    let (op, inner) = (module[id].op, module.arg(id, 0));
    match (op, module[inner].op) {
        _ if module[inner].flags.intersects(Flags::DECORATED | Flags::NON_UNIFORM) => None,
        (Op::Bitcast, _) if module[inner].ty == module[id].ty => Some(Simpler::Value(inner)),
        (Op::Bitcast | Op::SNegate | Op::FNegate | Op::Not | Op::LogicalNot, repeated) if repeated == op => {
            Some(Simpler::Value(module.arg(inner, 0)))
        }
        (Op::LogicalNot, comparison) => Some(Simpler::Inst(opposite(comparison)?, module.operands(inner).into())),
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

fn binary(module: &mut Module, id: Id) -> Option<Simpler> {
    let (op, ty, left, right) = (module[id].op, module[id].ty, module.arg(id, 0), module.arg(id, 1));
    let commutes = is_associative(op)
        || matches!(op, Op::FAdd | Op::FMul | Op::IEqual | Op::INotEqual | Op::LogicalEqual | Op::LogicalNotEqual);
    if commutes && module.is_constant(left) && !module.is_constant(right) {
        return Some(Simpler::Inst(op, smallvec![right.into(), left.into()]));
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
    let (is_zero, is_one, is_full) = (!constant.as_bool(), constant.as_u64() == 1, !constant.complement().as_bool());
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
        Op::LogicalEqual | Op::LogicalNotEqual => Some(Simpler::Inst(Op::LogicalNot, smallvec![left.into()])),
        _ => regroup(module, id, constant),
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
fn regroup(module: &mut Module, id: Id, constant: Value) -> Option<Simpler> {
    let inner = module.arg(id, 0);
    let as_sum = |id: Id, constant: Value| match module[id].op {
        Op::ISub => (Op::IAdd, constant.negate()),
        op => (op, constant),
    };
    let ((op, constant), (inner_op, inner_constant)) =
        (as_sum(id, constant), as_sum(inner, module.uniform_number(module.arg(inner, 1))?));
    // At relaxed precision the combined constant might not fit where the two did.
    if op != inner_op || !is_associative(op) || (module[id].flags | module[inner].flags).intersects(Flags::DECORATIONS)
    {
        return None;
    }
    let combined = module.splat(module[id].ty, fold::binary(op, inner_constant, constant)?);
    Some(Simpler::Inst(op, smallvec![module.arg(inner, 0).into(), combined.into()]))
}

/// A selection is a guard: what it does not choose may be poison, as a shift by too much is. `OpLogicalAnd` and
/// `OpLogicalOr` pass on poison from either side, and hardly any value is sure to be free of it, so none is made here.
fn select(module: &Module, id: Id) -> Option<Simpler> {
    let [condition, if_true, if_false] = [0, 1, 2].map(|index| module.arg(id, index));
    if let Some(known) = module.uniform_number(condition) {
        return Some(Simpler::Value(if known.as_bool() { if_true } else { if_false }));
    }
    if if_true == if_false || module.is_undef(if_false) && module.is_never_poison(if_true) {
        return Some(Simpler::Value(if_true));
    }
    if module.is_undef(if_true) && module.is_never_poison(if_false) {
        return Some(Simpler::Value(if_false));
    }
    if module[condition].op == Op::LogicalNot {
        return Some(Simpler::Inst(
            Op::Select,
            smallvec![module.arg(condition, 0).into(), if_false.into(), if_true.into()],
        ));
    }
    if module[condition].ty != module[id].ty {
        return None;
    }
    // An arm that is the condition has the value for which it is chosen.
    let known = |arm: Id, chosen_for: bool| match arm == condition {
        true => Some(chosen_for),
        false => module.uniform_number(arm).map(Value::as_bool),
    };
    Some(match (known(if_true, true)?, known(if_false, false)?) {
        (true, false) => Simpler::Value(condition),
        (false, true) => Simpler::Inst(Op::LogicalNot, smallvec![condition.into()]),
        (false, false) => Simpler::Value(if_true),
        (true, true) => Simpler::Value(if_false),
    })
}
