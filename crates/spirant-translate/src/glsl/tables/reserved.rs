//! The words that some version or extension has a meaning for (GLSL 4.60, 3.6 and 8). One list serves all versions, so
//! that a resource has the same name in each.

use crate::names::{Words, after};

#[rustfmt::skip]
static WORDS: Words = Words::new(&[
    "EmitMeshTasksEXT", "EmitStreamVertex", "EmitVertex", "EndPrimitive", "EndStreamPrimitive", "SetMeshOutputsEXT",
    "VULKAN", "abs", "accelerationStructureEXT", "accelerationStructureNV", "acos", "acosh", "active", "all",
    "allInvocations", "allInvocationsARB", "allInvocationsEqual", "allInvocationsEqualARB", "any", "anyInvocation",
    "anyInvocationARB", "asin", "asinh", "asm", "atan", "atanh", "atomic_uint", "attribute", "ballotARB", "barrier",
    "bitCount", "bitfieldExtract", "bitfieldInsert", "bitfieldReverse", "bool", "break", "buffer", "callableDataEXT",
    "callableDataInEXT", "callableDataInNV", "callableDataNV", "case", "cast", "ceil", "centroid", "clamp", "class",
    "clock2x32ARB", "clockARB", "coherent", "common", "const", "continue", "controlBarrier", "cos", "cosh", "cross",
    "dFdx", "dFdxCoarse", "dFdxFine", "dFdy", "dFdyCoarse", "dFdyFine", "debugPrintfEXT", "default", "defined",
    "degrees", "demote", "determinant", "devicecoherent", "discard", "distance", "do", "dot", "double",
    "doubleBitsToInt64", "doubleBitsToUint64", "else", "enum", "equal", "executeCallableEXT", "executeCallableNV",
    "exp", "exp2", "extern", "external", "faceforward", "false", "filter", "findLSB", "findMSB", "fixed", "flat",
    "float", "float16BitsToInt16", "float16BitsToUint16", "float16_t", "float32_t", "float64_t", "floatBitsToInt",
    "floatBitsToUint", "floor", "fma", "for", "fract", "frexp", "ftransform", "fwidth", "fwidthCoarse", "fwidthFine",
    "goto", "greaterThan", "greaterThanEqual", "groupMemoryBarrier", "half", "helperInvocationEXT", "highp",
    "hitAttributeEXT", "hitAttributeNV", "if", "ignoreIntersectionEXT", "ignoreIntersectionNV", "imulExtended", "in",
    "inline", "inout", "input", "int", "int16BitsToFloat16", "int16_t", "int32_t", "int64BitsToDouble", "int64_t",
    "int8_t", "intBitsToFloat", "interface", "interpolateAtCentroid", "interpolateAtOffset", "interpolateAtSample",
    "invariant", "inverse", "inversesqrt", "isinf", "isnan", "layout", "ldexp", "length", "lessThan", "lessThanEqual",
    "log", "log2", "long", "lowp", "main", "matrixCompMult", "max", "max3", "mediump", "memoryBarrier", "mid3", "min",
    "min3", "mix", "mod", "modf", "namespace", "noinline", "noise1", "noise2", "noise3", "noise4", "nonprivate",
    "nontemporal", "nonuniformEXT", "noperspective", "normalize", "not", "notEqual", "out", "outerProduct", "output",
    "pack16", "pack32", "pack64", "packDouble2x32", "packFloat2x16", "packHalf2x16", "packInt2x16", "packInt2x32",
    "packInt4x16", "packSnorm2x16", "packSnorm4x8", "packUint2x16", "packUint2x32", "packUint4x16", "packUnorm2x16",
    "packUnorm4x8", "packed", "partition", "patch", "perprimitiveEXT", "perprimitiveNV", "pervertexEXT", "pervertexNV",
    "perviewNV", "pow", "precise", "precision", "public", "queuefamilycoherent", "radians", "rayPayloadEXT",
    "rayPayloadInEXT", "rayPayloadInNV", "rayPayloadNV", "readFirstInvocationARB", "readInvocationARB", "readonly",
    "reflect", "refract", "reportIntersectionEXT", "reportIntersectionNV", "resource", "restrict", "return", "round",
    "roundEven", "row_major", "sample", "sampler", "shadercallcoherent", "shared", "short", "sign", "sin", "sinh",
    "sizeof", "smooth", "smoothstep", "sqrt", "static", "step", "struct", "subgroupcoherent", "subroutine", "superp",
    "switch", "tan", "tanh", "taskNV", "taskPayloadSharedEXT", "template", "terminateInvocation", "terminateRayEXT",
    "terminateRayNV", "texture", "this", "traceNV", "traceRayEXT", "transpose", "true", "trunc", "typedef", "uaddCarry",
    "uint", "uint16BitsToFloat16", "uint16_t", "uint32_t", "uint64BitsToDouble", "uint64_t", "uint8_t",
    "uintBitsToFloat", "umulExtended", "uniform", "union", "unpack16", "unpack32", "unpack8", "unpackDouble2x32",
    "unpackFloat2x16", "unpackHalf2x16", "unpackInt2x16", "unpackInt2x32", "unpackInt4x16", "unpackSnorm2x16",
    "unpackSnorm4x8", "unpackUint2x16", "unpackUint2x32", "unpackUint4x16", "unpackUnorm2x16", "unpackUnorm4x8",
    "unsigned", "using", "usubBorrow", "varying", "void", "volatile", "while", "workgroupcoherent", "writeonly",
]);

