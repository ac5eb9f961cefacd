//! Where each resource is bound.
//!
//! OpenGL has no sets, and an array takes a binding for each element. A stage does not know what the others declare, so
//! a default may depend on nothing but the resource's own descriptor. Where that gives none, the host binds by name.

use hashbrown::HashSet;
use spirant_ir::{Id, Module, Type};
use spirant_spirv::ExecutionModel;

use super::layout::default_length;
use super::resources::Declared;
use super::tables::features::BINDINGS;
use super::{Conventions, Options, Target};
use crate::{Descriptor, Origin, Place, Refusal, ResourceKind, Result};

/// How many bindings each set is given.
const SET_SIZE: u32 = 16;
/// No device has more bindings of one kind.
const MOST_BINDINGS: u32 = 1024;

pub fn assign(
    module: &Module,
    resources: &mut [Declared],
    target: Target,
    shared: &crate::Options,
    options: &Options,
) -> Result<()> {
    let has_bindings = target.has_core(&BINDINGS) || options.use_420pack && target.has(&BINDINGS);
    let is_ours = options.conventions == Conventions::Spirant;
    for resource in resources.iter_mut().filter(|resource| is_bound(resource.kind)) {
        let chosen = shared.place_of(resource.origin).filter(|_| resource.origin != Origin::Named);
        if !target.is_vulkan && chosen.is_some_and(|place| place.group > 0) {
            return Err(Refusal::new(resource.variable, "sets in OpenGL, so a place must have the group 0"));
        }
        let descriptor = match resource.origin {
            Origin::Descriptor(descriptor) => Some(descriptor),
            Origin::Joined { image, .. } if options.inherit_bindings => Some(image),
            _ => None,
        };
        resource.place = chosen.or(descriptor.and_then(|descriptor @ Descriptor { set, binding }| {
            if target.is_vulkan {
                Some(Place { group: set, binding })
            } else if !has_bindings {
                None
            } else if is_ours && resource.kind != ResourceKind::AtomicCounter {
                by_descriptor(module, resource, descriptor, target)
            } else {
                Some(Place { group: 0, binding })
            }
        }));
    }
    if target.is_vulkan || is_ours && has_bindings && target.stage == ExecutionModel::GLCompute {
        fill(module, resources, target);
    }
    match resources.iter().find(|it| is_ours && it.place.is_none() && is_fixed_in_text(it.kind, target)) {
        Some(lost) => Err(Refusal::new(lost.variable, "way to bind this resource by name, so choose its place")),
        None => Ok(()),
    }
}

fn is_bound(kind: ResourceKind) -> bool {
    !matches!(kind, ResourceKind::Uniform | ResourceKind::PushConstants)
}

/// OpenGL ES has no call that changes the binding of these.
fn is_fixed_in_text(kind: ResourceKind, target: Target) -> bool {
    target.is_es && target.has(&BINDINGS) && matches!(kind, ResourceKind::StorageBuffer | ResourceKind::StorageTexture)
}

fn by_descriptor(module: &Module, resource: &Declared, descriptor: Descriptor, target: Target) -> Option<Place> {
    // Past these, some drivers have too few bindings.
    let sets = match resource.kind {
        ResourceKind::SampledTexture => 3,
        ResourceKind::UniformBuffer => 2,
        kind if is_fixed_in_text(kind, target) && target.stage != ExecutionModel::GLCompute => 4,
        _ => 1,
    };
    let fits = descriptor.set < sets && descriptor.binding < SET_SIZE && element_count(module, resource.variable) == 1;
    fits.then(|| Place { group: 0, binding: descriptor.set * SET_SIZE + descriptor.binding })
}

fn element_count(module: &Module, variable: Id) -> u32 {
    let mut ty = module.held_type(variable).unwrap_or_default();
    let mut count = 1u32;
    while let Type::Array { element, .. } = module.ty(ty) {
        count = count.saturating_mul(default_length(module, ty).unwrap_or(1));
        ty = element;
    }
    count.min(MOST_BINDINGS)
}

/// Gives the lowest free bindings to those that have none.
fn fill(module: &Module, resources: &mut [Declared], target: Target) {
    // Vulkan has one series of bindings for all kinds, and an array takes one of them.
    let series = |resource: &Declared| Some(resource.kind).filter(|_| !target.is_vulkan);
    let span = |resource: &Declared, first: u32| {
        first..first.saturating_add(if target.is_vulkan { 1 } else { element_count(module, resource.variable) })
    };
    let mut taken = HashSet::new();
    for (resource, place) in resources.iter().filter_map(|it| Some((it, it.place.filter(|place| place.group == 0)?))) {
        taken.extend(span(resource, place.binding).map(|binding| (series(resource), binding)));
    }
    for resource in resources.iter_mut().filter(|resource| resource.place.is_none() && is_bound(resource.kind)) {
        let is_free = |&first: &u32| span(resource, first).all(|binding| !taken.contains(&(series(resource), binding)));
        if let Some(first) = (0..MOST_BINDINGS).find(is_free) {
            taken.extend(span(resource, first).map(|binding| (series(resource), binding)));
            resource.place = Some(Place { group: 0, binding: first });
        }
    }
}
