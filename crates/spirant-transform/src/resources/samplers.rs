//! Keeps images and samplers apart.

use spirant_ir::view::{Call, CopyObject, ExtInst, SampledImage, Variable, View};
use spirant_ir::{Build, Draft, Flags, Function, Id, Module, Section, Table, Type};
use spirant_spirv::{Class, Op, StorageClass};

use crate::rewrite::{Code, restate_signature, try_rewrite_each};
use crate::{Refusal, Result};

/// The two variables that stand for one that combined an image and a sampler.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    pub image: Id,
    pub sampler: Id,
}

/// Does [`split_samplers`], and lists each sampler where its image is listed. Both have the old binding.
pub fn split_combined_samplers(module: &mut Module) -> Result<()> {
    let mut samplers = Table::<Id>::new(module);
    split_samplers(module)?.into_iter().for_each(|split| samplers[split.image] = split.sampler);
    module.edit_interfaces(|_, listed| {
        let added: Vec<Id> = listed.iter().map(|&image| samplers[image]).filter(|id| id.is_some()).collect();
        listed.extend(added);
    });
    Ok(())
}

/// Has each variable and parameter that combines an image and a sampler hold the image, and adds one for the sampler.
///
/// Pointers must have been resolved. Afterwards all sampling is from an `OpSampledImage`, and there is no `OpImage`.
pub fn split_samplers(module: &mut Module) -> Result<Vec<Split>> {
    if !module.has_any(|op| op == Op::TypeSampledImage) {
        return Ok(Vec::new());
    }
    let mut splitter = Splitter { samplers: Table::new(module) };
    let mut splits = Vec::new();
    for image in module.variables() {
        if module.get::<Variable>(image).is_some_and(|variable| variable.class == StorageClass::UniformConstant)
            && let Some(sampler) = splitter.split_declaration(module, image)
        {
            module.append(Section::Globals, sampler);
            splits.push(Split { image, sampler });
        }
    }
    module.edit_functions(|module, function| splitter.split_parameters(module, function));
    let takes_handle = |module: &Module, id| module.args(id).any(|operand| module.leads_to_handles(operand));
    try_rewrite_each(module, takes_handle, |code, id| splitter.instruction(code, id))?;
    Ok(splits)
}

struct Splitter {
    /// For a value or a pointer that is now only the image, that of the sampler.
    samplers: Table<Id>,
}

pub fn is_handle_or_pointer(module: &Module, value: Id) -> bool {
    module.is_handle(module[value].ty) || module.storage_class(value) == Some(StorageClass::UniformConstant)
}

/// The types of the two halves, if this is a sampled image, or arrays of one, or a pointer to those.
fn halves(module: &mut Module, ty: Id) -> Option<[Id; 2]> {
    Some(match module.ty(ty) {
        Type::SampledImage { image } => [image, module.sampler_type()],
        Type::Pointer { class: class @ StorageClass::UniformConstant, pointee: Some(pointee) } => {
            halves(module, pointee)?.map(|half| module.pointer_type(class, half))
        }
        Type::Array { element, length } => halves(module, element)?.map(|half| module.array_type(half, length)),
        Type::RuntimeArray { element } => halves(module, element)?
            .map(|half| module.add(Section::Globals, Id::NONE, Draft::new(Op::TypeRuntimeArray, [half]))),
        _ => return None,
    })
}

impl Splitter {
    /// Leaves `id` with the image, and returns a copy of it for the sampler.
    fn split(&mut self, module: &mut Module, id: Id) -> Option<Id> {
        let [image_type, sampler_type] = halves(module, module[id].ty)?;
        let sampler = module.duplicate(id);
        module[id].ty = image_type;
        module[sampler].ty = sampler_type;
        self.samplers[id] = sampler;
        Some(sampler)
    }

    fn split_declaration(&mut self, module: &mut Module, id: Id) -> Option<Id> {
        let sampler = self.split(module, id)?;
        if let Some(name) = module.name_of(id) {
            module.rename(sampler, &format!("{name}_sampler"));
        }
        Some(sampler)
    }

    fn split_parameters(&mut self, module: &mut Module, function: &mut Function) -> bool {
        let count = function.parameters.len();
        for parameter in std::mem::take(&mut function.parameters) {
            function.parameters.push(parameter);
            function.parameters.extend(self.split_declaration(module, parameter));
        }
        if function.parameters.len() > count {
            restate_signature(module, function);
        }
        true
    }

    fn instruction(&mut self, code: &mut Code<'_>, id: Id) -> Result<Id> {
        let module = &mut *code.module;
        let parts = module.args(id).find_map(|operand| Some((operand, self.parts(module, operand)?)));
        let Some((combined, [image, sampler])) = parts else { return Ok(id) };
        match module.view(id) {
            // The halves have their own marks, if they are not uniform.
            View::CopyObject(CopyObject { value }) if module[value].op == Op::SampledImage => {
                module[id].flags -= Flags::NON_UNIFORM;
                return Ok(value);
            }
            View::ImageOf(_) => {
                module[id].flags -= Flags::NON_UNIFORM;
                return Ok(image);
            }
            View::AccessChain(_) | View::Load(_) | View::CopyObject(_) => {
                let twin = self.split(module, id).expect("it is a part of what was split");
                module.replace_arg(twin, image, sampler);
                code.keep(twin);
            }
            View::Call(Call { function, arguments }) => {
                let parts = |argument| self.parts(module, argument).unwrap_or([argument, Id::NONE]);
                let arguments = arguments.iter().flat_map(parts).filter(|argument| argument.is_some());
                module.rewrite(id, Draft::call(function, arguments));
            }
            View::ExtInst(ExtInst { set, .. }) if set.is_debug_info() => {}
            // What took the result of an `OpImage`.
            View::ImageRead(_) | View::ImageQuery(_) | View::SampledImage(_) => {}
            _ if matches!(module[id].op, Op::FragmentFetchAMD | Op::FragmentMaskFetchAMD) => {}
            _ if module[id].op.class() == Class::Image => self.join_operands(code, id),
            _ if module[combined].op == Op::SampledImage => {}
            _ => return Err(Refusal::new(id, format!("Op{:?} on a combined image and sampler", module[id].op))),
        }
        Ok(id)
    }

    /// Puts the halves together again, for an instruction that samples.
    fn join_operands(&self, code: &mut Code<'_>, id: Id) {
        for used in code.module.uses(id).filter(|used| self.samplers[used.value].is_some()).collect::<Vec<_>>() {
            let image = code.type_of(used.value);
            let ty = code.module.sampled_image_type(image);
            let joined = code.emit(Op::SampledImage, ty, &[used.value, self.samplers[used.value]]);
            let mark = code.module[used.value].flags & Flags::NON_UNIFORM;
            code.module[joined].flags |= mark;
            code.module.redirect(used, joined);
        }
    }

    fn parts(&self, module: &Module, id: Id) -> Option<[Id; 2]> {
        match module.get(id) {
            Some(SampledImage { image, sampler }) => Some([image, sampler]),
            None => self.samplers[id].is_some().then(|| [id, self.samplers[id]]),
        }
    }
}
