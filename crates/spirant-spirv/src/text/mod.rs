//! The standard text form of SPIR-V, in both directions.

mod dis;
mod hex_float;
mod names;
mod number;
mod output;

pub use dis::{DisassembleOptions, disassemble, instruction_text};
pub use names::FriendlyNames;
