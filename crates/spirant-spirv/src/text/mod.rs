//! The standard text form of SPIR-V, in both directions.

mod allowance;
mod asm;
mod dis;
mod listing;
mod names;
mod number;
mod output;

pub use asm::{AssembleError, AssembleOptions, assemble};
pub(crate) use dis::parsed_text;
pub use dis::{DisassembleOptions, disassemble, instruction_text, write_disassembly};
pub use listing::listing;
pub use names::FriendlyNames;
pub(crate) use number::{encoding_name, write_number};

/// The bits of a literal number of a type, as the assembler reads it.
pub fn read_literal(text: &str, ty: crate::read::NumberType) -> Option<u64> {
    number::read_number(text.as_bytes(), ty).ok()
}
