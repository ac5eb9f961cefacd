//! What each resource was in the module, and where it goes.
//!
//! A default place depends on nothing but the origin, so stages that are translated apart agree.

use hashbrown::HashSet;
use spirant_ir::view::Variable;
use spirant_ir::{Id, Module, Section, Table};
use spirant_spirv::{Decoration, StorageClass};

use crate::legalize::Split;
use crate::{Descriptor, Origin, Place};

/// WebGPU promises the bindings below 1000 in each group. Samplers that were split off take the upper half.
const FIRST_SAMPLER: u32 = 500;
const DRAW_PARAMETERS: u32 = 998;
const PUSH_CONSTANTS: u32 = 999;
/// Element 0 of an array has the array's binding, and the next ones are in a row from here.
const FIRST_ELEMENT: u32 = 100;
const ELEMENTS_PER_ARRAY: u32 = 16;
const ARRAYS_PER_GROUP: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Handle,
    Uniform,
    PushConstants,
    Storage { is_read_only: bool },
}

#[derive(Clone, Copy)]
pub struct Source {
    pub origin: Origin,
    pub space: Space,
}

/// By variable.
pub type Sources = Table<Option<Source>>;

pub fn sources(module: &Module, splits: &[Split]) -> Sources {
    let mut sources = Sources::new(module);
    for &variable in module.section(Section::Globals) {
        sources[variable] = space_of(module, variable).map(|space| match space {
            Space::PushConstants => Source { origin: Origin::PushConstants, space },
            _ => Source { origin: Origin::Descriptor(descriptor_of(module, variable)), space },
        });
    }
    for &Split { sampler, .. } in splits {
        let origin = Origin::SamplerOf(descriptor_of(module, sampler));
        sources[sampler] = Some(Source { origin, space: Space::Handle });
    }
    sources
}

pub fn descriptor_of(module: &Module, variable: Id) -> Descriptor {
    Descriptor::of(module, variable).unwrap_or_default()
}

fn space_of(module: &Module, variable: Id) -> Option<Space> {
    let Variable { class, .. } = module.get(variable)?;
    let ty = module.innermost_held(variable);
    Some(match class {
        StorageClass::UniformConstant if module.is_handle(ty) => Space::Handle,
        StorageClass::PushConstant => Space::PushConstants,
        StorageClass::Uniform if !module.has_decoration(ty, Decoration::BufferBlock) => Space::Uniform,
        StorageClass::Uniform | StorageClass::StorageBuffer => {
            let fixed = module.member_attributes(ty).filter(|&(_, it)| it == Decoration::NonWritable.into());
            let is_read_only = module.has_decoration(variable, Decoration::NonWritable)
                || Some(fixed.count() as u32) == module.element_count(ty);
            Space::Storage { is_read_only }
        }
        _ => return None,
    })
}

/// The place that an origin has unless something else is there. The group always holds.
fn default_place(origin: Origin) -> (u32, Option<u32>) {
    let element = |Descriptor { binding, .. }, index: u32| match index.checked_sub(1) {
        None => Some(binding),
        Some(later) => (binding < ARRAYS_PER_GROUP && later < ELEMENTS_PER_ARRAY)
            .then(|| FIRST_ELEMENT + binding * ELEMENTS_PER_ARRAY + later),
    };
    let sampler =
        |image: Option<u32>| image.filter(|&it| it < DRAW_PARAMETERS - FIRST_SAMPLER).map(|it| it + FIRST_SAMPLER);
    match origin {
        Origin::Descriptor(descriptor) => (descriptor.set, Some(descriptor.binding)),
        Origin::SamplerOf(descriptor) => (descriptor.set, sampler(Some(descriptor.binding))),
        Origin::Element { array, index } => (array.set, element(array, index)),
        Origin::SamplerOfElement { array, index } => (array.set, sampler(element(array, index))),
        Origin::PushConstants => (0, Some(PUSH_CONSTANTS)),
        Origin::Named => (0, Some(DRAW_PARAMETERS)),
        _ => (0, None),
    }
}

/// A place for each origin. The user's choices come first, then the module's own bindings, then the other defaults.
pub fn places(origins: &[Origin], options: &crate::Options) -> Vec<Place> {
    let mut places: Vec<Option<Place>> = origins.iter().map(|&origin| options.place_of(origin)).collect();
    let mut taken: HashSet<Place> = places.iter().flatten().copied().collect();
    for only_descriptors in [true, false] {
        for (place, &origin) in places.iter_mut().zip(origins).filter(|(place, _)| place.is_none()) {
            if let (group, Some(binding)) = default_place(origin)
                && (matches!(origin, Origin::Descriptor(_)) || !only_descriptors)
            {
                *place = Some(Place { group, binding }).filter(|&place| taken.insert(place));
            }
        }
    }
    // What is left goes down from the top, where defaults are least likely to be.
    let mut spare = (0..DRAW_PARAMETERS).rev().chain(PUSH_CONSTANTS + 1..);
    let mut find_spare = |origin| {
        let group = default_place(origin).0;
        spare.by_ref().map(|binding| Place { group, binding }).find(|&place| taken.insert(place)).unwrap_or_default()
    };
    places.into_iter().zip(origins).map(|(place, &origin)| place.unwrap_or_else(|| find_spare(origin))).collect()
}
