//! Buffer addresses, which are pointers into the `device` address space.

use spirant_ir::view::{AccessChain, Load, PtrAccessChain, Store, View};
use spirant_ir::{Build, Draft, Id, Module, Table, Type, Use};
use spirant_spirv::{Capability, Class, Op, StorageClass};

use crate::legalize::{Code, rewrite_each};

pub(in crate::msl) fn is_address(module: &Module, value: Id) -> bool {
    module.storage_class(value) == Some(StorageClass::PhysicalStorageBuffer)
}

/// Makes integer arithmetic of each step from one element to another, as the stride need not be the size of any type.
pub(super) fn step_by_bytes(module: &mut Module) {
    if !module.has_any(|op| matches!(op, Op::PtrAccessChain | Op::InBoundsPtrAccessChain)) {
        return;
    }
    let is_step = |module: &Module, id| module.get::<PtrAccessChain>(id).is_some() && is_address(module, id);
    rewrite_each(module, is_step, |code, id| {
        let Some(PtrAccessChain { base, element, indices, .. }) = code.module.get(id) else { return id };
        let indices: Vec<Id> = indices.iter().collect();
        let ty = code.type_of(base);
        let stride = code.module.array_stride(ty).unwrap_or(0);
        let ulong = code.module.int_type(64, false);
        let start = code.emit(Op::ConvertPtrToU, ulong, &[base]);
        let is_wide = code.width(code.type_of(element)) == 64;
        let count = if is_wide { code.cast(ulong, element) } else { code.emit(Op::SConvert, ulong, &[element]) };
        let bytes = code.by(Op::IMul, count, u64::from(stride));
        let sum = code.binary(Op::IAdd, start, bytes);
        let moved = code.emit(Op::ConvertUToPtr, ty, &[sum]);
        code.chain(moved, &indices)
    });
}

/// Puts a cast between addresses as values and addresses as places, so that the types of places may be restated.
///
/// Returns the casts from which places start.
pub(super) fn isolate(module: &mut Module) -> Vec<Id> {
    let mut roots = Vec::new();
    if !module.has_capability(Capability::PhysicalStorageBufferAddresses) {
        return roots;
    }
    let cast = |code: &mut Code<'_>, address: Id| code.emit(Op::Bitcast, code.module[address].ty, &[address]);
    let has_address = |module: &Module, id| module.args(id).any(|operand| is_address(module, operand));
    // A chain becomes a value at once, since a phi or a return may be what uses it.
    let mut places = Table::<Id>::new(module);
    rewrite_each(module, has_address, |code, id| {
        let first: Option<Use> = code.module.uses(id).next().filter(|_| is_access(code.module, id));
        if let Some(used) = first.filter(|used| is_address(code.module, used.value)) {
            let is_chain = code.module.get::<AccessChain>(id).is_some();
            let known = Some(places[used.value]).filter(|place| place.is_some() && !is_chain);
            let place = known.unwrap_or_else(|| *roots.push_mut(cast(code, used.value)));
            code.module.redirect(used, place);
            if is_chain {
                places[id] = code.add(code.module[id].ty, code.module.draft_of(id));
                code.module.rewrite(id, Draft::unary(Op::Bitcast, places[id]));
            }
        }
        id
    });
    roots
}

/// For each type that places start from, the least alignment of an access to it that asks less than Metal's types do.
pub(super) fn alignments(module: &Module) -> Table<Option<u32>> {
    let mut alignments = Table::<Option<u32>>::default();
    if !module.has_capability(Capability::PhysicalStorageBufferAddresses) {
        return alignments;
    }
    for id in module.code() {
        let (View::Load(Load { pointer, access }) | View::Store(Store { pointer, access, .. })) = module.view(id)
        else {
            continue;
        };
        let ty = module.held_type(pointer).unwrap_or_default();
        let natural = match module.ty(ty) {
            Type::Int { .. } | Type::Float { .. } | Type::Pointer { .. } => continue,
            Type::Vector { count, .. } => count.next_power_of_two() * module.width(ty) / 8,
            _ => 16,
        };
        if let Some(align) = access.alignment().filter(|&align| align < natural && is_address(module, pointer)) {
            let least = &mut alignments[module.held_type(module.root(pointer)).unwrap_or_default()];
            *least = Some(least.unwrap_or(align).min(align));
        }
    }
    alignments
}

/// Whether its first operand is a pointer that it follows.
fn is_access(module: &Module, id: Id) -> bool {
    let op = module[id].op;
    matches!(op, Op::Load | Op::Store) || module[id].is_access_chain() || op.class() == Class::Atomic
}
