//! Variables and functions.

use bitflags::bitflags;
use smallvec::SmallVec;
use spirant_source::{Name, Pos, index};

use crate::{NodeId, Qualifier, SpirvInstruction, Type, Values};

index! {
    pub struct VariableId
}

index! {
    pub struct FunctionId
}

/// A variable, a parameter, a named constant or an instance of a block.
///
/// Its uses keep the qualifier that it had at the time; the one here is final.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub qualifier: Qualifier,
    pub at: Pos,
    pub value: Option<InitialValue>,
    /// A block without an instance name. Its `name` is made up, and stays out of the module.
    pub anonymous: bool,
}

impl Variable {
    pub fn new(name: Name, ty: Type, qualifier: Qualifier, at: Pos) -> Self {
        Self { name, ty, qualifier, at, value: None, anonymous: false }
    }
}

/// The value of a constant or of an initialized uniform. Other variables are initialized by assignment.
#[derive(Clone, Copy, Debug)]
pub enum InitialValue {
    /// For a specialization constant, its default.
    Folded(Values),
    /// Computed from specialization constants.
    Specialized(NodeId),
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    /// The name with its parameter types, which tells overloads apart and names the function in a module.
    pub symbol: Name,
    /// The end of the parameters, which is where glslang places a function.
    pub at: Pos,
    pub name_at: Pos,
    pub result: Type,
    pub result_qualifier: Qualifier,
    /// Variables that the body uses. One that has no name has [`Name::EMPTY`].
    pub parameters: SmallVec<[VariableId; 4]>,
    pub flags: FunctionFlags,
    /// A block; none for a prototype and for a definition without statements.
    pub body: Option<NodeId>,
    /// The closing brace of the definition.
    pub end: Pos,
    /// What a call is, for a function declared with `spirv_instruction`.
    pub instruction: Option<SpirvInstruction>,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FunctionFlags: u8 {
        const DEFINED = 1 << 0;
        const PROTOTYPED = 1 << 1;
        const INLINE = 1 << 2;
        const DONT_INLINE = 1 << 3;
    }
}
