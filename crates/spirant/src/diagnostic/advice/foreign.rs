//! What to write for the types, functions and operators of other shading languages.

use spirant_source::Diagnostic;

/// A name, and its form in GLSL, SkSL and OpenCL C. A plain name can replace it, and a call is a pattern to follow.
#[rustfmt::skip]
const FORMS: &[(&str, [&str; 3])] = &[
    ("asfloat",     ["uintBitsToFloat", "uintBitsToFloat", "as_float"]),
    ("asint",       ["floatBitsToInt", "floatBitsToInt", "as_int"]),
    ("asuint",      ["floatBitsToUint", "floatBitsToUint", "as_uint"]),
    ("atan2",       ["atan", "atan", ""]),
    ("clip",        ["if (x < 0.0) discard;", "", ""]),
    ("countbits",   ["bitCount", "bitCount", "popcount"]),
    ("ddx",         ["dFdx", "dFdx", ""]),
    ("ddy",         ["dFdy", "dFdy", ""]),
    ("dfdx",        ["dFdx", "dFdx", ""]),
    ("dfdy",        ["dFdy", "dFdy", ""]),
    ("dpdx",        ["dFdx", "dFdx", ""]),
    ("dpdy",        ["dFdy", "dFdy", ""]),
    ("fabs",        ["abs", "abs", ""]),
    ("fmax",        ["max", "max", ""]),
    ("fmin",        ["min", "min", ""]),
    ("fmod",        ["x - y * trunc(x / y)", "x - y * sign(x / y) * floor(abs(x / y))", ""]),
    ("frac",        ["fract", "fract", "x - floor(x)"]),
    ("inversesqrt", ["", "", "rsqrt"]),
    ("lerp",        ["mix", "mix", "mix"]),
    ("log10",       ["log(x) / log(10.0)", "log(x) / log(10.0)", ""]),
    ("mad",         ["a * b + c", "a * b + c", ""]),
    ("mod",         ["", "", "x - y * floor(x / y)"]),
    ("mul",         ["a * b", "a * b", ""]),
    ("rcp",         ["1.0 / x", "1.0 / x", "1.0f / x"]),
    ("reversebits", ["bitfieldReverse", "", ""]),
    ("rsqrt",       ["inversesqrt", "inversesqrt", ""]),
    ("saturate",    ["clamp(x, 0.0, 1.0)", "", "clamp(x, 0.0f, 1.0f)"]),
    ("select",      ["mix(if_false, if_true, condition)", "", ""]),
    ("sincos",      ["s = sin(x), c = cos(x)", "s = sin(x), c = cos(x)", ""]),
    ("tex2D",       ["texture", "", ""]),
    ("tex2Dlod",    ["textureLod(sampler, uv, level)", "", ""]),
    ("texCUBE",     ["texture", "", ""]),
    ("Texture2D",   ["texture2D", "texture2D", "image2d_t"]),
    ("SamplerState", ["sampler", "sampler", "sampler_t"]),
    ("groupshared", ["shared", "workgroup", "local"]),
    ("GroupMemoryBarrierWithGroupSync", ["barrier", "workgroupBarrier", "barrier(CLK_LOCAL_MEM_FENCE)"]),
    ("InterlockedAdd", ["atomicAdd", "atomicAdd", "atomic_add(&a, b)"]),
    ("gl_FragColor", ["", "sk_FragColor", ""]),
    ("gl_FragCoord", ["", "sk_FragCoord", ""]),
    ("gl_Position", ["", "sk_Position", ""]),
];

const LANGUAGES: [(&str, &str); 3] = [("glsl", "GLSL"), ("sksl", "SkSL"), ("opencl", "OpenCL C")];

/// The scalar of C's family, WGSL's name for it, and the prefix of GLSL's vectors.
const SCALARS: [(&str, &str, &str); 6] = [
    ("float", "f32", ""),
    ("half", "f16", ""),
    ("double", "f64", "d"),
    ("int", "i32", "i"),
    ("uint", "u32", "u"),
    ("bool", "", "b"),
];

pub fn name(family: &str, name: &str, problem: &mut Diagnostic) -> Option<()> {
    let column = LANGUAGES.iter().position(|&(known, _)| known == family)?;
    let listed = FORMS.iter().find(|(foreign, _)| *foreign == name).map(|(_, forms)| forms[column].to_owned());
    let form = listed.or_else(|| own_type(name, family == "glsl")).filter(|form| !form.is_empty() && form != name)?;
    problem.suggestions.clear();
    if form.contains(['(', ' ']) {
        problem.note(format!("in {}, write `{form}`", LANGUAGES[column].1));
    } else {
        problem.suggest(Some(form));
    }
    Some(())
}

/// Languages disagree on whether rows or columns come first, so only square matrices are named.
fn own_type(name: &str, is_glsl: bool) -> Option<String> {
    let (stem, shape) = name.split_at(name.find(['2', '3', '4']).unwrap_or(name.len()));
    if let Some(&(scalar, ..)) = SCALARS.iter().find(|&&(scalar, wgsl, _)| name == wgsl || name == scalar) {
        return Some(if scalar == "half" && is_glsl { "float" } else { scalar }.into());
    }
    let (size, is_matrix) = match shape.as_bytes() {
        [_] => (shape, stem == "mat"),
        [rows, b'x', columns] if rows == columns => (&shape[..1], true),
        _ => return None,
    };
    let is_named = |&&(scalar, _, prefix): &&(&str, &str, &str)| {
        stem == scalar || matches!(stem.strip_prefix(prefix), Some("vec" | "mat"))
    };
    let (scalar, _, prefix) = SCALARS.iter().find(is_named)?;
    match (is_glsl, is_matrix) {
        (true, false) => Some(format!("{prefix}vec{size}")),
        (true, true) => matches!(*prefix, "" | "d").then(|| format!("{prefix}mat{size}")),
        (false, false) => Some(format!("{scalar}{size}")),
        (false, true) => None,
    }
}

/// For `%` or `%=` with an operand in floating point.
pub fn remainder(family: &str, problem: &mut Diagnostic) -> Option<()> {
    let mut quoted = problem.message.split('`').skip(1).step_by(2);
    let is_float =
        |ty: &str| ["float", "half", "double", "vec", "dvec", "f16vec"].iter().any(|stem| ty.starts_with(stem));
    if !quoted.next()?.starts_with('%') || !quoted.any(is_float) {
        return None;
    }
    problem.note(match family {
        "opencl" => "`%` takes integers; write `fmod(x, y)`",
        _ => "`%` takes integers; write `mod(x, y)`, whose result has the sign of `y`",
    });
    Some(())
}
