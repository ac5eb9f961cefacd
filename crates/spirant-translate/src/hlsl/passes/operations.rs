//! Rewrites single instructions that HLSL lacks, or has in another form.

use smallvec::SmallVec;
use spirant_ir::view::{CompositeExtract, SpecConstantComposite, Store};
use spirant_ir::{Attribute, Build, Draft, Flags, Id, Module, Table};
use spirant_numeric::Scalar;
use spirant_spirv::{BuiltIn, Class, Decoration, MemorySemantics, Op, StorageClass};

use super::images;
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
        op == Op::CompositeExtract && module.args(id).any(|whole| is_blank(module[whole].op)) || is_lowered(op)
    };
    if !module.has_any(|op| is_lowered(op) || is_blank(op)) {
        return;
    }
    rewrite_each(module, is_wanted, |code, id| match code.module[id].op {
        // DXC takes no part of `(T)0`.
        Op::CompositeExtract => code.0.module.zero(code.0.module[id].ty),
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

#[inline]
fn is_lowered(op: Op) -> bool {
    matches!(op, Op::ImageTexelPointer | Op::ExpectKHR | Op::ControlBarrierWaitEXT)
        || DROPPED.contains(&op)
        || matches!(op.class(), Class::Image | Class::Atomic)
}

fn is_blank(op: Op) -> bool {
    matches!(op, Op::ConstantNull | Op::Undef)
}

fn fragment_position(module: &mut Module) -> Id {
    let is_position = |&variable: &Id| module.built_in(variable) == Some(BuiltIn::FragCoord);
    module.variables().into_iter().find(is_position).unwrap_or_else(|| {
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
    let op = module[id].op;
    let mut operands: Vec<Id> = module.args(id).collect();
    let held = module.held_type(operands[0])?;
    let is_bytes = module[module.innermost_held(module.root(operands[0]))].op == Op::TypeOpaque;
    let needs_type = matches!(op, Op::AtomicSMin | Op::AtomicSMax | Op::AtomicUMin | Op::AtomicUMax)
        || matches!(op, Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT);
    module.scalar(held).filter(|_| !needs_type)?;
    // The methods of a buffer of bytes take unsigned integers.
    let ty = if is_bytes { code.signed_type(held, false) } else { held };
    let value_count = match op {
        Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement => 0,
        Op::AtomicCompareExchange => 2,
        _ => 1,
    };
    let first_value = operands.len() - value_count;
    operands[first_value..].iter_mut().for_each(|value| *value = code.cast(ty, *value));
    let (new, value) = match op {
        Op::AtomicLoad => (Op::AtomicOr, Some(code.module.zero(ty))),
        Op::AtomicIIncrement => (Op::AtomicIAdd, Some(code.number(ty, 1u64))),
        Op::AtomicIDecrement => (Op::AtomicIAdd, Some(code.number(ty, u64::MAX))),
        Op::AtomicISub => {
            let zero = code.module.zero(ty);
            (Op::AtomicIAdd, operands.pop().map(|value| code.binary(Op::ISub, zero, value)))
        }
        Op::AtomicStore => (Op::AtomicExchange, None),
        _ => (op, None),
    };
    let old = code.add(ty, Draft::new(new, operands).with(value));
    Some(if op == Op::AtomicStore { Id::NONE } else { code.cast(held, old) })
}

/// DXC takes it that signed arithmetic never overflows, where SPIR-V has it wrap. So it is done without a sign.
pub fn wrap_signed(module: &mut Module, least_width: u32) {
    let is_wide_and_signed = |scalar: Scalar| scalar.is_signed() && scalar.bits() >= least_width;
    let may_overflow = |module: &Module, id: Id| {
        matches!(module[id].op, Op::IAdd | Op::ISub | Op::IMul | Op::SNegate)
            && module.component_scalar(module[id].ty).is_some_and(is_wide_and_signed)
            && !module.has_decoration(id, Decoration::NoSignedWrap)
    };
    rewrite_each(module, may_overflow, |code, id| {
        let signed = code.type_of(id);
        let unsigned = code.signed_type(signed, false);
        let mut operands: SmallVec<[Id; 2]> = code.module.args(id).collect();
        operands.iter_mut().for_each(|operand| *operand = code.cast(unsigned, *operand));
        let draft = match code.module[id].op {
            Op::SNegate => Draft::binary(Op::ISub, code.number(unsigned, 0u64), operands[0]),
            op => Draft::new(op, operands),
        };
        let wrapped = code.value(unsigned, draft);
        code.cast(signed, wrapped)
    });
}

/// FXC refuses to read shared memory to which nothing is stored, even by an atomic, so that starts at zero.
pub fn clear_unwritten_memory(module: &mut Module) {
    let mut shared = module.variables();
    shared.retain(|&variable| module.storage_class(variable) == Some(StorageClass::Workgroup));
    if shared.is_empty() {
        return;
    }
    let mut is_written = Table::<bool>::new(module);
    let stores = module.code().filter_map(|id| module.get(id));
    stores.for_each(|Store { pointer, .. }| is_written[module.root(pointer)] = true);
    for variable in shared.into_iter().filter(|&variable| !is_written[variable]) {
        let zero = module.zero(module.held_type(variable).unwrap_or_default());
        module.rewrite(variable, Draft::variable(StorageClass::Workgroup, Some(zero)));
    }
}

/// `precise` on a variable covers all that its value is computed from, so only the last of each run needs one.
pub fn trim_precise(module: &mut Module) {
    module.edit_functions(|module, function| {
        let mut covered = Vec::new();
        let precise = function.body().filter(|&id| module[id].flags.contains(Flags::PRECISE));
        precise.for_each(|id| covered.extend(module.args(id)));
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
    for id in crate::legalize::open_spec_expressions(module) {
        // The compilers take no part of a vector as the length of an array.
        if let Some(CompositeExtract { composite, indices }) = module.get(id)
            && let Some(SpecConstantComposite { parts }) = module.get(composite).filter(|_| indices.len() == 1)
            && let Some(part) = indices.get(0).and_then(|index| parts.get(index as usize))
        {
            module.rewrite(id, Draft::unary(Op::CopyObject, part));
        }
    }
}
