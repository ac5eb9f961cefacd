//! Turns accesses to a buffer into loads and stores of scalars and vectors at byte offsets.
//!
//! That states any layout (Vulkan, "Offset and Stride Assignment") in a target that has only arrays of words.

mod location;
mod narrow;

use spirant_ir::view::{ArrayLength, Atomic, AtomicCompareExchange, Load, Store, View};
use spirant_ir::{Build, Draft, Id, Module, Type};
use spirant_spirv::Op;

use self::location::{Layouts, Location};
use super::{Code, part_of, try_rewrite_each};
use crate::{Refusal, Result};

/// How many loads and stores the copies of whole arrays and structs may come to in one module.
const MOST_PARTS: usize = 1 << 18;

/// One buffer.
#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    pub variable: Id,
    /// Its index, if the variable is an array of buffers.
    pub element: Option<Id>,
}

/// A byte of a buffer. Its offset is the sum of two parts.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub buffer: Buffer,
    /// A `uint`.
    pub dynamic: Option<Id>,
    pub constant: u32,
    /// All the strides that the dynamic part is made of, joined by `|`.
    pub strides: u32,
}

impl Address {
    /// The offset, as a `uint`.
    pub fn offset(self, code: &mut Code<'_>) -> Id {
        match self.dynamic {
            Some(dynamic) if self.constant == 0 => dynamic,
            Some(dynamic) => code.by(Op::IAdd, dynamic, u64::from(self.constant)),
            None => code.module.uint(self.constant),
        }
    }

    /// Whether the dynamic part is sure to be a multiple of a power of two.
    pub fn moves_by(self, bytes: u32) -> bool {
        self.strides.is_multiple_of(bytes)
    }

    #[must_use]
    pub fn after(self, bytes: u32) -> Self {
        Self { constant: self.constant.wrapping_add(bytes), ..self }
    }
}

/// How a target reaches the bytes of a buffer. Each type is a scalar, or a vector whose components are side by side.
pub trait ByteAccess {
    fn load(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id>;

    fn store(&mut self, code: &mut Code<'_>, address: Address, value: Id) -> Result<()>;

    /// A pointer for an atomic instruction on a scalar.
    fn pointer(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id>;

    /// How many bytes the buffer has, as a `uint`.
    fn size(&mut self, code: &mut Code<'_>, buffer: Buffer) -> Result<Id>;

    /// Loads a scalar of 8 or 16 bits, through the word that holds it.
    fn load_narrow(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id> {
        narrow::load(self, code, address, ty)
    }

    fn store_narrow(&mut self, code: &mut Code<'_>, address: Address, scalar: Id) -> Result<()> {
        narrow::store(self, code, address, scalar)
    }
}

/// Has `target` do all that is done to the chosen variables, which the caller then gives their new types.
///
/// Pointers must have been resolved, none into these variables may be an argument, and there may be no `OpCopyMemory`.
pub fn access_by_bytes(
    module: &mut Module,
    is_chosen: impl Fn(&Module, Id) -> bool,
    target: &mut impl ByteAccess,
) -> Result<()> {
    let mut rewriter = Rewriter { layouts: Layouts::new(module), target, parts: 0 };
    let is_within = |module: &Module, pointer: Id| {
        let root = module.root(pointer);
        module[root].op == Op::Variable && is_chosen(module, root)
    };
    let is_wanted = |module: &Module, id: Id| module.args(id).any(|operand| is_within(module, operand));
    let mut chains = Vec::new();
    try_rewrite_each(module, is_wanted, |code, id| match code.module[id].is_access_chain() {
        true => Ok(*chains.push_mut(id)),
        false => rewriter.access(code, id),
    })?;
    chains.into_iter().for_each(|chain| module.remove(chain));
    module.sweep();
    Ok(())
}

struct Rewriter<'a, T> {
    layouts: Layouts,
    target: &'a mut T,
    parts: usize,
}

impl<T: ByteAccess> Rewriter<'_, T> {
    fn access(&mut self, code: &mut Code<'_>, id: Id) -> Result<Id> {
        match code.module.view(id) {
            View::Load(Load { pointer, .. }) => {
                let location = self.layouts.locate(code, pointer)?;
                self.load(code, location)
            }
            View::Store(Store { pointer, value, .. }) => {
                let location = self.layouts.locate(code, pointer)?;
                self.store(code, location, value).map(|()| Id::NONE)
            }
            View::Atomic(Atomic { pointer, .. })
            | View::AtomicCompareExchange(AtomicCompareExchange { pointer, .. }) => {
                let location = self.layouts.locate(code, pointer)?;
                let new = self.target.pointer(code, location.address, location.ty)?;
                code.module.replace_arg(id, pointer, new);
                Ok(id)
            }
            View::ArrayLength(ArrayLength { structure, member }) => self.length(code, structure, member),
            _ => Err(Refusal::new(id, format!("Op{:?} on a buffer", code.module[id].op))),
        }
    }

    fn length(&mut self, code: &mut Code<'_>, structure: Id, member: u32) -> Result<Id> {
        let block = self.layouts.locate(code, structure)?;
        let array = self.layouts.part(code.module, block, member)?;
        let stride = array.step(code.module)?;
        let mut bytes = self.target.size(code, array.address.buffer)?;
        if array.address.constant > 0 {
            bytes = code.by(Op::ISub, bytes, u64::from(array.address.constant));
        }
        let length = code.by(Op::UDiv, bytes, u64::from(stride.max(1)));
        let ty = code.module[code.cursor.origin].ty;
        Ok(if ty == code.type_of(length) { length } else { code.emit(Op::UConvert, ty, &[length]) })
    }

    fn load(&mut self, code: &mut Code<'_>, location: Location) -> Result<Id> {
        let Some(count) = self.part_count(code, location)? else {
            return self.target.load(code, location.address, location.ty);
        };
        let mut parts = Vec::new();
        for index in 0..count {
            let part = self.layouts.part(code.module, location, index)?;
            parts.push(self.load(code, part)?);
        }
        Ok(code.add(location.ty, Draft::construct(parts)))
    }

    fn store(&mut self, code: &mut Code<'_>, location: Location, value: Id) -> Result<()> {
        let Some(count) = self.part_count(code, location)? else {
            return self.target.store(code, location.address, value);
        };
        for index in 0..count {
            let part = self.layouts.part(code.module, location, index)?;
            let value = part_of(code, value, index);
            self.store(code, part, value)?;
        }
        Ok(())
    }

    /// None if the target takes it whole.
    fn part_count(&mut self, code: &Code<'_>, location: Location) -> Result<Option<u32>> {
        let module = &*code.module;
        let refuse = |what: &str| Refusal::new(code.cursor.origin, what);
        match module.ty(location.ty) {
            Type::Vector { .. } if location.component_stride.is_some() => {}
            Type::Matrix { .. } | Type::Array { .. } | Type::RuntimeArray { .. } | Type::Struct { .. } => {}
            _ => return Ok(None),
        }
        let count = module.element_count(location.ty);
        let count =
            count.ok_or_else(|| refuse("copies of a whole array in a buffer, where its length is not fixed"))?;
        self.parts += count as usize;
        if self.parts > MOST_PARTS {
            return Err(refuse("copies of so large a part of a buffer"));
        }
        Ok(Some(count))
    }
}
