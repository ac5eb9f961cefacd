//! In GLSL neither `barrier` nor an atomic function orders memory, so what SPIR-V's do besides becomes a barrier of its
//! own.

use spirant_ir::view::{Atomic, AtomicCompareExchange, ControlBarrier, MemoryBarrier, View};
use spirant_ir::{Build, Id, Module};
use spirant_spirv::{Class, MemorySemantics as Semantics, Op, Scope};

use crate::glsl::Target;
use crate::glsl::tables::features::BARRIERS;
use crate::legalize::{Code, rewrite_ops};

const KINDS: Semantics = Semantics::UniformMemory
    .union(Semantics::WorkgroupMemory)
    .union(Semantics::CrossWorkgroupMemory)
    .union(Semantics::AtomicCounterMemory)
    .union(Semantics::ImageMemory);
const BOTH_WAYS: Semantics = Semantics::AcquireRelease.union(Semantics::SequentiallyConsistent);

/// Afterwards each `OpMemoryBarrier` has constants, and its semantics are one or more kinds of memory.
pub fn separate(module: &mut Module, target: Target) {
    let is_wanted = |op: Op| matches!(op.class(), Class::Barrier | Class::Atomic);
    rewrite_ops(module, is_wanted, |code, id| match code.module.view(id) {
        View::MemoryBarrier(MemoryBarrier { memory, semantics }) => {
            fence(code, memory, read(code.module, semantics));
            Id::NONE
        }
        View::ControlBarrier(ControlBarrier { execution, memory, semantics }) => {
            // `subgroupBarrier` orders all memory within the subgroup, and `barrier` orders shared memory.
            let is_subgroup = |scope| code.module.index(scope) == Some(Scope::Subgroup.0);
            let semantics = read(code.module, semantics);
            let is_implied = match is_subgroup(execution) {
                true => is_subgroup(memory),
                false => semantics & KINDS == Semantics::WorkgroupMemory,
            };
            if !is_implied && target.has(&BARRIERS) {
                fence(code, memory, semantics);
            }
            id
        }
        View::Atomic(Atomic { scope, semantics, .. })
        | View::AtomicCompareExchange(AtomicCompareExchange { scope, if_equal: semantics, .. }) => {
            surround(code, id, scope, read(code.module, semantics))
        }
        // To arrive need be no more than a release, if to wait is a whole barrier.
        _ if let &[execution, memory, semantics] = &code.module.args(id).collect::<Vec<_>>()[..]
            && is_split(code.module[id].op) =>
        {
            fence(code, memory, read(code.module, semantics));
            if code.module[id].op == Op::ControlBarrierWaitEXT {
                code.emit(Op::ControlBarrier, Id::NONE, &[execution, memory, semantics]);
            }
            Id::NONE
        }
        _ => id,
    });
}

/// What specialization chooses could be anything.
fn read(module: &Module, semantics: Id) -> Semantics {
    module.index(semantics).map_or(KINDS | BOTH_WAYS, Semantics)
}

fn fence(code: &mut Code<'_>, scope: Id, semantics: Semantics) {
    let scope = code.module.index(scope).unwrap_or(Scope::Device.0);
    if semantics.intersects(KINDS) && scope != Scope::Invocation.0 {
        let operands = [scope, (semantics & KINDS).0].map(|number| code.module.uint(number));
        code.emit(Op::MemoryBarrier, Id::NONE, &operands);
    }
}

fn surround(code: &mut Code<'_>, atomic: Id, scope: Id, semantics: Semantics) -> Id {
    if semantics.intersects(Semantics::Release | BOTH_WAYS) {
        fence(code, scope, semantics);
    }
    if !semantics.intersects(Semantics::Acquire | BOTH_WAYS) {
        return atomic;
    }
    let copy = code.module.duplicate(atomic);
    code.keep(copy);
    fence(code, scope, semantics);
    copy
}

fn is_split(op: Op) -> bool {
    matches!(op, Op::ControlBarrierArriveEXT | Op::ControlBarrierWaitEXT)
}
