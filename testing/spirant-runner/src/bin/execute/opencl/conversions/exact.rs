//! What a conversion must give, by exact arithmetic on integers. It shares no arithmetic with the compiler.

use spirant_numeric::Scalar;

#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    Nearest,
    TowardZero,
    Up,
    Down,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    NaN,
    Infinite { is_negative: bool },
    Finite(Finite),
}

/// `magnitude` times two to the `exponent`.
#[derive(Clone, Copy, PartialEq)]
pub struct Finite {
    is_negative: bool,
    magnitude: u64,
    exponent: i32,
}

/// The fields of a floating-point type.
pub struct Format {
    pub fraction_bits: u32,
    pub bias: i32,
}

impl Format {
    pub fn of(scalar: Scalar) -> Self {
        match scalar.bits() {
            16 => Self { fraction_bits: 10, bias: 15 },
            32 => Self { fraction_bits: 23, bias: 127 },
            _ => Self { fraction_bits: 52, bias: 1023 },
        }
    }

    pub fn infinity(&self) -> u64 {
        (2 * self.bias as u64 + 1) << self.fraction_bits
    }

    /// The exponent of the last place of a denormal.
    fn least_exponent(&self) -> i32 {
        1 - self.bias - self.fraction_bits as i32
    }
}

impl Finite {
    /// The magnitude in units of two to the `unit`, rounded. One that no type holds is merely very large.
    fn in_units(self, unit: i32, rounding: Rounding) -> u128 {
        let magnitude = u128::from(self.magnitude);
        if self.exponent >= unit {
            return magnitude << (self.exponent - unit).min(64);
        }
        let divisor = 1 << (unit - self.exponent).min(100);
        let (quotient, rest) = (magnitude / divisor, magnitude % divisor);
        let grows = match rounding {
            Rounding::Nearest => 2 * rest > divisor || (2 * rest == divisor && quotient % 2 == 1),
            _ => rest != 0 && self.rounds_outwards(rounding),
        };
        quotient + u128::from(grows)
    }

    fn rounds_outwards(self, rounding: Rounding) -> bool {
        rounding == if self.is_negative { Rounding::Down } else { Rounding::Up }
    }

    fn float_magnitude(self, format: &Format, rounding: Rounding) -> u64 {
        let Some(top) = self.magnitude.checked_ilog2() else { return 0 };
        let unit = (self.exponent + top as i32 - format.fraction_bits as i32).max(format.least_exponent());
        let bits = (((unit - format.least_exponent()) as u128) << format.fraction_bits) + self.in_units(unit, rounding);
        let may_overflow = rounding == Rounding::Nearest || self.rounds_outwards(rounding);
        bits.min((format.infinity() - u64::from(!may_overflow)).into()) as u64
    }
}

impl Number {
    pub fn decode(scalar: Scalar, bits: u64) -> Self {
        let sign_bit = 1 << (scalar.bits() - 1);
        let is_negative = !scalar.is_unsigned() && bits & sign_bit != 0;
        if !scalar.is_float() {
            let magnitude = if is_negative { sign_bit - (bits - sign_bit) } else { bits };
            return Self::Finite(Finite { is_negative, magnitude, exponent: 0 });
        }
        let format = Format::of(scalar);
        match bits & !sign_bit {
            bits if bits > format.infinity() => Self::NaN,
            bits if bits == format.infinity() => Self::Infinite { is_negative },
            bits => {
                let steps = (bits >> format.fraction_bits).saturating_sub(1);
                let magnitude = bits - (steps << format.fraction_bits);
                Self::Finite(Finite { is_negative, magnitude, exponent: format.least_exponent() + steps as i32 })
            }
        }
    }

    /// The bits of a floating-point type. A NaN has those of one of them.
    pub fn to_float(self, scalar: Scalar, rounding: Rounding) -> u64 {
        let format = Format::of(scalar);
        let (is_negative, magnitude) = match self {
            Self::NaN => (false, format.infinity() + 1),
            Self::Infinite { is_negative } => (is_negative, format.infinity()),
            Self::Finite(finite) => (finite.is_negative, finite.float_magnitude(&format, rounding)),
        };
        (u64::from(is_negative) << (scalar.bits() - 1)) | magnitude
    }

    /// The integer that it rounds to, which is beyond all types if it is infinite.
    pub fn to_integer(self, rounding: Rounding) -> Option<i128> {
        const BEYOND: u128 = 1 << 65;
        let (is_negative, magnitude) = match self {
            Self::NaN => return None,
            Self::Infinite { is_negative } => (is_negative, BEYOND),
            Self::Finite(finite) => (finite.is_negative, finite.in_units(0, rounding).min(BEYOND)),
        };
        Some(if is_negative { -(magnitude as i128) } else { magnitude as i128 })
    }
}

#[test]
fn rounding_to_nearest_is_the_processors() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let bits = crate::opencl::number::runs_of_bits(&mut rng, 64);
        let float = |from| Number::decode(from, bits).to_float(Scalar::F32, Rounding::Nearest) as u32;
        let double = f64::from_bits(bits);
        assert_eq!(float(Scalar::I64), (bits as i64 as f32).to_bits());
        assert!(double.is_nan() || float(Scalar::F64) == (double as f32).to_bits());
    }
}
