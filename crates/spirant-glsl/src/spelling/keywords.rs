//! The words that name scalar types and stage layouts.

use spirant_tree::{DepthLayout, Interlock, MatrixOrder, Packing, Primitive, Scalar, Spacing, Stage, Winding};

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

/// A value that a layout qualifier selects by name.
pub trait LayoutKeyword: Copy + 'static {
    const ALL: &[Self];

    fn keyword(self) -> &'static str;

    fn from_keyword(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.keyword() == word)
    }
}

/// The keyword of a layout, or `none` where the shader has not chosen one.
pub fn keyword_or_none(value: Option<impl LayoutKeyword>) -> &'static str {
    value.map_or("none", LayoutKeyword::keyword)
}

macro_rules! layout_keywords {
    ($($ty:ident { $($value:ident = $word:literal),* $(,)? })*) => {$(
        impl LayoutKeyword for $ty {
            const ALL: &[Self] = &[$(Self::$value),*];

            fn keyword(self) -> &'static str {
                match self {
                    $(Self::$value => $word,)*
                }
            }
        }
    )*};
}

layout_keywords! {
    MatrixOrder { ColumnMajor = "column_major", RowMajor = "row_major" }
    Packing { Shared = "shared", Packed = "packed", Std140 = "std140", Std430 = "std430", Scalar = "scalar" }
    Primitive {
        Points = "points", Lines = "lines", LinesAdjacency = "lines_adjacency", LineStrip = "line_strip",
        Triangles = "triangles", TrianglesAdjacency = "triangles_adjacency", TriangleStrip = "triangle_strip",
        Quads = "quads", Isolines = "isolines",
    }
    Spacing {
        Equal = "equal_spacing", FractionalEven = "fractional_even_spacing", FractionalOdd = "fractional_odd_spacing",
    }
    Winding { Clockwise = "cw", CounterClockwise = "ccw" }
    DepthLayout { Any = "depth_any", Greater = "depth_greater", Less = "depth_less", Unchanged = "depth_unchanged" }
    Interlock {
        PixelOrdered = "pixel_interlock_ordered", PixelUnordered = "pixel_interlock_unordered",
        SampleOrdered = "sample_interlock_ordered", SampleUnordered = "sample_interlock_unordered",
        ShadingRateOrdered = "shading_rate_interlock_ordered", ShadingRateUnordered = "shading_rate_interlock_unordered",
    }
}

/// What follows `blend_support_`, for each bit of [`Modes::blend_equations`](spirant_tree::Modes).
#[rustfmt::skip]
pub const BLEND_EQUATIONS: [&str; 16] = [
    "multiply", "screen", "overlay", "darken", "lighten", "colordodge", "colorburn", "hardlight", "softlight",
    "difference", "exclusion", "hsl_hue", "hsl_saturation", "hsl_color", "hsl_luminosity", "all_equations",
];
