//! Literal numbers of every width and encoding, to text and back.

mod read;
mod write;

pub(crate) use read::{NumberError, read_number, read_u32};
pub(crate) use write::write_number;

use spirant_numeric::FloatLayout;

use crate::FPEncoding;

/// How the bits of a floating-point literal give its value.
#[derive(Clone, Copy, PartialEq)]
enum FloatForm {
    /// Laid out as in IEEE 754. The `reserved` highest magnitudes are infinity or NaN.
    Ieee { layout: FloatLayout, reserved: u64 },
    /// Eight bits of exponent and nothing else.
    PowerOfTwo,
    /// A signed byte that counts sixty-fourths.
    FixedPoint,
}

impl FloatForm {
    const F32: Self = Self::with_infinity(FloatLayout::F32);
    const F64: Self = Self::with_infinity(FloatLayout::F64);
    const POWER_OF_TWO_BIAS: i32 = 127;
    const FIXED_POINT_BITS: i32 = 6;

    const fn with_infinity(layout: FloatLayout) -> Self {
        Self::Ieee { layout, reserved: 1 << layout.fraction_bits }
    }

    fn of(width: u32, encoding: Option<FPEncoding>) -> Option<Self> {
        match (encoding, width) {
            (None, 16) => Some(Self::with_infinity(FloatLayout::F16)),
            (None, 32) => Some(Self::F32),
            (None, 33..=64) => Some(Self::F64),
            (Some(encoding), ..=32) => ENCODINGS.iter().find(|row| row.0 == encoding).map(|row| row.2),
            _ => None,
        }
    }
}

/// Each encoding, the friendly name of its type, and its form.
#[rustfmt::skip]
const ENCODINGS: [(FPEncoding, &str, FloatForm); 8] = [
    (FPEncoding::BFloat16KHR, "bfloat16", FloatForm::with_infinity(FloatLayout::new(8, 7))),
    (FPEncoding::Float8E4M3EXT, "fp8e4m3", FloatForm::Ieee { layout: FloatLayout::new(4, 3), reserved: 1 }),
    (FPEncoding::Float8E5M2EXT, "fp8e5m2", FloatForm::with_infinity(FloatLayout::new(5, 2))),
    (FPEncoding::Float6E2M3EXT, "fp6e2m3", FloatForm::Ieee { layout: FloatLayout::new(2, 3), reserved: 0 }),
    (FPEncoding::Float6E3M2EXT, "fp6e3m2", FloatForm::Ieee { layout: FloatLayout::new(3, 2), reserved: 0 }),
    (FPEncoding::Float4E2M1EXT, "fp4e2m1", FloatForm::Ieee { layout: FloatLayout::new(2, 1), reserved: 0 }),
    (FPEncoding::Float8UnsignedE8M0EXT, "fp8e8m0", FloatForm::PowerOfTwo),
    (FPEncoding::MXInt8EXT, "mxint8", FloatForm::FixedPoint),
];

/// The friendly name of a floating-point type with this encoding.
pub(crate) fn encoding_name(encoding: FPEncoding) -> Option<&'static str> {
    ENCODINGS.iter().find(|row| row.0 == encoding).map(|row| row.1)
}
