//! Operators, which must wrap as SPIR-V's do.
//!
//! In MSL, as in C++, signed overflow is undefined, and a scalar of 8 or 16 bits becomes an `int` in arithmetic. So
//! what may overflow is done in an unsigned *carrier* type. A run of such operations is converted only at its ends.

use spirant_ir::view::{Binary, Store, Unary};
use spirant_ir::{Flags, Id};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::{Decoration, Op};

use super::Printer;
use super::types::Shape;
use crate::Result;
use crate::print::{Precedence, Syntax, Update, binary_operator, unary_operator};

impl Shape {
    fn is_promoted(self) -> bool {
        self.count == 1 && self.scalar.is_integer() && self.scalar.bits() < 32
    }

    fn carrier(self) -> Self {
        if self.is_promoted() { Self::UINT } else { self.with(Scalar::integer(self.scalar.bits(), false)) }
    }
}

impl Printer<'_> {
    /// The type that an instruction must be computed in, if that is not its own.
    #[inline]
    fn carrier_of(&self, id: Id) -> Option<Shape> {
        if !matches!(self.module[id].op, Op::IAdd | Op::ISub | Op::IMul | Op::SNegate | Op::ShiftLeftLogical) {
            return None;
        }
        let shape = Shape::of(self.module, self.module[id].ty)?;
        let may_overflow = shape.scalar.is_signed() && !self.module.has_decoration(id, Decoration::NoSignedWrap);
        (may_overflow || shape.is_promoted()).then(|| shape.carrier())
    }

    /// Writes an operation with the type that its instruction has. `write` is given its carrier, if it has one.
    fn operation(
        &mut self,
        id: Id,
        least: Precedence,
        write: impl FnOnce(&mut Self, Option<Shape>, Precedence) -> Result<()>,
    ) -> Result<()> {
        let carrier = self.carrier_of(id);
        match Shape::of(self.module, self.module[id].ty) {
            Some(shape) if carrier.is_some() || shape.is_promoted() => {
                self.convert(self.shape(id)?, |printer| write(printer, carrier, Precedence::Any))
            }
            _ if self.is_exact(id) => {
                self.helpers.need("exact");
                self.enclose("exact(", ")", |printer| write(printer, None, Precedence::Any))
            }
            _ => write(self, None, least),
        }
    }

    /// Whether it may not be fused with another.
    fn is_exact(&self, id: Id) -> bool {
        let inst = self.module[id];
        inst.flags.contains(Flags::PRECISE)
            && Shape::of(self.module, inst.ty).is_none_or(|shape| shape.scalar.is_float())
            && inst.op != Op::FNegate
    }

    pub fn binary(&mut self, id: Id, binary: Binary, least: Precedence) -> Result<()> {
        self.operation(id, least, |printer, carrier, least| printer.infix(binary, carrier, least))
    }

    fn infix(&mut self, Binary { op, left, right }: Binary, carrier: Option<Shape>, least: Precedence) -> Result<()> {
        let (operator, own) = binary_operator(op).unwrap_or(("", Precedence::Any));
        // Few readers know how these rank among themselves, or against a sum, and compilers warn of them.
        let is_obscure =
            matches!(own, Precedence::Shift | Precedence::BitwiseAnd | Precedence::BitwiseXor | Precedence::BitwiseOr);
        let mixed = match own {
            _ if is_obscure => Precedence::Multiplicative,
            Precedence::Equality => Precedence::Shift,
            _ => own,
        };
        self.bracketed(own, least, |printer| {
            printer.operand(carrier, left, if is_obscure && printer.module[left].op == op { own } else { mixed })?;
            printer.push(operator);
            match own {
                Precedence::Shift => printer.shift_amount(carrier, left, right, mixed),
                _ => printer.operand(carrier, right, mixed.max(own.tighter())),
            }
        })
    }

    /// Two vectors must have one type.
    fn shift_amount(&mut self, carrier: Option<Shape>, shifted: Id, amount: Id, least: Precedence) -> Result<()> {
        match carrier.unwrap_or(self.shape(shifted)?) {
            Shape { count: 1, .. } => self.expression(amount, least),
            shape => self.cast(shape, amount, least),
        }
    }

    pub fn prefix(&mut self, id: Id, op: Op, operand: Id, least: Precedence) -> Result<()> {
        self.operation(id, least, |printer, carrier, least| printer.prefixed(op, operand, carrier, least))
    }

    fn prefixed(&mut self, op: Op, operand: Id, carrier: Option<Shape>, least: Precedence) -> Result<()> {
        self.bracketed(Precedence::Prefix, least, |printer| {
            printer.push(unary_operator(op).unwrap_or(""));
            printer.operand(carrier, operand, Precedence::Primary)
        })
    }

    /// Only the bits that the operand has matter, so a wider carrier need not be cut down first.
    #[inline]
    fn operand(&mut self, carrier: Option<Shape>, value: Id, least: Precedence) -> Result<()> {
        match carrier {
            None => self.expression(value, least),
            Some(carrier) if self.is_carried_in(carrier, value) => self.carried(carrier, value, least),
            Some(carrier) => self.cast(carrier, value, least),
        }
    }

    fn is_carried_in(&self, carrier: Shape, value: Id) -> bool {
        self.program.is_inline(value) && self.carrier_of(value) == Some(carrier)
    }

    fn carried(&mut self, carrier: Shape, value: Id, least: Precedence) -> Result<()> {
        match (self.module.get(value), self.module.get(value)) {
            (Some(binary), _) => self.infix(binary, Some(carrier), least),
            (_, Some(Unary { op, operand })) => self.prefixed(op, operand, Some(carrier), least),
            _ => self.expression(value, least),
        }
    }

    /// A value as another type with as many components, without the conversions that would cancel.
    pub fn cast(&mut self, to: Shape, value: Id, least: Precedence) -> Result<()> {
        let from = self.shape(value)?;
        if from == to {
            return self.expression(value, least);
        }
        if from.scalar.is_integer() && to.scalar.is_integer() {
            let is_small = |number: &Value| (0..1 << (to.scalar.bits() - 1).min(62)).contains(&number.as_i64());
            if let Some(number) = self.module.uniform_number(value).filter(is_small) {
                let write = |printer: &mut Self| {
                    printer.number(Value::integer(to.scalar, number.as_u64()));
                    Ok(())
                };
                return if to.count == 1 { write(self) } else { self.convert(to, write) };
            }
            if from.scalar.bits() == to.scalar.bits() && self.program.is_inline(value) {
                match self.module.get(value) {
                    Some(Unary { op: Op::Bitcast, operand })
                        if Shape::of(self.module, self.module[operand].ty) == Some(to) =>
                    {
                        return self.expression(operand, least);
                    }
                    _ if self.is_carried_in(to, value) => return self.carried(to, value, least),
                    _ => {}
                }
            }
        }
        self.convert(to, |printer| printer.value(value))
    }

    /// `x += y` or `x++`, if that is what a store does, and the operator means the same there.
    pub fn update(&self, Store { pointer, value, .. }: Store<'_>) -> Option<Update> {
        let update = Update::of(self.program, pointer, value)?;
        let shape = Shape::of(self.module, self.module[value].ty)?;
        let is_plain = match update.op {
            Op::VectorTimesMatrix | Op::MatrixTimesVector => false,
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => shape.count == 1,
            _ => true,
        };
        let is_converted = shape.is_promoted() || self.carrier_of(value).is_some() || self.is_packed(pointer);
        (is_plain && !is_converted && !self.is_exact(value)).then_some(update)
    }
}
