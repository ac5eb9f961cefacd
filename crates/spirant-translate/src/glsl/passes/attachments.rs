//! Input attachments that are read from the framebuffer.

use spirant_ir::view::ImageRead;
use spirant_ir::{Build, Draft, Id, Module, Section, Table};
use spirant_spirv::{Op, StorageClass};

use crate::glsl::Options;
use crate::glsl::stage_variables::{Numbers, is_input, is_stage_variable};
use crate::legalize::{Entry, rewrite_each};
use crate::{Refusal, Result};

/// The printer sets `copy` from `output` before the shader can overwrite that.
pub struct Fetch {
    pub copy: Id,
    pub output: Id,
    pub location: u32,
}

pub fn fetch_from_framebuffer(module: &mut Module, entry: &Entry, options: &Options) -> Result<Vec<Fetch>> {
    let mut fetches = Vec::new();
    if options.framebuffer_fetch.is_empty() || entry.stage != spirant_spirv::ExecutionModel::Fragment {
        return Ok(fetches);
    }
    let mut copies = Table::<Id>::new(module);
    let globals = module.section(Section::Globals).to_vec();
    for &variable in &globals {
        let Some(attachment) = Numbers::of(module.attributes(variable)).attachment else { continue };
        let Some(&(_, location)) = options.framebuffer_fetch.iter().find(|row| row.0 == attachment) else { continue };
        let is_output = |&id: &Id| is_stage_variable(module, id) && !is_input(module, id);
        let is_there = |&id: &Id| module.location(id) == Some(location);
        let output = globals.iter().copied().filter(is_output).find(is_there);
        let image = module.image(module.held_type(variable).unwrap_or_default()).filter(|image| !image.is_multisampled);
        let fits =
            |output: &Id| module.held_type(*output).map(|ty| module.component_type(ty)) == image.map(|it| it.texel);
        let (Some(output), Some(image)) = (output.filter(fits), image) else {
            return Err(Refusal::new(variable, format!("output at location {location} that suits this attachment")));
        };
        let ty = module.vector_type(image.texel, 4);
        let copy = module.global_variable(StorageClass::Private, ty, None);
        module.share_precision(variable, copy);
        let name = module.stated_name(variable);
        module.name(copy, &name);
        copies[variable] = copy;
        fetches.push(Fetch { copy, output, location });
    }
    read_copies(module, &copies);
    module.retain(Section::Globals, |_, id| !copies[id].is_some());
    Ok(fetches)
}

/// Has each read of an attachment take its copy, where it has one.
fn read_copies(module: &mut Module, copies: &Table<Id>) {
    let source = |module: &Module, load: Id| module.args(load).next().filter(|_| module[load].op == Op::Load);
    let copy_of = |module: &Module, load: Id| copies[source(module, load).unwrap_or_default()];
    let read_copy =
        |module: &Module, id: Id| module.get(id).map_or(Id::NONE, |ImageRead { image, .. }| copy_of(module, image));
    rewrite_each(
        module,
        |module, id| read_copy(module, id).is_some(),
        |code, id| {
            let copy = read_copy(code.module, id);
            let texel = code.load(copy);
            let ty = code.type_of(id);
            match code.module.component_count(ty) {
                4 => texel,
                1 => code.part(texel, 0),
                count => code.add(ty, Draft::shuffle(texel, texel, 0..count)),
            }
        },
    );
    rewrite_each(module, |module, id| copy_of(module, id).is_some(), |_, _| Id::NONE);
}
