//! How each type of field is read from the operands.

use spirant_spirv::decode::Word;
use spirant_spirv::{
    AddressingModel, Capability, ExecutionMode, ExecutionModel, ExtSet, FunctionControl, GroupOperation, LoopControl,
    MemoryModel, Op, SelectionControl, Std450, StorageClass,
};

use crate::{Id, Module, Operand};

/// The operands of an instruction that no field has taken yet.
pub(super) struct Reader<'m> {
    module: &'m Module,
    op: Op,
    pub rest: &'m [Operand],
}

impl<'m> Reader<'m> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(module: &'m Module, id: Id) -> Self {
        Self { module, op: module[id].op, rest: module.operands(id) }
    }

    #[inline]
    fn next(&mut self) -> Option<Operand> {
        self.rest.split_off_first().copied()
    }

    #[inline]
    pub fn take_all(&mut self) -> &'m [Operand] {
        std::mem::take(&mut self.rest)
    }

    #[inline]
    pub fn finish(self) {
        debug_assert!(self.rest.is_empty(), "the form of Op{:?} leaves out operands", self.op);
    }
}

pub(super) trait Field<'m>: Sized {
    fn read(reader: &mut Reader<'m>) -> Option<Self>;
}

impl Field<'_> for Op {
    #[inline]
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some(reader.op)
    }
}

impl Field<'_> for Id {
    #[inline]
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.next().map(Word::as_id)
    }
}

impl Field<'_> for Option<Id> {
    #[inline]
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some(Id::read(reader))
    }
}

impl Field<'_> for u32 {
    #[inline]
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.next().map(Word::as_literal)
    }
}

impl<'m> Field<'m> for &'m [Operand] {
    #[inline]
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        Some(reader.take_all())
    }
}

impl Field<'_> for ExtSet {
    #[inline]
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.module.imported_set(reader.next()?.id()?)
    }
}

/// It takes the set too.
impl Field<'_> for Std450 {
    #[inline]
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        ExtSet::read(reader).filter(|&set| set == ExtSet::Std450)?;
        u32::read(reader).map(Self)
    }
}

macro_rules! enumerants {
    ($($name:ident)*) => {
        $(impl Field<'_> for $name {
            #[inline]
            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                u32::read(reader).map(Self)
            }
        })*
    };
}

enumerants! {
    AddressingModel Capability ExecutionMode ExecutionModel FunctionControl GroupOperation LoopControl MemoryModel
    SelectionControl StorageClass
}
