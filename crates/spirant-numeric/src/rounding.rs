//! The numbers that each floating-point type really has.

use crate::Scalar;

/// The spacing and the range of a narrow type.
struct Grid {
    fraction_bits: i32,
    /// Below this power of two, the spacing stays the same.
    least_exponent: i32,
    largest: f64,
    /// What a magnitude past `largest` becomes.
    overflow: f64,
}

const fn grid(fraction_bits: i32, least_exponent: i32, largest: f64, overflow: f64) -> Grid {
    Grid { fraction_bits, least_exponent, largest, overflow }
}

/// The value of type `scalar` that is nearest to `number`. A tie goes to the even one.
pub fn nearest(scalar: Scalar, number: f64) -> f64 {
    let grid = match scalar {
        Scalar::F32 => return (number as f32).into(),
        Scalar::F16 => grid(10, -14, 65504.0, f64::INFINITY),
        Scalar::BFloat16 => grid(7, -126, f32::from_bits(0x7f7f_0000).into(), f64::INFINITY),
        Scalar::E5M2 => grid(2, -14, 57344.0, f64::INFINITY),
        Scalar::E4M3 => grid(3, -6, 448.0, f64::NAN),
        Scalar::E3M2 => grid(2, -2, 28.0, 28.0),
        Scalar::E2M3 => grid(3, 0, 7.5, 7.5),
        Scalar::E2M1 => grid(1, 0, 6.0, 6.0),
        Scalar::UE8M0 => grid(0, -127, power_of_two(127), f64::NAN),
        Scalar::MxInt8 => grid(6, 0, 127.0 / 64.0, 127.0 / 64.0),
        _ => return number,
    };
    let exponent = (number.abs().to_bits() >> 52) as i32 - 1023;
    let spacing = power_of_two(exponent.max(grid.least_exponent) - grid.fraction_bits);
    let rounded = (number / spacing).round_ties_even() * spacing;
    if rounded.abs() > grid.largest || number.is_infinite() { grid.overflow.copysign(number) } else { rounded }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Value;

    #[test]
    fn halves_agree_with_their_encoding() {
        for step in 0..200_000 {
            for number in [f64::from(step) / 3.0, f64::from(step) * -1.5e-8] {
                let encoded = Value::from_encoding(Scalar::F16, Value::float(Scalar::F16, number).encoding());
                assert_eq!(nearest(Scalar::F16, number), encoded.as_f64(), "{number}");
            }
        }
    }

    #[test]
    fn narrow_types_have_their_own_spacing_and_range() {
        assert_eq!([257.0, 259.0].map(|number| nearest(Scalar::BFloat16, number)), [256.0, 260.0]);
        assert_eq!([17.0, 460.0, 0.001].map(|number| nearest(Scalar::E4M3, number)), [16.0, 448.0, 0.001953125]);
        assert_eq!([0.3, 5.0, -100.0].map(|number| nearest(Scalar::E2M1, number)), [0.5, 4.0, -6.0]);
        assert!(nearest(Scalar::E4M3, 500.0).is_nan());
    }
}
