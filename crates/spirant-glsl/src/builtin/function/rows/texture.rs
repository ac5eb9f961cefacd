//! Texture lookups and queries. The signatures of most lookups follow from the rules in the `sampling` module.

use spirant_spirv::GatherModes;
use spirant_tree::intrinsic::Sampling;
use spirant_tree::{Dim, Precision, TextureFlags, TextureKind};

use super::super::signature::Textures;
use super::*;

pub(super) const LOD: Sampling = Sampling::LOD;
pub(super) const GRADIENT: Sampling = Sampling::GRADIENT;
pub(super) const PROJECTIVE: Sampling = Sampling::PROJECTIVE;
const OFFSET: Sampling = Sampling::OFFSET;
const OFFSETS: Sampling = Sampling::OFFSETS;
const CLAMP: Sampling = Sampling::CLAMP;
const SPARSE: Sampling = Sampling::SPARSE;
const FETCH: Sampling = Sampling::FETCH;
const GATHER: Sampling = Sampling::GATHER;
const PLAIN: Sampling = Sampling::empty();

pub(super) const TEXELS: Domain = Domain::of(&[F16, F32, I32, U32, I64, U64]);
const COORDINATES: Domain = Domain::of(&[F16, F32]);
const WORD_TEXELS: Domain = Domain::of(&[F32, I32, U32]);

const COMBINED: Textures = Textures::of(TextureKind::Combined);
const TEXTURES: Textures = COMBINED.or(TextureKind::Separate);
const COLORS: Textures = COMBINED.without(TextureFlags::SHADOW.union(TextureFlags::MULTISAMPLED));
const SINGLE: Textures = COLORS.without(TextureFlags::ARRAYED);

const RULED: Parameter = Parameter::new(Pattern::Ruled);
const TEXTURE: Parameter = class(TEXTURES);
const EXTERNAL: Parameter = class(COMBINED.with(TextureFlags::EXTERNAL));
const YUV: Parameter = class(COMBINED.with(TextureFlags::YUV));
const MIPMAPPED: Parameter = class(with_levels(TEXTURES));
const MIPMAPPED_SAMPLER: Parameter = class(with_levels(COMBINED));
const MULTISAMPLED: Parameter = class(TEXTURES.with(TextureFlags::MULTISAMPLED));
const MULTISAMPLED_SAMPLER: Parameter = class(COMBINED.with(TextureFlags::MULTISAMPLED));
const SUBPASS: Parameter = class(Textures::of(TextureKind::Subpass));
const SUBPASS_MS: Parameter = class(Textures::of(TextureKind::Subpass).with(TextureFlags::MULTISAMPLED));
const ATTACHMENT: Parameter = class(Textures::of(TextureKind::Attachment));
const PLANE: Parameter = class(SINGLE.only(Dim::D2));
const PLANES: Parameter = class(COLORS.only(Dim::D2));
const PLANE_OR_VOLUME: Parameter = class(with_levels(SINGLE).except(Dim::D1).except(Dim::Cube));
const WEIGHTS: Parameter = class(COLORS.with(TextureFlags::ARRAYED).except(Dim::Cube));

pub(super) const TEXEL: Parameter = sized(4);
pub(super) const ADDRESS: Parameter = Parameter::new(Pattern::Address);
pub(super) const SAMPLE: Parameter = Parameter::new(Pattern::Sample);
pub(super) const EXTENT: Parameter = Parameter::new(Pattern::Extent).in_es(Precision::High);
const LEVEL: Parameter = Parameter::new(Pattern::Level);
const POINT: Parameter = Parameter::new(Pattern::Point(F32));
const HALF_POINT: Parameter = Parameter::new(Pattern::Point(F16));
const LAYERED_POINT: Parameter = Parameter::new(Pattern::LayeredPoint);
const FOOTPRINT: Parameter = Parameter::new(Pattern::Footprint).out();

const DERIVED: Stages = Stages::FRAGMENT.union(Stages::WORKGROUP);
const MODERN: Availability = since(130, 300);
const MANY_OFFSETS: Availability = MODERN.needs(&[Ext::EXT_gpu_shader5, Ext::OES_gpu_shader5]).core(0, 320);
const EXTERNAL_IMAGES: Availability = since(NEVER, 100).targets(Targets::VALIDATION);
const LOD_QUERY: Availability = desktop(150).stages(DERIVED);
const OLD_LOD_QUERY: Availability = LOD_QUERY.needs(&[Ext::ARB_texture_query_lod]).core(400, 0);
const RESIDENCY: Availability = desktop(450).needs(&[Ext::ARB_sparse_texture2]);
const CLAMPED: Availability = desktop(450).needs(&[Ext::ARB_sparse_texture_clamp]);
const CLAMPED_IMPLICITLY: Availability =
    CLAMPED.stages(Stages::FRAGMENT.union(Stages::COMPUTE)).gated_in(Stages::FRAGMENT);
