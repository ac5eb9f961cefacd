//! Gives each object its SPIR-V type: an array of the widest unit that suits all accesses to it.

use hashbrown::HashSet;
use spirant_ir::{Build, Id, Module, Section};
use spirant_numeric::Value;
use spirant_spirv::{Decoration, Op, StorageClass};

use super::{Access, Action, Memory, Object, Slot, Storage, Tag};
use crate::Options;
use crate::code::Code;
use crate::problems::*;
use crate::tree::ImageOperation;
use crate::types::{Scalar, Space};

/// What the program does to an object.
#[derive(Default)]
pub struct Usage {
    /// The type of the first access.
    shape: Option<(Scalar, u8)>,
    has_mixed_scalars: bool,
    has_mixed_lanes: bool,
    /// The sizes of the aligned pieces that are accessed, each a power of two.
    piece_sizes: u32,
    /// The same for atomic operations.
    atomic_sizes: u32,
    is_written: bool,
    is_volatile: bool,
    holds_pointers: bool,
    /// What an image is read or written as.
    pub texel: Option<Scalar>,
    pub declared_in: Id,
    /// A function reaches it in which it does not live.
    pub is_shared: bool,
    /// It is accessed at an offset that is no constant.
    pub is_indexed: bool,
}

#[derive(Clone, Copy)]
pub struct View {
    pub variable: Id,
    /// The array of the tags of the pointers in it, one for each word.
    pub tags: Id,
    pub class: StorageClass,
    pub scalar: Scalar,
    pub lanes: u8,
    /// Whether each access is to one or more whole scalars of this very type.
    pub is_exact: bool,
    /// In device memory, the block that an access must go through to be coherent, if it is to be.
    pub coherent_block: Option<Id>,
    /// The function that has the variable, if one does.
    home: Id,
}

impl View {
    /// The type of a unit, or of one word of it where those are accessed one by one.
    pub fn accessed_type(&self, code: &mut Code) -> Id {
        let scalar = self.scalar_type(code);
        code.vector_type(scalar, if self.is_exact { self.lanes.into() } else { 1 })
    }

    /// The type of a scalar as it is stored.
    pub fn scalar_type(&self, code: &mut Code) -> Id {
        if self.scalar.bits() < 32 { code.module.int_type(self.scalar.bits(), false) } else { code.ty(self.scalar) }
    }

    pub fn stride(&self) -> u32 {
        self.scalar.bytes() * u32::from(self.lanes)
    }

    pub fn is_block(&self) -> bool {
        matches!(self.class, StorageClass::StorageBuffer | StorageClass::Uniform | StorageClass::PushConstant)
    }
}

impl Usage {
    fn note_data(&mut self, access: &Access) {
        let bytes = access.scalar.bytes();
        let scalar = if access.scalar.is_float() { access.scalar } else { Scalar::integer(8 * bytes, false) };
        let first = *self.shape.get_or_insert((scalar, access.lanes));
        self.has_mixed_scalars |= first.0 != scalar;
        self.has_mixed_lanes |= first.1 != access.lanes || access.align < bytes * u32::from(access.lanes);
        self.piece_sizes |= bytes.min(access.align);
        self.atomic_sizes |= if matches!(access.action, Action::Atomic(..)) { bytes } else { 0 };
        self.is_written |= access.action != Action::Load;
        self.is_volatile |= access.is_volatile;
    }

