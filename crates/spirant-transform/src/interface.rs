//! What entry points list, and their modes.

use hashbrown::HashSet;
use spirant_ir::view::{self, AccessChain, BranchConditional, EntryPoint};
use spirant_ir::{Attribute, Draft, Function, Id, Module, Section, Table, Type};
use spirant_opt::{Pass, Step};
use spirant_spirv::{BuiltIn, ExecutionMode, ExecutionModel, Op, StorageClass, Version};

use crate::rewrite::Reach;

pub(crate) fn entry_points(module: &Module) -> impl Iterator<Item = EntryPoint<'_>> {
    module.section(Section::EntryPoints).iter().filter_map(|&id| module.get(id))
}

/// Takes the variables that an entry point never reaches off its list. They stay declared.
pub fn drop_unused_from_interfaces(module: &mut Module) {
    let reach = Reach::new(module, |_| true);
    let mut is_variable = Table::<bool>::new(module);
    module.variables().into_iter().for_each(|variable| is_variable[variable] = true);
    // What the initializer of another variable names is used without any code.
    module.variables().into_iter().flat_map(|id| module.args(id)).for_each(|named| is_variable[named] = false);
    module.edit_interfaces(|function, listed| {
        listed.retain(|variable| !is_variable[*variable] || reach.of(function).binary_search(variable).is_ok());
    });
}

/// Has each entry point list, once, all that it must: the inputs and outputs that it reaches, and from SPIR-V 1.4 on
/// all other variables too (SPIR-V 1.6, `OpEntryPoint`).
pub fn complete_interfaces(module: &mut Module) {
    let is_listed = |variable| {
        module.version >= Version::V1_4
            || matches!(module.storage_class(variable), Some(StorageClass::Input | StorageClass::Output))
    };
    let reach = Reach::new(module, is_listed);
    module.edit_interfaces(|function, listed| {
        listed.extend(reach.of(function));
        let mut seen = HashSet::new();
        listed.retain(|&variable| seen.insert(variable));
    });
}

/// The input with this meaning, which is declared if there is none. Entry points do not list a new one yet.
pub(crate) fn built_in_input(module: &mut Module, built_in: BuiltIn, ty: Id) -> Id {
    module.variables().into_iter().find(|&variable| module.built_in(variable) == Some(built_in)).unwrap_or_else(|| {
        let variable = module.global_variable(StorageClass::Input, ty, None);
        module.decorate(variable, Attribute::BuiltIn(built_in));
        // VUID-StandaloneSpirv-Flat-04744
        if entry_points(module).any(|entry| entry.model == ExecutionModel::Fragment) {
            module.decorate(variable, spirant_spirv::Decoration::Flat);
        }
        variable
    })
}

/// Whether an invocation of this stage may go on in another subgroup.
pub(crate) fn can_be_repacked(stage: ExecutionModel) -> bool {
    use ExecutionModel as Stage;
    matches!(stage, Stage::RayGenerationKHR | Stage::ClosestHitKHR | Stage::MissKHR)
        || matches!(stage, Stage::IntersectionKHR | Stage::CallableKHR)
}

/// Gives entry points the mode `MaximallyReconvergesKHR`, or takes it from them. Stages that can be repacked do not get
/// it (VUID-StandaloneSpirv-MaximallyReconvergesKHR-09565).
pub fn set_maximal_reconvergence(module: &mut Module, is_wanted: bool) {
    const EXTENSION: &str = "SPV_KHR_maximal_reconvergence";
    const MODE: ExecutionMode = ExecutionMode::MaximallyReconvergesKHR;
    module.retain(Section::Modes, |module, id| module.get(id).is_none_or(|it: view::ExecutionMode| it.mode != MODE));
    module.retain_extensions(|name| name != EXTENSION);
    let marked = entry_points(module).filter(|entry| is_wanted && !can_be_repacked(entry.model));
    let mut functions: Vec<Id> = marked.map(|entry| entry.function).collect();
    // Under this mode a conditional branch must have two targets.
    let is_idle = |id| module.get(id).is_some_and(|BranchConditional { if_true, if_false, .. }| if_true == if_false);
    if is_wanted && module.functions.iter().flat_map(Function::insts).any(is_idle) {
        _ = Step::Pass(Pass::Prune).run(module, Default::default(), &mut |_, _| {});
    }
    functions.sort_unstable();
    functions.dedup();
    for function in functions {
        module.require(spirant_spirv::Capability::Shader);
        module.require_extension(EXTENSION);
        module.declare(Draft::execution_mode(function, MODE, &[]));
    }
}

/// Shortens each array that a vertex shader takes in to the last element that is read. In other stages an input must
/// match the output before it.
pub fn trim_input_arrays(module: &mut Module) {
    if entry_points(module).any(|entry| entry.model != ExecutionModel::Vertex) {
        return;
    }
    let mut needed = Table::<u32>::new(module);
    let outside = module.section(Section::Globals).iter().copied();
    for id in module.functions.iter().flat_map(Function::insts).chain(outside) {
        let first = module.get(id).and_then(|AccessChain { indices, .. }| module.index(indices.get(0)?));
        let length = first.map_or(u32::MAX, |index| index.saturating_add(1));
        module.args(id).filter(|&it| module[it].op == Op::Variable).for_each(|it| needed[it] = needed[it].max(length));
    }
    for variable in module.variables() {
        let held = module.held_type(variable).unwrap_or_default();
        let length = needed[variable].max(1);
        if let Type::Array { element, .. } = module.ty(held)
            && module.storage_class(variable) == Some(StorageClass::Input)
            && module.location(variable).is_some()
            && Some(length) < module.element_count(held)
        {
            let length = module.uint(length);
            let array = module.array_type(element, length);
            module[variable].ty = module.pointer_type(StorageClass::Input, array);
        }
    }
}
