//! Makes one combined descriptor of an image and a sampler that are bound at one place.

use spirant_ir::view::{ImageOf, SampledImage};
use spirant_ir::{Build, Draft, Flags, Id, ImageUsage, Module, Section, Table, Type};
use spirant_spirv::{Dim, Op, StorageClass};

use super::{bound_variables, descriptor, drop_unused_paths, expose_paths};
use crate::rewrite::{count_uses, try_rewrite_each};
use crate::{Refusal, Result};

/// The image at each of these sets and bindings becomes a sampled image, which stands for a sampler there too.
pub fn combine_samplers(module: &mut Module, places: &[(u32, u32)]) -> Result<()> {
    let is_listed = |variable| descriptor(module, variable).is_some_and(|place| places.contains(&place));
    let held = |variable| module.ty(module.innermost_held(variable));
    let is_texture = |variable| match held(variable) {
        Type::Image(image) => image.usage != ImageUsage::Storage && image.dim != Dim::Buffer,
        _ => false,
    };
    let is_image = bound_variables(module, |variable| is_listed(variable) && is_texture(variable));
    let is_sampler = bound_variables(module, |variable| is_listed(variable) && matches!(held(variable), Type::Sampler));
    let is_either = bound_variables(module, |variable| is_image[variable] || is_sampler[variable]);
    expose_paths(module, &is_either);
    module.variables().into_iter().filter(|&id| is_image[id]).for_each(|variable| retype(module, variable));

    let is_affected =
        |module: &Module, id| module[id].op == Op::SampledImage || module.args(id).any(|it| is_image[module.root(it)]);
    try_rewrite_each(module, is_affected, |code, id| match code.module[id].op {
        Op::SampledImage => Ok(combined(code.module, id, &is_sampler).unwrap_or(id)),
        Op::AccessChain | Op::InBoundsAccessChain => {
            retype(code.module, id);
            Ok(id)
        }
        Op::Load if code.module.is_handle(code.type_of(id)) => {
            let load = code.module.duplicate(id);
            let image = code.type_of(id);
            code.module[load].ty = code.module.sampled_image_type(image);
            code.keep(load);
            Ok(code.emit(Op::Image, image, &[load]))
        }
        op => Err(Refusal::new(id, format!("Op{op:?} on an image that is to be combined"))),
    })?;
    drop_unused_paths(module, &is_either);

    let uses = count_uses(module);
    if let Some(sampler) = module.variables().into_iter().find(|&id| is_sampler[id] && uses[id] > 0) {
        return Err(Refusal::new(sampler, "a sampler that is used apart from the image at its binding"));
    }
    module.drop_from_interfaces(|id| is_sampler[id]);
    module.retain(Section::Globals, |_, id| !is_sampler[id]);
    Ok(())
}

/// The sampled image that was loaded, if `OpSampledImage` only puts its halves together again.
fn combined(module: &mut Module, id: Id, is_sampler: &Table<bool>) -> Option<Id> {
    let SampledImage { image, sampler } = module.get(id)?;
    let ImageOf { sampled_image } = module.get(image)?;
    let [image, sampler] =
        [sampled_image, sampler].map(|load| module.root(module.args(load).next().unwrap_or_default()));
    let is_whole = is_sampler[sampler]
        && descriptor(module, sampler) == descriptor(module, image)
        && module[sampled_image].ty == module[id].ty;
    let mark = module[id].flags & Flags::NON_UNIFORM;
    module[sampled_image].flags |= mark;
    is_whole.then_some(sampled_image)
}

fn retype(module: &mut Module, pointer: Id) {
    let held = with_sampler(module, module.held_type(pointer).unwrap_or_default());
    module[pointer].ty = module.pointer_type(StorageClass::UniformConstant, held);
}

/// An image type, or arrays of one, with a sampled image in place of each image.
pub fn with_sampler(module: &mut Module, ty: Id) -> Id {
    match module.ty(ty) {
        Type::Array { element, length } => {
            let element = with_sampler(module, element);
            module.array_type(element, length)
        }
        Type::RuntimeArray { element } => {
            let element = with_sampler(module, element);
            module.add(Section::Globals, Id::NONE, Draft::new(Op::TypeRuntimeArray, [element]))
        }
        _ => module.sampled_image_type(ty),
    }
}
