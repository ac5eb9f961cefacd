//! Scalar constants in a dump.

use std::fmt::Write;

use spirant_tree::{Scalar, Value};

use crate::spelling::scalar_name;

pub(super) fn push_value(value: Value, with_bits: bool, text: &mut String) {
    let name = scalar_name(value.scalar());
    match value.scalar() {
        Scalar::Bool => _ = write!(text, "{} (const {name})", value.as_bool()),
        scalar if scalar.is_signed() => _ = write!(text, "{} (const {name})", value.as_i64()),
        scalar if scalar.is_unsigned() => _ = write!(text, "{} (const {name})", value.as_u64()),
        _ => push_float(value.as_f64(), with_bits, text),
    }
}

fn push_float(value: f64, with_bits: bool, text: &mut String) {
    if value.is_nan() {
        return text.push_str("1.#IND");
    }
    if value.is_infinite() {
        return text.push_str(if value < 0.0 { "-1.#INF" } else { "+1.#INF" });
    }
    if value == 0.0 || (1e-5..=1e12).contains(&value.abs()) {
        _ = write!(text, "{value:.6}");
    } else if let Some((digits, exponent)) = format!("{value:.13e}").split_once('e') {
        _ = write!(text, "{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default());
    }
    if with_bits {
        _ = write!(text, " : {:064b}", value.to_bits());
    }
}
