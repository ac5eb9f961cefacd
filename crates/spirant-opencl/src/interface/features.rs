//! The capabilities and extensions that a finished module needs.

use spirant_ir::view::{Atomic, AtomicCompareExchange, View};
use spirant_ir::{Draft, Id, Image, ImageUsage, Module, Section, Type};
use spirant_spirv::{AddressingModel, BuiltIn, Capability, Class, Dim, ExecutionMode, MemoryModel, Op, Version};

use crate::Options;

/// How the device is to treat floating-point numbers of each width.
pub fn float_modes(options: &Options) -> impl Iterator<Item = (ExecutionMode, Capability, u32)> {
    [16, 32, 64].into_iter().flat_map(|width| {
        let can_flush = options.denormals_flushed.contains(&width);
        let is_flushed_by_choice = can_flush && options.prefers_flushing && width == 32;
        let preserves = options.denormals_preserved.contains(&width) && !is_flushed_by_choice;
        let modes = [
            (options.nearest_rounding.contains(&width), ExecutionMode::RoundingModeRTE, Capability::RoundingModeRTE),
            (preserves, ExecutionMode::DenormPreserve, Capability::DenormPreserve),
            (can_flush && !preserves, ExecutionMode::DenormFlushToZero, Capability::DenormFlushToZero),
        ];
        modes.into_iter().filter(|row| row.0).map(move |(_, mode, capability)| (mode, capability, width))
    })
}

/// What a type or a variable needs.
///
/// `Int8` and `Int16` allow those types in buffers too. clvk refuses the capabilities that allow only that.
fn of_global(module: &Module, id: Id) -> [Option<Capability>; 2] {
    let needed = match module.ty(id) {
        Type::Float { width: 16, .. } => Some(Capability::Float16),
        Type::Float { width: 64, .. } => Some(Capability::Float64),
        Type::Int { width: 8, .. } => Some(Capability::Int8),
        Type::Int { width: 16, .. } => Some(Capability::Int16),
        Type::Int { width: 64, .. } => Some(Capability::Int64),
        Type::Image(image) => return of_image(image),
        _ if module[id].op == Op::Variable => module.built_in(id).and_then(of_input),
        _ => None,
    };
    [needed, None]
}

fn of_input(input: BuiltIn) -> Option<Capability> {
    let ranges = [
        (BuiltIn::SubgroupEqMask, Capability::GroupNonUniformBallot),
        (BuiltIn::SubgroupSize, Capability::GroupNonUniform),
    ];
    ranges.into_iter().find(|(first, _)| input.0 >= first.0).map(|row| row.1)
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
    needed.extend(float_modes(options).map(|(_, capability, _)| capability));
    needed.sort_unstable_by_key(|capability| capability.0);
    needed.dedup();
    module.retain(Section::Capabilities, |_, _| false);
    needed.iter().for_each(|&capability| _ = module.declare(Draft::capability(capability)));

    // Each with the minor version that has it in its core.
    let extensions = [
        ("SPV_KHR_storage_buffer_storage_class", 3, Capability::Shader),
        ("SPV_KHR_float_controls", 4, Capability::RoundingModeRTE),
        ("SPV_KHR_float_controls", 4, Capability::DenormPreserve),
        ("SPV_KHR_float_controls", 4, Capability::DenormFlushToZero),
        ("SPV_KHR_physical_storage_buffer", 5, Capability::PhysicalStorageBufferAddresses),
        ("SPV_KHR_non_semantic_info", 6, Capability::Shader),
    ];
    let lacking =
        extensions.iter().filter(|row| options.spirv_version() < Version::new(1, row.1) && needed.contains(&row.2));
    let mut names: Vec<&str> = lacking.map(|row| row.0).collect();
    names.dedup();
    names.into_iter().for_each(|name| _ = module.declare(Draft::extension(name)));
    let addressing =
        if options.has_physical_buffers { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
    module.declare(Draft::memory_model(addressing, MemoryModel::GLSL450));
}
