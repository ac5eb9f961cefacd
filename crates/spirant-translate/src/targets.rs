//! The resources of all the stages of a pipeline, for each language that they were translated into.
//!
//! Places are those that the translators reported. Stages are translated apart, so where a language has one set of
//! places for a whole pipeline, this checks that no two stages claim one for different things.

use std::fmt;

use hashbrown::HashMap;
use spirant_spirv::ExecutionModel;

use crate::collisions::numbering_in;
use crate::{Family, Language, Origin, Place, Resource, ResourceKind, Translation};

/// What a host binds for a pipeline in one language. Displaying it gives a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Target {
    /// What the stages are written in.
    pub language: Language,
    /// A resource is listed once for each name, kind and place that it has.
    pub resources: Vec<SharedResource>,
}

/// A resource, and the stages that have it just so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SharedResource {
    /// What their translations report.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub resource: Resource,
    /// In the order of the translations.
    pub stages: Vec<ExecutionModel>,
}

/// Two stages whose translations want one place, or in OpenGL one name, for different resources.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// What they are written in.
    pub language: Language,
    /// What their modules are called.
    pub files: [String; 2],
    /// What each has.
    pub resources: [Resource; 2],
    /// The place that both want. There is none if it is the name.
    pub place: Option<Place>,
}

/// What only one resource of a pipeline can have.
#[derive(PartialEq, Eq, Hash)]
enum Claim<'t> {
    Place(ResourceKind, Place),
    Name(&'t str),
}

/// Gathers the translations of one pipeline's stages by language. Each comes with what errors call its module.
pub fn targets(translations: &[(&str, &Translation)]) -> Result<Vec<Target>, Box<Clash>> {
    let mut targets = Vec::<Target>::new();
    for &(_, &Translation { language, .. }) in translations {
        if targets.iter().all(|target| target.language != language) {
            let stages = Vec::from_iter(translations.iter().copied().filter(|(_, it)| it.language == language));
            check(language, &stages)?;
            targets.push(Target { language, resources: shared(&stages) });
        }
    }
    Ok(targets)
}

fn shared(stages: &[(&str, &Translation)]) -> Vec<SharedResource> {
    let mut shared = Vec::new();
    let mut indices = HashMap::new();
    for (_, translation) in stages {
        for resource in &translation.resources {
            let index = *indices.entry(resource).or_insert_with(|| {
                shared.push(SharedResource { resource: resource.clone(), stages: Vec::new() });
                shared.len() - 1
            });
            if !shared[index].stages.contains(&translation.stage) {
                shared[index].stages.push(translation.stage);
            }
        }
    }
    shared
}

fn check(language: Language, stages: &[(&str, &Translation)]) -> Result<(), Box<Clash>> {
    let mut owners = HashMap::new();
    for (number, &(file, translation)) in stages.iter().enumerate() {
        for resource in &translation.resources {
            for claim in claims(language, resource).into_iter().flatten() {
                let place = if let Claim::Place(_, place) = claim { Some(place) } else { None };
                let &mut (owner, first) = owners.entry(claim).or_insert((number, resource));
                if owner != number && identity(language, first) != identity(language, resource) {
                    let files = [stages[owner].0, file].map(String::from);
                    return Err(Box::new(Clash {
                        language,
                        files,
                        resources: [first, resource].map(Clone::clone),
                        place,
                    }));
                }
            }
        }
    }
    Ok(())
}

fn claims(language: Language, resource: &Resource) -> [Option<Claim<'_>>; 2] {
    let place = numbering_in(language, resource.kind).zip(resource.place).map(|(kind, at)| Claim::Place(kind, at));
    match language {
        Language::Wgsl | Language::VulkanGlsl(_) | Language::VulkanEssl(_) => [place, None],
        // OpenGL takes the uniforms of one name for one uniform: GLSL, "Uniform Variables".
        _ if language.family() == Family::Glsl => [place, Some(Claim::Name(&resource.name))],
        // Direct3D and Metal can bind each stage apart.
        _ => [None, None],
    }
}

/// What two resources must have in common to be one. An entry of a WebGPU layout has only one kind.
fn identity(language: Language, resource: &Resource) -> (Origin, Option<ResourceKind>) {
    let kind = if resource.kind == ResourceKind::DepthTexture { ResourceKind::Texture } else { resource.kind };
    (resource.origin, Some(kind).filter(|_| language == Language::Wgsl))
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shared = self.place.map_or_else(|| format!("the name `{}`", self.resources[0].name), |it| it.to_string());
        let [first, second] = [0, 1].map(|side| {
            let Resource { name, origin, kind, .. } = &self.resources[side];
            format!("{} has the {kind:?} `{name}` from {origin}", self.files[side])
        });
        write!(f, "stages disagree about {shared} in {}: {first}, and {second}", self.language)
    }
}

impl std::error::Error for Clash {}
