//! Scopes, memory semantics, and the barriers, which are little else.

use spirant_spirv::{Class, MemoryModel, MemorySemantics as Semantics, Op, Scope};

use super::conversions;
use super::pattern::I32;
use crate::error::Check;
use crate::index::{Inst, Stages};

const ACQUIRES: Semantics = Semantics::Acquire.union(Semantics::AcquireRelease);
const RELEASES: Semantics = Semantics::Release.union(Semantics::AcquireRelease);
const ORDERS: Semantics = ACQUIRES.union(RELEASES).union(Semantics::SequentiallyConsistent);
/// The storage that Vulkan orders.
const STORAGE: Semantics = Semantics::UniformMemory
    .union(Semantics::WorkgroupMemory)
    .union(Semantics::ImageMemory)
    .union(Semantics::OutputMemory);

/// The value of a scope or semantics operand, if it is known.
fn value(inst: &Inst<'_>, at: usize) -> Check<Option<u32>> {
    inst.expect(at, I32)?;
    let (index, value) = (inst.index, inst.constant(at));
    let may_specialize = has!(index, CooperativeMatrixNV CooperativeMatrixKHR) && inst.is_constant(at);
    ensure!(
        inst,
        value.is_some() || may_specialize || !has!(index, Shader),
        "%{} must be an OpConstant",
        inst.word(at)
    );
    Ok(value.map(|value| value as u32))
}

fn scope(inst: &Inst<'_>, at: usize) -> Check<Option<Scope>> {
    let scope = value(inst, at)?.map(Scope);
    ensure!(inst, scope.is_none_or(|scope| scope.entry().is_some()), "%{} is not a scope", inst.word(at));
    Ok(scope)
}

pub fn check_execution(inst: &Inst<'_>, at: usize) -> Check {
    let Some(scope) = scope(inst, at)? else { return Ok(()) };
    let is_group = is!(scope, Scope: Workgroup Subgroup);
    if inst.op().class() == Class::NonUniform || inst.op() == Op::GroupNonUniformRotateKHR {
        let may_be_wider = is_group && inst.op() == Op::GroupNonUniformRotateKHR && !inst.index.vulkan;
        ensure!(inst, scope == Scope::Subgroup || may_be_wider, rule "None-04642",
            "the execution scope must be Subgroup");
    }
    vulkan!(inst, "None-04636", is_group, "the execution scope must be Subgroup or Workgroup");
    if inst.index.vulkan && scope == Scope::Workgroup {
        let rule = if inst.op() == Op::ControlBarrier { "OpControlBarrier-04682" } else { "None-04637" };
        inst.only_in(stages![GROUPED TESS_CONTROL], rule, "the execution scope Workgroup")?;
    }
    Ok(())
}

