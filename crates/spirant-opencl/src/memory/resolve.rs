//! Replaces the placeholders.

use spirant_ir::{Build, Draft, Function, Id, Module};
use spirant_spirv::{FunctionControl, Op};

use super::targets::Targets;
use super::{Access, Action, Memory, Placeholder, Storage, Tag};
use crate::code::{Code, Lanes};
use crate::limits;
use crate::problems::*;
use crate::tree::ImageOperation;

impl Memory {
    pub fn resolve(&mut self, code: &mut Code) -> Result<()> {
        let mut targets = Targets::new(&code.module, self);
        let (functions, mut choices) = (std::mem::take(&mut code.module.functions), 0);
        for function in &functions {
            self.survey(&code.module, function, &mut targets, &mut choices)?;
        }
        if self.options.constants_in_storage_buffer && !self.has_uneven_kernels() {
            self.upload_constants();
        }
        // What inlining has added does not count against the limit.
        let inlined = code.module.bound();
        let takes_images =
            |function: &&Function| function.parameters.iter().any(|id| self.image_parameters.contains_key(id));
        let signatures =
            functions.iter().filter(takes_images).map(|it| (it.id, self.retype_parameters(code, it))).collect();
        let mut body = Vec::new();
        for function in functions {
            code.function = function;
            for position in 0..code.function.blocks.len() {
                code.reopen(position, &mut body);
                for &id in &body {
                    let Some(Placeholder { access, .. }) = code.module.get(id) else {
                        self.pass_images(code, id, &signatures, &mut targets)?;
                        code.keep(id);
                        continue;
                    };
                    let access = self.accesses[access];
                    self.replace(code, id, &access, &mut targets)?;
                    limits::INSTRUCTIONS.check(code.module.bound() - inlined, access.at)?;
                }
            }
            code.function.sweep(&mut code.module);
            code.module.functions.push(std::mem::take(&mut code.function));
        }
        Ok(())
    }

    /// Tells each object what a function does to it. `choices` counts the objects that accesses may reach.
    fn survey(
        &mut self,
        module: &Module,
        function: &Function,
        targets: &mut Targets,
        choices: &mut usize,
    ) -> Result<()> {
        let mut touched = Vec::new();
        for id in function.body() {
            let Some(placeholder) = module.get::<Placeholder>(id) else { continue };
            let access = self.accesses[placeholder.access];
            let tags = targets.of(module, self, id);
            *choices += tags.len();
            limits::INSTRUCTIONS.check(*choices, access.at)?;
            match access.action {
                Action::Address | Action::Locate { .. } => {
                    tags.iter().try_for_each(|&tag| self.expose(tag, access.at))?
                }
                Action::IsIn => {}
                Action::Declare => {
                    tags.iter().for_each(|&tag| self.objects[tag as usize].usage.declared_in = function.id)
                }
                Action::CheckPointer => self.check_pointer(module, placeholder.value(), &tags, &access, targets)?,
                _ if tags.is_empty() && targets.is_forged(module, self, placeholder.tag) => {
                    return fail(access.at, ForgedPointer);
                }
                _ => {
                    let is_indexed = placeholder.offset().is_some_and(|offset| !module.is_constant(offset));
                    for &tag in &tags {
                        let object = &mut self.objects[tag as usize];
                        object.note(&access)?;
                        object.usage.is_shared |= tags.len() > 1;
                        object.usage.is_indexed |= is_indexed;
                    }
                    touched.extend(tags.first().copied());
                }
            }
        }
        for tag in touched {
            let usage = &mut self.objects[tag as usize].usage;
            usage.is_shared |= usage.declared_in != function.id;
        }
        Ok(())
    }

    /// The address of a kernel's own object means nothing to the host or to the next kernel.
    fn check_pointer(
        &self,
        module: &Module,
        stored: Option<Id>,
        tags: &[Tag],
        access: &Access,
        targets: &mut Targets,
    ) -> Result<()> {
        let pointees = stored.map(|stored| targets.named_by(module, self, stored, access.kernel));
        let is_lasting = pointees.iter().flatten().all(|&tag| self.object(tag).kernel.is_none());
        let can_keep = |&tag: &Tag| match self.object(tag).storage {
            Storage::Buffer(_) | Storage::Uniform(_) | Storage::PushConstants => false,
            Storage::Variable(_) => is_lasting,
            _ => true,
        };
        if self.options.has_physical_buffers || tags.iter().all(can_keep) {
            Ok(())
        } else {
            fail(access.at, PointerInBuffer)
        }
    }

