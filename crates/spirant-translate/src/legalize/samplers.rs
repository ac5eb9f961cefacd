//! Keeps images and samplers apart, and finds out what is done with each.

use spirant_ir::view::{Call, CopyObject, SampledImage, Variable, View};
use spirant_ir::{Build, Draft, Flags, Function, Id, Module, Section, Table, Type};
use spirant_spirv::{Class, Op, StorageClass};

use super::{Code, restate_signature, try_rewrite_each};
use crate::{Refusal, Result};

/// The two variables that stand for one that combined an image and a sampler.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    pub image: Id,
    pub sampler: Id,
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

fn is_handle_or_pointer(module: &Module, value: Id) -> bool {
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
            module.name(sampler, &format!("{name}_sampler"));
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
            _ if module[combined].op == Op::SampledImage => {}
            // What took the result of an `OpImage`.
            View::ImageRead(_) | View::ImageQuery(_) => {}
            _ if matches!(module[id].op, Op::FragmentFetchAMD | Op::FragmentMaskFetchAMD) => {}
            View::ImageSample(_) | View::ImageCompare(_) | View::ImageGather(_) | View::ImageQueryLod(_) => {
                let ty = module.sampled_image_type(module[image].ty);
                let joined = code.emit(Op::SampledImage, ty, &[image, sampler]);
                code.module.replace_arg(id, combined, joined);
            }
            _ => return Err(Refusal::new(id, format!("Op{:?} on a combined image and sampler", module[id].op))),
        }
        Ok(id)
    }

    fn parts(&self, module: &Module, id: Id) -> Option<[Id; 2]> {
        match module.get(id) {
            Some(SampledImage { image, sampler }) => Some([image, sampler]),
            None => self.samplers[id].is_some().then(|| [id, self.samplers[id]]),
        }
    }
}

/// What is done with an image or a sampler.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageUse {
    /// It samples or gathers with a reference, so it is a depth texture or a comparison sampler.
    pub compares: bool,
    /// It samples or gathers without one.
    pub samples: bool,
    pub reads: bool,
    pub writes: bool,
}

/// The uses of each variable and parameter. An argument and its parameter need one type, so they count as one.
pub struct ImageUses {
    leaders: Table<Id>,
    uses: Table<ImageUse>,
}

impl ImageUses {
    pub fn new(module: &Module) -> Self {
        let mut all = Self { leaders: Table::new(module), uses: Table::new(module) };
        if module.has_any(|op| matches!(op, Op::TypeImage | Op::TypeSampler)) {
            all.join_arguments(module);
            let is_on_image = |op: Op| op.class() == Class::Image || op == Op::ImageTexelPointer;
            module.code_with(is_on_image).for_each(|id| all.note(module, id));
        }
        all
    }

    /// `handle` is a variable or a parameter, or what is loaded from one.
    pub fn of(&self, module: &Module, handle: Id) -> ImageUse {
        self.uses[self.leader(module, handle)]
    }

    fn leader(&self, module: &Module, handle: Id) -> Id {
        let mut leader = handle;
        while matches!(module[leader].op, Op::Load | Op::CopyObject | Op::Image) || module[leader].is_access_chain() {
            leader = module.args(leader).next().unwrap_or_default();
        }
        while self.leaders[leader].is_some() {
            leader = self.leaders[leader];
        }
        leader
    }

    fn join_arguments(&mut self, module: &Module) {
        let mut parameters = module.functions.iter().flat_map(|function| &function.parameters);
        if !parameters.any(|&parameter| is_handle_or_pointer(module, parameter)) {
            return;
        }
        let mut numbers = Table::<usize>::new(module);
        (0..).zip(&module.functions).for_each(|(number, function)| numbers[function.id] = number);
        // Joining the smaller set to the larger keeps the paths to leaders short.
        let mut followers = Table::<u32>::new(module);
        let calls = module.code().filter_map(|id| module.get(id));
        for Call { function, arguments } in calls {
            for (argument, &parameter) in arguments.iter().zip(&module.functions[numbers[function]].parameters) {
                let mut pair = [argument, parameter].map(|handle| self.leader(module, handle));
                if is_handle_or_pointer(module, argument) && pair[0] != pair[1] {
                    pair.sort_by_key(|&leader| followers[leader]);
                    self.leaders[pair[0]] = pair[1];
                    followers[pair[1]] += followers[pair[0]] + 1;
                }
            }
        }
    }

    fn note(&mut self, module: &Module, id: Id) {
        let (handle, mark): (Id, fn(&mut ImageUse)) = match module.view(id) {
            View::ImageCompare(compare) => (compare.sampled_image, |it| it.compares = true),
            View::ImageSample(sample) => (sample.sampled_image, |it| it.samples = true),
            View::ImageGather(gather) => (gather.sampled_image, |it| it.samples = true),
            View::ImageRead(read) => (read.image, |it| it.reads = true),
            View::ImageWrite(write) => (write.image, |it| it.writes = true),
            View::ImageTexelPointer(texel) => (texel.image, |it| (it.reads, it.writes) = (true, true)),
            _ => return,
        };
        for part in module.get(handle).map_or([handle; 2], |SampledImage { image, sampler }| [image, sampler]) {
            let leader = self.leader(module, part);
            mark(&mut self.uses[leader]);
        }
    }
}
