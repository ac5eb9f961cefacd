//! Metal has no fence that is not a barrier too, and no barrier outside the stages that have workgroups.

use spirant_ir::view::{ControlBarrier, MemoryBarrier};
use spirant_ir::{Draft, Id, Module};
use spirant_spirv::{ExecutionModel, Op, Scope};

use crate::legalize::rewrite_ops;

pub(super) fn merge_fences(module: &mut Module, stage: ExecutionModel) {
    if matches!(stage, ExecutionModel::Vertex | ExecutionModel::Fragment) {
        let is_barrier = |op| matches!(op, Op::ControlBarrier | Op::MemoryBarrier);
        rewrite_ops(module, is_barrier, |_, _| Id::NONE);
        return;
    }
    if !module.has_any(|op| op == Op::MemoryBarrier) {
        return;
    }
    module.edit_functions(|module, function| {
        for block in &mut function.blocks {
            block.body.dedup_by(|next, fence| absorb(module, *fence, *next).is_some());
        }
        true
    });
}

/// Makes a fence do the job of the barrier of a workgroup, or the fence, that follows it.
fn absorb(module: &mut Module, fence: Id, next: Id) -> Option<()> {
    let first = module.get::<MemoryBarrier>(fence)?;
    let (op, scope, semantics) = match module.get(next) {
        Some(ControlBarrier { execution, semantics, .. }) => (Op::ControlBarrier, execution, semantics),
        None => module.get(next).map(|MemoryBarrier { memory, semantics }| (Op::MemoryBarrier, memory, semantics))?,
    };
    module.index(scope).filter(|&scope| scope <= Scope::Workgroup.0)?;
    let both = module.index(first.semantics)? | module.index(semantics)?;
    let both = module.uint(both);
    let scopes = if op == Op::ControlBarrier { &[scope, scope][..] } else { &[scope] };
    module.rewrite(fence, Draft::new(op, scopes.iter().copied()).with([both]));
    Some(())
}
