//! Atomic instructions.

use spirant_spirv::{Capability, Op, StorageClass};

use super::pattern::{BOOL, FLOAT, I32, INT, NUMBER, POINTER};
use super::scopes;
use crate::error::Check;
use crate::index::{Inst, Scalar, Type};

pub fn check(inst: &Inst<'_>) -> Check {
    let (index, op) = (inst.index, inst.op());
    let at = if op.has_result() { 3 } else { 1 };
    let pointer = inst.expect(at, POINTER)?;
    check_storage(inst, pointer.storage)?;
    scopes::check_scope_and_semantics(inst, at + 1)?;
    let mut values = at + 3;
    if is!(op, Op: AtomicCompareExchange AtomicCompareExchangeWeak) {
        scopes::check_unequal(inst, values)?;
        values += 1;
    }
    if is!(op, Op: AtomicFlagTestAndSet AtomicFlagClear) {
        inst.expect(at, I32.pointer())?;
        return if op.has_result() { inst.expect_result_like(BOOL).map(drop) } else { Ok(()) };
    }
    let data = if op.has_result() { inst.result_type() } else { inst.type_of(values) };
    let agrees = pointer.op != Op::TypePointer || pointer.element == data.id;
    ensure!(inst, agrees, "the pointer points to %{}, but the operation is on %{}", pointer.element, data.id);
    (values..inst.len()).try_for_each(|at| inst.expect_type(at, data.id))?;
    let is_half_vector = data.scalar == Scalar::Float && data.is_vector() && data.width == 16 && data.count % 2 == 0;
    let takes_vectors = is!(op, Op: AtomicExchange AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT);
    if is_half_vector && takes_vectors && has!(index, AtomicFloat16VectorNV) {
        Ok(())
    } else {
        check_scalar(inst, data)
    }
}

fn check_storage(inst: &Inst<'_>, class: StorageClass) -> Check {
    let is_shared = is!(class, StorageClass: Uniform Workgroup Image StorageBuffer PhysicalStorageBuffer
        TaskPayloadWorkgroupEXT);
    let elsewhere = is!(class, StorageClass: CrossWorkgroup Generic AtomicCounter)
        || class == StorageClass::Function && !has!(inst.index, Shader);
    ensure!(inst, is_shared || elsewhere && !inst.index.vulkan, rule "None-04686", "atomics do not work on {class:?}");
    Ok(())
}

fn check_scalar(inst: &Inst<'_>, data: &Type) -> Check {
    use Capability as C;
    let (pattern, by_width) = match inst.op() {
        Op::AtomicFAddEXT => (FLOAT, Some([C::AtomicFloat16AddEXT, C::AtomicFloat32AddEXT, C::AtomicFloat64AddEXT])),
        ops![AtomicFMinEXT AtomicFMaxEXT] => {
            (FLOAT, Some([C::AtomicFloat16MinMaxEXT, C::AtomicFloat32MinMaxEXT, C::AtomicFloat64MinMaxEXT]))
        }
        ops![AtomicLoad AtomicStore AtomicExchange] => (NUMBER, None),
        _ => (INT, None),
    };
    ensure!(inst, pattern.matches(data, inst), "%{} must be {pattern}", data.id);
    let needed = match (by_width, data.width) {
        (Some([half, ..]), 16) => half,
        (Some([_, single, _]), 32) => single,
        (Some([.., double]), 64) => double,
        (None, 64) if data.has_ints() => C::Int64Atomics,
        (_, width) => {
            vulkan!(inst, "", width == 32 || !data.has_ints(), "atomic integers must have 32 or 64 bits");
            return Ok(());
        }
    };
    ensure!(inst, inst.index.features.has(needed), "atomics on %{} need the capability {needed:?}", data.id);
    Ok(())
}
