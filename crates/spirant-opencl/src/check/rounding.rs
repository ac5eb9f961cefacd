//! `convert_` and its rounding modes ("Explicit Conversions").
//!
//! Vulkan lets a device round a conversion either way, and lets its driver drop one that is converted back. So what
//! must round in a certain way is done by the library, on bits.

use spirant_source::Pos;

use super::Checker;
use crate::problems::*;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Scalar, Type};

/// The library has the same numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    Nearest,
    TowardZero,
    Up,
    Down,
}

impl Rounding {
    /// A name without the rounding mode at its end, and that mode.
    pub fn split(name: &str) -> (&str, Option<Self>) {
        let endings = [("_rte", Self::Nearest), ("_rtz", Self::TowardZero), ("_rtp", Self::Up), ("_rtn", Self::Down)];
        let split = |(ending, rounding)| Some((name.strip_suffix(ending)?, Some(rounding)));
        endings.into_iter().find_map(split).unwrap_or((name, None))
    }
}

impl Checker<'_> {
    /// A call of `convert_` and `name`, if there is such a function.
    pub(super) fn conversion(&mut self, name: &str, x: ExprId, at: Pos) -> Result<Option<ExprId>> {
        let (name, rounding) = Rounding::split(name);
        let (name, saturates) = name.strip_suffix("_sat").map_or((name, false), |name| (name, true));
        let from = self.tree.type_of(x);
        let Some(to) = Type::named(name).filter(|to| from.is_number() && to.lanes() == from.lanes()) else {
            return Ok(None);
        };
        let mut x = if from == Type::BOOL { self.coerce(x, Type::INT)? } else { x };
        x = match rounding {
            Some(rounding) if to.scalar().is_float() => self.round_to_float(x, to.scalar(), rounding, at)?,
            Some(rounding) if from.scalar().is_float() => self.round_to_whole(x, rounding, at)?,
            _ => x,
        };
        if saturates && !to.scalar().is_float() {
            x = self.required_call("saturated", &[x], Some(to.scalar()), at)?;
        }
        self.cast_number(x, to, at).map(Some)
    }

    /// A conversion that names no rounding mode.
    ///
    /// Devices round to nearest, but take a `double` to a `half` by way of a `float`, and so round it twice.
    pub(super) fn cast_number(&mut self, mut x: ExprId, to: Type, at: Pos) -> Result<ExprId> {
        if to.scalar() == Scalar::F16 && self.tree.type_of(x).scalar() == Scalar::F64 {
            x = self.round_to_float(x, Scalar::F16, Rounding::Nearest, at)?;
        }
        self.node(ExprKind::Convert(x), to, at)
    }

    fn round_to_whole(&mut self, x: ExprId, rounding: Rounding, at: Pos) -> Result<ExprId> {
        let function = match rounding {
            Rounding::Nearest => "rint",
            Rounding::TowardZero => return Ok(x),
            Rounding::Up => "ceil",
            Rounding::Down => "floor",
        };
        self.required_call(function, &[x], None, at)
    }

    /// `x`, or a number of the type `to` if the device cannot be trusted with the conversion.
    fn round_to_float(&mut self, mut x: ExprId, to: Scalar, rounding: Rounding, at: Pos) -> Result<ExprId> {
        let from = self.tree.type_of(x).scalar();
        let lanes = self.tree.type_of(x).lanes();
        let is_exact = from == to || from.bits() < to.bits();
        // Constants are folded to nearest. Only for halves do devices have another habit.
        let is_usual = rounding == Rounding::Nearest && (to != Scalar::F16 || self.tree.evaluate(x).is_some());
        if is_exact || is_usual {
            return Ok(x);
        }
        if to != Scalar::F16 {
            let function = if from.is_float() { "double_to_float" } else { "integer_to_float" };
            let mode = self.integer(Scalar::I32, rounding as u64, at)?;
            return self.required_call(function, &[x, mode], Some(to), at);
        }
        // An integer that a `float` does not hold is far beyond the greatest `half`.
        if !from.is_float() {
            x = self.coerce(x, Type::Number(Scalar::F32, lanes))?;
        }
        let bits = self.half_bits(x, rounding, at)?;
        self.node(ExprKind::Reinterpret(bits), Type::Number(to, lanes), at)
    }

    /// The bits of a `float` or a `double` as a `half`, which need no device that has halves.
    pub(super) fn half_bits(&mut self, x: ExprId, rounding: Rounding, at: Pos) -> Result<ExprId> {
        let mode = self.integer(Scalar::I32, rounding as u64, at)?;
        self.required_call("to_half_bits", &[x, mode], None, at)
    }
}
