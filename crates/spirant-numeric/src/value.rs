//! Scalar constants and the operations on them.
//!
//! Integers wrap at their type's width. Floats of every type are held and computed in double precision, and are
//! [rounded](Value::rounded) when they leave their type. Operations whose result is undefined give a fixed one, so
//! nothing here can fail.

use std::cmp::Ordering;
use std::fmt;

use crate::rounding::nearest;
use crate::{FloatLayout, HexFloat, Rounding, Scalar};

/// One scalar constant. Equality compares representations: see [`Value::compare`] for the numeric order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    scalar: Scalar,
    /// An integer extended to 64 bits, the bits of an `f64`, or 0 or 1.
    bits: u64,
}

/// As a literal without a suffix, in as few digits as its type needs.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scalar {
            Scalar::Bool => self.as_bool().fmt(formatter),
            Scalar::F64 => write!(formatter, "{:?}", self.as_f64()),
            scalar if scalar.is_float() => write!(formatter, "{:?}", self.as_f64() as f32),
            scalar if scalar.is_signed() => self.as_i64().fmt(formatter),
            _ => self.as_u64().fmt(formatter),
        }
    }
}

/// The operations that take two values and give one of the first one's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

impl Value {
    pub const fn bool(value: bool) -> Self {
        Self { scalar: Scalar::Bool, bits: value as u64 }
    }

    pub const fn int(value: i32) -> Self {
        Self { scalar: Scalar::I32, bits: value as u64 }
    }

    pub const fn uint(value: u32) -> Self {
        Self { scalar: Scalar::U32, bits: value as u64 }
    }

    /// A value of an integer type, from the low bits of `bits`.
    #[inline]
    pub const fn integer(scalar: Scalar, bits: u64) -> Self {
        let unused = 64 - scalar.bits();
        let high = bits << unused;
        Self { scalar, bits: if scalar.is_signed() { (high as i64 >> unused) as u64 } else { high >> unused } }
    }

    /// A value of a floating-point type.
    #[inline]
    pub const fn float(scalar: Scalar, value: f64) -> Self {
        Self { scalar, bits: value.to_bits() }
    }

    pub const fn zero(scalar: Scalar) -> Self {
        Self { scalar, bits: 0 }
    }

    /// The boolean, integer, or 16-, 32- or 64-bit IEEE number whose bits are the low ones of `bits`.
    #[inline]
    pub fn from_encoding(scalar: Scalar, bits: u64) -> Self {
        const HALF: FloatLayout = FloatLayout::F16;
        match scalar {
            Scalar::F16 => {
                let magnitude = match (bits & (HALF.sign_bit() - 1)).cmp(&HALF.infinity()) {
                    Ordering::Less => HexFloat::from_bits(bits, HALF).to_f64().abs(),
                    Ordering::Equal => f64::INFINITY,
                    Ordering::Greater => f64::NAN,
                };
                Self::float(scalar, if bits & HALF.sign_bit() == 0 { magnitude } else { -magnitude })
            }
            Scalar::F32 => {
                // Rust leaves open whether widening makes a NaN quiet, and a result must not depend on the build.
                const QUIET: u32 = 1 << 22;
                let quiet = if f32::from_bits(bits as u32).is_nan() { QUIET } else { 0 };
                Self::float(scalar, f32::from_bits(bits as u32 | quiet).into())
            }
            Scalar::F64 => Self { scalar, bits },
            _ => Self::integer(scalar, bits),
        }
    }

    /// The reverse of [`from_encoding`](Self::from_encoding). Floats round to nearest, and integers are extended.
    pub fn encoding(self) -> u64 {
        const HALF: FloatLayout = FloatLayout::F16;
        match self.scalar {
            Scalar::F16 if self.as_f64().is_nan() => HALF.sign_bit() - 1,
            Scalar::F16 => {
                let bits = HexFloat::from_bits(self.bits, FloatLayout::F64).to_bits(HALF, Rounding::NearestEven);
                (bits & HALF.sign_bit()) | (bits & !HALF.sign_bit()).min(HALF.infinity())
            }
            Scalar::F32 => (self.as_f64() as f32).to_bits().into(),
            _ => self.bits,
        }
    }

    pub const fn scalar(self) -> Scalar {
        self.scalar
    }

    pub fn as_bool(self) -> bool {
        if self.scalar.is_float() { self.as_f64() != 0.0 } else { self.bits != 0 }
    }

