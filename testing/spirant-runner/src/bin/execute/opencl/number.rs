//! OpenCL C's scalar types, as generated programs spell them, and values that are worth trying.

use fastrand::Rng;
use spirant_numeric::Scalar;

pub const SCALARS: [(&str, Scalar); 11] = [
    ("char", Scalar::I8),
    ("uchar", Scalar::U8),
    ("short", Scalar::I16),
    ("ushort", Scalar::U16),
    ("int", Scalar::I32),
    ("uint", Scalar::U32),
    ("long", Scalar::I64),
    ("ulong", Scalar::U64),
    ("half", Scalar::F16),
    ("float", Scalar::F32),
    ("double", Scalar::F64),
];

/// The endings of a conversion's name that choose how it rounds.
pub const ROUNDINGS: [&str; 5] = ["", "_rte", "_rtz", "_rtp", "_rtn"];

/// The scalar and the number of lanes that a name such as `uint4` stands for.
pub fn number_type(name: &str) -> Option<(Scalar, usize)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((SCALARS.iter().find(|row| row.0 == stem)?.1, name[stem.len()..].parse().unwrap_or(1)))
}

pub fn name(scalar: Scalar) -> &'static str {
    SCALARS.iter().find(|row| row.1 == scalar).map_or("bool", |row| row.0)
}

/// The name of the unsigned integer of the same width.
pub fn bits_name(scalar: Scalar) -> &'static str {
    name(Scalar::integer(scalar.bits(), false))
}

/// The constant expression that has the low ones of these bits.
pub fn constant(scalar: Scalar, bits: u64) -> String {
    format!("as_{}(({}){bits:#x}UL)", name(scalar), bits_name(scalar))
}

/// Up to `width` bits in a few runs of ones and of zeros, which is what carries, ties and limits are made of.
pub fn runs_of_bits(rng: &mut Rng, width: u32) -> u64 {
    let noise = if rng.u8(..4) == 0 { rng.u64(..) >> rng.u32(..64) } else { 0 };
    let bits = (0..rng.u8(..6)).fold(noise, |bits, _| bits ^ (u64::MAX >> (64 - rng.u32(1..=width))));
    bits & (u64::MAX >> (64 - width))
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
