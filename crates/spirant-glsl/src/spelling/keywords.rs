//! The words that name scalar types and stages.

use spirant_tree::{Scalar, Stage};

/// A scalar type's keyword, what its vectors and matrices start with, and its code in a function symbol.
#[rustfmt::skip]
pub(super) fn scalar_words(scalar: Scalar) -> (&'static str, &'static str, &'static str) {
    match scalar {
        Scalar::Bool     => ("bool",          "b",       "b"),
        Scalar::I8       => ("int8_t",        "i8",      "i8"),
        Scalar::U8       => ("uint8_t",       "u8",      "u8"),
        Scalar::I16      => ("int16_t",       "i16",     "i16"),
        Scalar::U16      => ("uint16_t",      "u16",     "u16"),
        Scalar::I32      => ("int",           "i",       "i"),
        Scalar::U32      => ("uint",          "u",       "u"),
        Scalar::I64      => ("int64_t",       "i64",     "i64"),
        Scalar::U64      => ("uint64_t",      "u64",     "u64"),
        Scalar::F16      => ("float16_t",     "f16",     "f16"),
        Scalar::F32      => ("float",         "",        "f"),
        Scalar::F64      => ("double",        "d",       "d"),
        Scalar::BFloat16 => ("bfloat16_t",    "bf16",    "bf16"),
        Scalar::E5M2     => ("floate5m2_t",   "fe5m2",   "fe5m2"),
        Scalar::E4M3     => ("floate4m3_t",   "fe4m3",   "fe4m3"),
        Scalar::E2M1     => ("floate2m1_t",   "fe2m1",   "fe2m1"),
        Scalar::E3M2     => ("floate3m2_t",   "fe3m2",   "fe3m2"),
        Scalar::E2M3     => ("floate2m3_t",   "fe2m3",   "fe2m3"),
        Scalar::UE8M0    => ("floatue8m0_t",  "fue8m0",  "fue8m0"),
        Scalar::MxInt8   => ("floatmxint8_t", "fmxint8", "fmxint8"),
    }
}

pub fn scalar_name(scalar: Scalar) -> &'static str {
    scalar_words(scalar).0
}

/// What the names of vectors, matrices and textures of this component type start with.
pub fn scalar_prefix(scalar: Scalar) -> &'static str {
    scalar_words(scalar).1
}

pub fn stage_name(stage: Stage) -> &'static str {
    crate::dialect::stage_names(stage).name
}
