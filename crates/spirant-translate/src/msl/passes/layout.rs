//! Chooses how each buffer is declared, so that Metal puts every byte where the module says.

use spirant_ir::{Flags, Id, Module, Table, Type};
use spirant_spirv::StorageClass;

use super::{addresses, bytes};
use crate::Result;
use crate::legalize::{self, LayoutRules, Layouts};
use crate::msl::slots::Slots;

const RULES: LayoutRules = LayoutRules { pads_three_components: true, has_packed_vectors: true };

/// Returns too the types that buffer addresses now point to.
pub(super) fn restate(module: &mut Module, slots: &Slots) -> Result<(Layouts, Table<Id>)> {
    let addresses = addresses::isolate(module);
    let known: Vec<Id> = addresses.iter().map(|&address| module.held_type(address).unwrap_or_default()).collect();
    let is_laid_out = |module: &Module, variable: Id| match module.storage_class(variable) {
        Some(StorageClass::Workgroup) => module[module[variable].ty].flags.contains(Flags::LAID_OUT),
        Some(StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::PushConstant) => {
            slots.of(variable).is_some_and(|slot| slot.is_block())
        }
        class => class == Some(StorageClass::PhysicalStorageBuffer),
    };
    let is_elastic = elastic_types(module);
    let has_fixed_offsets = |module: &Module, variable: Id| {
        let block = module.innermost_held(variable);
        let mut members = module.args(block).rev().filter(|_| matches!(module.ty(block), Type::Struct { .. }));
        let last = members.next().map(|last| match module.ty(last) {
            Type::Array { element, .. } => element,
            _ => last,
        });
        !last.into_iter().chain(members).any(|part| is_elastic[part])
    };
    let mut unstated: Vec<Id> = module.variables().into_iter().chain(addresses.iter().copied()).collect();
    unstated.retain(|&variable| is_laid_out(module, variable) && !has_fixed_offsets(module, variable));

    let granule = |module: &Module, id| (is_laid_out(module, id) && has_fixed_offsets(module, id)).then_some(1);
    let alignments = addresses::alignments(module);
    let aligned: Vec<_> = addresses.iter().zip(&known).map(|(&it, &ty)| (it, alignments[ty].unwrap_or(0))).collect();
    let layouts = legalize::relayout_with(module, RULES, &aligned, granule)?;
    unstated.extend(&layouts.unstated);
    bytes::declare_as_bytes(module, &unstated)?;
    let mut pointees = Table::default();
    for (address, known) in addresses.into_iter().zip(known) {
        pointees[known] = module.held_type(address).unwrap_or_default();
    }
    Ok((layouts, pointees))
}

/// The types whose sizes depend on specialization. In a struct of MSL, what follows one would move.
fn elastic_types(module: &Module) -> Table<bool> {
    let mut is_elastic = Table::<bool>::new(module);
    for &id in module.section(spirant_ir::Section::Globals).iter().filter(|&&id| !module[id].ty.is_some()) {
        is_elastic[id] = match module.ty(id) {
            Type::Array { element, length } => is_elastic[element] || !module.is_constant(length),
            Type::RuntimeArray { element } => is_elastic[element],
            Type::Struct { members } => members.iter().any(|member| is_elastic[member]),
            _ => false,
        };
    }
    is_elastic
}