    /// A view that has no variables yet.
    fn view(&self, class: StorageClass, options: &Options) -> View {
        let (scalar, lanes) = self.shape.unwrap_or((Scalar::U32, 1));
        let smallest = 1 << (self.piece_sizes | 4).trailing_zeros();
        let is_buffer = matches!(class, StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer);
        let may_be_narrow = self.atomic_sizes == 0
            && match smallest {
                1 if is_buffer => options.storage_8bit.storage_buffers && options.has_int8,
                _ if is_buffer => options.storage_16bit.storage_buffers,
                _ => class == StorageClass::Workgroup && (smallest > 1 || options.has_int8),
            };
        // Tables are made of scalars, and the tags of pointers are found by the word.
        let may_be_vector = !self.has_mixed_lanes && class != StorageClass::Private && !self.holds_pointers;
        let (scalar, lanes, is_exact) = match class {
            StorageClass::Uniform => (Scalar::U32, 4, false),
            StorageClass::PushConstant => (Scalar::U32, 1, false),
            _ if !self.has_mixed_scalars && scalar.bytes() >= 4 && self.piece_sizes == scalar.bytes() => {
                (scalar, if may_be_vector { lanes } else { 1 }, true)
            }
            _ => (Scalar::integer(if may_be_narrow { 8 * smallest } else { 32 }, false), 1, false),
        };
        View {
            variable: Id::NONE,
            tags: Id::NONE,
            class,
            scalar,
            lanes,
            is_exact,
            coherent_block: None,
            home: Id::NONE,
        }
    }
}

impl Object {
    pub(super) fn note(&mut self, access: &Access) -> Result<()> {
        let usage = &mut self.usage;
        match (access.action, &self.storage) {
            (_, Storage::Physical) => {}
            (Action::LoadTag | Action::StoreTag, Storage::Private | Storage::Local) => usage.holds_pointers = true,
            (Action::LoadTag | Action::StoreTag, _) => return fail(access.at, PointerInBuffer),
            (Action::Atomic(..), Storage::Private) => {
                return fail(access.at, Inexpressible { what: "an atomic operation on private memory" });
            }
            (Action::Load | Action::Store | Action::Atomic(..), _) => usage.note_data(access),
            (Action::Image(operation), _) if operation != ImageOperation::Size => usage.texel = Some(access.scalar),
            _ => {}
        }
        if usage.atomic_sizes & 8 != 0 && (usage.has_mixed_scalars || usage.piece_sizes != 8) {
            return fail(access.at, Inexpressible { what: "other types in memory that has 64-bit atomic operations" });
        }
        Ok(())
    }

    fn class(&self) -> StorageClass {
        match self.storage {
            Storage::Private if !self.usage.is_shared => StorageClass::Function,
            Storage::Local | Storage::LocalArray(_) => StorageClass::Workgroup,
            Storage::Buffer(_) | Storage::Variable(_) | Storage::Uploaded(_) => StorageClass::StorageBuffer,
            Storage::Uniform(_) => StorageClass::Uniform,
            Storage::PushConstants => StorageClass::PushConstant,

            _ => StorageClass::Private,
        }
    }

    fn slot(&self) -> Option<Slot> {
        match self.storage {
            Storage::Buffer(slot) | Storage::Uniform(slot) => Some(slot),
            Storage::Uploaded(_) => Some(Slot::Constants),
            Storage::Variable(_) => Some(Slot::Variables),
            _ => None,
        }
    }

    /// How many units of `stride` bytes it has.
    fn length(&self, code: &mut Code, stride: u32) -> Id {
        let Storage::LocalArray(count) = self.storage else { return code.word(self.size.div_ceil(stride).max(1)) };
        let steps = [(Op::IMul, self.size), (Op::IAdd, stride - 1), (Op::UDiv, stride)];
        steps.into_iter().filter(|_| self.size != stride).fold(count, |value, (op, operand)| {
            let operand = code.word(operand);
            code.specialized(op, value, operand)
        })
    }

    fn array_type(&self, code: &mut Code, view: &View) -> Id {
        let scalar = view.scalar_type(code);
        let element = code.vector_type(scalar, view.lanes.into());
        let length = (view.class != StorageClass::StorageBuffer).then(|| self.length(code, view.stride()));
        match length {
            Some(length) if !view.is_block() => code.module.array_type(element, length),
            _ => {
                let array = code.module.strided_array_type(element, length, view.stride());
                code.module.block_type(&[(array, 0)])
            }
        }
    }
}

