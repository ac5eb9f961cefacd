//! Reads and makes constants. Specialization constants are not among them: their values are not known yet.

use spirant_numeric::{Scalar, Value};
use spirant_spirv::Op;

use crate::function::wide_literal;
use crate::{Id, Module, Operand, Operands};

impl Module {
    #[inline]
    pub fn is_constant(&self, id: Id) -> bool {
        matches!(
            self[id].op,
            Op::Constant | Op::ConstantTrue | Op::ConstantFalse | Op::ConstantComposite | Op::ConstantNull
        )
    }

    #[inline]
    pub fn is_undef(&self, id: Id) -> bool {
        self[id].op == Op::Undef
    }

    /// Whether a value may stand for an undefined one. `false && x` is false for any bits in `x`, but not for poison.
    #[inline]
    pub fn is_never_poison(&self, id: Id) -> bool {
        self.is_constant(id) || self.is_undef(id)
    }

    /// The value of a constant of a plain scalar type.
    #[inline]
    pub fn number(&self, id: Id) -> Option<Value> {
        match self[id].op {
            Op::ConstantTrue => Some(Value::bool(true)),
            Op::ConstantFalse | Op::ConstantNull | Op::Constant => {
                Some(Value::from_encoding(self.scalar(self[id].ty)?, wide_literal(self.operands(id))))
            }
            _ => None,
        }
    }

    /// The value of an integer constant that could be an index.
    pub fn index(&self, id: Id) -> Option<u32> {
        self.number(id).and_then(|value| u32::try_from(value.as_i64()).ok())
    }

    /// A component of a constant vector. A scalar is every component of itself.
    pub fn component(&self, id: Id, index: u32) -> Option<Value> {
        let ty = self[id].ty;
        match self[id].op {
            _ if !self.is_plain(ty) => None,
            Op::ConstantComposite if self.is_vector(ty) => self.number(self.arg(id, index as usize)),
            Op::ConstantNull if self.is_vector(ty) => self.scalar(self.arg(ty, 0)).map(Value::zero),
            _ => self.number(id),
        }
    }

    /// The value of a scalar constant, or of all components of a vector.
    #[inline]
    pub fn uniform_number(&self, id: Id) -> Option<Value> {
        let first = self.component(id, 0)?;
        let count = if self[id].op == Op::ConstantComposite { self.operands(id).len() as u32 } else { 1 };
        (1..count).all(|index| self.component(id, index) == Some(first)).then_some(first)
    }

    /// The scalar constant of type `ty`, which has the width of `value`.
    pub fn constant(&mut self, ty: Id, value: Value) -> Id {
        let scalar = self.scalar(ty).unwrap_or(value.scalar());
        if scalar == Scalar::Bool {
            return self.intern(if value.as_bool() { Op::ConstantTrue } else { Op::ConstantFalse }, ty, &[]);
        }
        let words = Operand::number(Value::from_encoding(scalar, value.encoding()).encoding(), scalar.bits());
        self.intern(Op::Constant, ty, &words)
    }

    pub fn bool(&mut self, value: bool) -> Id {
        let ty = self.bool_type();
        self.constant(ty, Value::bool(value))
    }

    pub fn uint(&mut self, value: u32) -> Id {
        let ty = self.int_type(32, false);
        self.constant(ty, Value::uint(value))
    }

    /// The scalar or vector of type `ty` whose every component is `value`.
    pub fn splat(&mut self, ty: Id, value: Value) -> Id {
        if !self.is_vector(ty) {
            return self.constant(ty, value);
        }
        let component = self.constant(self.arg(ty, 0), value);
        let components = Operands::from_elem(component.into(), self.word(ty, 1) as usize);
        self.intern(Op::ConstantComposite, ty, &components)
    }

    pub fn undef(&mut self, ty: Id) -> Id {
        self.intern(Op::Undef, ty, &[])
    }

    pub fn zero(&mut self, ty: Id) -> Id {
        match self.scalar(ty) {
            Some(scalar) => self.constant(ty, Value::zero(scalar)),
            None => self.intern(Op::ConstantNull, ty, &[]),
        }
    }
}