    fn replace(&mut self, code: &mut Code, id: Id, access: &Access, targets: &mut Targets) -> Result<()> {
        let (ty, tags) = (code.module[id].ty, targets.of(&code.module, self, id));
        // An image that is not sampled stands for its own sampler.
        let sampler = code.module.get(id).and_then(|placeholder: Placeholder<'_>| match access.action {
            Action::Image(ImageOperation::Sample) => placeholder.sampler(),
            Action::Image(_) => Some(placeholder.tag),
            _ => None,
        });
        code.module.resolve_operands(id);
        let ids: Lanes = code.module.args(id).collect();
        let result = match (access.action, &tags[..]) {
            (_, []) if ty.is_some() => code.module.zero(ty),
            (Action::Declare | Action::CheckPointer, _) | (_, []) => Id::NONE,
            (Action::Address, _) => self.address(code, &tags, ids[0], access.kernel),
            (Action::Locate { .. }, _) => self.locate(code, &tags, ids[0], access.kernel),
            (Action::IsIn, _) => tags.iter().fold(code.module.bool(false), |is_earlier, &tag| {
                let is_this = code.test(Op::IEqual, ids[0], tag);
                code.emit(Op::LogicalOr, ty, &[is_earlier, is_this])
            }),
            _ if let Some(sampler) = sampler => {
                let mut samplers = targets.named_by(&code.module, self, sampler, access.kernel);
                samplers.retain(|tag| self.object(*tag).suits(access, &self.options));
                // A parameter stands for images that are all alike.
                let count = if self.image_parameters.contains_key(&ids[0]) { 1 } else { tags.len() };
                let samplers = if sampler == ids[0] { &tags[..count] } else { &samplers[..] };
                let (&[image], &[sampler]) = (&tags[..count], samplers) else {
                    return fail(access.at, Inexpressible { what: "an image or a sampler that is chosen at run time" });
                };
                self.image(code, [image, sampler], access, &ids, ty)
            }
            (_, &[tag]) => self.perform(code, tag, access, &ids[1..], ty),
            _ => {
                limits::CASES.check(tags.len(), access.at)?;
                self.dispatch(code, &tags, access, &ids, ty)
            }
        };
        code.module.replace(id, result);
        Ok(())
    }

    /// An access to one of several objects is a call to a function that switches on the tag.
    fn dispatch(&mut self, code: &mut Code, tags: &[Tag], access: &Access, ids: &[Id], ty: Id) -> Id {
        let (function, result) = (code.module.reserve(), if ty.is_some() { ty } else { code.void });
        let types: Lanes = ids.iter().map(|&id| code.module[id].ty).collect();
        let outer = code.begin_function(function, result, &types, FunctionControl::Inline);
        let (parameters, merge) = (code.function.parameters.clone(), code.module.label());
        let value = ty.is_some().then(|| code.variable(ty));
        let cases: Vec<(Tag, Id)> = tags.iter().map(|&tag| (tag, code.module.label())).collect();
        if let Some(value) = value {
            let zero = code.module.zero(ty);
            code.store(value, zero);
        }
        code.head_selection(merge);
        code.terminate(Draft::switch(parameters[0], merge, 32, cases.iter().map(|&(tag, label)| (tag.into(), label))));
        for (tag, label) in cases {
            code.begin(label);
            let result = self.perform(code, tag, access, &parameters[1..], ty);
            value.into_iter().for_each(|value| code.store(value, result));
            code.branch(merge);
        }
        code.begin(merge);
        let value = value.map(|value| code.load(value));
        code.leave(value);
        code.end_function(outer);
        code.emit(Op::FunctionCall, result, &[&[function], ids].concat())
    }
}
