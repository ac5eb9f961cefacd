//! Binary floating-point numbers as hexadecimal text, such as `-0x1.8p+3`, and as the bits of any IEEE-like format.

use std::fmt;

/// The widths of the fields after the sign bit. The exponent has the usual bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatLayout {
    pub exponent_bits: u32,
    pub fraction_bits: u32,
}

impl FloatLayout {
    pub const F16: Self = Self::new(5, 10);
    pub const F32: Self = Self::new(8, 23);
    pub const F64: Self = Self::new(11, 52);

    pub const fn new(exponent_bits: u32, fraction_bits: u32) -> Self {
        Self { exponent_bits, fraction_bits }
    }

    /// IEEE 754's format of this many bits.
    pub const fn ieee(width: u32) -> Option<Self> {
        match width {
            16 => Some(Self::F16),
            32 => Some(Self::F32),
            64 => Some(Self::F64),
            _ => None,
        }
    }

    /// The bits of positive infinity: the highest exponent, and no fraction.
    pub const fn infinity(self) -> u64 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }

    pub const fn sign_bit(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    pub const fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }
}

/// What becomes of a number that lies between two of a format's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    TowardZero,
}

/// A binary number with 64 significant bits.
///
/// A format's highest exponent is read and written like any other, so the infinity of `f32` is `0x1p+128`
/// and a NaN keeps its payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexFloat {
    negative: bool,
    /// Zero, or else its top bit is set.
    significand: u64,
    /// The power of two that the top bit stands for.
    exponent: i32,
}

impl HexFloat {
    /// Past this an exponent overflows or underflows every format.
    const EXPONENT_LIMIT: i64 = 1 << 20;

    /// The number `integer * 2^scale`.
    pub fn new(negative: bool, integer: u64, scale: i32) -> Self {
        match integer.leading_zeros() {
            u64::BITS => Self { negative, significand: 0, exponent: 0 },
            zeros => Self { negative, significand: integer << zeros, exponent: scale + 63 - zeros as i32 },
        }
    }

    /// Bits above the sign are ignored.
    pub fn from_bits(bits: u64, layout: FloatLayout) -> Self {
        let one = 1 << layout.fraction_bits;
        let biased = ((bits & layout.infinity()) >> layout.fraction_bits) as i32;
        let integer = bits & (one - 1) | if biased == 0 { 0 } else { one };
        Self::new(bits & layout.sign_bit() != 0, integer, biased.max(1) - layout.bias() - layout.fraction_bits as i32)
    }

    /// Reads an optional sign, `0x`, digits with an optional point, `p` and a decimal exponent.
    pub fn parse(text: &str) -> Option<Self> {
        let (negative, text) = split_sign(text);
        let (digits, exponent) = text.strip_prefix("0x").or(text.strip_prefix("0X"))?.split_once(['p', 'P'])?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let mut integer = 0u64;
        let mut scale = parse_exponent(exponent)? - 4 * fraction.len() as i64;
        for digit in whole.chars().chain(fraction.chars()) {
            let digit = u64::from(digit.to_digit(16)?);
            if integer >> 60 == 0 {
                integer = integer << 4 | digit;
            } else {
                // The lowest bit is below every format's precision. It tells rounding that more digits followed.
                integer |= u64::from(digit != 0);
                scale += 4;
            }
        }
        Some(Self::new(negative, integer, scale.clamp(-Self::EXPONENT_LIMIT, Self::EXPONENT_LIMIT) as i32))
    }

    /// The bits of this number in a format. Past the highest exponent they are those of infinity.
    pub fn to_bits(self, layout: FloatLayout, rounding: Rounding) -> u64 {
        let sign = if self.negative { layout.sign_bit() } else { 0 };
        let biased = self.exponent + layout.bias();
        if self.significand == 0 {
            return sign;
        }
        if biased >= 1 << layout.exponent_bits {
            return sign | layout.infinity();
        }
        let dropped = (63 - layout.fraction_bits + (1 - biased).max(0) as u32).min(127);
        let (significand, half) = (u128::from(self.significand), 1u128 << (dropped - 1));
        let (kept, rest) = ((significand >> dropped) as u64, significand & (2 * half - 1));
        let up = rounding == Rounding::NearestEven && (rest > half || rest == half && kept & 1 == 1);
        // The leading bit of a normal number, and a carry out of the fraction, both add to the exponent field.
        let magnitude = (((biased.max(1) - 1) as u64) << layout.fraction_bits) + kept + u64::from(up);
        sign | if magnitude < layout.sign_bit() { magnitude } else { layout.infinity() }
    }

    /// The bits of the nearest number of an IEEE format. Numbers that are too large give infinity, never a NaN.
    pub fn nearest(self, layout: FloatLayout) -> u64 {
        let bits = self.to_bits(layout, Rounding::NearestEven);
        (bits & layout.sign_bit()) | (bits & !layout.sign_bit()).min(layout.infinity())
    }

    /// The [`nearest`](Self::nearest) `f64`.
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.nearest(FloatLayout::F64))
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn parse_exponent(text: &str) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let add = |sum: i64, digit: char| Some((sum * 10 + i64::from(digit.to_digit(10)?)).min(1 << 40));
    let magnitude = digits.chars().try_fold(0, add).filter(|_| !digits.is_empty())?;
    Some(if negative { -magnitude } else { magnitude })
}

/// Writes the shortest form that has one digit before the point.
impl fmt::Display for HexFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}0x{}", if self.negative { "-" } else { "" }, self.significand >> 63)?;
        let fraction = self.significand << 1;
        if fraction != 0 {
            let digits = 16 - fraction.trailing_zeros() as usize / 4;
            write!(f, ".{:0digits$x}", fraction >> (64 - 4 * digits))?;
        }
        write!(f, "p{:+}", self.exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_half_survives_text() {
        for bits in 0..=0xffff {
            let text = HexFloat::from_bits(bits, FloatLayout::F16).to_string();
            assert_eq!(HexFloat::parse(&text).unwrap().to_bits(FloatLayout::F16, Rounding::TowardZero), bits, "{text}");
        }
    }

    #[test]
    fn doubles_round_to_nearest_even() {
        for (text, expected) in [
            ("0x1.8p1", 3.0),
            ("-0X.8P-1", -0.25),
            ("0x1.00000000000008p0", 1.0),
            ("0x1.000000000000080000001p0", 1.0 + f64::EPSILON),
            ("0x1.fffffffffffff8p0", 2.0),
            ("0x1p-1075", 0.0),
            ("0x1.1p-1075", 5e-324),
            ("0x1.8p1024", f64::INFINITY),
            ("0x1p99999999999999999999", f64::INFINITY),
        ] {
            assert_eq!(HexFloat::parse(text).unwrap().to_f64(), expected, "{text}");
        }
    }

    #[test]
    fn malformed_text_is_refused() {
        for text in ["0x1", "0x1p", "1p0", "0x1.2.3p0", "0x1p+-1", "0xgp0", "0x1p1f", "0x.p0"] {
            assert_eq!(HexFloat::parse(text), None, "{text}");
        }
    }
}
