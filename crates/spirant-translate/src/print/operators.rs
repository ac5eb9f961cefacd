//! The operators of C, by opcode. They mean the opcode once signs are matched and comparisons are ordered.

use spirant_spirv::Op;

use super::Precedence;

/// The spelling of a binary operator, with a space on each side, and how tightly it binds.
///
/// `%` is given for the remainder that has the sign of the dividend, and products keep the order of their operands.
#[inline]
pub fn binary_operator(op: Op) -> Option<(&'static str, Precedence)> {
    use Precedence::*;
    Some(match op {
        Op::IMul | Op::FMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => (" * ", Multiplicative),
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => (" * ", Multiplicative),
        Op::SDiv | Op::UDiv | Op::FDiv => (" / ", Multiplicative),
        Op::SRem | Op::UMod => (" % ", Multiplicative),
        Op::IAdd | Op::FAdd => (" + ", Additive),
        Op::ISub | Op::FSub => (" - ", Additive),
        Op::ShiftLeftLogical => (" << ", Shift),
        Op::ShiftRightLogical | Op::ShiftRightArithmetic => (" >> ", Shift),
        Op::SLessThan | Op::ULessThan | Op::FOrdLessThan => (" < ", Relational),
        Op::SLessThanEqual | Op::ULessThanEqual | Op::FOrdLessThanEqual => (" <= ", Relational),
        Op::SGreaterThan | Op::UGreaterThan | Op::FOrdGreaterThan => (" > ", Relational),
        Op::SGreaterThanEqual | Op::UGreaterThanEqual | Op::FOrdGreaterThanEqual => (" >= ", Relational),
        Op::IEqual | Op::FOrdEqual | Op::LogicalEqual => (" == ", Equality),
        Op::INotEqual | Op::FUnordNotEqual | Op::LogicalNotEqual => (" != ", Equality),
        Op::BitwiseAnd => (" & ", BitwiseAnd),
        Op::BitwiseXor => (" ^ ", BitwiseXor),
        Op::BitwiseOr => (" | ", BitwiseOr),
        Op::LogicalAnd => (" && ", LogicalAnd),
        Op::LogicalOr => (" || ", LogicalOr),
        _ => return None,
    })
}

/// The spelling of a prefix operator. Give its operand [`Precedence::Primary`], so that `--` never forms.
#[inline]
pub fn unary_operator(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::SNegate | Op::FNegate => "-",
        Op::Not => "~",
        Op::LogicalNot => "!",
        _ => return None,
    })
}
