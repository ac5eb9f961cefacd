//! Loads, stores and copies, their memory operands, and what else is done with pointers.

use spirant_spirv::{BuiltIn, Decoration, MemoryAccess, Op, StorageClass, Version};

use super::pattern::{INT, POINTER};
use super::scopes;
use crate::error::Check;
use crate::index::{Holds, Inst, SEARCHES, Stages, Type};

/// Which way an instruction moves data through a pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Read,
    Write,
    Both,
}

pub fn check(inst: &Inst<'_>) -> Check {
    match inst.op() {
        Op::PredicatedLoadINTEL => check_not_volatile(inst, 6).and_then(|()| check_read(inst, 6)),
        Op::PredicatedStoreINTEL => check_not_volatile(inst, 4).and_then(|()| check_write(inst, 4)),
        Op::MaskedGatherINTEL => check_lanes(inst, inst.result_type(), 3),
        Op::MaskedScatterINTEL => check_lanes(inst, inst.type_of(1), 2),
        ops![CopyMemory CopyMemorySized] => check_copy(inst),
        ops![ArrayLength UntypedArrayLengthKHR] => check_length(inst),
        ops![PtrEqual PtrNotEqual PtrDiff] => check_comparison(inst),
        Op::BufferPointerEXT => check_buffer_pointer(inst),
        Op::AbortKHR => {
            let (wanted, given) = (inst.ty(1), inst.type_of(2));
            let matches = wanted.exists() && inst.index.logically_match(wanted, given);
            ensure!(inst, matches, "the message's type must logically match %{}", inst.word(1));
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Checks a value that, if it is a logical pointer, is not known until run time.
#[inline(always)]
pub fn check_variable_pointer(inst: &Inst<'_>, ty: &Type) -> Check {
    let index = inst.index;
    if index.is_logical_pointer(ty) && !index.options.relaxes_pointers() {
        let class = ty.storage;
        ensure!(
            inst,
            index.allows_variable_pointers(class),
            "the capabilities allow no variable pointers into {class:?}"
        );
    }
    Ok(())
}

pub fn check_load(inst: &Inst<'_>) -> Check {
    check_read(inst, 4)
}

pub fn check_store(inst: &Inst<'_>) -> Check {
    check_write(inst, 3)
}

/// Here and in a write, `access` is the word of the memory operands.
#[inline(always)]
fn check_read(inst: &Inst<'_>, access: usize) -> Check {
    let (pointer, result) = (inst.expect(3, POINTER)?, inst.result_type());
    if pointer.op == Op::TypePointer {
        inst.expect_result(pointer.element)?;
    }
    let is_unsized = result.holds.contains(Holds::RUNTIME_ARRAY) && !inst.index.options.before_hlsl_legalization;
    ensure!(inst, !is_unsized, "a runtime array cannot be loaded");
    if pointer.storage == StorageClass::Output && inst.index.vulkan {
        inst.only_in(!Stages::MESH_EXT, "MeshEXT-07107", "reading an output")?;
    }
    if pointer.op == Op::TypeUntypedPointerKHR {
        check_heap(inst, result)?;
    }
    check_transfer(inst, result)?;
    check_access(inst, access, pointer, result, Direction::Read).map(drop)
}

#[inline(always)]
fn check_write(inst: &Inst<'_>, access: usize) -> Check {
    let (index, pointer, object) = (inst.index, inst.expect(1, POINTER)?, inst.type_of(2));
    ensure!(inst, object.exists() && object.op != Op::TypeVoid, "%{} is not a value", inst.word(2));
    if pointer.op == Op::TypePointer && object.id != pointer.element {
        let pointee = index.ty(pointer.element);
        if !(index.options.relax_struct_store && have_same_layout(inst, pointee, object)?) {
            inst.expect_type(2, pointee.id)?;
        }
    }
    check_writable(inst, 1)?;
    if object.holds.contains(Holds::DESCRIPTOR) && !index.options.before_hlsl_legalization {
        let is_handle = is!(index.without_array(object).op, Op: TypeImage TypeSampler TypeSampledImage
            TypeAccelerationStructureKHR);
        vulkan!(inst, "OpTypeImage-06924", !is_handle, "an image, sampler or acceleration structure cannot be stored");
    }
    check_transfer(inst, object)?;
    check_access(inst, access, pointer, object, Direction::Write).map(drop)
}

/// Vulkan, "Descriptor Heap Interface": samplers have one heap, and all other descriptors the other.
fn check_heap(inst: &Inst<'_>, descriptor: &Type) -> Check {
    let (wanted, rule) = match descriptor.op {
        Op::TypeSampler => (BuiltIn::SamplerHeapEXT, "Result-11336"),
        Op::TypeImage => (BuiltIn::ResourceHeapEXT, "Result-11337"),
        Op::TypeAccelerationStructureKHR => (BuiltIn::ResourceHeapEXT, "Result-11339"),
        _ => return Ok(()),
    };
    let heap = inst.index.heap(inst.index.base_of(inst.word(3)));
    vulkan!(inst, rule, heap.is_none_or(|heap| heap == wanted), "%{} must come from the {wanted:?}", descriptor.id);
    Ok(())
}

fn check_not_volatile(inst: &Inst<'_>, access: usize) -> Check {
    let is_volatile = MemoryAccess(inst.word(access)).contains(MemoryAccess::Volatile);
    ensure!(inst, !is_volatile, "a predicated access cannot be Volatile");
    Ok(())
}

/// A masked gather or scatter has, from word `at`, a vector of pointers, an alignment and a mask.
fn check_lanes(inst: &Inst<'_>, values: &Type, at: usize) -> Check {
    let (pointers, alignment) = (inst.type_of(at), inst.word(at + 1));
    let pointer = inst.index.ty(pointers.element);
    let points_to_lane = pointer.op == Op::TypeUntypedPointerKHR || pointer.element == values.element;
    let fits = pointers.is_vector() && pointers.count == values.count && points_to_lane;
    ensure!(inst, fits, "%{} must have a pointer to each component of %{}", inst.word(at), values.id);
    ensure!(inst, alignment == 0 || alignment.is_power_of_two(), "the alignment {alignment} is not a power of two");
    Ok(())
}

fn have_same_layout(inst: &Inst<'_>, a: &Type, b: &Type) -> Check<bool> {
    inst.index.revisit(SEARCHES * inst.index.members(a).len())?;
    let offset = |ty: &Type, member| inst.index.decorations.value(ty.id, Some(member), Decoration::Offset);
    let agree = |member| offset(a, member).zip(offset(b, member)).is_none_or(|(a, b)| a == b);
    Ok(a.op == Op::TypeStruct && inst.index.logically_match(a, b) && (0..a.count).all(agree))
}

#[inline(always)]
fn check_transfer(inst: &Inst<'_>, ty: &Type) -> Check {
    let is_whole = ty.holds.intersects(Holds::STORAGE_ONLY) && !ty.has_numbers();
    ensure!(inst, !is_whole, "the capabilities allow moving %{} only as scalars, vectors and matrices", ty.id);
    check_variable_pointer(inst, ty)
}

#[inline]
fn check_writable(inst: &Inst<'_>, at: usize) -> Check {
    let index = inst.index;
    match inst.type_of(at).storage {
        class @ any![StorageClass: UniformConstant Input PushConstant ShaderRecordBufferKHR] => {
            fail!(inst, "{class:?} is read-only")
        }
        StorageClass::HitAttributeKHR => {
            inst.only_in(!Stages::HIT, "HitAttributeKHR-04703", "writing a hit attribute")?
        }
        StorageClass::Uniform => {
            let block = index.without_array(index.ty(index.global(index.base_of(inst.word(at))).map_or(0, |g| g.data)));
            let is_block = index.decorations.has(block.id, Decoration::Block);
            vulkan!(inst, "Uniform-06925", !is_block, "a uniform block is read-only");
        }
        _ => {}
    }
    Ok(())
}

fn check_copy(inst: &Inst<'_>) -> Check {
    let (index, target, source) = (inst.index, inst.expect(1, POINTER)?, inst.expect(2, POINTER)?);
    let copied = index.ty(target.element.max(source.element));
    let mut at = 3;
    if inst.op() == Op::CopyMemorySized {
        check_size(inst, [target.storage, source.storage])?;
        at += 1;
    } else {
        ensure!(inst, copied.exists() && copied.op != Op::TypeVoid, "one of the pointers must say what is copied");
        let agree = [target, source].iter().all(|pointer| pointer.element == 0 || pointer.element == copied.id);
        ensure!(inst, agree, "the target and the source must point to the same type");
        ensure!(
            inst,
            !copied.holds.intersects(Holds::STORAGE_ONLY),
            "the capabilities do not allow copying %{}",
            copied.id
        );
    }
    let second = at + 1 + parameter_count(MemoryAccess(inst.word(at)));
    let has_second = second < inst.len();
    ensure!(inst, !has_second || index.version >= Version::V1_4, "a second memory operand needs SPIR-V 1.4");
    let (writing, reading) =
        if has_second { (Direction::Write, Direction::Read) } else { (Direction::Both, Direction::Both) };
    check_access(inst, at, target, copied, writing)?;
    check_access(inst, if has_second { second } else { at }, source, copied, reading).map(drop)
}

/// Vulkan, "Runtime SPIR-V Validation": a shader copies only units that it could load and store.
fn check_size(inst: &Inst<'_>, classes: [StorageClass; 2]) -> Check {
    let index = inst.index;
    inst.expect(3, INT)?;
    let Some(size) = inst.constant(3) else { return Ok(()) };
    ensure!(inst, size != 0 && !inst.is_negative(3), "the size must be more than 0");
    let unit = |class| match index.narrow_storage(class) {
        (takes_8, _) if takes_8 || has!(index, Int8) => 1,
        (_, takes_16) if takes_16 || has!(index, Int16 Float16) => 2,
        _ => 4,
    };
    let unit = unit(classes[0]).max(unit(classes[1]));
    ensure!(inst, size % unit == 0 || !has!(index, Shader), rule "VUID-RuntimeSpirv-Size-11165",
        "with these capabilities, the size must be a multiple of {unit}");
    Ok(())
}

fn parameter_count(access: MemoryAccess) -> usize {
    let with_parameter = MemoryAccess::Aligned
        | MemoryAccess::MakePointerAvailable
        | MemoryAccess::MakePointerVisible
        | MemoryAccess::AliasScopeINTELMask
        | MemoryAccess::NoAliasINTELMask;
    (access & with_parameter).0.count_ones() as usize
}

/// Checks the optional memory operands at word `at`, and returns the word after them.
#[inline(always)]
pub fn check_access(inst: &Inst<'_>, at: usize, pointer: &Type, accessed: &Type, direction: Direction) -> Check<usize> {
    let (access, class) = (MemoryAccess(inst.word(at)), pointer.storage);
    let lacks_alignment = class == StorageClass::PhysicalStorageBuffer && !access.contains(MemoryAccess::Aligned);
    ensure!(inst, !lacks_alignment, rule "PhysicalStorageBuffer64-04708", "a {class:?} access must be Aligned");
    if access.is_empty() { Ok(at + 1) } else { check_parameters(inst, at, class, accessed, direction) }
}

fn check_parameters(
    inst: &Inst<'_>,
    at: usize,
    class: StorageClass,
    accessed: &Type,
    direction: Direction,
) -> Check<usize> {
    let access = MemoryAccess(inst.word(at));
    let is_physical = class == StorageClass::PhysicalStorageBuffer;
    let mut next = at + 1;
    if access.contains(MemoryAccess::Aligned) {
        let (alignment, widest) = (inst.word(next), accessed.widest);
        ensure!(inst, alignment.is_power_of_two(), "the alignment {alignment} is not a power of two");
        let suffices = !is_physical || alignment >= widest;
        ensure!(inst, suffices, rule "PhysicalStorageBuffer64-06314", "the alignment must be at least {widest}");
        next += 1;
    }
    let is_shared = access.contains(MemoryAccess::NonPrivatePointer);
    for (operand, wrong_way) in
        [(MemoryAccess::MakePointerAvailable, Direction::Read), (MemoryAccess::MakePointerVisible, Direction::Write)]
    {
        if access.contains(operand) {
            ensure!(inst, direction != wrong_way, "{operand:?} does not apply in this direction");
            ensure!(inst, is_shared, "{operand:?} needs NonPrivatePointer");
            scopes::check_memory(inst, next)?;
            next += 1;
        }
    }
    let is_shareable = is!(class, StorageClass: Uniform Workgroup CrossWorkgroup Generic Image StorageBuffer
        PhysicalStorageBuffer TaskPayloadWorkgroupEXT);
    ensure!(inst, !is_shared || is_shareable, "NonPrivatePointer does not apply to {class:?}");
    Ok(at + 1 + parameter_count(access))
}

fn check_length(inst: &Inst<'_>) -> Check {
    let (index, is_typed) = (inst.index, inst.op() == Op::ArrayLength);
    let at = if is_typed { 3 } else { 4 };
    let pointer = inst.expect(at, POINTER)?;
    ensure!(inst, is_typed == (pointer.op == Op::TypePointer), "this is the wrong kind of pointer for the instruction");
    let structure = if is_typed { index.ty(pointer.element) } else { inst.ty(3) };
    let last = index.members(structure).last().map(|&member| index.ty(member).op);
    ensure!(
        inst,
        last == Some(Op::TypeRuntimeArray),
        "%{} is not a structure that ends in a runtime array",
        structure.id
    );
    ensure!(inst, inst.word(at + 1) == structure.count - 1, "the array must be the structure's last member");
    let is_uniform = pointer.storage == StorageClass::Uniform && index.decorations.has(structure.id, Decoration::Block);
    vulkan!(inst, "OpArrayLength-11805", !is_uniform, "an array in a uniform block has no known length");
    Ok(())
}

fn check_comparison(inst: &Inst<'_>) -> Check {
    let (left, right) = (inst.type_of(3), inst.type_of(4));
    let may_differ = inst.op() != Op::PtrDiff && [left.op, right.op].contains(&Op::TypeUntypedPointerKHR);
    ensure!(inst, left == right || may_differ && left.storage == right.storage, "the pointers must have the same type");
    ensure!(
        inst,
        left.storage != StorageClass::PhysicalStorageBuffer,
        "PhysicalStorageBuffer pointers cannot be compared"
    );
    check_variable_pointer(inst, left)
}

fn check_buffer_pointer(inst: &Inst<'_>) -> Check {
    let (index, result) = (inst.index, inst.expect_result_like(POINTER)?);
    ensure!(
        inst,
        is!(result.storage, StorageClass: Uniform StorageBuffer),
        "the result must be Uniform or StorageBuffer"
    );
    let heap = index.heap(index.base_of(inst.word(3)));
    let is_in_heap = inst.type_of(3).op == Op::TypeUntypedPointerKHR && heap == Some(BuiltIn::ResourceHeapEXT);
    ensure!(inst, is_in_heap, "the buffer must be an untyped pointer into the ResourceHeapEXT");
    Ok(())
}
