//! Variables: what each storage class may hold, and initializers.

use spirant_spirv::decode::ImageUsage;
use spirant_spirv::{Decoration, Dim, Op, StorageClass};

use super::functions;
use crate::error::Check;
use crate::index::{Holds, Inst, Type};

pub fn check(inst: &Inst<'_>) -> Check {
    let (index, pointer, class) = (inst.index, inst.result_type(), StorageClass(inst.word(3)));
    let is_typed = inst.op() == Op::Variable;
    let kind = if is_typed { Op::TypePointer } else { Op::TypeUntypedPointerKHR };
    ensure!(inst, pointer.op == kind, "the result type must be an Op{kind:?}");
    ensure!(inst, pointer.storage == class, "the result type points into {:?}, not {class:?}", pointer.storage);
    ensure!(inst, !is!(class, StorageClass: Generic PhysicalStorageBuffer), "a variable cannot be in {class:?}");
    if !is_typed && inst.len() == 4 {
        return check_without_type(inst, class);
    }
    let (data, initializer) = if is_typed { (index.ty(pointer.element), 4) } else { (inst.ty(4), 5) };
    ensure!(inst, data.exists(), "%{} is not a type", inst.word(4));
    if !is_typed && class == StorageClass::Workgroup && has!(index, Shader) {
        ensure!(
            inst,
            index.decorations.has(data.id, Decoration::Block),
            "an untyped Workgroup variable must be a Block"
        );
    }
    if initializer < inst.len() {
        check_initializer(inst, initializer, class, data)?;
    }
    if !data.holds.is_empty() {
        check_contents(inst, class, data)?;
    }
    if index.vulkan && class != StorageClass::Function {
        check_resource(inst, class, data)?;
    }
    check_tile(inst, class, data)
}

fn check_without_type(inst: &Inst<'_>, class: StorageClass) -> Check {
    ensure!(inst, !is!(class, StorageClass: Function Private Workgroup), "a variable in {class:?} needs a data type");
    vulkan!(inst, "OpUntypedVariableKHR-11167", class == StorageClass::UniformConstant, "this needs a data type");
    let is_heap = inst.index.heap(inst.word(2)).is_some();
    vulkan!(inst, "OpUntypedVariableKHR-11347", is_heap, "only a descriptor heap may lack a data type");
    Ok(())
}

fn check_initializer(inst: &Inst<'_>, at: usize, class: StorageClass, data: &Type) -> Check {
    let (index, id) = (inst.index, inst.word(at));
    ensure!(inst, index.is_constant(id) || index.global(id).is_some(), "%{id} must be a constant or a global variable");
    inst.expect_type(at, data.id)?;
    let refuses = is!(class, StorageClass: Input TaskPayloadWorkgroupEXT RayPayloadKHR IncomingRayPayloadKHR
        HitAttributeKHR CallableDataKHR IncomingCallableDataKHR ShaderRecordBufferKHR HitObjectAttributeNV);
    let takes = is!(class, StorageClass: Output Private Function Workgroup);
    ensure!(inst, !refuses && (takes || !index.vulkan), rule "OpVariable-04651", "{class:?} takes no initializer");
    let is_null = inst.definer(at).op() == Op::ConstantNull;
    vulkan!(
        inst,
        "OpVariable-04734",
        class != StorageClass::Workgroup || is_null,
        "this initializer must be OpConstantNull"
    );
    ensure!(inst, !functions::is_imported(inst, inst.word(2)), "an imported variable takes no initializer");
    Ok(())
}

fn check_contents(inst: &Inst<'_>, class: StorageClass, data: &Type) -> Check {
    let (index, holds) = (inst.index, data.holds);
    let is_private = is!(class, StorageClass: Function Private);
    let is_interface = is!(class, StorageClass: Input Output);
    if holds.contains(Holds::BOOL) {
        let is_built_in = holds.contains(Holds::BUILT_IN) || index.decorations.has(inst.word(2), Decoration::BuiltIn);
        ensure!(inst, !is_interface || is_built_in, rule "Input-07290", "only a built-in {class:?} may be Boolean");
        let is_visible = is!(class, StorageClass: Uniform StorageBuffer PushConstant ShaderRecordBufferKHR Image
            AtomicCounter TileImageEXT TileAttachmentQCOM);
        ensure!(inst, !is_visible, "{class:?} cannot hold Booleans, which have no bit pattern");
    }
    let is_relaxed = index.options.relaxes_pointers() || !index.has_logical_addressing();
    let pointer = index.without_arrays(data);
    if holds.intersects(Holds::VARIABLE_POINTER | Holds::FIXED_POINTER) && !is_relaxed {
        ensure!(
            inst,
            !holds.contains(Holds::FIXED_POINTER),
            "a variable can hold only StorageBuffer and Workgroup pointers"
        );
        ensure!(
            inst,
            has!(index, VariablePointersStorageBuffer),
            "the capabilities do not let variables hold pointers"
        );
        super::memory::check_variable_pointer(inst, pointer)?;
        ensure!(inst, is_private, "only Function and Private variables can hold logical pointers");
    }
    for (local_only, what) in [
        (Holds::COOPERATIVE_MATRIX, "cooperative matrices"),
        (Holds::COOPERATIVE_VECTOR, "cooperative vectors"),
        (Holds::SUB_BYTE_FLOAT, "4-bit and 6-bit floats"),
    ] {
        ensure!(inst, is_private || !holds.contains(local_only), "only Function and Private variables can hold {what}");
    }
    vulkan!(
        inst,
        "OpTypeFloat-10370",
        !is_interface || !holds.contains(Holds::BFLOAT16),
        "{class:?} cannot hold BFloat16"
    );
    vulkan!(
        inst,
        "OpTypeFloat-10823",
        !is_interface || !holds.contains(Holds::FLOAT8),
        "{class:?} cannot hold 8-bit floats"
    );
    if holds.intersects(Holds::STORAGE_ONLY) {
        check_narrow(inst, class, data)?;
    }
    if holds.contains(Holds::RUNTIME_ARRAY) && index.vulkan {
        check_runtime_array(inst, class, data)?;
    }
    Ok(())
}

