//! What an instruction reads and writes, as far as the order of evaluation goes.

use spirant_ir::view::{Call, Glsl, Load, Store, Variable};
use spirant_ir::{Id, Module, Purity};
use spirant_spirv::{Op, StorageClass};

use super::Facts;

/// The memory behind a pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Memory {
    /// A variable of the function.
    Local(Id),
    /// A variable that no other invocation writes, and no other name stands for.
    Private(Id),
    /// What other invocations see, which may go by several names.
    Shared,
    /// Any but a local: the pointer is a parameter, or its origin is lost.
    Unknown,
}

#[inline]
pub(super) fn is_local(module: &Module, id: Id) -> bool {
    module.get::<Variable>(id).is_some_and(|variable| variable.class == StorageClass::Function)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn memory_of(module: &Module, pointer: Id) -> Memory {
    let root = module.root(pointer);
    match (module[root].op, module.storage_class(pointer)) {
        (Op::Variable, Some(StorageClass::Function)) => Memory::Local(root),
        (Op::Variable, Some(StorageClass::Private | StorageClass::Output)) => Memory::Private(root),
        (_, Some(StorageClass::Function | StorageClass::Private | StorageClass::Output)) => Memory::Unknown,
        _ => Memory::Shared,
    }
}

/// Whether it must run even if its result is not used.
#[inline]
pub(super) fn has_effects(module: &Module, facts: &Facts, id: Id, purity: Purity) -> bool {
    purity == Purity::Effects && !module.get::<Call>(id).is_some_and(|call| facts.marks[call.function].is_quiet)
}

/// What a value depends on besides its operands.
#[derive(Clone, Copy)]
pub(super) enum Reads {
    Nothing,
    One(Memory),
    Anything,
}

#[inline]
pub(super) fn reads(module: &Module, facts: &Facts, id: Id, purity: Purity) -> Reads {
    match purity {
        _ if facts.marks[id].is_guard => Reads::Anything,
        Purity::Speculable | Purity::Pure => Reads::Nothing,
        _ if let Some(Load { pointer, .. }) = module.get(id) => Reads::One(memory_of(module, pointer)),
        _ if module[id].op == Op::FunctionCall => Reads::Anything,
        // Derivatives and their kin depend on which invocations are active, which only an effect changes.
        Purity::Local | Purity::Removable => Reads::One(Memory::Shared),
        Purity::Effects => Reads::Anything,
    }
}

/// Gives `write` all that an instruction with effects may write.
pub(super) fn writes(module: &Module, id: Id, mut write: impl FnMut(Memory)) {
    if let Some(Store { pointer, .. }) = module.get(id) {
        return write(memory_of(module, pointer));
    }
    let pointers = module.args(id).filter(|&operand| module.storage_class(operand).is_some());
    pointers.for_each(|pointer| write(memory_of(module, pointer)));
    // `Modf` and `Frexp` write only through their pointers.
    if module.get::<Glsl>(id).is_none() {
        write(Memory::Unknown);
    }
}
