//! `x += y` and `x++`.

use spirant_ir::view::{Binary, Load};
use spirant_ir::{Id, Module};
use spirant_spirv::Op;

use super::{Precedence, Syntax, binary_operator};
use crate::Result;
use crate::regions::Program;

/// A store of what its place held, combined with one other operand.
#[derive(Clone, Copy)]
pub struct Update {
    /// The operation. A printer checks that it would write that as the operator of C.
    pub op: Op,
    pub operand: Id,
    operator: &'static str,
    /// It adds 1 to a scalar integer, or takes 1 away.
    is_step: bool,
}

impl Update {
    pub fn of(program: &Program, pointer: Id, value: Id) -> Option<Self> {
        use Precedence::{Equality, LogicalAnd, LogicalOr, Relational};
        let module = &program.module;
        let Binary { op, left, right } = module.get(value).filter(|_| program.is_inline(value))?;
        let Load { pointer: source, .. } = module.get(left).filter(|_| program.is_inline(left))?;
        let (operator, precedence) = binary_operator(op).filter(|_| is_same_place(module, source, pointer))?;
        let is_step =
            matches!(op, Op::IAdd | Op::ISub) && module.index(right) == Some(1) && !module.is_vector(module[value].ty);
        let can_assign = !matches!(precedence, Equality | Relational | LogicalAnd | LogicalOr);
        can_assign.then_some(Self { op, operand: right, operator, is_step })
    }

    /// Writes what follows the place.
    pub fn write(self, printer: &mut impl Syntax) -> Result<()> {
        if self.is_step {
            printer.text().push(if self.op == Op::IAdd { "++" } else { "--" });
            return Ok(());
        }
        printer.text().push(self.operator.trim_end());
        printer.text().push("= ");
        printer.expression(self.operand, Precedence::Any)
    }
}

fn is_same_place(module: &Module, one: Id, other: Id) -> bool {
    one == other
        || module[one].is_access_chain()
            && module[one].op == module[other].op
            && module.operands(one) == module.operands(other)
}
