//! Compares the outputs of two shaders on the same inputs.

use spirant_numeric::{FloatLayout, HexFloat};
use spirant_runner::{Contents, Float, Outputs};

/// In order from best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Exact,
    /// Only floats differ, and by no more than Vulkan lets a driver's choice of order and fusion change them.
    Rounded,
    /// The first difference.
    Different(String),
}

pub fn compare(expected: &[Outputs], actual: &[Outputs]) -> Agreement {
    let mut worst = Agreement::Exact;
    for (run, (expected, actual)) in expected.iter().zip(actual).enumerate() {
        for (place, expected) in expected {
            let agreement = actual.get(place).map(|actual| compare_contents(expected, &actual.bytes));
            match agreement.unwrap_or(Agreement::Different("is missing".into())) {
                Agreement::Different(how) => return Agreement::Different(format!("in run {run}, {place:?} {how}")),
                agreement => worst = worst.max(agreement),
            }
        }
    }
    worst
}

pub fn compare_contents(expected: &Contents, actual: &[u8]) -> Agreement {
    if expected.bytes == actual {
        return Agreement::Exact;
    }
    if expected.bytes.len() != actual.len() {
        return Agreement::Different("has another length".into());
    }
    let mut rest = actual.to_vec();
    for &Float { offset, size } in &expected.floats {
        let range = offset..offset + size;
        let ((wanted, tolerance), (found, _)) = (float(&expected.bytes[range.clone()]), float(&actual[range.clone()]));
        let is_close = (wanted - found).abs() <= tolerance * wanted.abs().min(found.abs()).max(1.0);
        if !(is_close || wanted == found || wanted.is_nan() && found.is_nan()) {
            return Agreement::Different(format!("has {found} at byte {offset}, not {wanted}"));
        }
        rest[range.clone()].copy_from_slice(&expected.bytes[range]);
    }
    let words = expected.bytes.chunks(4).zip(rest.chunks(4));
    match words.enumerate().find(|(_, (wanted, found))| wanted != found) {
        Some((index, (wanted, found))) => {
            Agreement::Different(format!("has {:#x} at byte {}, not {:#x}", bits(found), 4 * index, bits(wanted)))
        }
        None => Agreement::Rounded,
    }
}

/// A little-endian number of up to eight bytes.
pub fn bits(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// A float's value, and the relative error that is allowed at its width.
fn float(bytes: &[u8]) -> (f64, f64) {
    let bits = bits(bytes);
    match bytes.len() {
        2 => match bits & !FloatLayout::F16.sign_bit() {
            magnitude if magnitude > FloatLayout::F16.infinity() => (f64::NAN, 0.0),
            _ => (HexFloat::from_bits(bits, FloatLayout::F16).to_f64(), 1e-2),
        },
        4 => (f32::from_bits(bits as u32).into(), 1e-4),
        _ => (f64::from_bits(bits), 1e-6),
    }
}

#[cfg(test)]
mod tests {
    use spirant_runner::Place;

    use super::*;

    /// Compares two buffers that hold a float and an integer.
    fn check(expected: (f32, u32), actual: (f32, u32)) -> Agreement {
        let outputs = |(float, integer): (f32, u32)| {
            let bytes = [float.to_le_bytes(), integer.to_le_bytes()].concat();
            [Outputs::from([(
                Place::Color(0),
                Contents { bytes, floats: vec![Float { offset: 0, size: 4 }], is_changed: true },
            )])]
        };
        compare(&outputs(expected), &outputs(actual))
    }

    #[test]
    fn only_floats_may_differ_and_only_by_rounding() {
        let different = |how: &str| Agreement::Different(format!("in run 0, Color(0) has {how}"));
        assert_eq!(check((1.0, 1), (1.0, 1)), Agreement::Exact);
        assert_eq!(check((1.0, 1), (1.000_001, 1)), Agreement::Rounded);
        assert_eq!(check((f32::NAN, 1), (-f32::NAN, 1)), Agreement::Rounded);
        assert_eq!(check((1.0, 1), (1.5, 1)), different("1.5 at byte 0, not 1"));
        assert_eq!(check((1.0, 1), (f32::NAN, 1)), different("NaN at byte 0, not 1"));
        assert_eq!(check((f32::INFINITY, 1), (1.0, 1)), different("1 at byte 0, not inf"));
        assert_eq!(check((1.0, 0x3f80_0000), (1.0, 0x3f80_0001)), different("0x3f800001 at byte 4, not 0x3f800000"));
    }
}
