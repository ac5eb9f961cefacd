//! The signatures of texture lookups, which follow from what the function does and from the sampler's shape.

use smallvec::{SmallVec, smallvec};
use spirant_tree::intrinsic::{Operation, Role, Sampling};
use spirant_tree::{Dim, Scalar, Stage, Texture, TextureFlags, TextureKind, Type};

use super::signature::{Component, Parameter, Pattern};
use super::{Row, Site};

fn sampling_of(row: &Row) -> Sampling {
    if let Operation::Sample(sampling) = row.facts.operation { sampling } else { Sampling::empty() }
}

/// The parameters of a lookup in `texture` whose coordinates and levels are of the type `float`, if there is one.
/// Projective lookups have a second form, with four coordinates, which `given_size` selects.
pub fn parameters(
    row: &Row,
    site: Site,
    texture: Texture,
    float: Scalar,
    given_size: u8,
) -> Option<SmallVec<[Parameter; 9]>> {
    let sampling = sampling_of(row);
    let is_fetch = sampling.contains(Sampling::FETCH);
    if !exists(sampling, site, texture) || float == Scalar::F16 && (texture.sampled != Scalar::F16 || is_fetch) {
        return None;
    }
    let (scalar, axes) = (if is_fetch { Scalar::I32 } else { float }, texture.dim.coordinates());
    let coordinates = Parameter::vector(scalar, coordinate_count(sampling, texture, float, given_size));
    let mut parameters = smallvec![Parameter::fixed(Type::Texture(texture)), coordinates];
    for role in sampling.roles(texture, Some(float)) {
        parameters.push(match role {
            Role::Reference => Parameter::fixed(Type::FLOAT),
            Role::Lod | Role::Sample | Role::Clamp => Parameter::vector(scalar, 1),
            Role::GradientX | Role::GradientY => Parameter::vector(float, axes),
            Role::Offset => Parameter::vector(Scalar::I32, axes),
            Role::Offsets => Parameter::new(Pattern::Array(Component::Is(Scalar::I32), 2, 4)),
            Role::Texel => Parameter::fixed(texel(sampling, texture)).out(),
            Role::Component => Parameter::fixed(Type::INT).optional(),
            Role::Bias if takes_bias(sampling, site, texture) => Parameter::vector(float, 1).optional(),
            Role::Bias => break,
        });
    }
    Some(parameters)
}

pub fn result(row: &Row, texture: Texture) -> Type {
    let sampling = sampling_of(row);
    if sampling.contains(Sampling::SPARSE) { Type::INT } else { texel(sampling, texture) }
}

fn texel(sampling: Sampling, texture: Texture) -> Type {
    Type::vector(texture.sampled, if texture.is_shadow() && !sampling.contains(Sampling::GATHER) { 1 } else { 4 })
}

fn exists(sampling: Sampling, site: Site, texture: Texture) -> bool {
    let has = |part| sampling.intersects(part);
    if texture.flags.intersects(TextureFlags::EXTERNAL | TextureFlags::YUV) {
        let is_basic = sampling.is_empty() || sampling == Sampling::PROJECTIVE || sampling == Sampling::FETCH;
        return is_basic && site.es && !site.is_spirv();
    }
    let (dim, is_fetch) = (texture.dim, has(Sampling::FETCH));
    let is_filtered = dim != Dim::Buffer && !texture.is_multisampled();
    let is_crowded = is_layered_shadow(texture) || texture.is_shadow() && dim == Dim::Cube;
    let refusals = [
        !site.has(texture),
        !(texture.kind == TextureKind::Combined || texture.kind == TextureKind::Separate && is_fetch),
        if is_fetch { texture.is_shadow() || dim == Dim::Cube } else { !is_filtered },
        has(Sampling::OFFSET | Sampling::OFFSETS) && (dim == Dim::Cube || !is_filtered),
        has(Sampling::PROJECTIVE) && (dim == Dim::Cube || texture.is_arrayed()),
        has(Sampling::SPARSE) && matches!(dim, Dim::D1 | Dim::Buffer),
        has(Sampling::GATHER) && matches!(dim, Dim::D1 | Dim::D3),
        has(Sampling::LOD) && (dim == Dim::Rect || has(Sampling::GATHER) && texture.is_shadow()),
        has(Sampling::LOD) && is_crowded && !is_plain(sampling, texture),
    ];
    !refusals.contains(&true)
}

/// Whether this is `sampler2DArrayShadow` or `samplerCubeArrayShadow`, whose coordinates leave no room for more.
fn is_layered_shadow(texture: Texture) -> bool {
    texture.is_shadow() && texture.is_arrayed() && texture.dim != Dim::D1
}

/// Whether this is a lookup that `GL_EXT_texture_shadow_lod` can add a level or a bias to.
fn is_plain(sampling: Sampling, texture: Texture) -> bool {
    texture.sampled == Scalar::F32 && !sampling.intersects(Sampling::SPARSE | Sampling::CLAMP)
}

fn takes_bias(sampling: Sampling, site: Site, texture: Texture) -> bool {
    let has_derivatives = matches!(site.stage, Stage::Fragment | Stage::Compute);
    if sampling.contains(Sampling::GATHER) {
        let is_in_stage = has_derivatives || matches!(site.stage, Stage::Task | Stage::Mesh);
        is_in_stage && !texture.is_shadow() && !site.es && site.version >= 450
    } else if is_layered_shadow(texture) {
        is_plain(sampling, texture)
    } else {
        has_derivatives || texture.flags.intersects(TextureFlags::EXTERNAL | TextureFlags::YUV)
    }
}

fn coordinate_count(sampling: Sampling, texture: Texture, float: Scalar, given_size: u8) -> u8 {
    let is_projective = sampling.contains(Sampling::PROJECTIVE);
    let count = texture.dim.coordinates() + u8::from(texture.is_arrayed());
    if !texture.is_shadow() {
        return if is_projective && given_size == 4 { 4 } else { count + u8::from(is_projective) };
    }
    // The depth to compare with is never before the third coordinate.
    let has_reference = sampling.roles(texture, Some(float)).next() != Some(Role::Reference);
    count.max(2) + u8::from(has_reference) + u8::from(is_projective)
}
