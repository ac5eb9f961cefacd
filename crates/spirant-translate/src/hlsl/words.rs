//! The words that HLSL has a meaning for.

use crate::names::{Words, after};

/// Whether nothing can have this name, not even a member.
pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(word)
        || is_numeric_type(word)
        || ANY_CASE.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
        || PREFIXES
            .iter()
            .any(|prefix| after(word, prefix).is_some() && !word.ends_with(|last: char| last.is_ascii_digit()))
}

/// Whether a variable or a function with this name would be refused, or would hide something.
pub fn is_reserved(word: &str) -> bool {
    is_keyword(word) || FUNCTIONS.contains(word)
}

/// Such as `float`, `uint3` and `half2x4`.
fn is_numeric_type(word: &str) -> bool {
    let stem = match word.as_bytes() {
        [stem @ .., b'1'..=b'4', b'x', b'1'..=b'4'] | [stem @ .., b'1'..=b'4'] | stem => stem,
    };
    SCALARS.contains(&word[..stem.len()])
}

#[rustfmt::skip]
static SCALARS: Words = Words::new(&[
    "bool", "double", "dword", "float", "float16_t", "float32_t", "float64_t", "half", "int", "int16_t", "int32_t",
    "int64_t", "min10float", "min12int", "min16float", "min16int", "min16uint", "uint", "uint16_t", "uint32_t",
    "uint64_t",
]);

/// FXC ignores the case of these.
const ANY_CASE: &[&str] = &["asm", "decl", "pass", "technique"];

/// The families of predefined constants. A suffix takes a name out of them.
const PREFIXES: &[&str] = &["RAY_FLAG_", "COMMITTED_", "CANDIDATE_", "HIT_KIND_", "RAYTRACING_", "SAMPLER_FEEDBACK_"];

/// In the order of their bytes.
#[rustfmt::skip]
static KEYWORDS: Words = Words::new(&[
    "AppendStructuredBuffer", "BlendState", "Buffer", "BuiltInTriangleIntersectionAttributes", "ByteAddressBuffer",
    "CompileShader", "ComputeShader", "ConstantBuffer", "ConsumeStructuredBuffer", "DepthStencilState",
    "DepthStencilView", "DomainShader", "FeedbackTexture2D", "FeedbackTexture2DArray", "GeometryShader", "HullShader",
    "Hullshader", "InputPatch", "LineStream", "NULL", "OutputPatch", "PixelShader", "PointStream", "RWBuffer",
    "RWByteAddressBuffer", "RWStructuredBuffer", "RWTexture1D", "RWTexture1DArray", "RWTexture2D", "RWTexture2DArray",
    "RWTexture2DMS", "RWTexture2DMSArray", "RWTexture3D", "RasterizerOrderedBuffer",
    "RasterizerOrderedByteAddressBuffer", "RasterizerOrderedStructuredBuffer", "RasterizerOrderedTexture1D",
    "RasterizerOrderedTexture1DArray", "RasterizerOrderedTexture2D", "RasterizerOrderedTexture2DArray",
    "RasterizerOrderedTexture3D", "RasterizerState", "RayDesc", "RayQuery", "RaytracingAccelerationStructure",
    "RenderTargetView", "ResourceDescriptorHeap", "SamplerComparisonState", "SamplerDescriptorHeap", "SamplerState",
    "StructuredBuffer", "SubpassInput", "SubpassInputMS", "Texture1D", "Texture1DArray", "Texture2D", "Texture2DArray",
    "Texture2DMS", "Texture2DMSArray", "Texture3D", "TextureBuffer", "TextureCube", "TextureCubeArray",
    "TriangleStream", "VertexShader", "alignas", "alignof", "asm_fragment", "auto", "break", "case", "catch", "cbuffer",
    "centroid", "char", "class", "column_major", "compile", "compile_fragment", "const", "const_cast", "constexpr",
    "continue", "decltype", "default", "delete", "discard", "do", "dynamic_cast", "else", "enum", "explicit", "export",
    "extern", "false", "for", "friend", "fxgroup", "globallycoherent", "goto", "groupshared", "if", "in", "inline",
    "inout", "int8_t4_packed", "interface", "line", "lineadj", "linear", "long", "matrix", "mutable", "namespace",
    "new", "nointerpolation", "noperspective", "nullptr", "operator", "out", "packoffset", "pixelfragment",
    "pixelshader", "point", "precise", "private", "protected", "public", "register", "reinterpret_cast",
    "reordercoherent", "return", "row_major", "sample", "sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE",
    "sampler_state", "shared", "short", "signed", "sizeof", "snorm", "stateblock", "stateblock_state", "static",
    "static_assert", "static_cast", "string", "struct", "switch", "tbuffer", "technique10", "technique11", "template",
    "texture", "texture1D", "texture2D", "texture3D", "textureCUBE", "this", "throw", "triangle", "triangleadj", "true",
    "try", "typedef", "typeid", "typename", "typeof", "uint8_t4_packed", "uniform", "union", "unorm", "unsigned",
    "using", "vector", "vertexfragment", "vertexshader", "virtual", "void", "volatile", "wchar_t", "while",
]);

