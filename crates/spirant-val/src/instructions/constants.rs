//! Constants, specialization constants and undefined values.

use smallvec::SmallVec;
use spirant_spirv::{Op, Version};

use super::{composites, memory};
use crate::error::Check;
use crate::index::{Holds, Inst, is_spec_constant};

pub fn check(inst: &Inst<'_>) -> Check {
    let ty = inst.result_type();
    let is_storage_only = ty.holds.intersects(Holds::STORAGE_ONLY);
    ensure!(inst, !is_storage_only, "the capabilities allow %{} only in storage, not as a constant", ty.id);
    match inst.op() {
        ops![Undef PoisonKHR] => ensure!(inst, ty.op != Op::TypeVoid, "a value cannot be void"),
        Op::ConstantNull => {
            ensure!(inst, !ty.holds.contains(Holds::NOT_NULLABLE), "%{} has no null value", ty.id);
            memory::check_variable_pointer(inst, ty)?;
        }
        ops![ConstantComposite SpecConstantComposite ConstantCompositeReplicateEXT SpecConstantCompositeReplicateEXT] =>
        {
            check_constituents(inst)?;
        }
        Op::ConstantFunctionPointerINTEL => {
            let function = inst.definer(3);
            let fits = function.op() == Op::Function && ty.is_pointer() && ty.element == function.word(4);
            ensure!(inst, fits, "the result must point to the type of the function %{}", inst.word(3));
        }
        Op::SpecConstantOp => check_operation(inst)?,
        Op::ConstantSizeOfEXT => {
            let measured = inst.ty(3);
            let is_descriptor = measured.holds.contains(Holds::DESCRIPTOR)
                && !is!(measured.op, Op: TypeStruct TypeSampledImage)
                && !measured.is_array();
            ensure!(inst, is_descriptor, "%{} must be the type of a descriptor", inst.word(3));
        }
        ops![ConstantDataKHR SpecConstantDataKHR] => {
            let bits = u64::from(ty.count) * u64::from(inst.index.ty(ty.element).width);
            let (wanted, found) = (bits.div_ceil(32), inst.len() as u64 - 3);
            ensure!(inst, found != 0 && (ty.count == 0 || found == wanted), "the data must fill the array exactly");
            ensure!(inst, !ty.holds.contains(Holds::LAYOUT), "the type of constant data cannot have a stride");
        }
        _ => {}
    }
    Ok(())
}

fn check_constituents(inst: &Inst<'_>) -> Check {
    let may_specialize = is_spec_constant(inst.op());
    for &id in inst.words_from(3) {
        let op = inst.index.definition(id).op;
        ensure!(inst, inst.index.is_constant(id) || is!(op, Op: Undef PoisonKHR), "%{id} is not a constant");
        ensure!(inst, may_specialize || !is_spec_constant(op), "a plain constant cannot hold %{id}, which may change");
    }
    if is!(inst.op(), Op: ConstantComposite SpecConstantComposite) {
        composites::check_parts(inst)
    } else {
        composites::check_replicate(inst)
    }
}

/// The operation follows the rules that it has as an instruction.
fn check_operation(inst: &Inst<'_>) -> Check {
    let (index, op) = (inst.index, Op(inst.word(3) as u16));
    let needs_kernel = match op {
        Op::UConvert => index.version < Version::V1_4 && !index.features.has_extension("SPV_AMD_gpu_shader_int16"),
        _ => is!(op, Op: ConvertFToS ConvertSToF ConvertFToU ConvertUToF ConvertPtrToU ConvertUToPtr GenericCastToPtr
            PtrCastToGeneric Bitcast FNegate FAdd FSub FMul FDiv FRem FMod AccessChain InBoundsAccessChain
            PtrAccessChain InBoundsPtrAccessChain),
    };
    ensure!(inst, !needs_kernel || has!(index, Kernel), "Op{op:?} on constants needs the capability Kernel");
    ensure!(inst, op != Op::QuantizeToF16 || has!(index, Shader), "Op{op:?} on constants needs the capability Shader");
    let mut words = SmallVec::<[u32; 8]>::from_slice(&[op.into(), inst.word(1), inst.word(2)]);
    words.extend_from_slice(inst.words_from(4));
    super::Rules::of(op).check(&Inst::new(index, &words, inst.offset()))
}
