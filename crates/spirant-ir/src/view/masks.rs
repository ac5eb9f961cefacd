//! Masks that are followed by the parameters of their bits.

use spirant_spirv::decode::Word;
use spirant_spirv::grammar::bits;
use spirant_spirv::{ImageOperands, MemoryAccess, OperandKind};

use super::fields::{Field, Reader};
use crate::{Id, Module, Operand};

/// How many operands the bits of a mask bring with them.
fn parameter_count(kind: OperandKind, mask: u32) -> usize {
    bits(mask).filter_map(|bit| kind.entry(bit)).map(|entry| entry.operands().len()).sum()
}

/// The parameters from those of `bit` on, if the mask has it. They are in the order of the bits.
#[inline]
fn parameters_from(kind: OperandKind, mask: u32, bit: u32, parameters: &[Operand]) -> Option<&[Operand]> {
    (mask & bit != 0).then(|| parameters.get(parameter_count(kind, mask & (bit - 1))..))?
}

impl Module {
    /// Sets a bit among the memory or image operands of an instruction whose operands before those are all ids.
    pub fn set_mask_bit(&mut self, id: Id, kind: OperandKind, bit: u32, parameter: Option<Operand>) {
        let mut operands = self.operands(id).to_vec();
        let at = operands.iter().take_while(|operand| operand.id().is_some()).count();
        if at == operands.len() {
            operands.push(0.into());
        }
        let mask = operands[at].as_literal();
        if mask & bit == 0 {
            operands[at] = (mask | bit).into();
            let place = at + 1 + parameter_count(kind, mask & (bit - 1));
            operands.splice(place..place, parameter);
            self.set_operands(id, &operands);
        }
    }
}

/// How memory is accessed. The mask is empty where the instruction has none.
#[derive(Clone, Copy, Debug)]
pub struct MemoryOperands<'m> {
    pub mask: MemoryAccess,
    parameters: &'m [Operand],
}

impl MemoryOperands<'_> {
    /// In bytes.
    pub fn alignment(self) -> Option<u32> {
        self.parameter(MemoryAccess::Aligned).map(Word::as_literal)
    }

    /// The scope to which a write is made available.
    pub fn available_to(self) -> Option<Id> {
        self.parameter(MemoryAccess::MakePointerAvailable).map(Word::as_id)
    }

    /// The scope from which writes are made visible.
    pub fn visible_from(self) -> Option<Id> {
        self.parameter(MemoryAccess::MakePointerVisible).map(Word::as_id)
    }

    fn parameter(self, bit: MemoryAccess) -> Option<Operand> {
        parameters_from(OperandKind::MemoryAccess, self.mask.0, bit.0, self.parameters)?.first().copied()
    }
}

impl<'m> Field<'m> for MemoryOperands<'m> {
    #[inline]
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        let mask = u32::read(reader).map_or(MemoryAccess::None, MemoryAccess);
        Some(Self { mask, parameters: reader.take_all() })
    }
}

/// How a copy accesses its two sides. One mask serves both, unless the instruction has two.
#[derive(Clone, Copy, Debug)]
pub struct CopyOperands<'m> {
    pub target: MemoryOperands<'m>,
    pub source: MemoryOperands<'m>,
}

impl<'m> Field<'m> for CopyOperands<'m> {
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        let mut target = MemoryOperands::read(reader)?;
        reader.rest = target.parameters.split_off(parameter_count(OperandKind::MemoryAccess, target.mask.0)..)?;
        let source = if reader.rest.is_empty() { target } else { MemoryOperands::read(reader)? };
        Some(Self { target, source })
    }
}

/// The optional operands of an image instruction. The mask is empty where it has none.
#[derive(Clone, Copy, Debug)]
pub struct ImageArguments<'m> {
    pub mask: ImageOperands,
    parameters: &'m [Operand],
}

impl ImageArguments<'_> {
    /// The argument of one bit, such as `Lod` or `ConstOffset`. For `Grad`, see [`gradients`](Self::gradients).
    #[inline]
    pub fn get(self, bit: ImageOperands) -> Option<Id> {
        let has_one = || parameter_count(OperandKind::ImageOperands, bit.0) == 1;
        self.parameters_from(bit).filter(|_| has_one())?.first().map(|argument| argument.as_id())
    }

    /// The derivatives of the coordinate along x and y.
    pub fn gradients(self) -> Option<[Id; 2]> {
        Some(self.parameters_from(ImageOperands::Grad)?.first_chunk()?.map(Word::as_id))
    }

    #[inline]
    fn parameters_from(&self, bit: ImageOperands) -> Option<&[Operand]> {
        parameters_from(OperandKind::ImageOperands, self.mask.0, bit.0, self.parameters)
    }
}

impl<'m> Field<'m> for ImageArguments<'m> {
    #[inline]
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        let mask = u32::read(reader).map_or(ImageOperands::None, ImageOperands);
        Some(Self { mask, parameters: reader.take_all() })
    }
}
