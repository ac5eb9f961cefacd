//! Scalar constants in a dump.

use std::fmt::Write;

use spirant_tree::{Scalar, Value};

use crate::spelling::{push_integer, scalar_name};

pub(super) fn push_value(value: Value, with_bits: bool, text: &mut String) {
    match value.scalar() {
        Scalar::Bool => text.push_str(if value.as_bool() { "true" } else { "false" }),
        scalar if scalar.is_signed() => push_integer(value.as_i64(), text),
        scalar if scalar.is_unsigned() => push_integer(value.as_u64(), text),
        _ => return push_float(value.as_f64(), with_bits, text),
    }
    text.push_str(" (const ");
    text.push_str(scalar_name(value.scalar()));
    text.push(')');
}

fn push_float(value: f64, with_bits: bool, text: &mut String) {
    if value.is_nan() {
        return text.push_str("1.#IND");
    }
    if value.is_infinite() {
        return text.push_str(if value < 0.0 { "-1.#INF" } else { "+1.#INF" });
    }
    if value == 0.0 || (1e-5..=1e12).contains(&value.abs()) {
        push_six_decimals(value, text);
    } else if let Some((digits, exponent)) = format!("{value:.13e}").split_once('e') {
        _ = write!(text, "{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default());
    }
    if with_bits {
        _ = write!(text, " : {:064b}", value.to_bits());
    }
}

/// As `{:.6}` does for zero and for sizes from 1e-5 to 1e12. There 128 bits are exact, and several times as fast.
fn push_six_decimals(value: f64, text: &mut String) {
    const MILLION: u64 = 1_000_000;
    const FRACTION_BITS: u32 = 70;
    let scaled = (value.abs() * (1u128 << FRACTION_BITS) as f64) as u128;
    let (whole, millionths) = (scaled >> FRACTION_BITS, scaled % (1 << FRACTION_BITS) * u128::from(MILLION));
    // A tie goes to the even digit.
    let bias = (1 << (FRACTION_BITS - 1)) - 1 + (millionths >> FRACTION_BITS & 1);
    let rounded = whole as u64 * MILLION + ((millionths + bias) >> FRACTION_BITS) as u64;
    if value.is_sign_negative() {
        text.push('-');
    }
    push_integer(rounded / MILLION, text);
    text.push('.');
    text.push_str(&itoa::Buffer::new().format(MILLION + rounded % MILLION)[1..]);
}

#[test]
fn six_decimals_are_those_of_the_standard_library() {
    let ties = (1..2000).map(|numerator| f64::from(numerator) / 128.0);
    let spread = std::iter::successors(Some(1e-5), |value| Some(value * 1.003)).take_while(|&value| value <= 1e12);
    for value in ties.chain(spread).chain([0.0, 0.999_999_5, 0.999_999_51, 1e12]).flat_map(|value| [value, -value]) {
        let mut text = String::new();
        push_six_decimals(value, &mut text);
        assert_eq!(text, format!("{value:.6}"));
    }
}
