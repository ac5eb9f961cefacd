//! Built-in inputs that can change while an invocation runs must be read as volatile
//! (VUID-StandaloneSpirv-VulkanMemoryModel-04678 and 04679).

use spirant_ir::view::Load;
use spirant_ir::{Function, Id, Module, Table};
use spirant_spirv::{BuiltIn, Decoration, ExecutionModel, MemoryAccess, MemoryModel, OperandKind, Version};

use super::stated_model;
use crate::interface::{can_be_repacked, entry_points};

fn can_change(module: &Module, built_in: BuiltIn, stage: ExecutionModel) -> bool {
    use {BuiltIn as B, ExecutionModel as Stage};
    let can_be_repacked = can_be_repacked(stage);
    match built_in {
        B::HelperInvocation => stage == Stage::Fragment && module.version >= Version::V1_6,
        B::RayTmaxKHR => stage == Stage::IntersectionKHR,
        B::SMIDNV | B::WarpIDNV | B::SubgroupSize | B::SubgroupLocalInvocationId | B::SubgroupEqMask => can_be_repacked,
        B::SubgroupGeMask | B::SubgroupGtMask | B::SubgroupLeMask | B::SubgroupLtMask => can_be_repacked,
        _ => false,
    }
}

/// Marks those inputs, or under Vulkan's memory model their loads. One that entry points share is volatile for all.
pub fn spread_volatile(module: &mut Module) {
    let mut is_volatile = Table::<bool>::new(module);
    for entry in entry_points(module) {
        let changes = |&variable: &Id| module.built_in(variable).is_some_and(|it| can_change(module, it, entry.model));
        entry.interface.iter().filter(changes).for_each(|variable| is_volatile[variable] = true);
    }
    if stated_model(module).is_some_and(|(_, model)| model.memory == MemoryModel::Vulkan) {
        let is_read = |&id: &Id| module.get(id).is_some_and(|Load { pointer, .. }| is_volatile[module.root(pointer)]);
        for load in module.functions.iter().flat_map(Function::body).filter(is_read).collect::<Vec<_>>() {
            module.set_mask_bit(load, OperandKind::MemoryAccess, MemoryAccess::Volatile.0, None);
        }
    } else {
        for variable in module.variables().into_iter().filter(|&variable| is_volatile[variable]) {
            module.redecorate(variable, Decoration::Volatile.into());
        }
    }
}
