//! Buffers as words: a `ByteAddressBuffer`, or a constant buffer that is one array of `uint4`.
//!
//! A byte-address buffer becomes an `OpTypeOpaque` with the name of its type. The index of a chain into that is an
//! offset in bytes, and its `OpArrayLength` is its size.

use spirant_ir::{Build, Draft, Id, Module, Operand, Section, Type};
use spirant_spirv::{Op, StorageClass};

use super::packing::{REGISTER, register_count};
use super::{chain, retype};
use crate::hlsl::Options;
use crate::hlsl::facts::{shaped, writable_prefix};
use crate::legalize::{Address, Buffer, ByteAccess, Code};
use crate::{Refusal, Result};

pub struct Words<'a> {
    pub options: &'a Options,
    /// The buffers are constant ones.
    pub is_constant: bool,
}

impl Words<'_> {
    /// Whether one `Load` or `Store` takes a type that is not made of words.
    fn takes_whole(&self, bits: u32) -> bool {
        !self.is_constant && (bits == 64 && self.options.is_dxc() || bits == 16 && self.options.has_16bit_types())
    }

    fn load_words(&mut self, code: &mut Code<'_>, address: Address, count: u32) -> Result<Id> {
        let uint = code.module.int_type(32, false);
        let ty = shaped(code.module, uint, count);
        if !self.is_constant {
            let pointer = self.pointer(code, address, ty)?;
            return Ok(code.load(pointer));
        }
        let words: Vec<Id> = (0..count).map(|index| constant_word(code, address.after(4 * index))).collect();
        Ok(code.compose(&words))
    }
}

impl ByteAccess for Words<'_> {
    fn load(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id> {
        let count = code.module.component_count(ty);
        match code.module.width(ty) {
            0 => Err(Refusal::new(code.cursor.origin, "buffer addresses")),
            bits if self.takes_whole(bits) => self.pointer(code, address, ty).map(|pointer| code.load(pointer)),
            bits if let Some(words) = word_count(address, bits * count) => {
                self.load_words(code, address, words).map(|words| code.cast(ty, words))
            }
            32.. if count == 1 => Err(misaligned(code)),
            _ if count == 1 => self.load_narrow(code, address, ty),
            bits => {
                let scalar = code.module.component_type(ty);
                let parts = (0..count).map(|index| self.load(code, address.after(index * bits / 8), scalar));
                let parts = parts.collect::<Result<Vec<Id>>>()?;
                Ok(code.compose(&parts))
            }
        }
    }

    fn store(&mut self, code: &mut Code<'_>, address: Address, value: Id) -> Result<()> {
        let ty = code.module[value].ty;
        let bits = code.module.width(ty);
        let count = code.module.component_count(ty);
        let value = match bits {
            0 => return Err(Refusal::new(code.cursor.origin, "buffer addresses")),
            _ if self.takes_whole(bits) => value,
            _ if let Some(words) = word_count(address, bits * count) => {
                let uint = code.module.int_type(32, false);
                let words = shaped(code.module, uint, words);
                code.cast(words, value)
            }
            32.. if count == 1 => return Err(misaligned(code)),
            _ if count == 1 => return self.store_narrow(code, address, value),
            _ => {
                let mut parts = code.parts(value).into_iter().zip(0..);
                return parts.try_for_each(|(part, index)| self.store(code, address.after(index * bits / 8), part));
            }
        };
        let pointer = self.pointer(code, address, code.module[value].ty)?;
        code.store(pointer, value);
        Ok(())
    }

    fn pointer(&mut self, code: &mut Code<'_>, address: Address, ty: Id) -> Result<Id> {
        if self.is_constant {
            return Err(Refusal::new(code.cursor.origin, "stores to uniforms"));
        }
        let Buffer { variable, element } = address.buffer;
        let indices: smallvec::SmallVec<[Id; 2]> = element.into_iter().chain([address.offset(code)]).collect();
        let pointer = code.module.pointer_type(StorageClass::StorageBuffer, ty);
        Ok(code.add(pointer, Draft::access_chain(Op::AccessChain, variable, indices)))
    }

    fn size(&mut self, code: &mut Code<'_>, Buffer { variable, element }: Buffer) -> Result<Id> {
        if self.is_constant {
            return Err(Refusal::new(code.cursor.origin, "size of a constant buffer"));
        }
        let uint = code.module.int_type(32, false);
        let buffer = element.map_or(variable, |element| chain(code, variable, &[element], uint));
        Ok(code.add(uint, Draft::array_length(buffer, 0)))
    }
}

fn misaligned(code: &Code<'_>) -> Refusal {
    Refusal::new(code.cursor.origin, "words at offsets that are not multiples of 4")
}

/// How many words some bits fill, if one access can take them as that.
fn word_count(address: Address, bits: u32) -> Option<u32> {
    let is_aligned = address.moves_by(4) && address.constant.is_multiple_of(4);
    (is_aligned && bits.is_multiple_of(32) && bits <= 128).then_some(bits / 32)
}

fn constant_word(code: &mut Code<'_>, address: Address) -> Id {
    let [register, component] = if address.dynamic.is_some() {
        let offset = address.offset(code);
        let word = code.by(Op::UDiv, offset, 4u64);
        [Op::UDiv, Op::UMod].map(|op| code.by(op, word, 4u64))
    } else {
        [address.constant / REGISTER, address.constant / 4 % 4].map(|number| code.module.uint(number))
    };
    let Buffer { variable, element } = address.buffer;
    let indices: Vec<Id> = element.into_iter().chain([code.module.uint(0), register, component]).collect();
    let uint = code.module.int_type(32, false);
    let pointer = chain(code, variable, &indices, uint);
    code.load(pointer)
}

pub fn byte_buffer_type(module: &mut Module, is_writable: bool) -> Id {
    let name = [if is_writable { writable_prefix(module) } else { "" }, "ByteAddressBuffer"].concat();
    module.add(Section::Globals, Id::NONE, Draft::new(Op::TypeOpaque, Operand::string(&name)))
}

/// Has a constant buffer hold its registers as an array.
pub fn hold_registers(module: &mut Module, variable: Id) {
    let uint = module.int_type(32, false);
    let register = module.vector_type(uint, 4);
    let count = module.uint(register_count(module, module.innermost_held(variable)));
    let registers = module.strided_array_type(register, Some(count), REGISTER);
    let block = module.block_type(&[(registers, 0)]);
    module.name(block, "Registers");
    module.name_member(block, 0, "words");
    let Type::Pointer { class, .. } = module.ty(module[variable].ty) else { return };
    retype(module, variable, class, block);
}