pub fn check_memory(inst: &Inst<'_>, at: usize) -> Check {
    let Some(scope) = scope(inst, at)? else { return Ok(()) };
    let (index, has_model) = (inst.index, has!(inst.index, VulkanMemoryModel));
    match scope {
        Scope::QueueFamily => ensure!(inst, has_model, "the scope QueueFamily needs the capability VulkanMemoryModel"),
        Scope::Device => {
            let is_enabled = !has_model || has!(index, VulkanMemoryModelDeviceScope);
            ensure!(inst, is_enabled, "the scope Device needs the capability VulkanMemoryModelDeviceScope");
        }
        _ if !index.vulkan => {}
        Scope::CrossDevice => fail!(inst, rule "None-04638", "Vulkan does not have the memory scope CrossDevice"),
        Scope::Subgroup => {
            let is_core = index.options.vulkan_minor() != Some(0);
            let is_enabled = is_core || has!(index, SubgroupBallotKHR SubgroupVoteKHR GroupNonUniformPartitionedEXT);
            ensure!(inst, is_enabled, rule "SubgroupVoteKHR-07951", "the scope Subgroup needs a subgroup capability");
        }
        Scope::ShaderCallKHR => inst.only_in(Stages::RAY, "None-04640", "the memory scope ShaderCallKHR")?,
        Scope::Workgroup => {
            inst.only_in(stages![GROUPED TESS_CONTROL], "None-07321", "the memory scope Workgroup")?;
            if index.memory_model == MemoryModel::GLSL450 {
                inst.only_in(Stages::GROUPED, "ExecutionModel-07320", "under GLSL450, the memory scope Workgroup")?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// Checks the memory scope at word `at` and the semantics after it.
pub fn check_scope_and_semantics(inst: &Inst<'_>, at: usize) -> Check {
    check_memory(inst, at)?;
    let Some(semantics) = check_semantics(inst, at + 1)? else { return Ok(()) };
    let is_ordered = semantics.intersects(ORDERS);
    let is_alone = inst.constant(at) == Some(Scope::Invocation.0.into());
    vulkan!(inst, "None-04641", !is_alone || !is_ordered, "the scope Invocation takes only Relaxed semantics");
    let (forbidden, rule) = match inst.op() {
        Op::AtomicLoad => (RELEASES, "MemorySemantics-10868"),
        ops![AtomicStore AtomicFlagClear] => (ACQUIRES, "MemorySemantics-10867"),
        Op::ControlBarrierArriveEXT => (ACQUIRES, "MemorySemantics-13556"),
        Op::ControlBarrierWaitEXT => (RELEASES, "MemorySemantics-13557"),
        _ => (Semantics::None, ""),
    };
    ensure!(inst, !semantics.intersects(forbidden), rule rule,
        "this instruction cannot be {:?}", semantics & forbidden);
    let is_vulkan = inst.index.vulkan || inst.index.memory_model == MemoryModel::Vulkan;
    ensure!(inst, !is_vulkan || is_ordered || inst.op() != Op::MemoryBarrier, rule "MemorySemantics-10869",
        "a memory barrier cannot be Relaxed");
    Ok(())
}

fn check_semantics(inst: &Inst<'_>, at: usize) -> Check<Option<Semantics>> {
    let Some(semantics) = value(inst, at)?.map(Semantics) else { return Ok(None) };
    let (index, has) = (inst.index, |bits| semantics.intersects(bits));
    for bit in [Semantics::OutputMemory, Semantics::MakeAvailable, Semantics::MakeVisible, Semantics::Volatile] {
        ensure!(inst, !has(bit) || has!(index, VulkanMemoryModel), "{bit:?} needs the capability VulkanMemoryModel");
    }
    ensure!(inst, !has(Semantics::UniformMemory) || has!(index, Shader), "UniformMemory needs the capability Shader");
    let is_single = (semantics & ORDERS).0.count_ones() <= 1;
    ensure!(inst, is_single, rule "MemorySemantics-10865", "the semantics have more than one memory order");
    let is_vulkan = index.vulkan || index.memory_model == MemoryModel::Vulkan;
    let is_sequential = has(Semantics::SequentiallyConsistent);
    ensure!(inst, !is_vulkan || !is_sequential, rule "MemorySemantics-10866", "Vulkan has no SequentiallyConsistent");
    ensure!(inst, !is_vulkan || !has(ORDERS) || has(STORAGE), rule "MemorySemantics-10870",
        "a memory order needs a storage class");
    ensure!(inst, !is_vulkan || has(ORDERS) || !has(STORAGE), rule "MemorySemantics-10871",
        "a storage class needs a memory order");
    let (publishes, observes) = (has(Semantics::MakeAvailable), has(Semantics::MakeVisible));
    ensure!(inst, !publishes || has(RELEASES), rule "MemorySemantics-10872", "MakeAvailable needs Release");
    ensure!(inst, !observes || has(ACQUIRES), rule "MemorySemantics-10873", "MakeVisible needs Acquire");
    let is_atomic = inst.op().class() == Class::Atomic;
    ensure!(inst, is_atomic || !has(Semantics::Volatile), rule "MemorySemantics-13551", "only atomics can be Volatile");
    Ok(Some(semantics))
}

/// Checks the semantics at word `at` of a comparison that fails, against those before them.
pub fn check_unequal(inst: &Inst<'_>, at: usize) -> Check {
    let Some(unequal) = check_semantics(inst, at)? else { return Ok(()) };
    ensure!(inst, !unequal.intersects(RELEASES), rule "UnequalMemorySemantics-10875",
        "a failed exchange cannot release");
    let Some(equal) = inst.constant(at - 1).map(|value| Semantics(value as u32)) else { return Ok(()) };
    let is_stronger = unequal.intersects(ACQUIRES) && !equal.intersects(ACQUIRES | Semantics::SequentiallyConsistent);
    ensure!(inst, !is_stronger, rule "UnequalMemorySemantics-10876",
        "a failed exchange cannot have the stronger order");
    let extra = Semantics(unequal.0 & !equal.0);
    vulkan!(inst, "UnequalMemorySemantics-10877", !extra.intersects(STORAGE), "a failed exchange cannot order more");
    let is_visible = extra.contains(Semantics::MakeVisible);
    vulkan!(inst, "UnequalMemorySemantics-10878", !is_visible, "only a failed exchange is MakeVisible");
    let agree = unequal & Semantics::Volatile == equal & Semantics::Volatile;
    ensure!(inst, agree, rule "UnequalMemorySemantics-10879", "both semantics must be Volatile, or neither");
    Ok(())
}

pub fn check_barrier(inst: &Inst<'_>) -> Check {
    match inst.op() {
        ops![ControlBarrier ControlBarrierArriveEXT ControlBarrierWaitEXT] => {
            check_execution(inst, 1)?;
            check_scope_and_semantics(inst, 2)
        }
        Op::MemoryBarrier => check_scope_and_semantics(inst, 1),
        Op::MemoryNamedBarrier => check_scope_and_semantics(inst, 2),
        _ => Ok(()),
    }
}

pub fn check_clock(inst: &Inst<'_>) -> Check {
    let fits = scope(inst, 3)?.is_none_or(|scope| is!(scope, Scope: Subgroup Device));
    vulkan!(inst, "OpReadClockKHR-04652", fits, "the scope of a clock must be Subgroup or Device");
    conversions::check_handle(inst, inst.result_type())
}
