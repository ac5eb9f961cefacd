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
        FloatForm::F32 if single.is_normal() || single == 0.0 => return write_decimal(out, single.into(), 9),
        FloatForm::F64 if double.is_normal() || double == 0.0 => return write_decimal(out, double, 17),
        FloatForm::Ieee { layout, .. } => HexFloat::from_bits(bits, layout),
        FloatForm::PowerOfTwo => HexFloat::new(false, 1, i32::from(byte) - FloatForm::POWER_OF_TWO_BIAS),
        FloatForm::FixedPoint => {
            HexFloat::new((byte as i8) < 0, (byte as i8).unsigned_abs().into(), -FloatForm::FIXED_POINT_BITS)
        }
    };
    out.put_fmt(format_args!("{exact}"));
}

/// Appends what C's `%.*g` prints for a finite value.
fn write_decimal(out: &mut Vec<u8>, value: f64, precision: usize) {
    if value.is_sign_negative() {
        out.push(b'-');
    }
    let start = out.len();
    out.put_fmt(format_args!("{:.*e}", precision - 1, value.abs()));
    // That wrote a digit, a point, the other digits, `e` and the exponent.
    let exponent = str::from_utf8(&out[start + precision + 2..]).ok().and_then(|text| text.parse().ok()).unwrap_or(0);
    out.truncate(start + precision + 1);
    let scientific = !(-4..precision as i32).contains(&exponent);
    if !scientific && exponent >= 0 {
        out[start + 1..start + 2 + exponent as usize].rotate_left(1);
    } else if !scientific {
        out.remove(start + 1);
        out.splice(start..start, b"0.000"[..(1 - exponent) as usize].iter().copied());
    }
    while out.pop_if(|digit| *digit == b'0').is_some() {}
    out.pop_if(|last| *last == b'.');
    if scientific {
        out.put_fmt(format_args!("e{exponent:+03}"));
    }
}
