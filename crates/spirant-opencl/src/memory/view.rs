//! Gives each object its SPIR-V type: an array of the widest unit that suits all accesses to it.

use spirant_numeric::Value;
use spirant_opt::ir::{Id, Operands, Section};
use spirant_spirv::{Decoration, Op, StorageClass};

use super::{Access, Action, Memory, Object, Storage, Tag};
use crate::Options;
use crate::code::Code;
use crate::problems::*;
use crate::tree::ImageOperation;
use crate::types::Scalar;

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
    holds_pointers: bool,
    /// What an image is read or written as.
    pub texel: Option<Scalar>,
    pub declared_in: Id,
    /// A function reaches it in which it does not live.
    pub is_shared: bool,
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
    /// The function that has the variable, if one does.
    home: Id,
}

impl View {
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

impl Object {
    pub(super) fn note(&mut self, access: &Access) -> Result<()> {
        let usage = &mut self.usage;
        match access.action {
            Action::LoadTag | Action::StoreTag if !matches!(self.storage, Storage::Private | Storage::Local) => {
                return fail(access.at, INEXPRESSIBLE, ["a pointer that is kept in a buffer or an argument".into()]);
            }
            Action::LoadTag | Action::StoreTag => usage.holds_pointers = true,
            Action::DeviceAddress if !matches!(self.storage, Storage::Physical) => {
                return fail(access.at, INEXPRESSIBLE, ["the device address of what is not a buffer".into()]);
            }
            Action::Atomic(..) if matches!(self.storage, Storage::Private) => {
                return fail(access.at, INEXPRESSIBLE, ["an atomic operation on private memory".into()]);
            }
            Action::Load | Action::Store | Action::Atomic(..) => {
                let bytes = access.scalar.bytes();
                let scalar = if access.scalar.is_float() { access.scalar } else { Scalar::integer(8 * bytes, false) };
                let first = *usage.shape.get_or_insert((scalar, access.lanes));
                usage.has_mixed_scalars |= first.0 != scalar;
                usage.has_mixed_lanes |= first.1 != access.lanes || access.align < bytes * u32::from(access.lanes);
                usage.piece_sizes |= bytes.min(access.align);
                usage.atomic_sizes |= if matches!(access.action, Action::Atomic(..)) { bytes } else { 0 };
                usage.is_written |= access.action != Action::Load;
                if usage.atomic_sizes & 8 != 0 && (usage.has_mixed_scalars || usage.piece_sizes != 8) {
                    return fail(
                        access.at,
                        INEXPRESSIBLE,
                        ["other types in memory that has 64-bit atomic operations".into()],
                    );
                }
            }
            Action::Image(operation) if operation != ImageOperation::Size => usage.texel = Some(access.scalar),
            _ => {}
        }
        Ok(())
    }

    fn class(&self) -> StorageClass {
        match self.storage {
            Storage::Private if !self.usage.is_shared => StorageClass::Function,
            Storage::Local | Storage::LocalArgument(_) => StorageClass::Workgroup,
            Storage::Buffer(_) => StorageClass::StorageBuffer,
            Storage::Uniform(_) => StorageClass::Uniform,
            Storage::PushConstants => StorageClass::PushConstant,
            Storage::Physical => StorageClass::PhysicalStorageBuffer,
            _ => StorageClass::Private,
        }
    }

    /// The scalar and lanes of its unit, and whether that is exact.
    fn unit(&self, options: &Options) -> (Scalar, u8, bool) {
        let (usage, class) = (&self.usage, self.class());
        let (scalar, lanes) = usage.shape.unwrap_or((Scalar::U32, 1));
        let smallest = 1 << (usage.piece_sizes | 4).trailing_zeros();
        let is_buffer = matches!(class, StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer);
        let may_be_narrow = usage.atomic_sizes == 0
            && match smallest {
                1 if is_buffer => options.storage_8bit.storage_buffers && options.has_int8,
                _ if is_buffer => options.storage_16bit.storage_buffers,
                _ => class == StorageClass::Workgroup && (smallest > 1 || options.has_int8),
            };
        match class {
            StorageClass::Uniform => (Scalar::U32, 4, false),
            StorageClass::PushConstant => (Scalar::U32, 1, false),
            _ if !usage.has_mixed_scalars && scalar.bytes() >= 4 && usage.piece_sizes == scalar.bytes() => (
                scalar,
                if usage.has_mixed_lanes || !is_buffer && class != StorageClass::Workgroup { 1 } else { lanes },
                true,
            ),
            _ => (Scalar::integer(if may_be_narrow { 8 * smallest } else { 32 }, false), 1, false),
        }
    }