/// Intrinsic functions and namespaces.
#[rustfmt::skip]
static FUNCTIONS: Words = Words::new(&[
    "AllMemoryBarrier", "AllMemoryBarrierWithGroupSync", "Barrier", "DeviceMemoryBarrier",
    "DeviceMemoryBarrierWithGroupSync", "DispatchMesh", "EvaluateAttributeAtSample", "EvaluateAttributeCentroid",
    "EvaluateAttributeSnapped", "GetAttributeAtVertex", "GetRenderTargetSamplePosition", "GroupMemoryBarrier",
    "GroupMemoryBarrierWithGroupSync", "InterlockedAdd", "InterlockedAnd", "InterlockedCompareExchange",
    "InterlockedCompareStore", "InterlockedExchange", "InterlockedMax", "InterlockedMin", "InterlockedOr",
    "InterlockedXor", "IsHelperLane", "NonUniformResourceIndex", "QuadAll", "QuadAny", "QuadReadAcrossDiagonal",
    "QuadReadAcrossX", "QuadReadAcrossY", "QuadReadLaneAt", "SetMeshOutputCounts", "WaveActiveAllEqual",
    "WaveActiveAllTrue", "WaveActiveAnyTrue", "WaveActiveBallot", "WaveActiveBitAnd", "WaveActiveBitOr",
    "WaveActiveBitXor", "WaveActiveMax", "WaveActiveMin", "WaveActiveProduct", "WaveActiveSum", "WaveGetLaneCount",
    "WaveGetLaneIndex", "WaveIsFirstLane", "WaveMultiPrefixBitAnd", "WaveMultiPrefixBitOr", "WaveMultiPrefixBitXor",
    "WavePrefixProduct", "WavePrefixSum", "WaveReadLaneAt", "WaveReadLaneFirst", "abort", "abs", "acos", "all", "and",
    "any", "asdouble", "asfloat", "asfloat16", "asin", "asint", "asint16", "asuint", "asuint16", "atan", "atan2",
    "ceil", "clamp", "clip", "cos", "cosh", "countbits", "cross", "ddx", "ddx_coarse", "ddx_fine", "ddy", "ddy_coarse",
    "ddy_fine", "degrees", "determinant", "distance", "dot", "dot4add_i8packed", "dot4add_u8packed", "dx", "exp",
    "exp2", "f16tof32", "f32tof16", "faceforward", "firstbithigh", "firstbitlow", "floor", "fma", "fmod", "frac",
    "frexp", "fwidth", "hlsl", "isfinite", "isinf", "isnan", "ldexp", "length", "lerp", "log", "log10", "log2", "mad",
    "max", "min", "modf", "mul", "normalize", "or", "pow", "printf", "radians", "rcp", "reflect", "refract",
    "reversebits", "round", "rsqrt", "saturate", "select", "sign", "sin", "sincos", "sinh", "smoothstep", "sqrt", "std",
    "step", "tan", "tanh", "transpose", "trunc", "vk",
]);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn families_are_reserved_and_their_lookalikes_are_not() {
        assert!(["half2x4", "uint3", "Pass", "lerp"].into_iter().all(is_reserved));
        assert!(!["float5", "int_1", "normal"].into_iter().any(is_reserved));
    }
}