    #[inline]
    pub fn as_i64(self) -> i64 {
        if self.scalar.is_float() { self.as_f64() as i64 } else { self.bits as i64 }
    }

    pub fn as_u64(self) -> u64 {
        match self.scalar.is_float() {
            true if self.as_f64() >= 0.0 => self.as_f64() as u64,
            _ => self.as_i64() as u64,
        }
    }

    #[inline]
    pub fn as_f64(self) -> f64 {
        match self.scalar {
            scalar if scalar.is_float() => f64::from_bits(self.bits),
            scalar if scalar.is_signed() => self.bits as i64 as f64,
            _ => self.bits as f64,
        }
    }

    /// The value as a constructor of type `to` would give it.
    #[inline(always)]
    pub fn convert(self, to: Scalar) -> Self {
        if to == self.scalar { self } else { self.convert_unlike(to) }
    }

    fn convert_unlike(self, to: Scalar) -> Self {
        let value = self.rounded();
        match to {
            Scalar::Bool => Self::bool(value.as_bool()),
            // By way of a double, a wide integer would be rounded twice.
            Scalar::F32 if self.scalar.is_signed() => Self::float(to, (self.as_i64() as f32).into()),
            Scalar::F32 if self.scalar.is_unsigned() => Self::float(to, (self.bits as f32).into()),
            Scalar::F32 => Self::float(to, value.as_f64()).rounded(),
            _ if to.is_float() => Self::float(to, value.as_f64()),
            // `uint(4294967295.0)` is out of range once it is rounded, and so undefined. It is meant as the maximum.
            _ if self.scalar.is_float() && value.as_f64() >= end_of_range(to) => self.truncate(to),
            _ => value.truncate(to),
        }
    }

    fn truncate(self, to: Scalar) -> Self {
        match to {
            Scalar::I32 if self.scalar.is_float() => Self::int(self.as_f64() as i32),
            _ if to.is_signed() => Self::integer(to, self.as_i64() as u64),
            _ => Self::integer(to, self.as_u64()),
        }
    }

    /// The nearest value that its type really has.
    pub fn rounded(self) -> Self {
        if self.scalar.is_float() { Self::float(self.scalar, nearest(self.scalar, self.as_f64())) } else { self }
    }

    pub fn negate(self) -> Self {
        if self.scalar.is_float() {
            Self::float(self.scalar, -self.as_f64())
        } else {
            Self::integer(self.scalar, self.bits.wrapping_neg())
        }
    }

    /// Logical negation of a boolean, and the bitwise complement of an integer.
    pub fn complement(self) -> Self {
        if self.scalar == Scalar::Bool { Self::bool(!self.as_bool()) } else { Self::integer(self.scalar, !self.bits) }
    }

    /// The numeric order of two values of one type; none if either is a NaN.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match self.scalar {
            scalar if scalar.is_float() => self.as_f64().partial_cmp(&other.as_f64()),
            scalar if scalar.is_signed() => Some(self.as_i64().cmp(&other.as_i64())),
            _ => Some(self.bits.cmp(&other.bits)),
        }
    }

    pub fn apply(self, operation: Arithmetic, other: Self) -> Self {
        if self.scalar.is_float() {
            Self::float(self.scalar, float_result(operation, self.as_f64(), other.as_f64()))
        } else {
            Self::integer(self.scalar, integer_result(operation, self.scalar, self.bits, other.as_u64()))
        }
    }
}

/// The least positive number that an integer type cannot hold.
fn end_of_range(integer: Scalar) -> f64 {
    (1u128 << (integer.bits() - u32::from(integer.is_signed()))) as f64
}

fn float_result(operation: Arithmetic, left: f64, right: f64) -> f64 {
    match operation {
        Arithmetic::Add => left + right,
        Arithmetic::Subtract => left - right,
        Arithmetic::Multiply => left * right,
        // The sign of the NaN that hardware makes differs between hosts.
        Arithmetic::Divide if left == 0.0 && right == 0.0 => f64::NAN,
        Arithmetic::Divide => left / right,
        Arithmetic::Remainder => left % right,
        _ => left,
    }
}

