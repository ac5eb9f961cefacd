//! What each decoration may be applied to, and which exclude each other.

use spirant_spirv::decode::ImageUsage;
use spirant_spirv::{
    BuiltIn, Class, Decoration, FPFastMathMode, FPRoundingMode, MemoryModel, Op, OperandKind, StorageClass, Version,
};

use crate::error::Check;
use crate::index::{Decorated, Holds, Index, Inst, Type};
use crate::instructions::pattern::{I32, INT};
use crate::instructions::scopes;

#[rustfmt::skip]
const EXCLUSIVE: [(Decoration, Decoration); 7] = [
    (Decoration::Block, Decoration::BufferBlock),
    (Decoration::RowMajor, Decoration::ColMajor),
    (Decoration::Restrict, Decoration::Aliased),
    (Decoration::RestrictPointer, Decoration::AliasedPointer),
    (Decoration::Offset, Decoration::OffsetIdEXT),
    (Decoration::ArrayStride, Decoration::ArrayStrideIdEXT),
    (Decoration::NoContraction, Decoration::FPFastMathMode),
];

pub fn check(index: &Index<'_>) -> Check {
    for together in index.decorations.all().chunk_by(|a, b| a.target == b.target) {
        check_together(index, together)?;
        for decorated in together {
            let (inst, target) = (index.at(decorated.offset()), index.inst(decorated.target));
            check_statement(&inst, decorated)?;
            match decorated.member {
                Some(_) => check_member(&inst, decorated.decoration)?,
                None if target.op() == Op::DecorationGroup => continue,
                None => check_target(&inst, decorated, &target)?,
            }
            check_value(&inst, decorated, &target)?;
        }
    }
    Ok(())
}

/// Checks all decorations of one id and its members.
fn check_together(index: &Index<'_>, together: &[Decorated]) -> Check {
    for pair in
        together.windows(2).filter(|pair| (pair[0].decoration, pair[0].member) == (pair[1].decoration, pair[1].member))
    {
        let decoration = pair[1].decoration;
        let may_repeat = is!(decoration, Decoration: UserSemantic FuncParamAttr UserTypeGOOGLE CacheControlLoadINTEL
            CacheControlStoreINTEL);
        ensure!(pair[1], may_repeat, "%{} has {decoration:?} more than once", pair[1].target);
    }
    for one in together.iter().filter(|_| together.len() > 1) {
        if let Some(&(_, other)) = EXCLUSIVE.iter().find(|(first, _)| *first == one.decoration) {
            let has_both = index.decorations.value(one.target, one.member, other).is_some();
            ensure!(one, !has_both, "%{} cannot have both {:?} and {other:?}", one.target, one.decoration);
        }
    }
    Ok(())
}

/// Checks that the right instruction states the decoration.
fn check_statement(inst: &Inst<'_>, decorated: &Decorated) -> Check {
    let decoration = decorated.decoration;
    if is!(inst.op(), Op: GroupDecorate GroupMemberDecorate) {
        return Ok(());
    }
    let takes = |wanted: fn(OperandKind) -> bool| {
        decoration.entry().is_some_and(|entry| entry.operands().iter().any(|operand| wanted(operand.kind)))
    };
    let fits = match inst.op() {
        Op::DecorateId => takes(OperandKind::is_id),
        Op::MemberDecorateIdEXT => decoration == Decoration::OffsetIdEXT,
        ops![DecorateString MemberDecorateString] => takes(|kind| kind == OperandKind::LiteralString),
        _ => !takes(OperandKind::is_id),
    };
    ensure!(inst, fits, "Op{:?} cannot state {decoration:?}", inst.op());
    if is!(inst.op(), Op: DecorateId MemberDecorateIdEXT) {
        let first = if decorated.member.is_some() { 4 } else { 3 };
        let is_earlier = |at| inst.definer(at).offset() < inst.definer(1).offset();
        ensure!(inst, (first..inst.len()).all(is_earlier), "the parameters must be defined before the target");
    }
    Ok(())
}

fn check_member(inst: &Inst<'_>, decoration: Decoration) -> Check {
    let is_for_wholes = is!(decoration, Decoration: SpecId Block BufferBlock ArrayStride ArrayStrideIdEXT GLSLShared
        GLSLPacked CPacked Aliased Constant Uniform UniformId SaturatedConversion Index Binding DescriptorSet
        FuncParamAttr FPRoundingMode FPFastMathMode LinkageAttributes NoContraction InputAttachmentIndex Alignment
        MaxByteOffset AlignmentId MaxByteOffsetId NoSignedWrap NoUnsignedWrap NonUniform RestrictPointer AliasedPointer
        CounterBuffer);
    ensure!(inst, !is_for_wholes, "{decoration:?} cannot decorate a member");
    Ok(())
}

