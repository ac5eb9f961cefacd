//! What the printers share: indented text, precedence, and the statements that all four languages spell alike.

mod numbers;
mod operators;
mod statements;
mod swizzles;
mod text;
mod updates;

pub use operators::{binary_operator, unary_operator};
pub use statements::{Syntax, block};
pub use swizzles::run;
pub use text::Text;
pub use updates::Update;

pub use crate::regions::{Run, Runs, Vector};

/// How tightly an expression binds, from the loosest up. An operand needs brackets if its own is less than its place
/// asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Any,
    Conditional,
    LogicalOr,
    LogicalXor,
    LogicalAnd,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Prefix,
    /// A name, a literal, a call, a member or an element.
    Primary,
}

impl Precedence {
    /// What the right operand of a binary operator needs, since all group to the left.
    pub fn tighter(self) -> Self {
        match self {
            Self::Any => Self::Conditional,
            Self::Conditional => Self::LogicalOr,
            Self::LogicalOr => Self::LogicalXor,
            Self::LogicalXor => Self::LogicalAnd,
            Self::LogicalAnd => Self::BitwiseOr,
            Self::BitwiseOr => Self::BitwiseXor,
            Self::BitwiseXor => Self::BitwiseAnd,
            Self::BitwiseAnd => Self::Equality,
            Self::Equality => Self::Relational,
            Self::Relational => Self::Shift,
            Self::Shift => Self::Additive,
            Self::Additive => Self::Multiplicative,
            Self::Multiplicative => Self::Prefix,
            Self::Prefix | Self::Primary => Self::Primary,
        }
    }
}
