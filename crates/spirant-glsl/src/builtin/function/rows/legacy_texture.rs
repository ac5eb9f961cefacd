//! The texture functions from before GLSL 1.30 and ESSL 3.00, which name their sampler's shape. SPIR-V has none.

use spirant_tree::{Dim, Texture, TextureFlags, TextureKind};

use super::texture::{GRADIENT, LOD, PROJECTIVE, sample};
use super::*;

const SAMPLER_1D: Parameter = sampler(Dim::D1, TextureFlags::empty());
const SAMPLER_2D: Parameter = sampler(Dim::D2, TextureFlags::empty());
const SAMPLER_3D: Parameter = sampler(Dim::D3, TextureFlags::empty());
const SAMPLER_CUBE: Parameter = sampler(Dim::Cube, TextureFlags::empty());
const SAMPLER_RECT: Parameter = sampler(Dim::Rect, TextureFlags::empty());
const SAMPLER_EXTERNAL: Parameter = sampler(Dim::D2, TextureFlags::EXTERNAL);
const SAMPLER_1D_ARRAY: Parameter = sampler(Dim::D1, TextureFlags::ARRAYED);
const SAMPLER_2D_ARRAY: Parameter = sampler(Dim::D2, TextureFlags::ARRAYED);
const SHADOW_1D: Parameter = sampler(Dim::D1, TextureFlags::SHADOW);
const SHADOW_2D: Parameter = sampler(Dim::D2, TextureFlags::SHADOW);
const SHADOW_RECT: Parameter = sampler(Dim::Rect, TextureFlags::SHADOW);
const SHADOW_1D_ARRAY: Parameter = sampler(Dim::D1, TextureFlags::SHADOW.union(TextureFlags::ARRAYED));
const SHADOW_2D_ARRAY: Parameter = sampler(Dim::D2, TextureFlags::SHADOW.union(TextureFlags::ARRAYED));

const OLD: Availability = ALWAYS.removed(420, 300).targets(Targets::VALIDATION);
const OLD_DESKTOP: Availability = OLD.removed(420, 0);
/// The forms with a bias outlive the others in GLSL.
const BIASED: Availability = OLD.removed(NEVER, 300).stages(FRAGMENT);
const BIASED_DESKTOP: Availability = BIASED.removed(NEVER, 0);
const GRADED: Availability = OLD_DESKTOP.needs(&[Ext::ARB_shader_texture_lod]);
const LEVELLED: Availability = GRADED.core(130, 0);
const ARRAYS: Availability = OLD_DESKTOP.needs(&[Ext::EXT_texture_array]);
const ES_ONLY: Availability = since(NEVER, 100).targets(Targets::VALIDATION);
const EXTERNAL: Availability = ES_ONLY.removed(0, 300);
const ES_LEVELLED: Availability = EXTERNAL.stages(Stages::VERTEX);
const ES_GRADED: Availability = ES_ONLY.needs(&[Ext::EXT_shader_texture_lod]);
const ES_SHADOWS: Availability = ES_ONLY.needs(&[Ext::EXT_shadow_samplers]);

const fn sampler(dim: Dim, flags: TextureFlags) -> Parameter {
    Parameter::fixed(Type::Texture(Texture { kind: TextureKind::Combined, sampled: F32, dim, flags }))
}