const GATHER_LOD: Availability = desktop(450).needs(&[Ext::AMD_texture_gather_bias_lod]);
const SPARSE_GATHER_LOD: Availability = RESIDENCY.and_needs(Ext::AMD_texture_gather_bias_lod);
const INPUTS: Availability = since(140, 310).stages(FRAGMENT).targets(ANY_VULKAN);
const TILES: Availability = INPUTS.needs(&[Ext::EXT_shader_tile_image]);
const MASKS: Availability = desktop(450).needs(&[Ext::AMD_shader_fragment_mask]);
const INPUT_MASKS: Availability = desktop(450).stages(FRAGMENT).targets(ANY_VULKAN);
const FOOTPRINTS: Availability = since(450, 320).needs(&[Ext::NV_shader_texture_footprint]).es_vertex_gate();
const PROCESSING: Availability = since(140, 310).needs(&[Ext::QCOM_image_processing]).es_fragment_gate();
const PROCESSING2: Availability = since(140, 310).needs(&[Ext::QCOM_image_processing2]).es_fragment_gate();
const PROCESSING3: Availability = since(130, 310).needs(&[Ext::QCOM_image_processing3]).es_fragment_gate();

pub(super) const fn class(textures: Textures) -> Parameter {
    Parameter::new(Pattern::Texture(textures))
}

pub(super) const fn with_levels(textures: Textures) -> Textures {
    textures.except(Dim::Rect).except(Dim::Buffer).without(TextureFlags::MULTISAMPLED)
}

pub(super) const fn sample(mut parts: &[Sampling]) -> Operation {
    let mut sampling = PLAIN;
    while let [part, rest @ ..] = parts {
        (sampling, parts) = (sampling.union(*part), rest);
    }
    Operation::Sample(sampling)
}

pub(super) const fn image(op: Op) -> Operation {
    Operation::Image(op, PLAIN)
}

