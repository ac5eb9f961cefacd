//! Objects, and the placeholders that stand for accesses to them until it is known which objects those reach.

mod image;
mod targets;
mod transfer;
mod view;

use hashbrown::HashMap;
use spirant_opt::ir::{Function, Id, Module, Operand, Operands};
use spirant_source::Pos;
use spirant_spirv::{Decoration, FunctionControl, Op};

use self::targets::Targets;
use self::view::{Usage, View};
use crate::Options;
use crate::code::{Code, operands};
use crate::problems::*;
use crate::tree::ImageOperation;
use crate::types::{Image, Scalar, Space};

/// The number of an object. A null pointer has 0.
pub type Tag = u32;

pub enum Storage {
    Private,
    /// Program-scope constants.
    Table(Vec<u8>),
    Local,
    /// A specialization constant counts its elements, each of which has the object's size.
    LocalArgument(Id),
    Buffer(Slot),
    Uniform(Slot),
    PushConstants,
    /// A buffer at a device address.
    Physical,
    Image(Slot, Image),
    Sampler(Slot),
}

/// A descriptor, before it is known which sets the module has.
#[derive(Clone, Copy)]
pub enum Slot {
    LiteralSampler(u32),
    Argument { kernel: u32, binding: u32 },
    Printf,
}

pub struct Object {
    pub storage: Storage,
    pub space: Space,
    pub size: u32,
    /// The kernel that it belongs to. Constants belong to all.
    pub kernel: Option<u32>,
    usage: Usage,
    view: Option<View>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Load,
    Store,
    /// The flag says whether it orders other accesses.
    Atomic(Op, bool),
    /// A pointer in memory is its offset. Its tag is kept beside the object, so that neither needs to lose bits.
    LoadTag,
    StoreTag,
    /// Sets a whole private object to zero.
    Clear,
    /// Marks the function in which a private object lives.
    Declare,
    /// Gives the address of a physical buffer, or with a value sets it.
    DeviceAddress,
    Image(ImageOperation),
}

/// What a placeholder does. Its operands are the number of this, a tag, an offset and any values.
#[derive(Clone, Copy)]
pub struct Access {
    pub action: Action,
    pub scalar: Scalar,
    pub lanes: u8,
    pub align: u32,
    pub space: Space,
    pub is_volatile: bool,
    pub kernel: u32,
    pub at: Pos,
}

#[derive(Default)]
pub struct Memory {
    objects: Vec<Object>,
    accesses: Vec<Access>,
    /// The mask and the tag of each, in the order of their bindings.
    pub literal_samplers: Vec<(u32, Tag)>,
    /// For each kernel, whether it has a barrier, a fence or an atomic operation that orders accesses.
    pub synchronizes: Vec<bool>,
    /// The variable of each image or sampler, for each type that it is used as.
    handles: HashMap<(Tag, Scalar), Id>,
}

/// The number of a placeholder's access. It is an extended instruction without a set, so no pass touches it.
fn placeholder(module: &Module, id: Id) -> Option<usize> {
    match module.operands(id) {
        [Operand::Literal(access), ..] if module[id].op == Op::ExtInst => Some(*access as usize),
        _ => None,
    }
}

impl Memory {
    pub fn add(&mut self, storage: Storage, space: Space, size: u32, kernel: Option<u32>) -> Tag {
        self.objects.push(Object { storage, space, size, kernel, usage: Usage::default(), view: None });
        self.objects.len() as Tag
    }

    fn object(&self, tag: Tag) -> &Object {
        &self.objects[tag as usize - 1]
    }

    pub fn literal_sampler(&mut self, mask: u32) -> Tag {
        if let Some(known) = self.literal_samplers.iter().find(|known| known.0 == mask) {
            return known.1;
        }
        let slot = Slot::LiteralSampler(self.literal_samplers.len() as u32);
        let tag = self.add(Storage::Sampler(slot), Space::Private, 0, None);
        self.literal_samplers.push_mut((mask, tag)).1
    }

    /// Writes a placeholder. `ty` is that of its result, if it has one.
    pub fn access(&mut self, code: &mut Code, access: Access, ty: Id, ids: &[Id]) -> Id {
        let mut words = operands(ids);
        words.insert(0, (self.accesses.len() as u32).into());
        self.accesses.push(access);
        code.emit_words(Op::ExtInst, ty, &words)
    }