fn check_narrow(inst: &Inst<'_>, class: StorageClass, data: &Type) -> Check {
    let index = inst.index;
    let is_buffer = index.decorations.has(index.without_arrays(data).id, Decoration::BufferBlock);
    let is_storage = class == StorageClass::Uniform && is_buffer;
    let (takes_8, takes_16) = index.narrow_storage(if is_storage { StorageClass::StorageBuffer } else { class });
    for (takes, holds, width) in [(takes_8, Holds::STORAGE_ONLY_8, 8), (takes_16, Holds::STORAGE_ONLY_16, 16)] {
        ensure!(
            inst,
            takes || !data.holds.contains(holds),
            "the capabilities allow no {width}-bit numbers in {class:?}"
        );
    }
    Ok(())
}

fn check_runtime_array(inst: &Inst<'_>, class: StorageClass, data: &Type) -> Check {
    let (index, rule) = (inst.index, "OpTypeRuntimeArray-04680");
    if data.op == Op::TypeRuntimeArray {
        ensure!(inst, has!(index, RuntimeDescriptorArray), rule rule,
            "this needs the capability RuntimeDescriptorArray");
        let fits = is!(class, StorageClass: StorageBuffer Uniform UniformConstant);
        ensure!(inst, fits, rule rule, "a runtime array cannot be in {class:?}");
    } else if index.members(data).last().is_some_and(|&last| index.ty(last).op == Op::TypeRuntimeArray) {
        let fits = class == StorageClass::Uniform
            || class == StorageClass::StorageBuffer && index.decorations.has(data.id, Decoration::Block);
        ensure!(inst, fits, rule rule, "a structure with a runtime array must be a uniform or storage buffer");
    }
    Ok(())
}

/// Vulkan's rules for the variables that the host binds.
fn check_resource(inst: &Inst<'_>, class: StorageClass, data: &Type) -> Check {
    let (index, id) = (inst.index, inst.word(2));
    let (decorations, one) = (&index.decorations, index.without_array(data));
    let is_block = decorations.has(one.id, Decoration::Block);
    match class {
        StorageClass::UniformConstant => {
            let fits =
                is!(one.op, Op: TypeImage TypeSampler TypeSampledImage TypeAccelerationStructureKHR TypeTensorARM);
            ensure!(inst, fits, rule "UniformConstant-04655", "{class:?} holds only opaque types");
        }
        StorageClass::PushConstant => {
            ensure!(inst, data.op == Op::TypeStruct, rule "PushConstant-06808", "{class:?} holds only a structure");
            ensure!(inst, is_block, rule "PushConstant-06675", "%{} must be a Block", one.id);
        }
        any![StorageClass: Uniform StorageBuffer] => {
            ensure!(inst, one.op == Op::TypeStruct, rule "Uniform-06807", "{class:?} holds only structures");
            if class == StorageClass::Uniform {
                ensure!(inst, index.is_block(one), rule "Uniform-06676", "%{} must be a Block or BufferBlock", one.id);
            } else {
                ensure!(inst, is_block, rule "PushConstant-06675", "%{} must be a Block", one.id);
            }
        }
        _ => {}
    }

    if is!(class, StorageClass: UniformConstant Uniform StorageBuffer) && index.heap(id).is_none() {
        for wanted in [Decoration::DescriptorSet, Decoration::Binding] {
            ensure!(inst, decorations.has(id, wanted), rule "UniformConstant-06677", "%{id} needs a {wanted:?}");
        }
    }
    let is_invariant = decorations.any_part_has(data.id, Decoration::Invariant);
    let is_interface = is!(class, StorageClass: Input Output);
    ensure!(inst, is_interface || !is_invariant, rule "Invariant-04677", "only inputs and outputs can be Invariant");
    Ok(())
}

#[inline]
fn check_tile(inst: &Inst<'_>, class: StorageClass, data: &Type) -> Check {
    let (index, id) = (inst.index, inst.word(2));
    let image = || Some(index.without_array(data)).filter(|ty| ty.op == Op::TypeImage).and_then(|ty| index.image(ty));
    let has = |decoration| index.decorations.has(id, decoration);
    match class {
        StorageClass::TileImageEXT => {
            let is_tile = image().is_some_and(|image| image.dim == Dim::TileImageDataEXT);
            ensure!(inst, is_tile, rule "None-08724", "{class:?} holds only tile images");
            vulkan!(inst, "TileImageEXT-08723", has(Decoration::Location), "a tile image needs a Location");
        }
        StorageClass::TileAttachmentQCOM => {
            let is_flat = image().is_none_or(|image| image.dim == Dim::Dim2D);
            ensure!(inst, is_flat, rule "OpTypeImage-10693", "a tile attachment must be 2D");
            let has_use = image().is_none_or(|image| image.usage != ImageUsage::Unknown);
            ensure!(inst, has_use, rule "OpTypeImage-10694", "a tile attachment must have Sampled 1 or 2");
            let is_bound = has(Decoration::DescriptorSet) && has(Decoration::Binding);
            ensure!(inst, is_bound, rule "TileAttachmentQCOM-10695",
                "a tile attachment needs a DescriptorSet and a Binding");
        }
        _ => {}
    }
    Ok(())
}