functions! {
    texture1D(SAMPLER_1D, FLOAT) -> VEC4, OLD_DESKTOP, "texture", sample(&[]);
    texture1D(SAMPLER_1D, FLOAT, FLOAT) -> VEC4, BIASED_DESKTOP, "texture", sample(&[]);
    texture1DLod(SAMPLER_1D, FLOAT, FLOAT) -> VEC4, LEVELLED, "textureLod", sample(&[LOD]);
    texture1DGradARB(SAMPLER_1D, FLOAT, FLOAT, FLOAT) -> VEC4, GRADED, "textureGrad", sample(&[GRADIENT]);
    texture1DProj(SAMPLER_1D, VEC2) -> VEC4, OLD_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    texture1DProj(SAMPLER_1D, VEC4) -> VEC4, OLD_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    texture1DProj(SAMPLER_1D, VEC2, FLOAT) -> VEC4, BIASED_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    texture1DProj(SAMPLER_1D, VEC4, FLOAT) -> VEC4, BIASED_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    texture1DProjLod(SAMPLER_1D, VEC2, FLOAT) -> VEC4, LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture1DProjLod(SAMPLER_1D, VEC4, FLOAT) -> VEC4, LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture1DProjGradARB(SAMPLER_1D, VEC2, FLOAT, FLOAT) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);
    texture1DProjGradARB(SAMPLER_1D, VEC4, FLOAT, FLOAT) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);

    texture2D(SAMPLER_2D, VEC2) -> VEC4, OLD, "texture", sample(&[]);
    texture2D(SAMPLER_2D, VEC2, FLOAT) -> VEC4, BIASED, "texture", sample(&[]);
    texture2D(SAMPLER_EXTERNAL, VEC2) -> VEC4, EXTERNAL, "texture", sample(&[]);
    texture2DLod(SAMPLER_2D, VEC2, FLOAT) -> VEC4, LEVELLED, "textureLod", sample(&[LOD]);
    texture2DLod(SAMPLER_2D, VEC2, FLOAT) -> VEC4, ES_LEVELLED, "textureLod", sample(&[LOD]);
    texture2DGradARB(SAMPLER_2D, VEC2, VEC2, VEC2) -> VEC4, GRADED, "textureGrad", sample(&[GRADIENT]);
    texture2DLodEXT(SAMPLER_2D, VEC2, FLOAT) -> VEC4, ES_GRADED.stages(FRAGMENT), "textureLod", sample(&[LOD]);
    texture2DGradEXT(SAMPLER_2D, VEC2, VEC2, VEC2) -> VEC4, ES_GRADED, "textureGrad", sample(&[GRADIENT]);
    texture2DProj(SAMPLER_2D, VEC3) -> VEC4, OLD, "textureProj", sample(&[PROJECTIVE]);
    texture2DProj(SAMPLER_2D, VEC4) -> VEC4, OLD, "textureProj", sample(&[PROJECTIVE]);
    texture2DProj(SAMPLER_2D, VEC3, FLOAT) -> VEC4, BIASED, "textureProj", sample(&[PROJECTIVE]);
    texture2DProj(SAMPLER_2D, VEC4, FLOAT) -> VEC4, BIASED, "textureProj", sample(&[PROJECTIVE]);
    texture2DProj(SAMPLER_EXTERNAL, VEC3) -> VEC4, EXTERNAL, "textureProj", sample(&[PROJECTIVE]);
    texture2DProj(SAMPLER_EXTERNAL, VEC4) -> VEC4, EXTERNAL, "textureProj", sample(&[PROJECTIVE]);
    texture2DProjLod(SAMPLER_2D, VEC3, FLOAT) -> VEC4, LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture2DProjLod(SAMPLER_2D, VEC4, FLOAT) -> VEC4, LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture2DProjLod(SAMPLER_2D, VEC3, FLOAT) -> VEC4, ES_LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture2DProjLod(SAMPLER_2D, VEC4, FLOAT) -> VEC4, ES_LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture2DProjGradARB(SAMPLER_2D, VEC3, VEC2, VEC2) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);
    texture2DProjGradARB(SAMPLER_2D, VEC4, VEC2, VEC2) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);
    texture2DProjLodEXT(SAMPLER_2D, VEC3, FLOAT) -> VEC4,
        ES_GRADED.stages(FRAGMENT), "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture2DProjLodEXT(SAMPLER_2D, VEC4, FLOAT) -> VEC4,
        ES_GRADED.stages(FRAGMENT), "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture2DProjGradEXT(SAMPLER_2D, VEC3, VEC2, VEC2) -> VEC4,
        ES_GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);
    texture2DProjGradEXT(SAMPLER_2D, VEC4, VEC2, VEC2) -> VEC4,
        ES_GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);

    texture3D(SAMPLER_3D, VEC3) -> VEC4, OLD, "texture", sample(&[]);
    texture3D(SAMPLER_3D, VEC3, FLOAT) -> VEC4, BIASED, "texture", sample(&[]);
    texture3DLod(SAMPLER_3D, VEC3, FLOAT) -> VEC4, LEVELLED, "textureLod", sample(&[LOD]);
    texture3DLod(SAMPLER_3D, VEC3, FLOAT) -> VEC4, ES_LEVELLED, "textureLod", sample(&[LOD]);
    texture3DGradARB(SAMPLER_3D, VEC3, VEC3, VEC3) -> VEC4, GRADED, "textureGrad", sample(&[GRADIENT]);
    texture3DProj(SAMPLER_3D, VEC4) -> VEC4, OLD, "textureProj", sample(&[PROJECTIVE]);
    texture3DProj(SAMPLER_3D, VEC4, FLOAT) -> VEC4, BIASED, "textureProj", sample(&[PROJECTIVE]);
    texture3DProjLod(SAMPLER_3D, VEC4, FLOAT) -> VEC4, LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture3DProjLod(SAMPLER_3D, VEC4, FLOAT) -> VEC4, ES_LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    texture3DProjGradARB(SAMPLER_3D, VEC4, VEC3, VEC3) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);

    textureCube(SAMPLER_CUBE, VEC3) -> VEC4, OLD, "texture", sample(&[]);
    textureCube(SAMPLER_CUBE, VEC3, FLOAT) -> VEC4, BIASED, "texture", sample(&[]);
    textureCubeLod(SAMPLER_CUBE, VEC3, FLOAT) -> VEC4, LEVELLED, "textureLod", sample(&[LOD]);
    textureCubeLod(SAMPLER_CUBE, VEC3, FLOAT) -> VEC4, ES_LEVELLED, "textureLod", sample(&[LOD]);
    textureCubeGradARB(SAMPLER_CUBE, VEC3, VEC3, VEC3) -> VEC4, GRADED, "textureGrad", sample(&[GRADIENT]);
    textureCubeLodEXT(SAMPLER_CUBE, VEC3, FLOAT) -> VEC4, ES_GRADED.stages(FRAGMENT), "textureLod", sample(&[LOD]);
    textureCubeGradEXT(SAMPLER_CUBE, VEC3, VEC3, VEC3) -> VEC4, ES_GRADED, "textureGrad", sample(&[GRADIENT]);

    shadow1D(SHADOW_1D, VEC3) -> VEC4, OLD_DESKTOP, "texture", sample(&[]);
    shadow1D(SHADOW_1D, VEC3, FLOAT) -> VEC4, BIASED_DESKTOP, "texture", sample(&[]);
    shadow1DLod(SHADOW_1D, VEC3, FLOAT) -> VEC4, LEVELLED, "textureLod", sample(&[LOD]);
    shadow1DGradARB(SHADOW_1D, VEC3, FLOAT, FLOAT) -> VEC4, GRADED, "textureGrad", sample(&[GRADIENT]);
    shadow1DProj(SHADOW_1D, VEC4) -> VEC4, OLD_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    shadow1DProj(SHADOW_1D, VEC4, FLOAT) -> VEC4, BIASED_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    shadow1DProjLod(SHADOW_1D, VEC4, FLOAT) -> VEC4, LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    shadow1DProjGradARB(SHADOW_1D, VEC4, FLOAT, FLOAT) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);

    shadow2D(SHADOW_2D, VEC3) -> VEC4, OLD_DESKTOP, "texture", sample(&[]);
    shadow2D(SHADOW_2D, VEC3, FLOAT) -> VEC4, BIASED_DESKTOP, "texture", sample(&[]);
    shadow2DLod(SHADOW_2D, VEC3, FLOAT) -> VEC4, LEVELLED, "textureLod", sample(&[LOD]);
    shadow2DGradARB(SHADOW_2D, VEC3, VEC2, VEC2) -> VEC4, GRADED, "textureGrad", sample(&[GRADIENT]);
    shadow2DEXT(SHADOW_2D, VEC3) -> FLOAT, ES_SHADOWS, "texture", sample(&[]);
    shadow2DProj(SHADOW_2D, VEC4) -> VEC4, OLD_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    shadow2DProj(SHADOW_2D, VEC4, FLOAT) -> VEC4, BIASED_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    shadow2DProjLod(SHADOW_2D, VEC4, FLOAT) -> VEC4, LEVELLED, "textureProjLod", sample(&[PROJECTIVE, LOD]);
    shadow2DProjGradARB(SHADOW_2D, VEC4, VEC2, VEC2) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);
    shadow2DProjEXT(SHADOW_2D, VEC4) -> FLOAT, ES_SHADOWS, "textureProj", sample(&[PROJECTIVE]);

    texture2DRect(SAMPLER_RECT, VEC2) -> VEC4, OLD_DESKTOP, "texture", sample(&[]);
    texture2DRectGradARB(SAMPLER_RECT, VEC2, VEC2, VEC2) -> VEC4, GRADED, "textureGrad", sample(&[GRADIENT]);
    texture2DRectProj(SAMPLER_RECT, VEC3) -> VEC4, OLD_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    texture2DRectProj(SAMPLER_RECT, VEC4) -> VEC4, OLD_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    texture2DRectProjGradARB(SAMPLER_RECT, VEC3, VEC2, VEC2) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);
    texture2DRectProjGradARB(SAMPLER_RECT, VEC4, VEC2, VEC2) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);

    shadow2DRect(SHADOW_RECT, VEC3) -> VEC4, OLD_DESKTOP, "texture", sample(&[]);
    shadow2DRectGradARB(SHADOW_RECT, VEC3, VEC2, VEC2) -> VEC4, GRADED, "textureGrad", sample(&[GRADIENT]);
    shadow2DRectProj(SHADOW_RECT, VEC4) -> VEC4, OLD_DESKTOP, "textureProj", sample(&[PROJECTIVE]);
    shadow2DRectProjGradARB(SHADOW_RECT, VEC4, VEC2, VEC2) -> VEC4,
        GRADED, "textureProjGrad", sample(&[PROJECTIVE, GRADIENT]);

    texture1DArray(SAMPLER_1D_ARRAY, VEC2, FLOAT.optional()) -> VEC4, ARRAYS, "texture",    sample(&[]);
    texture1DArrayLod(SAMPLER_1D_ARRAY, VEC2, FLOAT) -> VEC4,         ARRAYS, "textureLod", sample(&[LOD]);
    texture2DArray(SAMPLER_2D_ARRAY, VEC3, FLOAT.optional()) -> VEC4, ARRAYS, "texture",    sample(&[]);
    texture2DArrayLod(SAMPLER_2D_ARRAY, VEC3, FLOAT) -> VEC4,         ARRAYS, "textureLod", sample(&[LOD]);
    shadow1DArray(SHADOW_1D_ARRAY, VEC3, FLOAT.optional()) -> VEC4,   ARRAYS, "texture",    sample(&[]);
    shadow1DArrayLod(SHADOW_1D_ARRAY, VEC3, FLOAT) -> VEC4,           ARRAYS, "textureLod", sample(&[LOD]);
    shadow2DArray(SHADOW_2D_ARRAY, VEC4) -> VEC4,                     ARRAYS, "texture",    sample(&[]);
}
