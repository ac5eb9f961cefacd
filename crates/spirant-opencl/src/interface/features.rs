//! The capabilities and extensions that a finished module needs.

use spirant_ir::{Id, Module, Operand, Operands, Section};
use spirant_spirv::{
    AddressingModel, BuiltIn, Capability, Class, Decoration, Dim, MemoryModel, Op, StorageClass, Version,
};

use crate::Options;

/// What a type or a variable needs.
fn of_global(module: &Module, id: Id) -> [Option<Capability>; 2] {
    let innermost = |ty: Id| std::iter::successors(Some(ty), |&ty| module.args(ty).next()).last().unwrap_or(ty);
    let needed = match (module[id].op, module.word(id, 0)) {
        (Op::TypeFloat, 16) => Capability::Float16,
        (Op::TypeFloat, 64) => Capability::Float64,
        (Op::TypeInt, 64) => Capability::Int64,
        (Op::TypePointer, class)
            if let unit = innermost(module.pointee(id))
                && module[unit].op == Op::TypeInt =>
        {
            match (module.word(unit, 0), StorageClass(class) == StorageClass::Workgroup) {
                (8, true) => Capability::Int8,
                (16, true) => Capability::Int16,
                (8, false) => Capability::StorageBuffer8BitAccess,
                (16, false) => Capability::StorageBuffer16BitAccess,
                _ => return [None; 2],
            }
        }
        (Op::TypeImage, _) => {
            let is_storage = module.word(id, 5) == 2;
            let shape = match (module.word(id, 1), is_storage) {
                (0, false) => Some(Capability::Sampled1D),
                (0, true) => Some(Capability::Image1D),
                (dimension, false) if dimension == Dim::Buffer.0 => Some(Capability::SampledBuffer),
                (dimension, true) if dimension == Dim::Buffer.0 => Some(Capability::ImageBuffer),
                _ => None,
            };
            return [shape, is_storage.then_some(Capability::StorageImageWriteWithoutFormat)];
        }
        (Op::Variable, _)
            if let Some(note) = module.decoration(id, Decoration::BuiltIn)
                && module.word(note, 1) >= BuiltIn::SubgroupSize.0 =>
        {
            Capability::GroupNonUniform
        }
        _ => return [None; 2],
    };
    [Some(needed), None]
}

fn of_instruction(module: &Module, id: Id) -> Option<Capability> {
    match module[id].op {
        Op::ImageRead => Some(Capability::StorageImageReadWithoutFormat),
        Op::ImageQuerySize | Op::ImageQuerySizeLod => Some(Capability::ImageQuery),
        op if op.class() == Class::NonUniform => op.entry()?.capabilities().first().copied(),
        op if op.class() == Class::Atomic => {
            (module.word(module.pointee(module[module.arg(id, 0)].ty), 0) == 64).then_some(Capability::Int64Atomics)
        }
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
    needed
        .iter()
        .for_each(|capability| _ = module.add(Section::Capabilities, Op::Capability, Id::NONE, &[capability.0.into()]));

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
        extensions.iter().filter(|row| options.spirv < Version::new(1, row.1) && needed.contains(&row.2))
    {
        module.add(Section::Extensions, Op::Extension, Id::NONE, &Operand::string(name).collect::<Operands>());
    }
    let addressing =
        if options.has_physical_buffers { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
    module.add(Section::MemoryModel, Op::MemoryModel, Id::NONE, &[addressing.0.into(), MemoryModel::GLSL450.0.into()]);
}