    /// How many units of `stride` bytes it has.
    fn length(&self, code: &mut Code, stride: u32) -> Id {
        let Storage::LocalArgument(count) = self.storage else { return code.word(self.size.div_ceil(stride).max(1)) };
        let steps = [(Op::IMul, self.size), (Op::IAdd, stride - 1), (Op::UDiv, stride)];
        steps.into_iter().filter(|_| self.size != stride).fold(count, |value, (op, operand)| {
            let words = [u32::from(op).into(), value.into(), code.word(operand).into()];
            code.module.add(Section::Globals, Op::SpecConstantOp, code.uint, &words)
        })
    }

    fn array_type(&self, code: &mut Code, view: &View) -> Id {
        let scalar = view.scalar_type(code);
        let element = code.vector_type(scalar, view.lanes.into());
        let mut words = Operands::from_elem(element.into(), 1);
        let is_sized = view.class != StorageClass::StorageBuffer;
        words.extend(is_sized.then(|| self.length(code, view.stride()).into()));
        if !view.is_block() {
            return code.module.intern(Op::TypeArray, Id::NONE, &words);
        }
        let module = &mut code.module;
        let array = module.create(if is_sized { Op::TypeArray } else { Op::TypeRuntimeArray }, Id::NONE, &words);
        module.decorate(array, Decoration::ArrayStride, &[view.stride()]);
        module.append(Section::Globals, array);
        let block = module.create(Op::TypeStruct, Id::NONE, &[array.into()]);
        module.decorate(block, Decoration::Block, &[]);
        module.annotate(block, Op::MemberDecorate, &[0, Decoration::Offset.0, 0].map(Into::into));
        module.append(Section::Globals, block);
        block
    }
}

impl Memory {
    /// The view of an object from the function being written.
    pub(super) fn view(&mut self, code: &mut Code, tag: Tag, options: &Options) -> View {
        let object = self.object(tag);
        let class = object.class();
        let home = if class == StorageClass::Function { code.function.id } else { Id::NONE };
        if let Some(view) = object.view.filter(|view| view.home == home) {
            return view;
        }
        let (scalar, lanes, is_exact) = object.unit(options);
        let mut view = View { variable: Id::NONE, tags: Id::NONE, class, scalar, lanes, is_exact, home };
        let declare =
            |code: &mut Code, ty, value| if home.is_some() { code.variable(ty) } else { code.global(class, ty, value) };
        view.variable = match &object.storage {
            Storage::Physical => {
                let address = code.ty(Scalar::U64);
                code.global(StorageClass::Private, address, None)
            }
            storage => {
                let ty = object.array_type(code, &view);
                let value =
                    if let Storage::Table(bytes) = storage { Some(table(code, ty, scalar, bytes)) } else { None };
                declare(code, ty, value)
            }
        };
        if object.usage.holds_pointers {
            let ty = object.array_type(code, &View { scalar: Scalar::U32, lanes: 1, ..view });
            view.tags = declare(code, ty, None);
        }
        if let Storage::Buffer(slot) | Storage::Uniform(slot) = object.storage {
            self.bind(&mut code.module, view.variable, slot, options);
            if class == StorageClass::StorageBuffer && !object.usage.is_written {
                code.module.decorate(view.variable, Decoration::NonWritable, &[]);
            } else if object.usage.is_written && object.kernel.is_some_and(|kernel| self.synchronizes[kernel as usize])
            {
                code.module.decorate(view.variable, Decoration::Coherent, &[]);
            }
        }
        *self.objects[tag as usize - 1].view.insert(view)
    }
}

fn table(code: &mut Code, ty: Id, scalar: Scalar, bytes: &[u8]) -> Id {
    let element = |bytes: &[u8]| {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        code.constant(Value::from_encoding(scalar, bits)).into()
    };
    let elements: Operands = bytes.chunks(scalar.bytes() as usize).map(element).collect();
    code.module.intern(Op::ConstantComposite, ty, &elements)
}