/// None starts with a small letter.
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "1D", "2D", "3D", "AMD", "ARB", "Add", "All", "And", "Any", "Array", "Atomic", "Ballot", "Barrier", "Bit",
    "Broadcast", "Buffer", "Clamp", "Clustered", "Comp", "Count", "Counter", "Cube", "Decrement", "Diagonal", "Down",
    "EXT", "Elect", "Equal", "Exchange", "Exclusive", "External", "Extract", "Fetch", "Find", "First", "Gather", "Grad",
    "Horizontal", "Image", "Inclusive", "Increment", "Input", "Inverse", "LOD", "LSB", "Levels", "Load", "Lod", "MS",
    "MSB", "Max", "Memory", "Min", "Mul", "NV", "OES", "Offset", "Offsets", "Or", "Proj", "Quad", "Query", "Rect",
    "Resident", "Rotate", "Samples", "Shadow", "Shared", "Shuffle", "Size", "Store", "Subtract", "Swap", "Texel",
    "Texels", "Texture", "Up", "Vertical", "Xor",
];

pub fn is_reserved(word: &str) -> bool {
    WORDS.contains(word)
        || word.starts_with("rayQuery") && word.ends_with("EXT")
        || is_of_type(word)
        || without_component(word).is_some_and(is_of_type)
}

/// What follows the letters for a component, as in `ivec2` and `f16mat3`.
fn without_component(word: &str) -> Option<&str> {
    let length = match word.as_bytes() {
        [b'f' | b'i' | b'u', b'1', b'6', ..]
        | [b'f' | b'i' | b'u', b'3', b'2', ..]
        | [b'f' | b'i' | b'u', b'6', b'4', ..] => 3,
        [b'i' | b'u', b'8', ..] => 2,
        [b'b' | b'd' | b'f' | b'h' | b'i' | b'u', ..] => 1,
        _ => return None,
    };
    Some(&word[length..])
}

fn is_of_type(word: &str) -> bool {
    is_shape(word) || is_in_family(word)
}

fn is_shape(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'v', b'e', b'c', b'2'..=b'4']
            | [b'm', b'a', b't', b'2'..=b'4']
            | [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4']
    )
}

/// A family of types or functions has a name in small letters, and a member goes on with one or more [`PARTS`].
fn is_in_family(word: &str) -> bool {
    let (family, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_lowercase).count());
    let parts = match family {
        "sampler" | "texture" | "image" | "shadow" | "subpass" | "texel" | "sparse" | "subgroup" | "atomic" => rest,
        "memory" => rest.strip_prefix("Barrier").unwrap_or_default(),
        _ => "",
    };
    !parts.is_empty() && is_made_of_parts(parts)
}

fn is_made_of_parts(mut rest: &str) -> bool {
    while let Some(shorter) = PARTS.iter().filter_map(|part| after(rest, part)).min_by_key(|it| it.len()) {
        rest = shorter;
    }
    rest.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn families_are_reserved_and_their_lookalikes_are_not() {
        let reserved =
            ["usampler2DMSArray", "textureProjGradOffset", "f16mat2x3", "imageAtomicCompSwap", "shadow2DEXT"];
        assert!(reserved.into_iter().all(is_reserved));
        assert!(!["textureColor", "shadow", "image", "vec5", "samplerLinear", "texel"].into_iter().any(is_reserved));
    }
}
