//! The languages have one comparison of floats for each operator: false with a NaN, but for `!=`.

use spirant_ir::view::Binary;
use spirant_ir::{Id, Module};
use spirant_spirv::Op;

use super::{Code, rewrite_ops};

/// The comparison that is false wherever an unordered one is true.
fn opposite(op: Op) -> Option<Op> {
    Some(match op {
        Op::FUnordEqual => Op::FOrdNotEqual,
        Op::FUnordLessThan => Op::FOrdGreaterThanEqual,
        Op::FUnordLessThanEqual => Op::FOrdGreaterThan,
        Op::FUnordGreaterThan => Op::FOrdLessThanEqual,
        Op::FUnordGreaterThanEqual => Op::FOrdLessThan,
        _ => return None,
    })
}

/// Leaves only the ordered comparisons of floats, with `OpFUnordNotEqual` in place of `OpFOrdNotEqual`.
pub fn order_comparisons(module: &mut Module) {
    let is_lacked = |op| op == Op::FOrdNotEqual || opposite(op).is_some();
    rewrite_ops(module, is_lacked, |code, id| {
        let Some(Binary { op, left, right }) = code.module.get(id) else { return id };
        let Some(opposite) = opposite(op) else { return ordered(code, op, left, right) };
        let fails = ordered(code, opposite, left, right);
        code.unary(Op::LogicalNot, fails)
    });
}

fn ordered(code: &mut Code<'_>, op: Op, left: Id, right: Id) -> Id {
    if op != Op::FOrdNotEqual {
        return code.compare(op, left, right);
    }
    let [is_less, is_greater] = [Op::FOrdLessThan, Op::FOrdGreaterThan].map(|op| code.compare(op, left, right));
    code.binary(Op::LogicalOr, is_less, is_greater)
}
