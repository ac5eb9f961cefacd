//! The words that a name must step round, which depend on the scope that it is in.

use super::helpers::is_helper;
use super::types::is_scalar_name;
use crate::names::Words;

#[rustfmt::skip]
static KEYWORDS: Words = Words::new(&[
    "alignas", "alignof", "and", "and_eq", "asm", "auto", "bitand", "bitor", "break", "case", "catch", "char16_t",
    "char32_t", "class", "compl", "const", "const_cast", "constexpr", "continue", "decltype", "default", "delete", "do",
    "double", "dynamic_cast", "else", "enum", "explicit", "export", "extern", "false", "for", "friend", "goto", "if",
    "inline", "mutable", "namespace", "new", "noexcept", "not", "not_eq", "nullptr", "operator", "or", "or_eq",
    "private", "protected", "public", "register", "reinterpret_cast", "return", "signed", "sizeof", "static",
    "static_assert", "static_cast", "struct", "switch", "template", "this", "thread_local", "throw", "true", "try",
    "typedef", "typeid", "typename", "typeof", "union", "unsigned", "using", "virtual", "void", "volatile", "wchar_t",
    "while", "xor", "xor_eq", "kernel", "vertex", "fragment", "compute", "device", "constant", "thread", "threadgroup",
    "threadgroup_imageblock", "object_data", "ray_data", "visible", "Array", "bias", "level", "main", "assert", "NULL",
    "INFINITY", "NAN", "MAXFLOAT", "MAXHALF", "HUGE_VALF", "HUGE_VALH", "CHAR_BIT", "FP_ILOGB0", "FP_ILOGBNAN",
    "VARIABLE_TRACEPOINT", "STATIC_DATA_TRACEPOINT",
]);

/// What nothing may be called, not even a member: keywords, types and macros.
pub(super) fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(word) || is_type(word) || is_macro(word)
}

fn is_type(word: &str) -> bool {
    let word = word.strip_prefix("packed_").unwrap_or(word);
    let (stem, shape) = word.split_at(word.bytes().position(|byte| byte.is_ascii_digit()).unwrap_or(word.len()));
    let is_shape = matches!(shape.as_bytes(), [] | [b'2'..=b'4'] | [b'2'..=b'4', b'x', b'2'..=b'4']);
    is_shape && (is_scalar_name(stem) || stem == "bfloat")
}

/// The limits of the types, and the constants of mathematics.
fn is_macro(word: &str) -> bool {
    const LIMITED: [&str; 9] = ["CHAR", "SCHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG"];
    const FLOAT_LIMITS: [&str; 10] =
        ["DIG", "MANT_DIG", "MAX_10_EXP", "MAX_EXP", "MIN_10_EXP", "MIN_EXP", "RADIX", "MAX", "MIN", "EPSILON"];
    match word.starts_with(|letter: char| letter.is_ascii_uppercase()).then(|| word.split_once('_')).flatten() {
        Some(("FLT" | "HALF" | "DBL", limit)) => FLOAT_LIMITS.contains(&limit),
        Some(("M", rest)) => {
            rest.ends_with("_F") || rest.ends_with("_H") || matches!(rest, "PI" | "E" | "PI_2" | "PI_4")
        }
        Some(("METAL", _)) => !word.ends_with(|letter: char| letter.is_ascii_digit()),
        Some((ty, "MAX" | "MIN")) => LIMITED.contains(&ty),
        _ => false,
    }
}

#[rustfmt::skip]
static IN_USE: Words = Words::new(&[
    "in", "out", "mesh_grid", "spvDynamicOffsets", "abs", "acos", "acosh", "all", "any", "array", "as_type", "asin",
    "asinh", "atan", "atan2", "atanh", "ceil", "clamp", "cos", "cosh", "cross", "determinant", "dfdx", "dfdy",
    "discard_fragment", "distance", "dot", "exp", "exp2", "extract_bits", "faceforward", "floor", "fma", "fmod",
    "fract", "fwidth", "get_sample_position", "gradient2d", "gradient3d", "gradientcube", "insert_bits", "isinf",
    "isnan", "ldexp", "length", "log", "log2", "max", "max3", "median3", "memory_order_relaxed", "mesh", "min", "min3",
    "min_lod_clamp", "mix", "normalize", "popcount", "pow", "reflect", "refract", "reverse_bits", "rint", "rsqrt",
    "sampler", "select", "sign", "simdgroup_barrier", "sin", "sinh", "smoothstep", "sqrt", "step", "tan", "tanh",
    "threadgroup_barrier", "transpose", "trunc", "texture1d", "texture1d_array", "texture2d", "texture2d_array",
    "texture2d_ms", "texture2d_ms_array", "texture3d", "texturecube", "texturecube_array", "texture_buffer", "depth2d",
    "depth2d_array", "depth2d_ms", "depth2d_ms_array", "depthcube", "depthcube_array", "atomic_int", "atomic_uint",
    "atomic_float", "mesh_grid_properties",
]);

/// What no variable may be called, as it would hide something that the text uses.
pub(super) fn is_in_use(word: &str) -> bool {
    IN_USE.contains(word) || is_keyword(word) || is_helper(word) || is_of_family(word)
}

/// The functions that are named to a pattern. A name that ends in a digit is none, so a suffix always frees one.
fn is_of_family(word: &str) -> bool {
    let is_numbered = word.ends_with(|letter: char| letter.is_ascii_digit());
    match word.bytes().position(|byte| byte == b'_').map(|at| (&word[..at], &word[at + 1..])) {
        Some(("simd" | "quad", _)) => !is_numbered,
        Some(("atomic", rest)) => rest.ends_with("_explicit"),
        Some(("unpack", rest)) => rest.ends_with("_to_float") || rest.ends_with("_to_half"),
        Some(("pack", rest)) => rest.contains("_to_") && (rest.ends_with("4x8") || rest.ends_with("2x16")),
        _ => false,
    }
}

#[rustfmt::skip]
static LIBRARY: Words = Words::new(&[
    "absdiff", "access", "addsat", "address", "array_ref", "atomic", "atomic_bool", "border_color", "clz",
    "compare_func", "component", "coord", "copysign", "cospi", "ctz", "distance_squared", "divide", "exp10", "fabs",
    "fast", "fdim", "filter", "fmax", "fmax3", "fmedian3", "fmin", "fmin3", "frexp", "get_num_samples", "hadd", "ilogb",
    "imageblock", "interpolant", "int16_t", "int32_t", "int64_t", "int8_t", "interpolation", "isfinite", "isnormal",
    "isordered", "isunordered", "length_squared", "lod_clamp", "log10", "mad24", "madhi", "madsat", "mag_filter",
    "matrix", "max_anisotropy", "mem_flags", "memory_order", "metal", "min_filter", "mip_filter", "modf", "mul24",
    "mulhi", "nextafter", "numeric_limits", "packed_vec", "powr", "precise", "ptrdiff_t", "raytracing", "rhadd",
    "rotate", "round", "saturate", "signbit", "simd", "sincos", "sinpi", "size_t", "subsat", "tanpi", "topology",
    "uint16_t", "uint32_t", "uint64_t", "uint8_t", "uniform", "vec",
]);

/// What no function, type or constant may be called, as it would meet something of the same name in Metal's library.
pub(super) fn is_in_library(word: &str) -> bool {
    LIBRARY.contains(word) || is_in_use(word)
}
