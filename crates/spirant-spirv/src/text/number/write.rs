//! Prints literal numbers so that reading them back gives the same bits.

use spirant_numeric::HexFloat;

use super::FloatForm;
use crate::read::NumberType;
use crate::text::output::Output;

/// Appends the literal in `words`. Returns false, and appends nothing, if the text form has no notation for its type.
pub(crate) fn write_number(out: &mut Vec<u8>, ty: NumberType, words: &[u32]) -> bool {
    let (bits, signed_value) = match *words {
        [word] => (u64::from(word), i64::from(word as i32)),
        [low, high] => (u64::from(high) << 32 | u64::from(low), i64::from(high) << 32 | i64::from(low)),
        _ => return false,
    };
    match ty {
        NumberType::Integer { signed: true, .. } => out.put_integer(signed_value),
        NumberType::Integer { signed: false, .. } => out.put_integer(bits),
        NumberType::Float { width, encoding } => match FloatForm::of(width, encoding) {
            Some(form) => write_float(out, form, bits),
            None => return false,
        },
    }
    true
}

fn write_float(out: &mut Vec<u8>, form: FloatForm, bits: u64) {
    let (single, double, byte) = (f32::from_bits(bits as u32), f64::from_bits(bits), bits as u8);
    let exact = match form {
        FloatForm::F32 if single.is_normal() || single == 0.0 => return Decimal::from_f32(single).write(out),
        FloatForm::F64 if double.is_normal() || double == 0.0 => return Decimal::from_f64(double).write(out),
        FloatForm::Ieee { layout, .. } => HexFloat::from_bits(bits, layout),
        FloatForm::PowerOfTwo => HexFloat::new(false, 1, i32::from(byte) - FloatForm::POWER_OF_TWO_BIAS),
        FloatForm::FixedPoint => {
            HexFloat::new((byte as i8) < 0, (byte as i8).unsigned_abs().into(), -FloatForm::FIXED_POINT_BITS)
        }
    };
    out.put_fmt(format_args!("{exact}"));
}

/// A finite number, rounded to as many digits as its format needs.
struct Decimal {
    negative: bool,
    /// Exactly `precision` digits, unless the number is zero.
    digits: u64,
    precision: i32,
    /// The power of ten that the first digit stands for.
    exponent: i32,
}

impl Decimal {
    /// Rounds a normal number or zero. Large modules are mostly tables of these, and they fit in 128-bit integers.
    fn from_f32(value: f32) -> Self {
        const PRECISION: i32 = 9;
        let mut decimal = Self { negative: value.is_sign_negative(), digits: 0, precision: PRECISION, exponent: 0 };
        if value != 0.0 {
            let bits = value.abs().to_bits();
            let (significand, top_bit) = (bits & 0x7f_ffff | 0x80_0000, (bits >> 23) as i32 - 127);
            // This is `top_bit * log10(2)`, rounded down, so it is the exponent or one less.
            let estimate = (top_bit * 78913) >> 18;
            for exponent in [estimate, estimate + 1] {
                (decimal.digits, decimal.exponent) =
                    (scale(significand, top_bit - 23, PRECISION - 1 - exponent), exponent);
                if decimal.digits < 10u64.pow(PRECISION as u32) {
                    break;
                }
            }
        }
        decimal
    }

    fn from_f64(value: f64) -> Self {
        let text = format!("{:.16e}", value.abs());
        let (digits, exponent) = text.split_once('e').unwrap_or_default();
        let digits = digits.bytes().filter(u8::is_ascii_digit).fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
        Self { negative: value.is_sign_negative(), digits, precision: 17, exponent: exponent.parse().unwrap_or(0) }
    }

    /// Appends what C's `%g` prints at this precision.
    fn write(&self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits);
        let scientific = !(-4..self.precision).contains(&self.exponent);
        let (whole, zeros) = match self.exponent {
            _ if scientific => (1, 0),
            exponent @ 0.. => (exponent as usize + 1, 0),
            exponent => (0, (-exponent - 1) as usize),
        };
        let significant = digits.bytes().rposition(|digit| digit != b'0').map_or(0, |last| last + 1);
        let fraction = &digits[whole..significant.max(whole)];
        if self.negative {
            out.push(b'-');
        }
        out.put(if whole == 0 { "0" } else { &digits[..whole] });
        if !fraction.is_empty() {
            out.put(&".000"[..=zeros]);
            out.put(fraction);
        }
        if scientific {
            out.put_fmt(format_args!("e{:+03}", self.exponent));
        }
    }
}

/// `significand * 2^twos * 10^tens`, rounded to the nearest integer or else the even one, for the digits of an `f32`.
fn scale(significand: u32, twos: i32, tens: i32) -> u64 {
    // Past 5^44 the product would overflow. The bits given up are 2^-100 of it, and no `f32` is that near to a tie.
    let given_up = if tens > 44 { 6 } else { 0 };
    let (fives, twos) = (5u128.pow(tens.unsigned_abs()) >> given_up, twos + tens + given_up);
    let shifted = u128::from(significand) << twos.max(0);
    let (quotient, remainder, divisor) = if tens >= 0 {
        let (product, shift) = (shifted * fives, (-twos).max(0));
        (product >> shift, product & ((1 << shift) - 1), 1 << shift)
    } else {
        (shifted / fives, shifted % fives, fives)
    };
    quotient as u64 + u64::from(2 * remainder + (quotient & 1) > divisor)
}

#[cfg(test)]
mod tests {
    use super::Decimal;

    #[test]
    fn singles_get_the_digits_that_the_standard_library_gives() {
        let spread = (0x0080_0000..0x7f80_0000).step_by(40_009).map(f32::from_bits);
        for value in spread.chain([f32::MAX, 1e9, 1e-23, 2_097_151.1, 2_097_151.4]) {
            let Decimal { digits, exponent, .. } = Decimal::from_f32(value);
            assert_eq!(format!("{digits}e{exponent}"), format!("{value:.8e}").replace('.', ""));
        }
    }
}
