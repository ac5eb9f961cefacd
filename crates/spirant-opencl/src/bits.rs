//! Arithmetic on offsets, and numbers as the bits that memory holds.

use smallvec::smallvec;
use spirant_ir::view::{Binary, Unary, View};
use spirant_ir::{Build, Id};
use spirant_spirv::Op;

use crate::code::{Code, Lanes};
use crate::types::Scalar;

/// How far the expression of an offset is looked into.
const OFFSET_DEPTH: u32 = 6;

impl Code {
    /// An operation on two integers. Most of those that offsets need are done here and now.
    pub fn integer(&mut self, op: Op, a: Id, b: Id) -> Id {
        let ty = self.module[a].ty;
        let value = match (op, self.known(a), self.known(b)) {
            (Op::IAdd | Op::BitwiseOr, Some(0), _) => return b,
            (Op::IAdd | Op::ISub | Op::BitwiseOr | Op::ShiftLeftLogical | Op::ShiftRightLogical, _, Some(0))
            | (Op::IMul, _, Some(1)) => return a,
            (Op::IAdd, Some(a), Some(b)) => a.wrapping_add(b),
            (Op::IMul, Some(a), Some(b)) => a.wrapping_mul(b),
            (Op::BitwiseAnd, Some(a), Some(b)) => a & b,
            (Op::ShiftRightLogical, Some(a), Some(b)) => a.wrapping_shr(b as u32),
            _ => return self.emit(op, ty, &[a, b]),
        };
        self.number(ty, value)
    }

    /// The same with a constant.
    pub fn with(&mut self, op: Op, a: Id, b: u32) -> Id {
        let b = self.number(self.module[a].ty, b.into());
        self.integer(op, a, b)
    }

    pub fn test(&mut self, op: Op, a: Id, b: u32) -> Id {
        let b = self.number(self.module[a].ty, b.into());
        self.emit(op, self.bool, &[a, b])
    }

    /// The low 32 bits of an offset, as a sum of products if that is one.
    pub fn low_word(&mut self, offset: Id) -> Id {
        self.truncate(offset, OFFSET_DEPTH)
    }

    fn truncate(&mut self, id: Id, depth: u32) -> Id {
        // An operand may be a placeholder that has been replaced.
        self.module.resolve_operands(id);
        match self.module.view(id) {
            _ if self.module[id].ty == self.uint => id,
            View::Constant(constant) => self.word(constant.bits.as_u64() as u32),
            View::Unary(Unary { op: Op::UConvert | Op::SConvert, operand }) => operand,
            View::Binary(Binary { op: op @ (Op::IAdd | Op::IMul), left, right }) if depth > 0 => {
                let [left, right] = [left, right].map(|term| self.truncate(term, depth - 1));
                self.integer(op, left, right)
            }
            _ => self.emit(Op::UConvert, self.uint, &[id]),
        }
    }

    /// An offset as an index into units of a power of two. `i * 16 + 4` in words is `i * 4 + 1`, with no shift.
    pub fn divide(&mut self, offset: Id, unit: u32) -> Id {
        if unit != 1 && self.is_multiple(offset, unit, OFFSET_DEPTH) {
            self.module.resolve_operands(offset);
            let quotient = |value: u64| (value as i32 >> unit.ilog2()) as u32;
            match self.module.view(offset) {
                View::Constant(constant) => return self.word(quotient(constant.bits.as_u64())),
                View::Binary(Binary { op: Op::IMul, left, right }) if let Some(factor) = self.known(right) => {
                    return self.with(Op::IMul, left, quotient(factor));
                }
                View::Binary(Binary { op: Op::IAdd, left, right }) => {
                    let [left, right] = [left, right].map(|term| self.divide(term, unit));
                    return self.integer(Op::IAdd, left, right);
                }
                _ => {}
            }
        }
        self.with(Op::ShiftRightLogical, offset, unit.ilog2())
    }

    fn is_multiple(&self, id: Id, unit: u32, depth: u32) -> bool {
        let is_known_multiple = |id| self.known(id).is_some_and(|value| value.is_multiple_of(unit.into()));
        match self.module.get(id) {
            Some(Binary { op: Op::IMul, right, .. }) => is_known_multiple(right),
            Some(Binary { op: Op::IAdd, left, right }) => {
                depth > 0 && [left, right].into_iter().all(|term| self.is_multiple(term, unit, depth - 1))
            }
            _ => is_known_multiple(id),
        }
    }

    /// Cuts a result back to the width of a narrow integer.
    pub fn narrow(&mut self, value: Id, scalar: Scalar) -> Id {
        match scalar {
            Scalar::U8 | Scalar::U16 => self.with(Op::BitwiseAnd, value, (1u32 << scalar.bits()) - 1),
            Scalar::I8 | Scalar::I16 => {
                let high = self.with(Op::ShiftLeftLogical, value, 32 - scalar.bits());
                self.with(Op::ShiftRightArithmetic, high, 32 - scalar.bits())
            }
            _ => value,
        }
    }

    /// A number as pieces of `width` bits, the lowest first, each at the bottom of an otherwise empty word.
    pub fn split(&mut self, value: Id, scalar: Scalar, width: u32) -> Lanes {
        let words: Lanes = match scalar {
            Scalar::F16 => {
                let zero = self.module.zero(self.module[value].ty);
                let pair = self.compose(&[value, zero]);
                smallvec![self.emit(Op::Bitcast, self.uint, &[pair])]
            }
            Scalar::F32 => smallvec![self.emit(Op::Bitcast, self.uint, &[value])],
            _ if scalar.bits() == 64 => {
                let ty = self.vector_type(self.uint, 2);
                let pair = self.emit(Op::Bitcast, ty, &[value]);
                self.decompose(pair)
            }
            _ => smallvec![value],
        };
        let piece = |index: u32| {
            let shifted = self.with(Op::ShiftRightLogical, words[(index * width / 32) as usize], index * width % 32);
            self.narrow(shifted, Scalar::integer(width, false))
        };
        (0..scalar.bits() / width).map(piece).collect()
    }

    /// The reverse of [`split`](Self::split).
    pub fn join(&mut self, pieces: &[Id], width: u32, scalar: Scalar) -> Id {
        let mut words = Lanes::from_elem(self.word(0), scalar.bits().div_ceil(32) as usize);
        for (index, &piece) in (0..).zip(pieces) {
            let (word, shifted) =
                (&mut words[(index * width / 32) as usize], self.with(Op::ShiftLeftLogical, piece, index * width % 32));
            *word = self.integer(Op::BitwiseOr, *word, shifted);
        }
        let (bits, ty) = (self.compose(&words), self.ty(scalar));
        match scalar {
            Scalar::F16 => {
                let ty = self.vector_type(ty, 2);
                let pair = self.emit(Op::Bitcast, ty, &[bits]);
                self.decompose(pair)[0]
            }
            _ if ty != self.uint => self.emit(Op::Bitcast, ty, &[bits]),
            _ if scalar.is_signed() => self.narrow(bits, scalar),
            _ => bits,
        }
    }
}