fn check_target(inst: &Inst<'_>, decorated: &Decorated, target: &Inst<'_>) -> Check {
    let (index, id, decoration, op) = (inst.index, decorated.target, decorated.decoration, target.op());
    let (as_type, ty) = (index.ty(id), index.type_of(id));
    let (fits, wanted) = match decoration {
        any![Decoration: RowMajor ColMajor MatrixStride OffsetIdEXT] => (false, "a member"),
        Decoration::SpecId => (
            is!(op, Op: SpecConstantTrue SpecConstantFalse SpecConstant SpecConstantDataKHR SpecConstantStringAMDX),
            "a scalar specialization constant",
        ),
        any![Decoration: Block BufferBlock GLSLShared GLSLPacked CPacked] => (op == Op::TypeStruct, "a structure"),
        Decoration::ArrayStride => (as_type.is_array() || as_type.is_pointer(), "an array or pointer type"),
        Decoration::ArrayStrideIdEXT => (as_type.is_array(), "an array type"),
        Decoration::BuiltIn if decorated.value == BuiltIn::WorkgroupSize.0 && has!(index, Shader) => {
            (index.is_constant(id), "a constant")
        }
        any![Decoration: BuiltIn Invariant Constant Location Index Binding DescriptorSet InputAttachmentIndex] => {
            (index.is_variable(id), "a variable")
        }
        any![Decoration: NoPerspective Flat Patch Centroid Sample Restrict Aliased Volatile Coherent NonWritable
            NonReadable XfbBuffer XfbStride Component Stream RestrictPointer AliasedPointer PerPrimitiveEXT] => {
            let declares = is!(op, Op: Variable UntypedVariableKHR FunctionParameter RawAccessChainNV BufferPointerEXT);
            (declares && ty.is_pointer(), "a variable or a pointer parameter")
        }
        Decoration::RelaxedPrecision => (!as_type.exists(), "a value"),
        Decoration::PerVertexKHR => (ty.is_pointer(), "an input"),
        any![Decoration: Uniform UniformId] => (ty.exists() && ty.op != Op::TypeVoid, "a value"),
        any![Decoration: NoSignedWrap NoUnsignedWrap] => {
            (is!(op, Op: IAdd ISub IMul ShiftLeftLogical SNegate ExtInst), "integer arithmetic")
        }
        Decoration::FPRoundingMode if has!(index, Shader) => (op == Op::FConvert, "OpFConvert"),
        Decoration::FPRoundingMode => (super::floats::may_round(target), "a conversion to or from floating point"),
        Decoration::CooperativeMatrixTransposeEXT => {
            let converts = op.class() == Class::Conversion || op == Op::CooperativeMatrixConvertUseEXT;
            (converts && ty.is_cooperative_matrix(), "a conversion of a cooperative matrix")
        }
        Decoration::UTFEncodedKHR => {
            (as_type.is_array() && INT.bits(8).matches(index.ty(as_type.element), inst), "an array of bytes")
        }
        _ => (true, ""),
    };
    ensure!(inst, fits, "{decoration:?} can decorate only {wanted}, which %{id} is not");
    if ty.is_pointer() { check_storage(inst, decoration, target, ty) } else { Ok(()) }
}

/// Checks a decoration of a pointer against where it points.
fn check_storage(inst: &Inst<'_>, decoration: Decoration, target: &Inst<'_>, pointer: &Type) -> Check {
    let (index, class) = (inst.index, pointer.storage);
    let is_interface = is!(class, StorageClass: Input Output);
    let (fits, rule) = match decoration {
        any![Decoration: NonWritable NonReadable] => (may_restrict_access(index, decoration, target, pointer), ""),
        Decoration::PerPrimitiveEXT => (is_interface, ""),
        Decoration::Component => (is_interface || target.op() == Op::FunctionParameter, "Location-06672"),
        _ if !index.vulkan => return Ok(()),
        Decoration::Location => (
            is!(class, StorageClass: Input Output RayPayloadKHR IncomingRayPayloadKHR HitAttributeKHR CallableDataKHR
                IncomingCallableDataKHR ShaderRecordBufferKHR HitObjectAttributeNV HitObjectAttributeEXT TileImageEXT),
            "Location-06672",
        ),
        Decoration::Invariant => (is_interface, "Invariant-04677"),
        Decoration::Index => (class == StorageClass::Output, ""),
        any![Decoration: Binding DescriptorSet] => {
            (is!(class, StorageClass: StorageBuffer Uniform UniformConstant TileAttachmentQCOM), "DescriptorSet-06491")
        }
        Decoration::InputAttachmentIndex => (class == StorageClass::UniformConstant, "InputAttachmentIndex-06678"),
        any![Decoration: Flat NoPerspective Centroid Sample] => (is_interface, "Flat-04670"),
        Decoration::PerVertexKHR => (class == StorageClass::Input, "PerVertexKHR-06777"),
        _ => return Ok(()),
    };
    ensure!(inst, fits, rule rule, "{decoration:?} does not apply to this pointer into {class:?}");
    Ok(())
}

