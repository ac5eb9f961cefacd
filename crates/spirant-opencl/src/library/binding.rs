//! What the names in a template stand for. The [library](super) lists them.

use std::f64::consts;

use spirant_numeric::{FloatLayout, Value};

use super::index;
use crate::types::{Scalar, Type};

/// Each as the sum of two doubles.
const REALS: [(&str, f64, f64); 6] = [
    ("PI", consts::PI, 1.2246467991473532e-16),
    ("INVERSE_PI", consts::FRAC_1_PI, -1.9678676675182486e-17),
    ("LN_2", consts::LN_2, 2.3190468138462996e-17),
    ("LOG2_E", consts::LOG2_E, 2.0355273740931033e-17),
    ("LOG2_10", consts::LOG2_10, 1.661617516973592e-16),
    ("LOG10_E", consts::LOG10_E, 1.098319650216765e-17),
];

/// The types for which a template is read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Binding {
    pub scalar: Scalar,
    /// Those of a `Vector`.
    pub lanes: u8,
    pub result: Scalar,
}

impl Binding {
    pub fn types(self) -> [(&'static str, Type); 6] {
        let Self { scalar, lanes, result } = self;
        [
            ("T", Type::Number(scalar, 1)),
            ("Unsigned", Type::Number(Scalar::integer(scalar.bits(), false), 1)),
            ("Signed", Type::Number(Scalar::integer(scalar.bits(), true), 1)),
            ("Vector", Type::Number(scalar, lanes)),
            ("Pair", Type::Number(scalar, 2)),
            ("Result", Type::Number(result, 1)),
        ]
    }

    pub fn constant(self, name: &str) -> Option<Value> {
        let Self { scalar, result, .. } = self;
        let count = |count: u32| Value::int(count as i32);
        let layout = FloatLayout::ieee(scalar.bits()).filter(|_| scalar.is_float());
        Some(match name {
            "BITS" => count(scalar.bits()),
            "MIN" => least(scalar),
            "MAX" => greatest(scalar),
            "RESULT_BITS" => count(result.bits()),
            "RESULT_MIN" => least(result),
            "RESULT_MAX" => greatest(result),
            "FRACTION_BITS" => count(layout?.fraction_bits),
            "EXPONENT_BIAS" => Value::int(layout?.bias()),
            "INFINITY" => Value::from_encoding(scalar, layout?.infinity()),
            "NAN" => Value::float(Scalar::F32, f64::NAN),
            _ => return index::enumerator(name).map(Value::int).or_else(|| real(name, scalar)),
        })
    }
}

fn greatest(scalar: Scalar) -> Value {
    if scalar.is_float() {
        Value::float(scalar, f64::INFINITY)
    } else {
        Value::integer(scalar, u64::MAX >> (64 - scalar.bits() + u32::from(scalar.is_signed())))
    }
}

fn least(scalar: Scalar) -> Value {
    if scalar.is_float() { greatest(scalar).negate() } else { greatest(scalar).complement() }
}

fn real(name: &str, scalar: Scalar) -> Option<Value> {
    let stem = name.strip_suffix("_LOW");
    let &(_, high, low) = REALS.iter().find(|row| row.0 == stem.unwrap_or(name))?;
    let nearest = Value::from_encoding(scalar, Value::float(scalar, high).encoding());
    Some(if stem.is_some() { Value::float(scalar, (high - nearest.as_f64()) + low) } else { nearest })
}