fn integer_result(operation: Arithmetic, scalar: Scalar, left: u64, right: u64) -> u64 {
    let signed = scalar.is_signed();
    // Narrow integers are shifted as 32-bit ones, and the count wraps as it does on hardware.
    let shift = right as u32 & (scalar.bits().max(32) - 1);
    match operation {
        Arithmetic::Add => left.wrapping_add(right),
        Arithmetic::Subtract => left.wrapping_sub(right),
        Arithmetic::Multiply => left.wrapping_mul(right),
        Arithmetic::Divide if right == 0 => u64::MAX >> (64 - scalar.bits() + u32::from(signed)),
        Arithmetic::Divide if signed => (left as i64).wrapping_div(right as i64) as u64,
        Arithmetic::Divide => left / right,
        Arithmetic::Remainder if right == 0 => left,
        Arithmetic::Remainder if signed => (left as i64).wrapping_rem(right as i64) as u64,
        Arithmetic::Remainder => left % right,
        Arithmetic::ShiftLeft => left << shift,
        Arithmetic::ShiftRight if signed => (left as i64 >> shift) as u64,
        Arithmetic::ShiftRight => left >> shift,
        Arithmetic::And => left & right,
        Arithmetic::Or => left | right,
        Arithmetic::Xor => left ^ right,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_wrap_at_their_width() {
        let byte = |bits| Value::integer(Scalar::I8, bits);
        assert_eq!(byte(127).apply(Arithmetic::Add, byte(1)).as_i64(), -128);
        assert_eq!(Value::uint(0).apply(Arithmetic::Subtract, Value::uint(1)).as_u64(), 0xFFFF_FFFF);
        assert_eq!(Value::int(-8).apply(Arithmetic::ShiftRight, Value::uint(1)), Value::int(-4));
    }

    #[test]
    fn undefined_divisions_have_fixed_results() {
        assert_eq!(Value::int(1).apply(Arithmetic::Divide, Value::int(0)), Value::int(i32::MAX));
        assert_eq!(Value::uint(1).apply(Arithmetic::Divide, Value::uint(0)), Value::uint(u32::MAX));
        assert_eq!(Value::int(i32::MIN).apply(Arithmetic::Divide, Value::int(-1)), Value::int(i32::MIN));
        assert_eq!(Value::int(i32::MIN).apply(Arithmetic::Remainder, Value::int(-1)), Value::int(0));
    }

    #[test]
    fn encodings_round_to_the_width() {
        let half = |value| Value::float(Scalar::F16, value).encoding();
        assert_eq!([1.0, -2.0, 2049.0, 65519.0, 7e4].map(half), [0x3c00, 0xc000, 0x6800, 0x7bff, 0x7c00]);
        assert_eq!(Value::from_encoding(Scalar::F16, 0xfc00).as_f64(), f64::NEG_INFINITY);
        assert_eq!(Value::from_encoding(Scalar::F32, 0x3fc0_0000).as_f64(), 1.5);
        assert_eq!(Value::from_encoding(Scalar::F32, 0x7f80_0001).encoding(), 0x7fc0_0001);
    }

    #[test]
    fn a_float_is_rounded_as_it_leaves_its_type() {
        assert_eq!(Value::float(Scalar::F32, 16777217.0).convert(Scalar::I32), Value::int(16777216));
        assert_eq!(Value::float(Scalar::F16, 2049.0).convert(Scalar::F32).as_f64(), 2048.0);
        assert_eq!(Value::float(Scalar::F32, 0.1).convert(Scalar::F64).as_f64(), f64::from(0.1f32));
        assert_eq!(Value::float(Scalar::F32, 1e-50).convert(Scalar::Bool), Value::bool(false));
        assert_eq!(Value::float(Scalar::F32, 4294967295.0).convert(Scalar::U32), Value::uint(u32::MAX));
    }

    #[test]
    fn a_wide_integer_is_rounded_once() {
        let just_past_a_tie = Value::integer(Scalar::U64, (1 << 60) + (1 << 36) + 1);
        assert_eq!(just_past_a_tie.convert(Scalar::F32).as_u64(), (1 << 60) + (1 << 37));
    }

    #[test]
    fn conversions_follow_the_source_type() {
        assert_eq!(Value::int(-1).convert(Scalar::U64).as_u64(), u64::MAX);
        assert_eq!(Value::uint(u32::MAX).convert(Scalar::F32).as_f64(), 4294967296.0);
        assert_eq!(Value::float(Scalar::F32, -2.7).convert(Scalar::I32), Value::int(-2));
        assert_eq!(Value::float(Scalar::F32, -0.0).convert(Scalar::Bool), Value::bool(false));
    }
}