fn may_restrict_access(index: &Index<'_>, decoration: Decoration, target: &Inst<'_>, pointer: &Type) -> bool {
    let data = if target.op() == Op::UntypedVariableKHR { target.ty(4) } else { index.ty(pointer.element) };
    let data = index.without_array(data);
    match pointer.storage {
        StorageClass::Uniform if target.op() == Op::BufferPointerEXT => decoration != Decoration::NonWritable,
        _ if !data.exists() || is!(target.op(), Op: RawAccessChainNV BufferPointerEXT) => true,
        any![StorageClass: UniformConstant TileAttachmentQCOM] if data.op == Op::TypeImage => {
            index.image(data).is_some_and(|image| image.usage == ImageUsage::Storage)
        }
        any![StorageClass: Function Private] => {
            decoration == Decoration::NonWritable && index.version >= Version::V1_4 && index.is_variable(target.word(2))
        }
        any![StorageClass: Uniform StorageBuffer] => index.is_block(data),
        StorageClass::UniformConstant => data.op == Op::TypeTensorARM,
        _ => false,
    }
}

/// The rules that are the same for an id and for a member.
fn check_value(inst: &Inst<'_>, decorated: &Decorated, target: &Inst<'_>) -> Check {
    let (index, decoration) = (inst.index, decorated.decoration);
    match decoration {
        any![Decoration: GLSLShared GLSLPacked] => {
            vulkan!(inst, "GLSLShared-04669", false, "Vulkan has no {decoration:?}")
        }
        any![Decoration: Coherent Volatile] => {
            ensure!(inst, index.memory_model != MemoryModel::Vulkan, "the Vulkan memory model has no {decoration:?}");
        }
        Decoration::Component if index.vulkan => {
            let member = decorated.member.map(|member| target.word(2 + member as usize));
            check_component(
                inst,
                index.ty(member.unwrap_or(index.type_of(decorated.target).element)),
                decorated.value,
            )?;
        }
        Decoration::UniformId if inst.op() == Op::DecorateId => scopes::check_execution(inst, 3)?,
        Decoration::FPFastMathMode => check_fast_math(inst, FPFastMathMode(decorated.value))?,
        Decoration::FPRoundingMode => {
            let fits = is!(FPRoundingMode(decorated.value), FPRoundingMode: RTE RTZ);
            vulkan!(inst, "FPRoundingMode-04675", fits, "Vulkan rounds only to nearest or towards zero");
        }
        any![Decoration: ArrayStrideIdEXT OffsetIdEXT] => {
            let is_sound = I32.matches(index.type_of(decorated.value), inst);
            ensure!(inst, is_sound, "%{} must be {I32}", decorated.value);
            let is_zero = decoration == Decoration::ArrayStrideIdEXT && index.constant(decorated.value) == Some(0);
            ensure!(inst, !is_zero, "the stride cannot be 0");
            let has_descriptors = index.ty(decorated.target).holds.contains(Holds::DESCRIPTOR);
            ensure!(inst, has_descriptors, "{decoration:?} is for types that hold descriptors");
        }
        _ => {}
    }
    Ok(())
}

fn check_component(inst: &Inst<'_>, ty: &Type, first: u32) -> Check {
    let ty = inst.index.without_arrays(ty);
    ensure!(inst, ty.is_numeric(), rule "Component-10583", "only scalars, vectors and arrays of them have components");
    ensure!(inst, first <= 3, rule "Component-04920", "the component cannot be more than 3");
    if ty.width == 64 {
        ensure!(inst, ty.count <= 2, rule "Component-07703", "a 64-bit vector of over 2 components starts at 0");
        ensure!(inst, first.is_multiple_of(2), rule "Component-04923", "a 64-bit type starts at component 0 or 2");
        ensure!(inst, first + 2 * ty.count <= 4, rule "Component-04922", "the components run past the location");
    }
    ensure!(inst, ty.count <= 4 - first, rule "Component-04921", "the components run past the location");
    Ok(())
}

pub fn check_fast_math(inst: &Inst<'_>, flags: FPFastMathMode) -> Check {
    let needed = FPFastMathMode::AllowReassoc | FPFastMathMode::AllowContract;
    let fits = !flags.contains(FPFastMathMode::AllowTransform) || flags.contains(needed);
    ensure!(inst, fits, "AllowTransform needs AllowReassoc and AllowContract");
    Ok(())
}
