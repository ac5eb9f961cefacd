//! What the rows of conversions leave unsaid, and bit casts.

use spirant_spirv::{AddressingModel, Op, StorageClass, Version};

use super::cooperative;
use crate::error::Check;
use crate::index::{Holds, Inst, Type};

pub fn check(inst: &Inst<'_>) -> Check {
    let (result, operand) = (inst.result_type(), inst.type_of(3));
    match inst.op() {
        ops![SConvert UConvert] => return Ok(()),
        Op::FConvert => {
            vulkan!(inst, "OpFConvert-12466", !is_microscaled(result), "nothing converts to this encoding");
            return Ok(());
        }
        ops![ConvertFToU ConvertFToS ConvertSToF ConvertUToF] => {
            let converts = !is_microscaled(result) && !is_microscaled(operand);
            vulkan!(inst, "OpConvertFToU-12465", converts, "this encoding does not convert to or from integers");
        }
        Op::Bitcast => check_bitcast(inst, result, operand)?,
        Op::ConvertPtrToU => check_address(inst, operand, result)?,
        Op::ConvertUToPtr => check_address(inst, result, operand)?,
        Op::PtrCastToGeneric => check_generic(inst, result, operand)?,
        ops![GenericCastToPtr GenericCastToPtrExplicit] => check_generic(inst, operand, result)?,
        Op::ConvertUToAccelerationStructureKHR => check_handle(inst, operand)?,
        Op::BitcastExtractEXT => {
            ensure!(inst, operand.width > result.width, "the base must be wider than the result");
            vulkan!(inst, "Result-12468", matches!(result.width, 4 | 6), "the result must be a 4-bit or 6-bit float");
            vulkan!(inst, "Base-12469", operand.has_ints(), "the base must be of an integer type");
        }
        _ => {}
    }
    ensure!(
        inst,
        !result.holds.intersects(Holds::STORAGE_ONLY),
        "the capabilities allow %{} only in storage",
        result.id
    );
    Ok(())
}

fn is_microscaled(ty: &Type) -> bool {
    ty.holds.contains(Holds::MICROSCALED)
}

/// Checks for 64 unsigned bits, as one integer or as two.
pub fn check_handle(inst: &Inst<'_>, ty: &Type) -> Check {
    let fits = super::pattern::UINTS.matches(ty, inst) && matches!((ty.count, ty.width), (1, 64) | (2, 32));
    ensure!(inst, fits, "%{} must be a 64-bit unsigned integer, or a vector of two 32-bit ones", ty.id);
    Ok(())
}

fn check_bitcast(inst: &Inst<'_>, result: &Type, operand: &Type) -> Check {
    let index = inst.index;
    if result.is_cooperative_matrix() || operand.is_cooperative_matrix() {
        ensure!(
            inst,
            cooperative::have_same_shape(result, operand, inst),
            "both must be cooperative matrices of one shape"
        );
        return Ok(());
    }
    let takes_vectors =
        index.version >= Version::V1_5 || index.features.has_extension("SPV_KHR_physical_storage_buffer");
    for (ty, other) in [(result, operand), (operand, result)] {
        ensure!(
            inst,
            ty.is_pointer() || ty.is_numeric(),
            "%{} is not a pointer, or a scalar or vector of numbers",
            ty.id
        );
        let is_address = ty.op == Op::TypeInt || takes_vectors && ty.has_ints() && ty.width == 32;
        ensure!(
            inst,
            !other.is_pointer() || ty.is_pointer() || is_address,
            "a pointer cannot be cast to or from %{}",
            ty.id
        );
    }
    if result.is_pointer() || operand.is_pointer() {
        let is_logical = index.is_logical_pointer(result) && !index.options.relaxes_pointers();
        ensure!(inst, !is_logical, "a bit cast cannot make a logical pointer");
        return Ok(());
    }
    let bits = [result, operand].map(|ty| u64::from(ty.count) * u64::from(ty.width));
    ensure!(
        inst,
        bits[0] == bits[1] || bits.contains(&0),
        "the result has {} bits, but the operand {}",
        bits[0],
        bits[1]
    );
    Ok(())
}

fn check_address(inst: &Inst<'_>, pointer: &Type, integer: &Type) -> Check {
    let lanes = |ty: &Type| ty.is_vector().then_some(ty.count);
    ensure!(inst, lanes(pointer) == lanes(integer), "there must be one integer for each pointer");
    let pointer = if pointer.is_vector() { inst.index.ty(pointer.element) } else { pointer };
    ensure!(inst, pointer.is_pointer(), "%{} is not a pointer", pointer.id);
    let addressing = inst.index.addressing;
    let has_address = addressing != AddressingModel::Logical && !inst.index.is_logical_pointer(pointer);
    ensure!(inst, has_address, "under {addressing:?} addressing, a {:?} pointer has no address", pointer.storage);
    vulkan!(inst, "PhysicalStorageBuffer64-04710", integer.width == 64, "an address must have 64 bits");
    Ok(())
}

fn check_generic(inst: &Inst<'_>, generic: &Type, specific: &Type) -> Check {
    ensure!(inst, generic.storage == StorageClass::Generic, "%{} must point into Generic", generic.id);
    let fits = is!(specific.storage, StorageClass: Workgroup CrossWorkgroup Function CodeSectionINTEL);
    ensure!(inst, fits, "%{} must point into Workgroup, CrossWorkgroup or Function", specific.id);
    ensure!(inst, generic.element == specific.element, "both pointers must point to the same type");
    Ok(())
}
