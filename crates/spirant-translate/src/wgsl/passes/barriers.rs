//! Each barrier of WGSL makes the whole workgroup wait, and orders one kind of memory.
//!
//! A memory barrier orders memory only together with a control barrier or an atomic (Vulkan, "Synchronizes-With").

use spirant_ir::view::{ControlBarrier, MemoryBarrier, View};
use spirant_ir::{Id, ImageUsage, Module, Section, Table};
use spirant_spirv::{ExecutionModel, MemorySemantics, Op};

use crate::legalize::{Entry, try_rewrite_ops};
use crate::wgsl::builtins::Builtin;
use crate::{Refusal, Result};

const KINDS: [(MemorySemantics, Builtin); 3] = [
    (MemorySemantics::UniformMemory, Builtin::StorageBarrier),
    (MemorySemantics::ImageMemory, Builtin::TextureBarrier),
    (MemorySemantics::WorkgroupMemory, Builtin::WorkgroupBarrier),
];

fn is_barrier(op: Op) -> bool {
    matches!(op, Op::ControlBarrier | Op::MemoryBarrier)
}

fn semantics_of(module: &Module, id: Id) -> u32 {
    match module.view(id) {
        View::ControlBarrier(ControlBarrier { semantics, .. })
        | View::MemoryBarrier(MemoryBarrier { semantics, .. }) => module.index(semantics).unwrap_or(u32::MAX),
        _ => 0,
    }
}

/// Each run of barriers with nothing between them.
fn runs<'a>(module: &Module, mut rest: &'a [Id]) -> impl Iterator<Item = &'a [Id]> {
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(|&id| is_barrier(module[id].op))?..];
        rest.split_off(..rest.iter().take_while(|&&id| is_barrier(module[id].op)).count())
    })
}

/// Says whether there were any.
pub fn lower(module: &mut Module, entry: &Entry, is_atomic: &Table<bool>) -> Result<bool> {
    if !module.has_any(is_barrier) {
        return Ok(false);
    }
    let globals = module.section(Section::Globals);
    let has_atomics = globals.iter().any(|&id| module.held_type(id).is_some_and(|ty| is_atomic[ty]));
    let has_images = globals.iter().any(|&id| module.image(id).is_some_and(|it| it.usage == ImageUsage::Storage));
    // The memory barriers that the control barriers can stand for, and all that those order.
    let mut is_absorbed = Table::<bool>::new(module);
    let mut absorbed = 0;
    let bodies = module.functions.iter().flat_map(|function| &function.blocks).map(|block| &block.body);
    for run in bodies.flat_map(|body| runs(module, body)) {
        if !has_atomics || run.iter().any(|&id| module[id].op == Op::ControlBarrier) {
            for &fence in run.iter().filter(|&&id| module[id].op == Op::MemoryBarrier) {
                is_absorbed[fence] = true;
                absorbed |= semantics_of(module, fence);
            }
        }
    }
    try_rewrite_ops(module, is_barrier, |code, id| {
        if is_absorbed[id] {
            return Ok(Id::NONE);
        }
        if entry.stage != ExecutionModel::GLCompute {
            return Err(Refusal::new(id, "barriers outside compute shaders"));
        }
        let semantics = MemorySemantics(semantics_of(code.module, id) | absorbed);
        let needed =
            KINDS.iter().filter(|&&(bit, it)| semantics.contains(bit) && (has_images || it != Builtin::TextureBarrier));
        if needed.map(|&(_, barrier)| barrier.call(code, Id::NONE, &[])).count() == 0 {
            Builtin::WorkgroupBarrier.call(code, Id::NONE, &[]);
        }
        Ok(Id::NONE)
    })
}
