//! Type declarations. Those of images and tensors are with their subjects.

use hashbrown::HashSet;
use spirant_spirv::{Decoration, ExecutionMode, FPEncoding, Op, Scope, StorageClass};

use super::pattern::{I32, INT};
use crate::error::Check;
use crate::index::{Holds, Index, Inst, SEARCHES, Scalar, Type};

pub fn check(inst: &Inst<'_>) -> Check {
    match inst.op() {
        Op::TypeInt => check_int(inst),
        Op::TypeFloat => check_float(inst),
        ops![TypeVector TypeVectorIdEXT] => check_vector(inst),
        Op::TypeMatrix => {
            let column = inst.ty(2);
            ensure!(
                inst,
                column.op == Op::TypeVector && column.scalar == Scalar::Float,
                "columns must be float vectors"
            );
            ensure!(inst, (2..=4).contains(&inst.word(3)), "a matrix has 2, 3 or 4 columns");
            Ok(())
        }
        ops![TypeArray TypeRuntimeArray] => check_array(inst),
        Op::TypeNodePayloadArrayAMDX => part(inst, 2).map(drop),
        Op::TypeStruct => check_struct(inst),
        ops![TypePointer TypeUntypedPointerKHR] => check_pointer(inst),
        Op::TypeForwardPointer => check_forward_pointer(inst),
        Op::TypeFunction => {
            ensure!(inst, inst.ty(2).exists(), "%{} is not a type", inst.word(2));
            let limit = inst.index.options.limits.function_arguments;
            ensure!(inst, inst.len() - 3 <= limit as usize, "the function has over {limit} parameters");
            (3..inst.len()).try_for_each(|at| part(inst, at).map(drop))
        }
        ops![TypeCooperativeMatrixKHR TypeCooperativeMatrixNV] => check_cooperative_matrix(inst),
        Op::TypeGraphARM => super::graphs::check_type(inst),
        Op::TypeBufferEXT => {
            let class = StorageClass(inst.word(2));
            ensure!(inst, is!(class, StorageClass: Uniform StorageBuffer), "a buffer is Uniform or StorageBuffer");
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Only aggregates and pointers may be declared twice, so that other types are equal exactly when their ids are.
pub fn check_unique(index: &Index<'_>) -> Check {
    if index.features.has_extension("SPV_VALIDATOR_ignore_type_decl_unique") {
        return Ok(());
    }
    let mut seen = HashSet::with_capacity(index.types.len());
    let may_repeat =
        |ty: &Type| ty.is_array() || ty.is_pointer() || is!(ty.op, Op: TypeStruct TypeNodePayloadArrayAMDX);
    for ty in index.types.iter().filter(|ty| ty.exists() && !may_repeat(ty)) {
        let inst = index.inst(ty.id);
        ensure!(inst, seen.insert((ty.op, inst.words_from(2))), "this type has already been declared");
    }
    Ok(())
}

/// The type of an element, member or parameter.
fn part<'a>(inst: &Inst<'a>, at: usize) -> Check<&'a Type> {
    let ty = inst.ty(at);
    ensure!(inst, ty.exists(), "%{} is not a type", inst.word(at));
    ensure!(inst, ty.op != Op::TypeVoid, "an element, a member or a parameter cannot be void");
    ensure!(inst, ty.id != inst.word(1), "a type cannot contain itself");
    Ok(ty)
}

fn check_int(inst: &Inst<'_>) -> Check {
    let (index, width) = (inst.index, inst.word(2));
    let enabled = match width {
        8 => has!(index, Int8 StorageBuffer8BitAccess StoragePushConstant8 WorkgroupMemoryExplicitLayout8BitAccessKHR),
        16 => {
            has!(index, Int16) || index.has_16_bit_storage() || index.features.has_extension("SPV_AMD_gpu_shader_int16")
        }
        32 => true,
        64 => has!(index, Int64),
        0 => fail!(inst, "an integer cannot have 0 bits"),
        _ if has!(index, ArbitraryPrecisionIntegersALTERA) || width == 4 && has!(index, Int4TypeINTEL) => true,
        _ => fail!(inst, "an integer cannot have {width} bits"),
    };
    ensure!(inst, enabled, "{width}-bit integers need the capability Int{width}");
    ensure!(inst, inst.word(3) <= 1, "signedness must be 0 or 1");
    ensure!(
        inst,
        inst.word(3) == 0 || !has!(index, Kernel),
        "under the capability Kernel, integers have no signedness"
    );
    Ok(())
}

fn check_float(inst: &Inst<'_>) -> Check {
    let (index, width) = (inst.index, inst.word(2));
    if let Some(encoding) = inst.ty(1).encoding {
        let wanted = match encoding {
            FPEncoding::BFloat16KHR => 16,
            any![FPEncoding: Float6E2M3EXT Float6E3M2EXT] => 6,
            FPEncoding::Float4E2M1EXT => 4,
            _ => 8,
        };
        ensure!(inst, width == wanted, "{encoding:?} has {wanted} bits");
        return Ok(());
    }
    let enabled = match width {
        16 => {
            has!(index, Float16 Float16Buffer)
                || index.has_16_bit_storage()
                || index.features.has_extension("SPV_AMD_gpu_shader_half_float")
                || index.features.has_extension("SPV_AMD_gpu_shader_half_float_fetch")
        }
        32 => true,
        64 => has!(index, Float64),
        _ => fail!(inst, "without an encoding, a floating-point type cannot have {width} bits"),
    };
    ensure!(inst, enabled, "{width}-bit floating-point numbers need the capability Float{width}");
    Ok(())
}

fn check_vector(inst: &Inst<'_>) -> Check {
    let (index, component) = (inst.index, inst.ty(2));
    let is_masked = component.is_pointer() && has!(index, MaskedGatherScatterINTEL);
    ensure!(inst, component.is_scalar() || is_masked, "the components of a vector must be scalars");
    if inst.op() == Op::TypeVectorIdEXT {
        inst.expect(3, I32.constant())?;
        ensure!(inst, inst.constant(3) != Some(0), "a vector needs at least one component");
        return Ok(());
    }
    let allowed = match inst.word(3) {
        0 => false,
        2..=4 => true,
        8 | 16 => has!(index, Vector16 LongVectorEXT),
        _ => has!(index, LongVectorEXT),
    };
    ensure!(inst, allowed, rule "None-12295", "the capabilities do not allow a vector of {} components", inst.word(3));
    Ok(())
}

fn check_array(inst: &Inst<'_>) -> Check {
    let (index, element) = (inst.index, part(inst, 2)?);
    let rule = "OpTypeRuntimeArray-04680";
    vulkan!(inst, rule, element.op != Op::TypeRuntimeArray, "the elements of an array cannot be runtime arrays");
    if has!(index, Shader) && element.op == Op::TypeStruct && index.is_block(element) {
        let has_stride = index.decorations.has_stride(inst.word(1));
        ensure!(inst, !has_stride, "an array of blocks cannot have a stride");
    }
    if inst.op() == Op::TypeArray {
        inst.expect(3, INT.constant())?;
        let is_positive = inst.constant(3) != Some(0) && !inst.is_negative(3);
        ensure!(inst, is_positive, "the length of an array must be at least 1");
    }
    Ok(())
}

fn check_struct(inst: &Inst<'_>) -> Check {
    let (index, ty) = (inst.index, inst.ty(1));
    let limits = &index.options.limits;
    ensure!(inst, ty.count <= limits.struct_members, "the structure has over {} members", limits.struct_members);
    ensure!(inst, ty.depth <= limits.struct_depth, "structures nest over {} deep", limits.struct_depth);
    let is_block = index.is_block(ty);
    for at in 2..inst.len() {
        let member = part(inst, at)?;
        let has_built_ins = member.op == Op::TypeStruct && member.holds.contains(Holds::BUILT_IN);
        ensure!(inst, !has_built_ins, "%{} has built-in members, and so cannot be a member itself", member.id);
        ensure!(inst, !is_block || !member.holds.contains(Holds::BLOCK), "a block cannot contain another block");
        if member.op == Op::TypeRuntimeArray {
            let rule = "OpTypeRuntimeArray-04680";
            vulkan!(inst, rule, at + 1 == inst.len(), "a runtime array must be the last member");
            vulkan!(inst, rule, is_block, "a structure with a runtime array must be a Block or BufferBlock");
        }
    }
    let built_ins =
        index.decorations.of_kind(ty.id, Decoration::BuiltIn).iter().filter(|one| one.member.is_some()).count();
    ensure!(inst, built_ins == 0 || built_ins >= ty.count as usize, "either all members are built-ins or none is");
    if !index.options.before_hlsl_legalization {
        let has_descriptors = ty.holds.contains(Holds::DESCRIPTOR) && !has!(index, DescriptorHeapEXT BindlessTextureNV);
        let is_opaque = has_descriptors || ty.holds.contains(Holds::OPAQUE);
        vulkan!(inst, "None-04667", !is_opaque, "a structure cannot contain an opaque type");
        let is_combined = ty.holds.contains(Holds::SAMPLED_IMAGE) && !has!(index, BindlessTextureNV);
        vulkan!(inst, "DescriptorHeapEXT-11482", !is_combined, "a structure cannot contain a sampled image");
    }
    Ok(())
}

fn check_pointer(inst: &Inst<'_>) -> Check {
    let class = StorageClass(inst.word(2));
    let in_vulkan = is!(class, StorageClass: UniformConstant Input Uniform Output Workgroup Private Function
        PushConstant Image StorageBuffer RayPayloadKHR IncomingRayPayloadKHR HitAttributeKHR CallableDataKHR
        IncomingCallableDataKHR ShaderRecordBufferKHR PhysicalStorageBuffer TileImageEXT TaskPayloadWorkgroupEXT
        HitObjectAttributeNV HitObjectAttributeEXT NodePayloadAMDX TileAttachmentQCOM);
    vulkan!(inst, "None-04643", in_vulkan, "Vulkan does not have the storage class {class:?}");
    if inst.op() == Op::TypePointer {
        ensure!(inst, inst.ty(3).exists(), "%{} is not a type", inst.word(3));
        let takes_long = is!(class, StorageClass: Function Private Uniform Workgroup StorageBuffer PhysicalStorageBuffer
            PushConstant ShaderRecordBufferKHR);
        let is_long = inst.ty(3).holds.contains(Holds::LONG_VECTOR);
        vulkan!(inst, "Type-12297", takes_long || !is_long, "{class:?} cannot hold vectors of over 4 components");
        return Ok(());
    }
    let is_laid_out = is!(class, StorageClass: Image UniformConstant StorageBuffer Uniform PushConstant
        PhysicalStorageBuffer)
        || class == StorageClass::Workgroup && has!(inst.index, WorkgroupMemoryExplicitLayoutKHR);
    vulkan!(inst, "OpTypeUntypedPointerKHR-11417", is_laid_out, "an untyped pointer needs an explicit layout");
    Ok(())
}

fn check_forward_pointer(inst: &Inst<'_>) -> Check {
    let (pointer, class) = (inst.ty(1), StorageClass(inst.word(2)));
    ensure!(inst, pointer.is_pointer(), "%{} is not a pointer type", inst.word(1));
    ensure!(inst, pointer.storage == class, "%{} points into {:?}", pointer.id, pointer.storage);
    let is_to_struct = pointer.op != Op::TypePointer || inst.index.ty(pointer.element).op == Op::TypeStruct;
    ensure!(inst, is_to_struct, "a forward pointer must point to a structure");
    let is_physical = class == StorageClass::PhysicalStorageBuffer;
    vulkan!(inst, "OpTypeForwardPointer-04711", is_physical, "a forward pointer must be PhysicalStorageBuffer");
    Ok(())
}

fn check_cooperative_matrix(inst: &Inst<'_>) -> Check {
    let (index, component) = (inst.index, inst.ty(2));
    ensure!(inst, component.is_scalar() && component.has_numbers(), "the component type must be a numerical scalar");
    let lacks_bfloat = component.holds.contains(Holds::BFLOAT16) && !has!(index, BFloat16CooperativeMatrixKHR);
    ensure!(inst, !lacks_bfloat, "this component type needs the capability BFloat16CooperativeMatrixKHR");
    let lacks_float8 = component.holds.contains(Holds::FLOAT8) && !has!(index, Float8CooperativeMatrixEXT);
    ensure!(inst, !lacks_float8, "this component type needs the capability Float8CooperativeMatrixEXT");
    (3..inst.len()).try_for_each(|at| inst.expect(at, INT.constant()).map(drop))?;
    if let Some(scope) = inst.constant(3) {
        let fits = is!(Scope(scope as u32), Scope: Workgroup Subgroup);
        ensure!(inst, fits, rule "Scope-12243", "the scope must be Workgroup or Subgroup");
        if Scope(scope as u32) == Scope::Workgroup && inst.op() == Op::TypeCooperativeMatrixKHR {
            check_size_is_known(inst)?;
        }
    }
    Ok(())
}

/// A matrix that is spread over a work group has no layout until the size of the group is known.
fn check_size_is_known(inst: &Inst<'_>) -> Check {
    let index = inst.index;
    index.revisit(SEARCHES * index.entry_points.len())?;
    for entry in &index.entry_points {
        let is_known = match index.mode(entry, ExecutionMode::LocalSizeId) {
            Some(mode) => (3..mode.len()).all(|at| mode.definer(at).offset() < inst.offset()),
            None => index.mode(entry, ExecutionMode::LocalSize).is_some(),
        };
        ensure!(inst, is_known, "the scope Workgroup needs a LocalSize, or a LocalSizeId of earlier constants");
    }
    Ok(())
}
