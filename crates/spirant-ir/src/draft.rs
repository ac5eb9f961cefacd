//! Instructions that are yet to be made.

use spirant_spirv::{
    AddressingModel, Capability, ExecutionMode, ExecutionModel, FunctionControl, LoopControl, MemoryModel, Op,
    SelectionControl, StorageClass,
};

use crate::{Id, Operand, Operands};

/// An opcode and its operands, to create an instruction from or to rewrite one as. It borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub(crate) op: Op,
    pub(crate) operands: Operands,
}

impl Draft {
    /// For an opcode that has no constructor here, or that comes out of a table. Nothing checks the operands.
    #[inline]
    pub fn new(op: Op, operands: impl IntoIterator<Item: Into<Operand>>) -> Self {
        Self::bare(op).with(operands)
    }

    /// For an opcode that takes no operands.
    #[inline]
    pub fn bare(op: Op) -> Self {
        Self::of(op, &[])
    }

    #[inline]
    pub(crate) fn of(op: Op, operands: &[Operand]) -> Self {
        Self { op, operands: Operands::from_slice(operands) }
    }

    /// Adds optional operands at the end.
    #[inline]
    pub fn with(mut self, operands: impl IntoIterator<Item: Into<Operand>>) -> Self {
        self.operands.extend(operands.into_iter().map(Into::into));
        self
    }
}

/// Values.
impl Draft {
    #[inline]
    pub fn unary(op: Op, operand: Id) -> Self {
        Self::of(op, &[operand.into()])
    }

    #[inline]
    pub fn binary(op: Op, left: Id, right: Id) -> Self {
        Self::of(op, &[left.into(), right.into()])
    }

    #[inline]
    pub fn select(condition: Id, if_true: Id, if_false: Id) -> Self {
        Self::of(Op::Select, &[condition.into(), if_true.into(), if_false.into()])
    }

    #[inline]
    pub fn extended(import: Id, number: u32, arguments: impl IntoIterator<Item = Id>) -> Self {
        Self::of(Op::ExtInst, &[import.into(), number.into()]).with(arguments)
    }

    #[inline]
    pub fn construct(parts: impl IntoIterator<Item = Id>) -> Self {
        Self::new(Op::CompositeConstruct, parts)
    }

    #[inline]
    pub fn extract(composite: Id, indices: impl IntoIterator<Item = u32>) -> Self {
        Self::of(Op::CompositeExtract, &[composite.into()]).with(indices)
    }

    #[inline]
    pub fn insert(object: Id, composite: Id, indices: impl IntoIterator<Item = u32>) -> Self {
        Self::of(Op::CompositeInsert, &[object.into(), composite.into()]).with(indices)
    }

    #[inline]
    pub fn shuffle(first: Id, second: Id, components: impl IntoIterator<Item = u32>) -> Self {
        Self::of(Op::VectorShuffle, &[first.into(), second.into()]).with(components)
    }

    /// An operation that is done when the module is specialized.
    pub fn specialized(operation: Self) -> Self {
        Self::of(Op::SpecConstantOp, &[u32::from(operation.op).into()]).with(operation.operands)
    }
}

/// Memory.
impl Draft {
    #[inline]
    pub fn variable(class: StorageClass, initializer: Option<Id>) -> Self {
        Self::of(Op::Variable, &[class.0.into()]).with(initializer)
    }

    #[inline]
    pub fn load(pointer: Id) -> Self {
        Self::of(Op::Load, &[pointer.into()])
    }

    #[inline]
    pub fn store(pointer: Id, value: Id) -> Self {
        Self::of(Op::Store, &[pointer.into(), value.into()])
    }

    /// `op` is `AccessChain` or `InBoundsAccessChain`.
    #[inline]
    pub fn access_chain(op: Op, base: Id, indices: impl IntoIterator<Item = Id>) -> Self {
        Self::of(op, &[base.into()]).with(indices)
    }

    pub fn array_length(structure: Id, member: u32) -> Self {
        Self::of(Op::ArrayLength, &[structure.into(), member.into()])
    }
}

/// Control flow.
impl Draft {
    /// Each value comes with the label of the block that it comes from.
    #[inline]
    pub fn phi(incoming: impl IntoIterator<Item = (Id, Id)>) -> Self {
        Self::new(Op::Phi, incoming.into_iter().flat_map(|(value, label)| [value, label]))
    }

    #[inline]
    pub fn selection_merge(merge: Id) -> Self {
        Self::of(Op::SelectionMerge, &[merge.into(), SelectionControl::None.0.into()])
    }

    #[inline]
    pub fn loop_merge(merge: Id, continue_target: Id) -> Self {
        Self::of(Op::LoopMerge, &[merge.into(), continue_target.into(), LoopControl::None.0.into()])
    }

    #[inline]
    pub fn branch(target: Id) -> Self {
        Self::of(Op::Branch, &[target.into()])
    }

    #[inline]
    pub fn branch_if(condition: Id, if_true: Id, if_false: Id) -> Self {
        Self::of(Op::BranchConditional, &[condition.into(), if_true.into(), if_false.into()])
    }

    /// Each case is the bits of a value that is `width` bits wide, and a label.
    pub fn switch(selector: Id, default: Id, width: u32, cases: impl IntoIterator<Item = (u64, Id)>) -> Self {
        let case = |(bits, label): (u64, Id)| Operand::number(bits, width).into_iter().chain([label.into()]);
        Self::of(Op::Switch, &[selector.into(), default.into()]).with(cases.into_iter().flat_map(case))
    }

    /// A return, with a value or without.
    #[inline]
    pub fn leave(value: Option<Id>) -> Self {
        Self::new(if value.is_some() { Op::ReturnValue } else { Op::Return }, value)
    }

    pub fn call(function: Id, arguments: impl IntoIterator<Item = Id>) -> Self {
        Self::of(Op::FunctionCall, &[function.into()]).with(arguments)
    }

    pub fn function(control: FunctionControl, signature: Id) -> Self {
        Self::of(Op::Function, &[control.0.into(), signature.into()])
    }
}

/// What [`Module::declare`](crate::Module::declare) takes.
impl Draft {
    pub fn capability(capability: Capability) -> Self {
        Self::new(Op::Capability, [capability.0])
    }

    pub fn extension(name: &str) -> Self {
        Self::new(Op::Extension, Operand::string(name))
    }

    pub fn import(name: &str) -> Self {
        Self::new(Op::ExtInstImport, Operand::string(name))
    }

    pub fn memory_model(addressing: AddressingModel, memory: MemoryModel) -> Self {
        Self::new(Op::MemoryModel, [addressing.0, memory.0])
    }

    pub fn entry_point(model: ExecutionModel, function: Id, name: &str, interface: &[Id]) -> Self {
        let head = Self::of(Op::EntryPoint, &[model.0.into(), function.into()]);
        head.with(Operand::string(name)).with(interface.iter().copied())
    }

    pub fn execution_mode(function: Id, mode: ExecutionMode, parameters: &[u32]) -> Self {
        Self::of(Op::ExecutionMode, &[function.into(), mode.0.into()]).with(parameters.iter().copied())
    }

    pub fn string(text: &str) -> Self {
        Self::new(Op::String, Operand::string(text))
    }
}
