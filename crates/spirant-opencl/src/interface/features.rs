//! The capabilities and extensions that a finished module needs.

use spirant_ir::view::{Atomic, AtomicCompareExchange, View};
use spirant_ir::{Draft, Id, Image, ImageUsage, Module, Section, Type};
use spirant_spirv::{AddressingModel, BuiltIn, Capability, Class, Dim, MemoryModel, Op, StorageClass, Version};

use crate::Options;

/// What a type or a variable needs.
fn of_global(module: &Module, id: Id) -> [Option<Capability>; 2] {
    let needed = match module.ty(id) {
        Type::Float { width: 16, .. } => Some(Capability::Float16),
        Type::Float { width: 64, .. } => Some(Capability::Float64),
        Type::Int { width: 64, .. } => Some(Capability::Int64),
        Type::Pointer { class, pointee } => of_pointer(module, class, pointee),
        Type::Image(image) => return of_image(image),
        _ if module[id].op == Op::Variable => {
            let is_of_subgroups = module.built_in(id).is_some_and(|input| input.0 >= BuiltIn::SubgroupSize.0);
            is_of_subgroups.then_some(Capability::GroupNonUniform)
        }
        _ => None,
    };
    [needed, None]
}

fn of_pointer(module: &Module, class: StorageClass, pointee: Option<Id>) -> Option<Capability> {
    let unit = std::iter::successors(pointee, |&ty| module.element_type(ty, 0)).last()?;
    match (module.ty(unit), class) {
        (Type::Int { width: 8, .. }, StorageClass::Workgroup) => Some(Capability::Int8),
        (Type::Int { width: 16, .. }, StorageClass::Workgroup) => Some(Capability::Int16),
        (Type::Int { width: 8, .. }, _) => Some(Capability::StorageBuffer8BitAccess),
        (Type::Int { width: 16, .. }, _) => Some(Capability::StorageBuffer16BitAccess),
        _ => None,
    }
}

fn of_image(image: Image) -> [Option<Capability>; 2] {
    let is_storage = image.usage == ImageUsage::Storage;
    let shape = match (image.dim, is_storage) {
        (Dim::Dim1D, false) => Some(Capability::Sampled1D),
        (Dim::Dim1D, true) => Some(Capability::Image1D),
        (Dim::Buffer, false) => Some(Capability::SampledBuffer),
        (Dim::Buffer, true) => Some(Capability::ImageBuffer),
        _ => None,
    };
    [shape, is_storage.then_some(Capability::StorageImageWriteWithoutFormat)]
}

fn of_instruction(module: &Module, id: Id) -> Option<Capability> {
    match module[id].op {
        Op::ImageRead => Some(Capability::StorageImageReadWithoutFormat),
        Op::ImageQuerySize | Op::ImageQuerySizeLod => Some(Capability::ImageQuery),
        op if op.class() == Class::NonUniform => op.entry()?.capabilities().first().copied(),
        op if op.class() == Class::Atomic => match module.view(id) {
            View::Atomic(Atomic { pointer, .. })
            | View::AtomicCompareExchange(AtomicCompareExchange { pointer, .. }) => {
                (module.scalar(module.held_type(pointer)?)?.bits() == 64).then_some(Capability::Int64Atomics)
            }
            _ => None,
        },
        _ => None,
    }
}

pub fn declare(module: &mut Module, options: &Options) {
    let mut needed = vec![Capability::Shader];
    needed.extend(module.section(Section::Globals).iter().flat_map(|&id| of_global(module, id)).flatten());
    needed.extend(
        module.functions.iter().flat_map(|function| function.body()).filter_map(|id| of_instruction(module, id)),
    );
    needed.extend(options.has_physical_buffers.then_some(Capability::PhysicalStorageBufferAddresses));
    needed.extend(options.nearest_rounding.first().map(|_| Capability::RoundingModeRTE));
    needed.sort_unstable_by_key(|capability| capability.0);
    needed.dedup();
    module.retain(Section::Capabilities, |_, _| false);
    needed.iter().for_each(|&capability| _ = module.declare(Draft::capability(capability)));

    // Each with the minor version that has it in its core.
    let extensions = [
        ("SPV_KHR_storage_buffer_storage_class", 3, Capability::Shader),
        ("SPV_KHR_16bit_storage", 3, Capability::StorageBuffer16BitAccess),
        ("SPV_KHR_float_controls", 4, Capability::RoundingModeRTE),
        ("SPV_KHR_8bit_storage", 5, Capability::StorageBuffer8BitAccess),
        ("SPV_KHR_physical_storage_buffer", 5, Capability::PhysicalStorageBufferAddresses),
        ("SPV_KHR_non_semantic_info", 6, Capability::Shader),
    ];
    for (name, _, _) in
        extensions.iter().filter(|row| options.spirv_version() < Version::new(1, row.1) && needed.contains(&row.2))
    {
        module.declare(Draft::extension(name));
    }
    let addressing =
        if options.has_physical_buffers { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
    module.declare(Draft::memory_model(addressing, MemoryModel::GLSL450));
}
