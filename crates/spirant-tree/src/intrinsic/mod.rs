//! Operations that a language offers as built-in functions.
//!
//! An [`Operation`] is data in SPIR-V's terms. A front end's table names one for each function, folding computes it,
//! and lowering writes it, so neither of those two knows a function by its name.

mod fold;
mod fold_required;
mod sampling;

use spirant_source::{Name, index};
use spirant_spirv::{ExtSet, GatherModes, GroupOperation, MemorySemantics, Op, Scope};

pub use self::sampling::{Role, Sampling};
use crate::{Scalar, Shader, Storage, Tree, Value, VariableId};

index! {
    pub struct IntrinsicId
}

/// A built-in function that the shader calls.
#[derive(Clone, Copy, Debug)]
pub struct Intrinsic {
    pub name: Name,
    pub operation: Operation,
    /// A bit for each argument that the call writes.
    pub written: u16,
    /// The front end's own number for the function.
    pub row: u16,
}

impl Intrinsic {
    /// Whether the call writes the argument at `index`.
    pub fn writes(&self, index: usize) -> bool {
        index < 16 && self.written >> index & 1 != 0
    }
}

/// What a call does. Arguments are in the order that GLSL gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// One instruction on the arguments that are read. Those that are written receive its result, or parts of it.
    Core(Opcodes),
    /// The same, for an extended instruction set.
    Extended(ExtSet, Opcodes),
    /// `mix` by booleans: the second argument where the third is true, and otherwise the first.
    Select,
    /// The product of two matrices, component by component.
    MultiplyComponents,
    /// A dot product of integer vectors, or of four bytes in each of two words. A third argument is added to it.
    IntegerDot,
    /// Writes the second argument to the first, as a float of eight bits that does not overflow.
    SaturatedConvert,
    Clock(Scope),
    /// An atomic instruction on memory, a counter or a texel, with optional scope and semantics.
    Atomic(Opcodes),
    /// A barrier instruction whose scopes and semantics are the arguments, or these where there are none.
    Barrier(Op, Barrier),
    /// An instruction whose scope is the subgroup.
    Subgroup(Opcodes, Option<GroupOperation>),
    /// An exchange within a quad, in this direction.
    QuadSwap(u8),
    /// A subgroup instruction from before SPIR-V 1.3, which takes one component at a time.
    Invocations(Opcodes, Option<GroupOperation>),
    /// A ballot of the first 64 invocations, as one integer.
    Ballot64,
    Sample(Sampling),
    /// The footprint that a lookup would have.
    Footprint(Sampling),
    GatherPattern(GatherModes, Sampling),
    /// An instruction on the image within its first argument: a query, a read or a write.
    Image(Op, Sampling),
    /// An instruction with an argument that names a payload or attributes by location.
    Located(Op, Located),
    /// An instruction on cooperative matrices, cooperative vectors or tensors, whose operands have rules of their own.
    Cooperative(Op),
    /// An instruction that makes its first argument from the matrix in its second, and may take a function.
    MatrixFunction(Op),
    Printf,
    Abort,
    /// A function that only OpenGL's own compilers have.
    Unsupported,
}

/// The opcode for each class of component that the first argument may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcodes {
    pub float: u16,
    pub signed: u16,
    pub unsigned: u16,
    pub boolean: u16,
}

impl Opcodes {
    pub const fn same(opcode: u16) -> Self {
        Self { float: opcode, signed: opcode, unsigned: opcode, boolean: opcode }
    }

    pub fn of(self, component: Option<Scalar>) -> u16 {
        match component {
            Some(Scalar::Bool) => self.boolean,
            Some(scalar) if scalar.is_signed() => self.signed,
            Some(scalar) if scalar.is_unsigned() => self.unsigned,
            _ => self.float,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Barrier {
    pub scope: Scope,
    pub semantics: MemorySemantics,
}

/// What a location among the arguments of a ray-tracing call refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Located {
    Payload,
    CallableData,
    HitObjectAttributes,
}

impl Located {
    /// The variable of this kind that a shader declares at a location.
    pub fn find(self, tree: &Tree, shader: &Shader, location: Value) -> Option<VariableId> {
        let storages = match self {
            Self::Payload => [Storage::Payload, Storage::PayloadIn],
            Self::CallableData => [Storage::CallableData, Storage::CallableDataIn],
            Self::HitObjectAttributes => [Storage::HitObjectAttributeNv, Storage::HitObjectAttributeExt],
        };
        shader.interface.iter().copied().find(|&variable| {
            let qualifier = tree[variable].qualifier;
            storages.contains(&qualifier.storage)
                && tree[qualifier.layout].location.map(u64::from) == Some(location.as_u64())
        })
    }
}

impl Operation {
    /// Which argument is a location, and of what.
    pub fn location(self, argument_count: usize) -> Option<(usize, Located)> {
        match self {
            Self::Located(Op::HitObjectRecordFromQueryEXT, located) => Some((3, located)),
            Self::Located(_, located) => Some((argument_count.checked_sub(1)?, located)),
            _ => None,
        }
    }
}

/// Whether an instruction is `OpDPdx` or one of its kin.
#[inline]
pub fn is_derivative(op: Op) -> bool {
    (Op::DPdx.0..=Op::FwidthCoarse.0).contains(&op.0)
}

/// How many values an atomic instruction takes besides its pointer, its scope and its semantics.
pub fn atomic_value_count(op: Op) -> usize {
    match op {
        Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement => 0,
        Op::AtomicCompareExchange => 2,
        _ => 1,
    }
}
