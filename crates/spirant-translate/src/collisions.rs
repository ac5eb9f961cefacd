//! Refuses a place that the user has chosen, if another resource has it too.

use hashbrown::HashMap;
use spirant_ir::Id;

use crate::{Family, Language, Options, Refusal, Resource, ResourceKind, Result};

pub(crate) fn check(resources: &[Resource], options: &Options) -> Result<()> {
    if options.places.is_empty() {
        return Ok(());
    }
    let is_chosen = |resource: &Resource| options.place_of(resource.origin).is_some();
    let mut occupants = HashMap::new();
    for resource in resources {
        let (Some(place), Some(numbering)) = (resource.place, numbering(resource.kind, options)) else { continue };
        let first: &Resource = occupants.entry((numbering, place)).or_insert(resource);
        // Variables of one descriptor are aliases in the module too.
        if first.origin != resource.origin && (is_chosen(first) || is_chosen(resource)) {
            let lacked = format!("room for both `{}` and `{}` at {place}", first.name, resource.name);
            return Err(Refusal::new(Id::NONE, lacked));
        }
    }
    Ok(())
}

fn numbering(kind: ResourceKind, options: &Options) -> Option<ResourceKind> {
    let language = options.stated_language();
    #[cfg(feature = "msl")]
    if language.family() == Family::Msl && options.msl.argument_buffers {
        return None;
    }
    numbering_in(language, kind)
}

/// One kind that stands for all that are numbered together, unless the kind alone does not tell.
pub(crate) fn numbering_in(language: Language, kind: ResourceKind) -> Option<ResourceKind> {
    use ResourceKind as Kind;
    let has_sets = matches!(language, Language::Wgsl | Language::VulkanGlsl(_) | Language::VulkanEssl(_));
    Some(match (language.family(), kind) {
        _ if has_sets => Kind::UniformBuffer,
        (Family::Hlsl, Kind::StorageBuffer | Kind::StorageTexture) => return None,
        (Family::Msl, Kind::StorageBuffer | Kind::AccelerationStructure) | (_, Kind::PushConstants) => {
            Kind::UniformBuffer
        }
        (Family::Msl, Kind::StorageTexture) => Kind::Texture,
        (_, Kind::DepthTexture | Kind::SampledTexture | Kind::InputAttachment) => Kind::Texture,
        (_, Kind::ComparisonSampler) => Kind::Sampler,
        _ => kind,
    })
}
