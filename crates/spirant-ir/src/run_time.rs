//! Operands that must not be written as constants.
//!
//! Some values are undefined behavior if the code runs with them, but make the whole module invalid as constants: a
//! negative index, say. Passes can turn any operand into a constant, so the writer puts a copy in between.

use spirant_spirv::{Capability, Class, Op, OperandKind, StorageClass};

use crate::{Flags, Id, Module};

impl Module {
    /// Whether an operand is a constant that the instruction could not have.
    #[inline]
    pub(crate) fn must_copy(&self, id: Id, index: usize) -> bool {
        let used = self.arg(id, index);
        self.is_constant(used)
            && (self[id].flags.contains(Flags::RUN_TIME) && self.is_restricted(id, index)
                || is_any_access_chain(self[id].op) && self.is_negative(used) && self.is_logical(id))
    }

    /// Whether [`must_copy`](Self::must_copy) holds for any operand.
    #[inline]
    pub(crate) fn needs_copies(&self, id: Id) -> bool {
        (self[id].flags.contains(Flags::RUN_TIME) || is_any_access_chain(self[id].op))
            && (0..self.operands(id).len()).any(|index| self.must_copy(id, index))
    }

    /// Notes whether a new instruction leaves a restricted operand to run time.
    #[inline]
    pub(crate) fn note_run_time(&mut self, id: Id, class: Class) {
        let may_be_restricted = !matches!(class, Class::Arithmetic | Class::Composite | Class::ControlFlow)
            && !matches!(self[id].op, Op::Load | Op::Store | Op::AccessChain | Op::ExtInst);
        let is_left = |index: usize| {
            let used = self.arg(id, index);
            used.is_some() && self[used].op.class() != Class::ConstantCreation && self.is_restricted(id, index)
        };
        if may_be_restricted && (0..self.operands(id).len()).any(is_left) {
            self[id].flags |= Flags::RUN_TIME;
        }
    }

    /// Whether only some constants are valid as an operand.
    fn is_restricted(&self, id: Id, index: usize) -> bool {
        let has_strict_stride = || self.has_capability(Capability::CooperativeMatrixLayoutsARM);
        match (self[id].op, index) {
            (Op::SetMeshOutputsEXT, _) | (Op::RayQueryInitializeKHR | Op::CopyMemorySized, 2) => true,
            (Op::ImageGatherQCOM, 3) => true,
            (Op::CooperativeMatrixLoadKHR, 2) | (Op::CooperativeMatrixStoreKHR, 3) => has_strict_stride(),
            // The element of a block must be 0.
            (Op::PtrAccessChain | Op::InBoundsPtrAccessChain, 1)
            | (Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR, 2) => self.is_logical(id),
            (op, _) => {
                let skipped = usize::from(op.has_result_type()) + usize::from(op.has_result());
                let kind = op.operands().get(skipped + index).map(|operand| operand.kind);
                matches!(kind, Some(OperandKind::IdScope | OperandKind::IdMemorySemantics))
            }
        }
    }

    fn is_negative(&self, constant: Id) -> bool {
        self.number(constant).is_some_and(|value| value.as_f64() < 0.0)
    }

    fn is_logical(&self, pointer: Id) -> bool {
        self.storage_class(pointer) != StorageClass::PhysicalStorageBuffer && !self.has_physical_addressing
    }
}

#[rustfmt::skip]
fn is_any_access_chain(op: Op) -> bool {
    matches!(
        op,
        Op::AccessChain | Op::InBoundsAccessChain | Op::PtrAccessChain | Op::InBoundsPtrAccessChain
            | Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR
    )
}