    /// The set and binding of a descriptor.
    pub fn descriptor(&self, slot: Slot, options: &Options) -> [u32; 2] {
        let first = u32::from(!self.literal_samplers.is_empty());
        let set_of = |kernel: u32| first + if options.has_distinct_descriptor_sets { kernel } else { 0 };
        match slot {
            Slot::LiteralSampler(binding) => [0, binding],
            Slot::Argument { kernel, binding } => [set_of(kernel), binding],
            Slot::Printf => [set_of((self.synchronizes.len() as u32).saturating_sub(1)) + 1, 0],
        }
    }

    fn bind(&self, module: &mut Module, variable: Id, slot: Slot, options: &Options) {
        let [set, binding] = self.descriptor(slot, options);
        module.decorate(variable, Decoration::DescriptorSet, &[set]);
        module.decorate(variable, Decoration::Binding, &[binding]);
    }

    /// Replaces all placeholders.
    pub fn resolve(&mut self, code: &mut Code, options: &Options) -> Result<()> {
        let mut targets = Targets::new(&code.module, self);
        let functions = std::mem::take(&mut code.module.functions);
        for function in &functions {
            self.survey(&code.module, function, &mut targets)?;
        }
        for mut function in functions {
            let blocks = std::mem::take(&mut function.blocks);
            code.function = function;
            for mut block in blocks {
                let (body, end) = (std::mem::take(&mut block.body), std::mem::take(&mut block.end));
                code.function.blocks.push(block);
                for id in body {
                    match placeholder(&code.module, id) {
                        Some(access) => self.replace(code, id, self.accesses[access], &mut targets, options)?,
                        None => code.block().body.push(id),
                    }
                }
                code.block().end = end;
            }
            code.function.sweep(&mut code.module);
            code.module.functions.push(std::mem::take(&mut code.function));
        }
        Ok(())
    }

    /// Tells each object what a function does to it.
    fn survey(&mut self, module: &Module, function: &Function, targets: &mut Targets) -> Result<()> {
        let mut touched = Vec::new();
        for (id, access) in function.body().filter_map(|id| Some((id, placeholder(module, id)?))) {
            let access = self.accesses[access];
            let tags = targets.of(module, self, module.arg(id, 1), &access);
            for &tag in &tags {
                let object = &mut self.objects[tag as usize - 1];
                object.note(&access)?;
                match access.action {
                    Action::Declare => object.usage.declared_in = function.id,
                    _ if tags.len() > 1 => object.usage.is_shared = true,
                    _ => touched.push(tag),
                }
            }
        }
        for tag in touched {
            let usage = &mut self.objects[tag as usize - 1].usage;
            usage.is_shared |= usage.declared_in != function.id;
        }
        Ok(())
    }

    fn replace(
        &mut self,
        code: &mut Code,
        id: Id,
        access: Access,
        targets: &mut Targets,
        options: &Options,
    ) -> Result<()> {
        let (ty, ids): (Id, Vec<Id>) = (code.module[id].ty, code.module.args(id).collect());
        let tags = targets.of(&code.module, self, ids[0], &access);
        let result = match (access.action, &tags[..]) {
            (_, []) if ty.is_some() => code.module.zero(ty),
            (Action::Declare, _) | (_, []) => Id::NONE,
            (Action::Image(operation), _) => {
                let sampler_tag = ids[usize::from(operation == ImageOperation::Sample)];
                let (&[image], &[sampler]) = (&tags[..], &targets.of(&code.module, self, sampler_tag, &access)[..])
                else {
                    return fail(access.at, INEXPRESSIBLE, ["an image or a sampler that is chosen at run time".into()]);
                };
                self.image(code, [image, sampler], &access, &ids[1..], ty, options)
            }
            (_, &[tag]) => self.perform(code, tag, &access, &ids[1..], ty, options),
            _ => self.dispatch(code, &tags, &access, &ids, ty, options),
        };
        code.module.replace(id, result);
        Ok(())
    }

    /// An access to one of several objects is a call to a function that switches on the tag.
    fn dispatch(
        &mut self,
        code: &mut Code,
        tags: &[Tag],
        access: &Access,
        ids: &[Id],
        ty: Id,
        options: &Options,
    ) -> Id {
        let (function, result) = (code.module.reserve(), if ty.is_some() { ty } else { code.void });
        let type_of = |&id: &Id| {
            let id = code.module.resolve(id);
            code.module[id].ty
        };
        let types: Vec<Id> = ids.iter().map(type_of).collect();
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
            let result = self.perform(code, tag, access, &parameters[1..], ty, options);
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
