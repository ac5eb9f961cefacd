//! Replaces the placeholders.

use spirant_ir::{Function, Id, Module, Operands};
use spirant_spirv::{FunctionControl, Op};

use super::targets::Targets;
use super::{Access, Action, Memory, Storage, Tag, placeholder};
use crate::code::{Code, Lanes, operands};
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
        // What inlining has added does not count against the limit.
        let inlined = code.module.bound();
        for mut function in functions {
            let blocks = std::mem::take(&mut function.blocks);
            code.function = function;
            for mut block in blocks {
                let (body, end) = (std::mem::take(&mut block.body), std::mem::take(&mut block.end));
                code.function.blocks.push(block);
                for id in body {
                    let Some(access) = placeholder(&code.module, id).map(|access| self.accesses[access]) else {
                        code.block().body.push(id);
                        continue;
                    };
                    self.replace(code, id, &access, &mut targets)?;
                    limits::INSTRUCTIONS.check(code.module.bound() - inlined, access.at)?;
                }
                code.block().end = end;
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
        for (id, access) in function.body().filter_map(|id| Some((id, placeholder(module, id)?))) {
            let access = self.accesses[access];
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
                Action::CheckPointer => self.check_pointer(module, id, &tags, &access, targets)?,
                _ if tags.is_empty() && targets.is_forged(module, self, module.arg(id, 1)) => {
                    return fail(access.at, ForgedPointer);
                }
                _ => {
                    for &tag in &tags {
                        self.objects[tag as usize].note(&access)?;
                        self.objects[tag as usize].usage.is_shared |= tags.len() > 1;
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
        id: Id,
        tags: &[Tag],
        access: &Access,
        targets: &mut Targets,
    ) -> Result<()> {
        let stored = module.arg(id, 3);
        let pointees = stored.is_some().then(|| targets.named_by(module, self, stored, access.kernel));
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
        let sampler = code.module.arg(id, if access.action == Action::Image(ImageOperation::Sample) { 2 } else { 1 });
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
            (Action::Image(_), _) => {
                let mut samplers = targets.named_by(&code.module, self, sampler, access.kernel);
                samplers.retain(|tag| self.object(*tag).suits(access, &self.options));
                let (&[image], &[sampler]) = (&tags[..], &samplers[..]) else {
                    return fail(access.at, Inexpressible { what: "an image or a sampler that is chosen at run time" });
                };
                self.image(code, [image, sampler], access, &ids[1..], ty)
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
        let mut words: Operands = operands(&[parameters[0], merge]);
        words.extend(cases.iter().flat_map(|&(tag, label)| [tag.into(), label.into()]));
        if let Some(value) = value {
            let zero = code.module.zero(ty);
            code.store(value, zero);
        }
        code.head(merge);
        code.terminate(Op::Switch, &words);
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
