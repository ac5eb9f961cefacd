//! SPIR-V that a shader spells out itself, through `GL_EXT_spirv_intrinsics`.

use spirant_source::{Name, index};

use crate::{List, NodeId, Type};

index! {
    pub struct SpirvTypeId
}

index! {
    /// The decorations of one declaration.
    pub struct DecorationsId
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpirvInstruction {
    /// The extended instruction set, or [`Name::EMPTY`] for the core one.
    pub set: Name,
    pub opcode: u32,
}

#[derive(Clone, Debug)]
pub struct SpirvType {
    pub instruction: SpirvInstruction,
    pub operands: Vec<SpirvTypeOperand>,
}

#[derive(Clone, Copy, Debug)]
pub enum SpirvTypeOperand {
    /// A literal stands for itself, and any other constant for its id.
    Constant(NodeId),
    Type(Type),
}

/// How the operands of a decoration or an execution mode are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OperandForm {
    Literal,
    Id,
    String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpirvDecoration {
    pub form: OperandForm,
    pub decoration: u32,
    pub operands: List,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpirvMode {
    pub form: OperandForm,
    pub mode: u32,
    pub operands: List,
}
