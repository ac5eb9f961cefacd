//! Pointers to parts of objects.

use spirant_spirv::{Decoration, Op, RawAccessChainOperands, StorageClass};

use super::pattern::{INT, POINTER};
use super::{composites, memory};
use crate::error::Check;
use crate::index::{Holds, Inst, Type};

pub fn check(inst: &Inst<'_>) -> Check {
    let (index, op, result) = (inst.index, inst.op(), inst.result_type());
    let is_typed = is!(op, Op: AccessChain InBoundsAccessChain PtrAccessChain InBoundsPtrAccessChain);
    let (kind, base_at) = if is_typed { (Op::TypePointer, 3) } else { (Op::TypeUntypedPointerKHR, 4) };
    ensure!(inst, result.op == kind, "the result type must be an Op{kind:?}");
    let base = inst.expect(base_at, POINTER)?;
    ensure!(inst, !is_typed || base.op == kind, "the base must be a typed pointer");
    ensure!(inst, base.storage == result.storage, "the result must point into {:?}, as the base does", base.storage);
    let mut ty = if is_typed { index.ty(base.element) } else { inst.ty(3) };
    ensure!(inst, is_typed || ty.exists() && !ty.is_pointer(), "the base type must be a type other than a pointer");
    if !is_typed {
        check_block_array(inst, ty)?;
    }

    let mut first = base_at + 1;
    if is!(op, Op: PtrAccessChain InBoundsPtrAccessChain UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR) {
        check_element(inst, base, ty, first)?;
        first += 1;
    }
    let limit = index.options.limits.access_chain_indexes;
    ensure!(inst, inst.len().saturating_sub(first) <= limit as usize, "the chain has over {limit} indexes");
    for at in first..inst.len() {
        ty = step(inst, ty, at, base)?;
    }
    ensure!(inst, !is_typed || result.element == ty.id, "the result must point to %{}, which the indexes reach", ty.id);
    Ok(())
}

/// An array of blocks is an array of descriptors, not memory, and so cannot be taken for another type.
fn check_block_array(inst: &Inst<'_>, base_type: &Type) -> Check {
    let index = inst.index;
    let mut base = inst.definer(4);
    while base.op() == Op::CopyObject {
        index.revisit(1)?;
        base = base.definer(3);
    }
    let declared = if base.op() == Op::UntypedVariableKHR { base.ty(4) } else { index.ty(base.result_type().element) };
    if declared.exists() && declared != base_type {
        let has_blocks = index.is_block_array(declared) || index.is_block_array(base_type);
        ensure!(inst, !has_blocks, "with an array of blocks, the base type must be the base's own, %{}", declared.id);
    }
    Ok(())
}

#[inline(always)]
fn step<'a>(inst: &Inst<'a>, ty: &Type, at: usize, base: &Type) -> Check<&'a Type> {
    let (index, id) = (inst.index, inst.word(at));
    inst.expect(at, INT)?;
    if ty.op == Op::TypeStruct {
        let Some(value) = inst.constant(at) else {
            fail!(inst, "%{id} indexes a structure, and so must be an OpConstant")
        };
        let member = usize::try_from(value).ok().and_then(|position| index.members(ty).get(position));
        let Some(&member) = member else { fail!(inst, "%{} has no member {value}", ty.id) };
        return Ok(index.ty(member));
    }
    ensure!(inst, composites::is_homogeneous(ty), "%{} is not a composite, but there are indexes left", ty.id);
    let is_refused = inst.is_negative(at) && index.is_logical_pointer(base) && !index.options.relaxes_pointers();
    ensure!(inst, !is_refused, "the index %{id} is negative");
    Ok(index.ty(ty.element))
}

/// The first index of a `PtrAccessChain` treats the base as an element of an array.
fn check_element(inst: &Inst<'_>, base: &Type, pointee: &Type, at: usize) -> Check {
    let (index, class) = (inst.index, base.storage);
    inst.expect(at, INT)?;
    if base.op == Op::TypePointer {
        memory::check_variable_pointer(inst, base)?;
    }
    let is_laid_out = is!(class, StorageClass: Uniform StorageBuffer PhysicalStorageBuffer PushConstant)
        || class == StorageClass::Workgroup && has!(index, WorkgroupMemoryExplicitLayoutKHR);
    let lacks_stride = has!(index, Shader) && is_laid_out && !index.decorations.has(base.id, Decoration::ArrayStride);
    ensure!(inst, !lacks_stride, "the base's type, %{}, needs an ArrayStride", base.id);
    if pointee.holds.contains(Holds::BLOCK) && index.is_block(pointee) && index.is_logical_pointer(base) {
        ensure!(inst, inst.constant(at).is_none_or(|element| element == 0), "the element of a block must be 0");
    }
    let fits = is!(class, StorageClass: Workgroup StorageBuffer PhysicalStorageBuffer) || base.op != Op::TypePointer;
    vulkan!(inst, "Base-07650", fits, "the base cannot point into {class:?}");
    Ok(())
}

pub fn check_raw(inst: &Inst<'_>) -> Check {
    let result = inst.result_type();
    let fits = is!(result.storage, StorageClass: StorageBuffer PhysicalStorageBuffer Uniform);
    ensure!(inst, fits, "the result must point into StorageBuffer, PhysicalStorageBuffer or Uniform");
    let pointee = inst.index.ty(result.element);
    ensure!(inst, !is!(pointee.op, Op: TypeArray TypeMatrix TypeStruct), "the result cannot point to %{}", pointee.id);
    let robustness = RawAccessChainOperands(inst.word(7));
    let per_element = robustness.contains(RawAccessChainOperands::RobustnessPerElementNV);
    let per_component = robustness.contains(RawAccessChainOperands::RobustnessPerComponentNV);
    ensure!(inst, !(per_element && per_component), "robustness is per element or per component, not both");
    ensure!(inst, !per_element || inst.constant(4) != Some(0), "robustness per element needs a stride");
    let is_physical = result.storage == StorageClass::PhysicalStorageBuffer;
    ensure!(inst, robustness.is_empty() || !is_physical, "PhysicalStorageBuffer accesses cannot be robust");
    Ok(())
}
