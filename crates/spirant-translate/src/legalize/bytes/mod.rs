//! Turns accesses to a buffer into loads and stores of scalars and vectors at byte offsets.
//!
//! That states any layout (Vulkan, "Offset and Stride Assignment") in a target that has only arrays of words.

mod location;

use spirant_ir::view::{ArrayLength, Atomic, AtomicCompareExchange, Load, Store, View};
use spirant_ir::{Build, Builder, Draft, Id, Module, Type};
use spirant_spirv::Op;

use self::location::{Layouts, Location};
use crate::{Refusal, Result};

/// How many loads and stores the copies of whole arrays and structs may come to in one module.
const MOST_PARTS: usize = 1 << 18;
const DEEPEST_TYPE: usize = 64;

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
}

impl Address {
    /// The offset, as a `uint`.
    pub fn offset(self, builder: &mut Builder<'_>) -> Id {
        let constant = builder.module.uint(self.constant);
        match self.dynamic {
            Some(dynamic) if self.constant == 0 => dynamic,
            Some(dynamic) => builder.emit(Op::IAdd, builder.module[dynamic].ty, &[dynamic, constant]),
            None => constant,
        }
    }

    #[must_use]
    pub fn after(self, bytes: u32) -> Self {
        Self { constant: self.constant.wrapping_add(bytes), ..self }
    }
}

/// How a target reaches the bytes of a buffer. Each type is a scalar, or a vector whose components are side by side.
pub trait ByteAccess {
    fn load(&mut self, builder: &mut Builder<'_>, address: Address, ty: Id) -> Result<Id>;

    fn store(&mut self, builder: &mut Builder<'_>, address: Address, value: Id) -> Result<()>;

    /// A pointer for an atomic instruction on a scalar.
    fn pointer(&mut self, builder: &mut Builder<'_>, address: Address, ty: Id) -> Result<Id>;

    /// How many bytes the buffer has, as a `uint`.
    fn size(&mut self, builder: &mut Builder<'_>, buffer: Buffer) -> Result<Id>;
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
    let mut outcome = Ok(());
    let mut body = Vec::new();
    let mut chains = Vec::new();
    module.edit_functions(|module, function| {
        let mut builder = Builder::new(module, function);
        for position in 0..builder.function.blocks.len() {
            builder.reopen(position, &mut body);
            for &id in &body {
                let pointer = builder.module.args(id).find(|&operand| is_within(builder.module, operand));
                match pointer {
                    Some(_) if builder.module[id].is_access_chain() => chains.push(id),
                    Some(_) if outcome.is_ok() => outcome = rewriter.access(&mut builder, id),
                    _ => builder.keep(id),
                }
            }
        }
        chains.drain(..).for_each(|chain| module.remove(chain));
        function.sweep(module);
        true
    });
    outcome
}

struct Rewriter<'a, T> {
    layouts: Layouts,
    target: &'a mut T,
    parts: usize,
}

impl<T: ByteAccess> Rewriter<'_, T> {
    fn access(&mut self, builder: &mut Builder<'_>, id: Id) -> Result<()> {
        builder.cursor.origin = id;
        builder.module.resolve_operands(id);
        match builder.module.view(id) {
            View::Load(Load { pointer, .. }) => {
                let location = self.layouts.locate(builder, pointer)?;
                let value = self.load(builder, location, 0)?;
                builder.module.replace(id, value);
            }
            View::Store(Store { pointer, value, .. }) => {
                let location = self.layouts.locate(builder, pointer)?;
                self.store(builder, location, value, 0)?;
            }
            View::Atomic(Atomic { pointer, .. })
            | View::AtomicCompareExchange(AtomicCompareExchange { pointer, .. }) => {
                let location = self.layouts.locate(builder, pointer)?;
                let new = self.target.pointer(builder, location.address, location.ty)?;
                builder.module.replace_arg(id, pointer, new);
                builder.keep(id);
            }
            View::ArrayLength(ArrayLength { structure, member }) => {
                let length = self.length(builder, structure, member)?;
                builder.module.replace(id, length);
            }
            _ => return Err(Refusal::new(id, format!("Op{:?} on a buffer", builder.module[id].op))),
        }
        Ok(())
    }

    fn length(&mut self, builder: &mut Builder<'_>, structure: Id, member: u32) -> Result<Id> {
        let block = self.layouts.locate(builder, structure)?;
        let array = self.layouts.part(builder.module, block, member)?;
        let stride = array.step(builder.module)?;
        let uint = builder.module.int_type(32, false);
        let mut bytes = self.target.size(builder, array.address.buffer)?;
        if array.address.constant > 0 {
            let start = builder.module.uint(array.address.constant);
            bytes = builder.emit(Op::ISub, uint, &[bytes, start]);
        }
        let stride = builder.module.uint(stride.max(1));
        let length = builder.emit(Op::UDiv, uint, &[bytes, stride]);
        let ty = builder.module[builder.cursor.origin].ty;
        Ok(if ty == uint { length } else { builder.emit(Op::UConvert, ty, &[length]) })
    }

    fn load(&mut self, builder: &mut Builder<'_>, location: Location, depth: usize) -> Result<Id> {
        let Some(count) = self.part_count(builder, location, depth)? else {
            return self.target.load(builder, location.address, location.ty);
        };
        let mut parts = Vec::new();
        for index in 0..count {
            let part = self.layouts.part(builder.module, location, index)?;
            parts.push(self.load(builder, part, depth + 1)?);
        }
        Ok(builder.add(location.ty, Draft::construct(parts)))
    }

    fn store(&mut self, builder: &mut Builder<'_>, location: Location, value: Id, depth: usize) -> Result<()> {
        let Some(count) = self.part_count(builder, location, depth)? else {
            return self.target.store(builder, location.address, value);
        };
        for index in 0..count {
            let part = self.layouts.part(builder.module, location, index)?;
            let value = super::part_of(builder, value, index);
            self.store(builder, part, value, depth + 1)?;
        }
        Ok(())
    }

    /// None if the target takes it whole.
    fn part_count(&mut self, builder: &Builder<'_>, location: Location, depth: usize) -> Result<Option<u32>> {
        let module = &*builder.module;
        let refuse = |what: &str| Refusal::new(builder.cursor.origin, what);
        match module.ty(location.ty) {
            Type::Vector { .. } if location.component_stride.is_some() => {}
            Type::Matrix { .. } | Type::Array { .. } | Type::RuntimeArray { .. } | Type::Struct { .. } => {}
            _ => return Ok(None),
        }
        let count = module.element_count(location.ty);
        let count =
            count.ok_or_else(|| refuse("copies of a whole array in a buffer, where its length is not fixed"))?;
        self.parts += count as usize;
        if self.parts > MOST_PARTS || depth > DEEPEST_TYPE {
            return Err(refuse("copies of so large a part of a buffer"));
        }
        Ok(Some(count))
    }
}
