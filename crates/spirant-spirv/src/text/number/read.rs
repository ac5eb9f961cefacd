//! Reads literal numbers.

use spirant_numeric::{FloatLayout, HexFloat, Rounding};

use super::FloatForm;
use crate::read::NumberType;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberError {
    Malformed,
    OutOfRange,
    /// The text form has no notation for the type.
    NoNotation,
}

/// The bits of a literal. Those of a signed integer are extended to all 64.
pub(crate) fn read_number(text: &[u8], ty: NumberType) -> Result<u64, NumberError> {
    match ty {
        NumberType::Integer { width: width @ 1..=64, signed } => read_integer(text, width, signed),
        NumberType::Integer { .. } => Err(NumberError::NoNotation),
        NumberType::Float { width, encoding } => {
            let form = FloatForm::of(width, encoding).ok_or(NumberError::NoNotation)?;
            read_float(str::from_utf8(text).map_err(|_| NumberError::Malformed)?, form)
        }
    }
}

pub(crate) fn read_u32(text: &[u8]) -> Option<u32> {
    read_integer(text, 32, false).ok().map(|value| value as u32)
}

/// Reads an integer as C writes it. Hexadecimal gives bits, so it may set the sign of a signed type.
fn read_integer(text: &[u8], width: u32, signed: bool) -> Result<u64, NumberError> {
    let (negative, unsigned_text) = match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] | rest => (false, rest),
    };
    let (radix, digits) = match unsigned_text {
        [] | [b'0', b'x' | b'X'] => return Err(NumberError::Malformed),
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', digits @ ..] => (8, digits),
        digits => (10, digits),
    };
    let mut magnitude = 0u64;
    for &digit in digits {
        let digit = char::from(digit).to_digit(radix).ok_or(NumberError::Malformed)?;
        let next = magnitude.checked_mul(radix.into()).and_then(|shifted| shifted.checked_add(digit.into()));
        magnitude = next.ok_or(NumberError::OutOfRange)?;
    }
    let spare = 64 - width;
    let all_ones = u64::MAX >> spare;
    match (signed, negative) {
        (false, false) if magnitude <= all_ones => Ok(magnitude),
        (true, true) if magnitude <= all_ones / 2 + 1 => Ok(magnitude.wrapping_neg()),
        (true, false) if magnitude <= if radix == 16 { all_ones } else { all_ones / 2 } => {
            Ok(((magnitude << spare) as i64 >> spare) as u64)
        }
        _ => Err(NumberError::OutOfRange),
    }
}

fn read_float(text: &str, form: FloatForm) -> Result<u64, NumberError> {
    let hex = HexFloat::parse(text);
    let exact_value = || hex.map_or_else(|| read_decimal::<f64>(text), |hex| Ok(hex.to_f64()));
    match (form, hex) {
        (FloatForm::Ieee { layout, .. }, Some(hex)) => Ok(hex.to_bits(layout, Rounding::TowardZero)),
        (FloatForm::F64, None) => Ok(read_decimal::<f64>(text)?.to_bits()),
        (FloatForm::Ieee { layout, reserved }, None) => narrow(read_decimal(text)?, layout, reserved),
        (FloatForm::PowerOfTwo, _) => {
            let value = exact_value()?;
            let biased = (0..=0xff).find(|biased| value == power_of_two(biased - FloatForm::POWER_OF_TWO_BIAS));
            biased.map(|biased| biased as u64).ok_or(NumberError::OutOfRange)
        }
        (FloatForm::FixedPoint, _) => {
            let steps = exact_value()? * power_of_two(FloatForm::FIXED_POINT_BITS);
            if steps == f64::from(steps as i8) { Ok((steps as i8 as u8).into()) } else { Err(NumberError::OutOfRange) }
        }
    }
}

fn power_of_two(exponent: i32) -> f64 {
    HexFloat::new(false, 1, exponent).to_f64()
}

/// Reads a finite number. Infinity and NaN are written in hexadecimal.
fn read_decimal<T: std::str::FromStr + Into<f64> + Copy>(text: &str) -> Result<T, NumberError> {
    let has_digits = text.bytes().any(|byte| byte.is_ascii_digit());
    let value: T = text.parse().ok().filter(|_| has_digits).ok_or(NumberError::Malformed)?;
    if value.into().is_finite() { Ok(value) } else { Err(NumberError::OutOfRange) }
}

/// A decimal literal is rounded to the nearest `f32`, and from there toward zero.
fn narrow(value: f32, layout: FloatLayout, reserved: u64) -> Result<u64, NumberError> {
    let bits = HexFloat::from_bits(value.to_bits().into(), FloatLayout::F32).to_bits(layout, Rounding::TowardZero);
    let largest = layout.sign_bit() - 1 - reserved;
    let fits = match reserved == 1 << layout.fraction_bits {
        true => bits & !layout.sign_bit() <= largest,
        false => f64::from(value.abs()) <= HexFloat::from_bits(largest, layout).to_f64(),
    };
    if fits { Ok(bits) } else { Err(NumberError::OutOfRange) }
}
