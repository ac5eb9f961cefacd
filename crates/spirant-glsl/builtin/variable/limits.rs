//! The constants that tell a shader the implementation's limits.

use spirant_tree::Precision::Medium;

use super::row::When::*;
use super::row::*;
use crate::dialect::Ext::*;
use crate::resources::Limit::{self, *};

const fn limit(limit: Limit) -> Row {
    constant(INT, Constant::Limit(limit))
}

const fn limits(limits: [Limit; 3]) -> Row {
    constant(IVEC3, Constant::Limits(limits))
}

const fn texel_offset(bound: Limit) -> Row {
    limit(bound).precision(Medium).since(130, 300).needs(ARB_shading_language_420pack).core_since(420, 0)
}

const fn transform_feedback(bound: Limit) -> Row {
    limit(bound).desktop(430).needs(ARB_enhanced_layouts).core_since(440, 0)
}

#[rustfmt::skip]
pub(super) fn constants() -> Table {
    table! {
        gl_MaxVertexAttribs: limit(MaxVertexAttribs).es_precision(Medium),
        gl_MaxVertexTextureImageUnits: limit(MaxVertexTextureImageUnits).es_precision(Medium),
        gl_MaxCombinedTextureImageUnits: limit(MaxCombinedTextureImageUnits).es_precision(Medium),
        gl_MaxTextureImageUnits: limit(MaxTextureImageUnits).es_precision(Medium),
        gl_MaxDrawBuffers: limit(MaxDrawBuffers).es_precision(Medium),
        gl_MaxVertexUniformVectors: limit(MaxVertexUniformVectors).es_precision(Medium).since(410, 100),
        gl_MaxFragmentUniformVectors: limit(MaxFragmentUniformVectors).es_precision(Medium).since(410, 100),
        gl_MaxVaryingVectors: limit(MaxVaryingVectors).es_precision(Medium).since(410, 100).before(NEVER, 300),
        gl_MaxVertexOutputVectors: limit(MaxVertexOutputVectors).es_precision(Medium).es(300),
        gl_MaxFragmentInputVectors: limit(MaxFragmentInputVectors).es_precision(Medium).es(300),
        gl_MaxDualSourceDrawBuffersEXT: limit(MaxDualSourceDrawBuffersEXT).es_precision(Medium).es(100).needs(EXT_blend_func_extended).needed_in(FRAGMENT),
        gl_MaxLights: limit(MaxLights).desktop(110),
        gl_MaxClipPlanes: limit(MaxClipPlanes).desktop(110),
        gl_MaxTextureUnits: limit(MaxTextureUnits).desktop(110),
        gl_MaxTextureCoords: limit(MaxTextureCoords).desktop(110),
        gl_MaxVertexUniformComponents: limit(MaxVertexUniformComponents).desktop(110),
        gl_MaxFragmentUniformComponents: limit(MaxFragmentUniformComponents).desktop(110),
        gl_MaxVaryingFloats: limit(MaxVaryingFloats).desktop(110).when(Deprecated),
        gl_MaxVaryingComponents: limit(MaxVaryingComponents).desktop(130),
        gl_MaxClipDistances: limit(MaxClipDistances).desktop(130),
        gl_MaxVertexOutputComponents: limit(MaxVertexOutputComponents).desktop(150),
        gl_MaxFragmentInputComponents: limit(MaxFragmentInputComponents).desktop(150),
        gl_MaxGeometryVaryingComponents: limit(MaxGeometryVaryingComponents).desktop(150),
        gl_MaxCullDistances: limit(MaxCullDistances).desktop(450),
        gl_MaxCombinedClipAndCullDistances: limit(MaxCombinedClipAndCullDistances).desktop(450),
        gl_MaxViewports: limit(MaxViewports).desktop(150).needs(ARB_viewport_array).core_since(410, 0),
        gl_MaxSamples: limit(MaxSamples).since(450, 310),
        gl_MinProgramTexelOffset: texel_offset(MinProgramTexelOffset),
        gl_MaxProgramTexelOffset: texel_offset(MaxProgramTexelOffset),
        gl_MaxTransformFeedbackBuffers: transform_feedback(MaxTransformFeedbackBuffers),
        gl_MaxTransformFeedbackInterleavedComponents: transform_feedback(MaxTransformFeedbackInterleavedComponents),

        gl_MaxGeometryInputComponents: limit(MaxGeometryInputComponents).since(150, 310),
        gl_MaxGeometryOutputComponents: limit(MaxGeometryOutputComponents).since(150, 310),
        gl_MaxGeometryTextureImageUnits: limit(MaxGeometryTextureImageUnits).since(150, 310),
        gl_MaxGeometryUniformComponents: limit(MaxGeometryUniformComponents).since(150, 310),
        gl_MaxTessControlInputComponents: limit(MaxTessControlInputComponents).since(150, 310),
        gl_MaxTessControlOutputComponents: limit(MaxTessControlOutputComponents).since(150, 310),
        gl_MaxTessControlTextureImageUnits: limit(MaxTessControlTextureImageUnits).since(150, 310),
        gl_MaxTessControlUniformComponents: limit(MaxTessControlUniformComponents).since(150, 310),
        gl_MaxTessEvaluationInputComponents: limit(MaxTessEvaluationInputComponents).since(150, 310),
        gl_MaxTessEvaluationOutputComponents: limit(MaxTessEvaluationOutputComponents).since(150, 310),
        gl_MaxTessEvaluationTextureImageUnits: limit(MaxTessEvaluationTextureImageUnits).since(150, 310),
        gl_MaxTessEvaluationUniformComponents: limit(MaxTessEvaluationUniformComponents).since(150, 310),
        gl_MaxGeometryOutputVertices: limit(MaxGeometryOutputVertices).since(150, 310),
        gl_MaxGeometryTotalOutputComponents: limit(MaxGeometryTotalOutputComponents).since(150, 310),
        gl_MaxTessControlTotalOutputComponents: limit(MaxTessControlTotalOutputComponents).since(150, 310),
        gl_MaxTessPatchComponents: limit(MaxTessPatchComponents).since(150, 310),
        gl_MaxTessGenLevel: limit(MaxTessGenLevel).since(150, 310),
        gl_MaxPatchVertices: limit(MaxPatchVertices).since(150, 310),

        gl_MaxImageUnits: limit(MaxImageUnits).since(130, 310),
        gl_MaxCombinedShaderOutputResources: limit(MaxCombinedShaderOutputResources).since(130, 310),
        gl_MaxVertexImageUniforms: limit(MaxVertexImageUniforms).since(130, 310),
        gl_MaxGeometryImageUniforms: limit(MaxGeometryImageUniforms).since(130, 310),
        gl_MaxFragmentImageUniforms: limit(MaxFragmentImageUniforms).since(130, 310),
        gl_MaxCombinedImageUniforms: limit(MaxCombinedImageUniforms).since(130, 310),
        gl_MaxTessControlImageUniforms: limit(MaxTessControlImageUniforms).since(130, 320),
        gl_MaxTessEvaluationImageUniforms: limit(MaxTessEvaluationImageUniforms).since(130, 320),
        gl_MaxImageSamples: limit(MaxImageSamples).desktop(130),
        gl_MaxCombinedImageUnitsAndFragmentOutputs: limit(MaxCombinedImageUnitsAndFragmentOutputs).desktop(130),

        gl_MaxAtomicCounterBindings: limit(MaxAtomicCounterBindings).since(420, 310),
        gl_MaxAtomicCounterBufferSize: limit(MaxAtomicCounterBufferSize).since(420, 310),
        gl_MaxVertexAtomicCounters: limit(MaxVertexAtomicCounters).since(420, 310),
        gl_MaxGeometryAtomicCounters: limit(MaxGeometryAtomicCounters).since(420, 310),
        gl_MaxFragmentAtomicCounters: limit(MaxFragmentAtomicCounters).since(420, 310),
        gl_MaxComputeAtomicCounters: limit(MaxComputeAtomicCounters).since(420, 310),
        gl_MaxCombinedAtomicCounters: limit(MaxCombinedAtomicCounters).since(420, 310),
        gl_MaxVertexAtomicCounterBuffers: limit(MaxVertexAtomicCounterBuffers).since(420, 310),
        gl_MaxGeometryAtomicCounterBuffers: limit(MaxGeometryAtomicCounterBuffers).since(420, 310),
        gl_MaxFragmentAtomicCounterBuffers: limit(MaxFragmentAtomicCounterBuffers).since(420, 310),
        gl_MaxComputeAtomicCounterBuffers: limit(MaxComputeAtomicCounterBuffers).since(420, 310),
        gl_MaxCombinedAtomicCounterBuffers: limit(MaxCombinedAtomicCounterBuffers).since(420, 310),
        gl_MaxTessControlAtomicCounters: limit(MaxTessControlAtomicCounters).since(420, 320),
        gl_MaxTessEvaluationAtomicCounters: limit(MaxTessEvaluationAtomicCounters).since(420, 320),
        gl_MaxTessControlAtomicCounterBuffers: limit(MaxTessControlAtomicCounterBuffers).since(420, 320),
        gl_MaxTessEvaluationAtomicCounterBuffers: limit(MaxTessEvaluationAtomicCounterBuffers).since(420, 320),

        gl_MaxComputeUniformComponents: limit(MaxComputeUniformComponents).since(420, 310),
        gl_MaxComputeTextureImageUnits: limit(MaxComputeTextureImageUnits).since(420, 310),
        gl_MaxComputeImageUniforms: limit(MaxComputeImageUniforms).since(420, 310),
        gl_MaxComputeWorkGroupCount: limits([MaxComputeWorkGroupCountX, MaxComputeWorkGroupCountY, MaxComputeWorkGroupCountZ]).since(420, 310),
        gl_MaxComputeWorkGroupSize: limits([MaxComputeWorkGroupSizeX, MaxComputeWorkGroupSizeY, MaxComputeWorkGroupSizeZ]).since(420, 310),

        gl_MaxMeshOutputVerticesNV: limit(MaxMeshOutputVerticesNV).since(450, 320),
        gl_MaxMeshOutputPrimitivesNV: limit(MaxMeshOutputPrimitivesNV).since(450, 320),
        gl_MaxMeshViewCountNV: limit(MaxMeshViewCountNV).since(450, 320),
        gl_MaxMeshWorkGroupSizeNV: limits([MaxMeshWorkGroupSizeX_NV, MaxMeshWorkGroupSizeY_NV, MaxMeshWorkGroupSizeZ_NV]).since(450, 320),
        gl_MaxTaskWorkGroupSizeNV: limits([MaxTaskWorkGroupSizeX_NV, MaxTaskWorkGroupSizeY_NV, MaxTaskWorkGroupSizeZ_NV]).since(450, 320),
    }
}
