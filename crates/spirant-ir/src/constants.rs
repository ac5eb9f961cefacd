//! Reads and makes constants. Specialization constants are not among them: their values are not known yet.

use spirant_numeric::{Scalar, Value};
use spirant_spirv::Op;

use crate::view::{ConstantComposite, Literals};
use crate::{Id, Inst, Module, Operand, Operands, Type};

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
                Some(Value::from_encoding(self.scalar(self[id].ty)?, Literals(self.operands(id)).as_u64()))
            }
            _ => None,
        }
    }

    /// The value of an integer constant that could be an index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn index(&self, id: Id) -> Option<u32> {
        let Inst { op, ty, start, .. } = self[id];
        match self.scalars[ty] {
            Some(scalar @ (Scalar::I32 | Scalar::U32)) if op == Op::Constant => {
                Some(self.pool[start as usize].word()).filter(|&word| scalar == Scalar::U32 || word as i32 >= 0)
            }
            _ if self.is_constant(id) => self.converted_index(id),
            _ => None,
        }
    }

    #[inline(never)]
    fn converted_index(&self, id: Id) -> Option<u32> {
        u32::try_from(self.number(id)?.as_i64()).ok()
    }

    /// A component of a constant vector. A scalar is every component of itself.
    pub fn component(&self, id: Id, index: u32) -> Option<Value> {
        let ty = self[id].ty;
        match self[id].op {
            _ if !self.is_plain(ty) => None,
            Op::ConstantComposite if self.is_vector(ty) => {
                self.number(self.get::<ConstantComposite>(id)?.parts.get(index as usize)?)
            }
            Op::ConstantNull => self.scalar(self.component_type(ty)).map(Value::zero),
            _ => self.number(id),
        }
    }

    /// The value of a scalar constant, or of all components of a vector.
    #[inline]
    pub fn uniform_number(&self, id: Id) -> Option<Value> {
        let first = self.component(id, 0)?;
        let count = self.get(id).map_or(1, |ConstantComposite { parts }| parts.len() as u32);
        (1..count).all(|index| self.component(id, index) == Some(first)).then_some(first)
    }

    /// The scalar constant of type `ty`, which has the width of `value`.
    pub fn constant(&mut self, ty: Id, value: Value) -> Id {
        let scalar = self.scalar(ty).unwrap_or(value.scalar());
        if scalar == Scalar::Bool {
            return self.intern(if value.as_bool() { Op::ConstantTrue } else { Op::ConstantFalse }, ty, &[]);
        }
        self.constant_of_width(ty, Value::from_encoding(scalar, value.encoding()).encoding(), scalar.bits())
    }

    /// The constant of an integer or floating-point type that has as many of these bits as fit its words.
    #[inline]
    pub fn constant_bits(&mut self, ty: Id, bits: u64) -> Id {
        let (Type::Int { width, .. } | Type::Float { width, .. }) = self.ty(ty) else { panic!("this is no number") };
        self.constant_of_width(ty, bits, width)
    }

    #[inline]
    fn constant_of_width(&mut self, ty: Id, bits: u64, width: u32) -> Id {
        let words = [bits as u32, (bits >> 32) as u32].map(Operand::Literal);
        self.intern(Op::Constant, ty, &words[..if width > 32 { 2 } else { 1 }])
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
        let Type::Vector { component, count } = self.ty(ty) else { return self.constant(ty, value) };
        let component = self.constant(component, value);
        self.constant_composite(ty, std::iter::repeat_n(component, count as usize))
    }

    pub fn constant_composite(&mut self, ty: Id, parts: impl IntoIterator<Item = Id>) -> Id {
        self.intern(Op::ConstantComposite, ty, &parts.into_iter().map(Operand::Id).collect::<Operands>())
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
