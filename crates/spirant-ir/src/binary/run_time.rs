//! Operands that must not be written as constants.
//!
//! Some values are undefined behavior if the code runs with them, but make the whole module invalid as constants: a
//! negative index, say. Passes can turn any operand into a constant, so the writer puts a copy in between.

use spirant_spirv::{Capability, Class, Op, OperandKind, StorageClass};

use crate::{Flags, Id, Module};

impl Module {
    /// The operands that are constants which the instruction could not have, each after its index.
    #[inline]
    pub(super) fn constants_to_copy(&self, id: Id) -> impl Iterator<Item = (usize, Id)> {
        let is_left_to_run_time = self[id].flags.contains(Flags::RUN_TIME);
        self.indexed_args(id).filter(move |&(index, used)| {
            self.is_constant(used)
                && (is_left_to_run_time && self.is_restricted(id, index)
                    || is_any_access_chain(self[id].op) && self.is_negative(used) && self.is_logical(id))
        })
    }

    /// Whether there are any [constants to copy](Self::constants_to_copy).
    #[inline]
    pub(super) fn needs_copies(&self, id: Id) -> bool {
        (self[id].flags.contains(Flags::RUN_TIME) || is_any_access_chain(self[id].op))
            && self.constants_to_copy(id).next().is_some()
    }

    /// Notes whether a new instruction leaves a restricted operand to run time.
    #[inline(always)]
    pub(super) fn note_run_time(&mut self, id: Id, op: Op, class: Class) {
        let may_be_restricted = !matches!(class, Class::Arithmetic | Class::Composite | Class::ControlFlow)
            && !matches!(class, Class::Bit | Class::Conversion | Class::RelationalAndLogical)
            && !matches!(op, Op::Load | Op::Store | Op::AccessChain | Op::ExtInst | Op::FunctionCall);
        if may_be_restricted {
            self.flag_run_time(id);
        }
    }

    fn flag_run_time(&mut self, id: Id) {
        let is_left = |(index, used): (usize, Id)| {
            self[used].op.class() != Class::ConstantCreation && self.is_restricted(id, index)
        };
        if self.indexed_args(id).any(is_left) {
            self[id].flags |= Flags::RUN_TIME;
        }
    }

    #[inline]
    fn indexed_args(&self, id: Id) -> impl Iterator<Item = (usize, Id)> {
        self.operands(id).iter().enumerate().filter_map(|(index, operand)| Some((index, operand.id()?)))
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
        self.storage_class(pointer) != Some(StorageClass::PhysicalStorageBuffer) && !self.has_physical_addressing
    }
}

fn is_any_access_chain(op: Op) -> bool {
    matches!(
        op,
        Op::AccessChain
            | Op::InBoundsAccessChain
            | Op::PtrAccessChain
            | Op::InBoundsPtrAccessChain
            | Op::UntypedAccessChainKHR
            | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedPtrAccessChainKHR
            | Op::UntypedInBoundsPtrAccessChainKHR
    )
}