impl Memory {
    /// Device memory has no variable, and each access sees it in its own way.
    ///
    /// Nor can its address be decorated, so only the member of a block can make an access coherent. Any pointer may
    /// lead to what another work-item writes, unless it is to constants.
    pub(super) fn view_of_device_memory(&mut self, code: &mut Code, access: &Access) -> View {
        let mut usage = Usage::default();
        usage.note_data(access);
        let mut view = usage.view(StorageClass::PhysicalStorageBuffer, &self.options);
        let may_be_shared = access.is_volatile || self.synchronizes[access.kernel as usize];
        if may_be_shared && access.space != Space::Constant && matches!(access.action, Action::Load | Action::Store) {
            let member = view.accessed_type(code);
            let block = self.coherent_blocks.entry(member).or_insert_with(|| {
                let block = code.module.block_type(&[(member, 0)]);
                code.module.decorate_member(block, 0, Decoration::Coherent);
                block
            });
            view.coherent_block = Some(*block);
        }
        view
    }

    /// How a buffer is decorated for the way in which work-items share it.
    fn sharing(&self, object: &Object) -> Option<Decoration> {
        let synchronizes = match object.kernel {
            Some(kernel) => self.synchronizes[kernel as usize],
            None => self.synchronizes.contains(&true),
        };
        match object.usage {
            _ if object.class() != StorageClass::StorageBuffer => None,
            Usage { is_volatile: true, .. } => Some(Decoration::Coherent),
            Usage { is_written: false, .. } => Some(Decoration::NonWritable),
            _ => synchronizes.then_some(Decoration::Coherent),
        }
    }

    /// The variables of a fixed size in local memory that a finished module still has, each with its bytes.
    pub fn local_variables(&self, module: &Module) -> Vec<(Id, u32)> {
        let locals = self.objects.iter().filter(|object| matches!(object.storage, Storage::Local));
        let variables = locals.filter_map(|object| Some((object.view?, object.size)));
        let mut variables: Vec<_> =
            variables.flat_map(|(view, size)| [(view.variable, size), (view.tags, size)]).collect();
        if !variables.is_empty() {
            let kept: HashSet<Id> = module.section(Section::Globals).iter().copied().collect();
            variables.retain(|(variable, _)| kept.contains(variable));
        }
        variables
    }

    /// The view of an object from the function being written.
    pub(super) fn view(&mut self, code: &mut Code, tag: Tag) -> View {
        let object = self.object(tag);
        let class = object.class();
        let home = if class == StorageClass::Function { code.function.id } else { Id::NONE };
        if let Some(view) = object.view.filter(|view| view.home == home) {
            return view;
        }
        let mut view = View { home, ..object.usage.view(class, &self.options) };
        let declare = |code: &mut Code, ty, value| {
            if home.is_some() { code.variable(ty) } else { code.module.global_variable(class, ty, value) }
        };
        let ty = object.array_type(code, &view);
        let value =
            if let Storage::Table(bytes) = &object.storage { Some(table(code, ty, view.scalar, bytes)) } else { None };
        view.variable = declare(code, ty, value);
        if object.usage.holds_pointers {
            let ty = object.array_type(code, &View { scalar: Scalar::U32, lanes: 1, ..view });
            view.tags = declare(code, ty, None);
        }
        if let Some(slot) = object.slot() {
            self.bind(&mut code.module, view.variable, slot);
        }
        if let Some(decoration) = self.sharing(object) {
            code.module.decorate(view.variable, decoration);
        }
        *self.objects[tag as usize].view.insert(view)
    }
}

fn table(code: &mut Code, ty: Id, scalar: Scalar, bytes: &[u8]) -> Id {
    let element = |bytes: &[u8]| {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        code.constant(Value::from_encoding(scalar, bits))
    };
    let elements: Vec<Id> =
        if bytes.is_empty() { &[0] } else { bytes }.chunks(scalar.bytes() as usize).map(element).collect();
    code.module.constant_composite(ty, elements)
}
