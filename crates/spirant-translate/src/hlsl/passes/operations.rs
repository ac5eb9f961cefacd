//! Rewrites single instructions that HLSL lacks, or has in another form.

use spirant_ir::view::{Atomic, CompositeExtract, SpecConstantComposite, SpecConstantOp};
use spirant_ir::{Attribute, Build, Draft, Flags, Id, Module, Section};
use spirant_spirv::{BuiltIn, Class, MemorySemantics, Op, StorageClass};

use super::bits::lower_bitcast;
use super::images;
use crate::hlsl::facts::{innermost_held, is_float, variables};
use crate::legalize::{Code, rewrite_each};

/// Rasterizer-ordered views stand for the first two, the third is a hint, and the wait that follows the last
/// becomes a whole barrier.
const DROPPED: [Op; 4] =
    [Op::BeginInvocationInterlockEXT, Op::EndInvocationInterlockEXT, Op::AssumeTrueKHR, Op::ControlBarrierArriveEXT];

pub fn lower(module: &mut Module) {
    let mut found = None;
    let mut position = |module: &mut Module| *found.get_or_insert_with(|| fragment_position(module));
    let is_wanted = |module: &Module, id: Id| {
        let op = module[id].op;
        matches!(op, Op::Bitcast | Op::ImageTexelPointer | Op::ExpectKHR | Op::ControlBarrierWaitEXT)
            || DROPPED.contains(&op)
            || matches!(op.class(), Class::Image | Class::Atomic)
    };
    rewrite_each(module, is_wanted, |code, id| match code.module[id].op {
        Op::Bitcast => lower_bitcast(code, id).unwrap_or(id),
        Op::ExpectKHR => code.module.args(id).next().unwrap_or(id),
        Op::ControlBarrierWaitEXT => {
            let scopes: Vec<Id> = code.module.args(id).take(2).collect();
            let all_memory = code.module.uint(MemorySemantics::UniformMemory.union(MemorySemantics::WorkgroupMemory).0);
            code.add(Id::NONE, Draft::new(Op::ControlBarrier, scopes).with([all_memory]))
        }
        op if DROPPED.contains(&op) => Id::NONE,
        op if op.class() == Class::Atomic => lower_atomic(code, id).unwrap_or(id),
        _ => {
            images::lower(code, id, &mut position);
            id
        }
    });
}

fn fragment_position(module: &mut Module) -> Id {
    let is_position = |&variable: &Id| module.built_in(variable) == Some(BuiltIn::FragCoord);
    variables(module).into_iter().find(is_position).unwrap_or_else(|| {
        let float = module.float_type(32);
        let ty = module.vector_type(float, 4);
        let variable = module.global_variable(StorageClass::Input, ty, None);
        module.decorate(variable, Attribute::BuiltIn(BuiltIn::FragCoord));
        variable
    })
}

/// Leaves only the operations that have an `Interlocked` function.
fn lower_atomic(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let module = &mut *code.module;
    let Atomic { op, pointer, scope, semantics, value } = module.get(id)?;
    let held = module.held_type(pointer).unwrap_or_default();
    let is_bytes = module[innermost_held(module, module.root(pointer))].op == Op::TypeOpaque;
    let moves_only = matches!(op, Op::AtomicLoad | Op::AtomicStore | Op::AtomicExchange);
    // Bytes have no type, so a float passes as its bits.
    let ty = if is_bytes && moves_only && is_float(module, held) { module.int_type(32, false) } else { held };
    let (new, value) = match (op, value) {
        _ if module.scalar(ty).is_none() => return None,
        (Op::AtomicLoad, _) => (Op::AtomicOr, module.zero(ty)),
        (Op::AtomicIIncrement, _) => (Op::AtomicIAdd, module.constant_bits(ty, 1)),
        (Op::AtomicIDecrement, _) => (Op::AtomicIAdd, module.constant_bits(ty, u64::MAX)),
        (Op::AtomicISub, Some(value)) => {
            let zero = module.zero(ty);
            (Op::AtomicIAdd, code.emit(Op::ISub, ty, &[zero, value]))
        }
        (Op::AtomicStore | Op::AtomicExchange, Some(value)) => (Op::AtomicExchange, code.cast(ty, value)),
        _ => return None,
    };
    let old = code.emit(new, ty, &[pointer, scope, semantics, value]);
    Some(if op == Op::AtomicStore { Id::NONE } else { code.cast(held, old) })
}

/// `precise` on a variable covers all that its value is computed from, so only the last of each run needs one.
pub fn trim_precise(module: &mut Module) {
    module.edit_functions(|module, function| {
        let mut covered = Vec::new();
        for id in function.body().filter(|&id| module[id].flags.contains(Flags::PRECISE)) {
            covered.extend(module.args(id));
        }
        let mut others = hashbrown::HashSet::new();
        if !covered.is_empty() {
            let plain = function.insts().filter(|&id| !module[id].flags.contains(Flags::PRECISE));
            others.extend(plain.flat_map(|id| module.args(id)));
        }
        covered.into_iter().filter(|id| !others.contains(id)).for_each(|id| module[id].flags -= Flags::PRECISE);
        true
    });
}

/// Makes each `OpSpecConstantOp` the instruction within it, which is then a `static const` of that expression.
pub fn open_spec_expressions(module: &mut Module) {
    for id in module.section(Section::Globals).to_vec() {
        let Some(SpecConstantOp { operation }) = module.get(id) else { continue };
        module.rewrite(id, operation.draft());
        // The compilers take no part of a vector as the length of an array.
        if let Some(CompositeExtract { composite, indices }) = module.get(id)
            && let Some(SpecConstantComposite { parts }) = module.get(composite).filter(|_| indices.len() == 1)
            && let Some(part) = indices.get(0).and_then(|index| parts.get(index as usize))
        {
            module.rewrite(id, Draft::unary(Op::CopyObject, part));
        }
    }
}