functions! {
    texture<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[]);
    textureProj<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[PROJECTIVE]);
    textureLod<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[LOD]);
    textureOffset<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[OFFSET]);
    textureProjOffset<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[PROJECTIVE, OFFSET]);
    textureLodOffset<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[LOD, OFFSET]);
    textureProjLod<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[PROJECTIVE, LOD]);
    textureProjLodOffset<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[PROJECTIVE, LOD, OFFSET]);
    textureGrad<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[GRADIENT]);
    textureGradOffset<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[GRADIENT, OFFSET]);
    textureProjGrad<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[PROJECTIVE, GRADIENT]);
    textureProjGradOffset<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[PROJECTIVE, GRADIENT, OFFSET]);
    texelFetch<COORDINATES>(RULED) -> RULED, MODERN, "textureFetch", sample(&[FETCH]);
    texelFetchOffset<COORDINATES>(RULED) -> RULED, MODERN, "textureFetchOffset", sample(&[FETCH, OFFSET]);
    textureGather<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[GATHER]);
    textureGatherOffset<COORDINATES>(RULED) -> RULED, MODERN, SAME, sample(&[GATHER, OFFSET]);
    textureGatherOffsets<COORDINATES>(RULED) -> RULED, MANY_OFFSETS, SAME, sample(&[GATHER, OFFSETS]);

    textureSize<TEXELS>(TEXTURE, LEVEL) -> EXTENT, MODERN, SAME, image(Op::ImageQuerySize);
    textureSize<TEXELS>(EXTERNAL, INT) -> EXTENT, since(NEVER, 300), SAME, image(Op::ImageQuerySize);
    textureSize<TEXELS>(YUV, INT) -> EXTENT, EXTERNAL_IMAGES, SAME, image(Op::ImageQuerySize);
    textureQueryLevels<TEXELS>(MIPMAPPED) -> INT, desktop(430), SAME, image(Op::ImageQueryLevels);
    textureSamples<TEXELS>(MULTISAMPLED) -> INT, desktop(430), SAME, image(Op::ImageQuerySamples);
    textureQueryLod<TEXELS>(MIPMAPPED_SAMPLER, POINT) -> VEC2, LOD_QUERY, SAME, image(Op::ImageQueryLod);
    textureQueryLod<HALF_ONLY>(MIPMAPPED_SAMPLER, HALF_POINT) -> VEC2, LOD_QUERY, SAME, image(Op::ImageQueryLod);
    textureQueryLOD<TEXELS>(MIPMAPPED_SAMPLER, POINT) -> VEC2,
        OLD_LOD_QUERY, "textureQueryLod", image(Op::ImageQueryLod);
    textureQueryLOD<HALF_ONLY>(MIPMAPPED_SAMPLER, HALF_POINT) -> VEC2,
        LOD_QUERY, "textureQueryLod", image(Op::ImageQueryLod);

    subpassLoad<TEXELS>(SUBPASS, SAMPLE) -> TEXEL, INPUTS, SAME, image(Op::ImageRead);
    colorAttachmentReadEXT<TEXELS>(ATTACHMENT, INT.optional()) -> TEXEL, TILES, SAME, core(Op::ColorAttachmentReadEXT);
    depthAttachmentReadEXT() -> FLOAT.high(), TILES, SAME, core(Op::DepthAttachmentReadEXT);
    depthAttachmentReadEXT(INT) -> FLOAT.high(), TILES, UNLABELLED, core(Op::DepthAttachmentReadEXT);
    stencilAttachmentReadEXT() -> UINT.low(), TILES, SAME, core(Op::StencilAttachmentReadEXT);
    stencilAttachmentReadEXT(INT) -> UINT.low(), TILES, UNLABELLED, core(Op::StencilAttachmentReadEXT);

    sparseTexelsResidentARB(INT) -> BOOL, desktop(450), "sparseTexelsResident", core(Op::ImageSparseTexelsResident);
    sparseTextureARB<COORDINATES>(RULED) -> RULED, RESIDENCY, "sparseTexture", sample(&[SPARSE]);
    sparseTextureLodARB<COORDINATES>(RULED) -> RULED, RESIDENCY, "sparseTextureLod", sample(&[SPARSE, LOD]);
    sparseTextureOffsetARB<COORDINATES>(RULED) -> RULED, RESIDENCY, "sparseTextureOffset", sample(&[SPARSE, OFFSET]);
    sparseTextureLodOffsetARB<COORDINATES>(RULED) -> RULED,
        RESIDENCY, "sparseTextureLodOffset", sample(&[SPARSE, LOD, OFFSET]);
    sparseTextureGradARB<COORDINATES>(RULED) -> RULED, RESIDENCY, "sparseTextureGrad", sample(&[SPARSE, GRADIENT]);
    sparseTextureGradOffsetARB<COORDINATES>(RULED) -> RULED,
        RESIDENCY, "sparseTextureGradOffset", sample(&[SPARSE, GRADIENT, OFFSET]);
    sparseTexelFetchARB<COORDINATES>(RULED) -> RULED, RESIDENCY, "sparseTexelFetch", sample(&[SPARSE, FETCH]);
    sparseTexelFetchOffsetARB<COORDINATES>(RULED) -> RULED,
        RESIDENCY, "sparseTexelFetchOffset", sample(&[SPARSE, FETCH, OFFSET]);
    sparseTextureGatherARB<COORDINATES>(RULED) -> RULED, RESIDENCY, "sparseTextureGather", sample(&[SPARSE, GATHER]);
    sparseTextureGatherOffsetARB<COORDINATES>(RULED) -> RULED,
        RESIDENCY, "sparseTextureGatherOffset", sample(&[SPARSE, GATHER, OFFSET]);
    sparseTextureGatherOffsetsARB<COORDINATES>(RULED) -> RULED,
        RESIDENCY, "sparseTextureGatherOffsets", sample(&[SPARSE, GATHER, OFFSETS]);

    textureClampARB<COORDINATES>(RULED) -> RULED, CLAMPED_IMPLICITLY, "textureClamp", sample(&[CLAMP]);
    textureOffsetClampARB<COORDINATES>(RULED) -> RULED,
        CLAMPED_IMPLICITLY, "textureOffsetClamp", sample(&[OFFSET, CLAMP]);
    textureGradClampARB<COORDINATES>(RULED) -> RULED, CLAMPED, "textureGradClamp", sample(&[GRADIENT, CLAMP]);
    textureGradOffsetClampARB<COORDINATES>(RULED) -> RULED,
        CLAMPED, "textureGradOffsetClamp", sample(&[GRADIENT, OFFSET, CLAMP]);
    sparseTextureClampARB<COORDINATES>(RULED) -> RULED,
        CLAMPED_IMPLICITLY, "sparseTextureClamp", sample(&[SPARSE, CLAMP]);
    sparseTextureOffsetClampARB<COORDINATES>(RULED) -> RULED,
        CLAMPED_IMPLICITLY, "sparseTextureOffsetClamp", sample(&[SPARSE, OFFSET, CLAMP]);
    sparseTextureGradClampARB<COORDINATES>(RULED) -> RULED,
        CLAMPED, "sparseTextureGradClamp", sample(&[SPARSE, GRADIENT, CLAMP]);
    sparseTextureGradOffsetClampARB<COORDINATES>(RULED) -> RULED,
        CLAMPED, "sparseTextureGradOffsetClam", sample(&[SPARSE, GRADIENT, OFFSET, CLAMP]);

    textureGatherLodAMD<COORDINATES>(RULED) -> RULED, GATHER_LOD, "textureGatherLod", sample(&[GATHER, LOD]);
    textureGatherLodOffsetAMD<COORDINATES>(RULED) -> RULED,
        GATHER_LOD, "textureGatherLodOffset", sample(&[GATHER, LOD, OFFSET]);
    textureGatherLodOffsetsAMD<COORDINATES>(RULED) -> RULED,
        GATHER_LOD, "textureGatherLodOffsets", sample(&[GATHER, LOD, OFFSETS]);
    sparseTextureGatherLodAMD<COORDINATES>(RULED) -> RULED,
        SPARSE_GATHER_LOD, "sparseTextureGatherLod", sample(&[SPARSE, GATHER, LOD]);
    sparseTextureGatherLodOffsetAMD<COORDINATES>(RULED) -> RULED,
        SPARSE_GATHER_LOD, "sparseTextureGatherLodOffset", sample(&[SPARSE, GATHER, LOD, OFFSET]);
    sparseTextureGatherLodOffsetsAMD<COORDINATES>(RULED) -> RULED,
        SPARSE_GATHER_LOD, "sparseTextureGatherLodOffsets", sample(&[SPARSE, GATHER, LOD, OFFSETS]);

    fragmentMaskFetchAMD<WORD_TEXELS>(MULTISAMPLED_SAMPLER, ADDRESS) -> UINT,
        MASKS, UNLABELLED, image(Op::FragmentMaskFetchAMD);
    fragmentMaskFetchAMD<WORD_TEXELS>(SUBPASS_MS) -> UINT, INPUT_MASKS, SAME, image(Op::FragmentMaskFetchAMD);
    fragmentFetchAMD<WORD_TEXELS>(MULTISAMPLED_SAMPLER, ADDRESS, UINT) -> TEXEL,
        MASKS, UNLABELLED, image(Op::FragmentFetchAMD);
    fragmentFetchAMD<WORD_TEXELS>(SUBPASS_MS, UINT) -> TEXEL, INPUT_MASKS, UNLABELLED, image(Op::FragmentFetchAMD);

    textureFootprintNV<FLOAT_ONLY>(PLANE_OR_VOLUME, POINT, INT, BOOL, FOOTPRINT, FLOAT.optional()) -> BOOL,
        FOOTPRINTS, "imageSampleFootprintNV", Operation::Footprint(PLAIN);
    textureFootprintClampNV<FLOAT_ONLY>(PLANE_OR_VOLUME, POINT, FLOAT, INT, BOOL, FOOTPRINT, FLOAT.optional()) -> BOOL,
        FOOTPRINTS, "imageSampleFootprintClampNV", Operation::Footprint(CLAMP);
    textureFootprintLodNV<FLOAT_ONLY>(PLANE_OR_VOLUME, POINT, FLOAT, INT, BOOL, FOOTPRINT) -> BOOL,
        FOOTPRINTS, "imageSampleFootprintLodNV", Operation::Footprint(LOD);
    textureFootprintGradNV<FLOAT_ONLY>(PLANE, POINT, POINT, POINT, INT, BOOL, FOOTPRINT) -> BOOL,
        FOOTPRINTS, "imageSampleFootprintGradNV", Operation::Footprint(GRADIENT);
    textureFootprintGradClampNV<FLOAT_ONLY>(PLANE, POINT, POINT, POINT, FLOAT, INT, BOOL, FOOTPRINT) -> BOOL,
        FOOTPRINTS, "mageSampleFootprintGradClampNV", Operation::Footprint(GRADIENT.union(CLAMP));

    textureWeightedQCOM<FLOAT_ONLY>(PLANE, VEC2, WEIGHTS) -> VEC4,
        PROCESSING, UNLABELLED, core(Op::ImageSampleWeightedQCOM);
    textureBoxFilterQCOM<FLOAT_ONLY>(PLANE, VEC2, VEC2) -> VEC4, PROCESSING, UNLABELLED, core(Op::ImageBoxFilterQCOM);
    textureBlockMatchSADQCOM<FLOAT_ONLY>(PLANE, UVEC2, PLANE, UVEC2, UVEC2) -> VEC4,
        PROCESSING, UNLABELLED, core(Op::ImageBlockMatchSADQCOM);
    textureBlockMatchSSDQCOM<FLOAT_ONLY>(PLANE, UVEC2, PLANE, UVEC2, UVEC2) -> VEC4,
        PROCESSING, UNLABELLED, core(Op::ImageBlockMatchSSDQCOM);
    textureBlockMatchWindowSADQCOM<FLOAT_ONLY>(PLANE, UVEC2, PLANE, UVEC2, UVEC2) -> VEC4,
        PROCESSING2, UNLABELLED, core(Op::ImageBlockMatchWindowSADQCOM);
    textureBlockMatchWindowSSDQCOM<FLOAT_ONLY>(PLANE, UVEC2, PLANE, UVEC2, UVEC2) -> VEC4,
        PROCESSING2, UNLABELLED, core(Op::ImageBlockMatchWindowSSDQCOM);
    textureBlockMatchGatherSADQCOM<FLOAT_ONLY>(PLANE, UVEC2, PLANE, UVEC2, UVEC2) -> VEC4,
        PROCESSING2, UNLABELLED, core(Op::ImageBlockMatchGatherSADQCOM);
    textureBlockMatchGatherSSDQCOM<FLOAT_ONLY>(PLANE, UVEC2, PLANE, UVEC2, UVEC2) -> VEC4,
        PROCESSING2, UNLABELLED, core(Op::ImageBlockMatchGatherSSDQCOM);
    textureGather4x1QCOM<WORD_TEXELS>(PLANES, LAYERED_POINT, INT.optional()) -> TEXEL,
        PROCESSING3, SAME, Operation::GatherPattern(GatherModes::Gather4x1QCOM, PLAIN);
    textureGather4x1OffsetQCOM<WORD_TEXELS>(PLANES, LAYERED_POINT, IVEC2, INT.optional()) -> TEXEL,
        PROCESSING3, SAME, Operation::GatherPattern(GatherModes::Gather4x1QCOM, OFFSET);
    textureGatherDQCOM<WORD_TEXELS>(PLANES, LAYERED_POINT, INT.optional()) -> TEXEL,
        PROCESSING3, SAME, Operation::GatherPattern(GatherModes::GatherDQCOM, PLAIN);
    textureGatherDOffsetQCOM<WORD_TEXELS>(PLANES, LAYERED_POINT, IVEC2, INT.optional()) -> TEXEL,
        PROCESSING3, SAME, Operation::GatherPattern(GatherModes::GatherDQCOM, OFFSET);
    textureGatherH2QCOM<WORD_TEXELS>(PLANES, LAYERED_POINT, INT.optional()) -> TEXEL,
        PROCESSING3, SAME, Operation::GatherPattern(GatherModes::GatherH2QCOM, PLAIN);
    textureGatherH2OffsetQCOM<WORD_TEXELS>(PLANES, LAYERED_POINT, IVEC2, INT.optional()) -> TEXEL,
        PROCESSING3, SAME, Operation::GatherPattern(GatherModes::GatherH2QCOM, OFFSET);
    textureGatherV2QCOM<WORD_TEXELS>(PLANES, LAYERED_POINT, INT.optional()) -> TEXEL,
        PROCESSING3, SAME, Operation::GatherPattern(GatherModes::GatherV2QCOM, PLAIN);
    textureGatherV2OffsetQCOM<WORD_TEXELS>(PLANES, LAYERED_POINT, IVEC2, INT.optional()) -> TEXEL,
        PROCESSING3, SAME, Operation::GatherPattern(GatherModes::GatherV2QCOM, OFFSET);
}
