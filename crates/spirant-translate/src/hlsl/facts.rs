//! Small questions about a module that several stages ask.

use spirant_ir::view::SpecConstant;
use spirant_ir::{Id, Module, Section, Table, Type};
use spirant_spirv::{Capability, Decoration, ExecutionMode, ExecutionModel, Op};

/// How many locations a type takes, if it has no 64-bit parts. Past all that a stage may have, it stops counting.
pub fn location_count(module: &Module, ty: Id) -> u32 {
    weigh_locations(module, ty, |_| 1)
}

/// The same, where each scalar or vector counts for the `weight` of its type.
pub fn weigh_locations(module: &Module, ty: Id, weight: impl Fn(Id) -> u32) -> u32 {
    const ENOUGH: u32 = 1024;
    let mut count = 0u32;
    let mut pending = vec![(ty, 1u32)];
    for _ in 0..ENOUGH {
        let Some((ty, times)) = pending.pop() else { return count };
        let repeated = times.saturating_mul(module.element_count(ty).unwrap_or(1));
        match module.ty(ty) {
            Type::Struct { members } => pending.extend(members.iter().map(|member| (member, times))),
            Type::Array { element, .. } | Type::Matrix { column: element, .. } => pending.push((element, repeated)),
            _ => count = count.saturating_add(times.saturating_mul(weight(ty))),
        }
    }
    ENOUGH
}

/// The scalar itself, or a vector of it.
pub fn shaped(module: &mut Module, scalar: Id, count: u32) -> Id {
    if count == 1 { scalar } else { module.vector_type(scalar, count) }
}

/// Which variables the code names.
pub fn mentioned(module: &Module) -> Table<bool> {
    let mut is_mentioned = Table::new(module);
    for id in module.code() {
        let variables = module.possible_pointers(id).filter(|&operand| module[operand].op == Op::Variable);
        variables.for_each(|variable| is_mentioned[variable] = true);
    }
    is_mentioned
}

/// The literals of an execution mode, if the entry point has it.
pub fn mode(module: &Module, wanted: ExecutionMode) -> Option<spirant_ir::view::Literals<'_>> {
    let mut modes = module.section(Section::Modes).iter().filter_map(|&id| module.get(id));
    modes.find_map(|spirant_ir::view::ExecutionMode { mode, parameters, .. }| (mode == wanted).then_some(parameters))
}

/// The first row of a table whose execution mode the entry point has.
pub fn by_mode<T: Copy>(module: &Module, table: &[(ExecutionMode, T)]) -> Option<T> {
    table.iter().find(|row| mode(module, row.0).is_some()).map(|row| row.1)
}

/// Whether a variable has a decoration, or a member of its block has.
pub fn has_qualifier(module: &Module, variable: Id, qualifier: Decoration) -> bool {
    let mut of_members = module.member_attributes(module.innermost_held(variable));
    module.has_decoration(variable, qualifier) || of_members.any(|(_, it)| it.decoration() == qualifier)
}

/// The length of an array, or what that is by default if a specialization constant gives it.
pub fn default_length(module: &Module, array: Id) -> Option<u32> {
    let Type::Array { length, .. } = module.ty(array) else { return None };
    module.index(length).or_else(|| module.get::<SpecConstant>(length)?.default.get(0))
}

/// What the names of the types of unordered access views start with.
pub fn writable_prefix(module: &Module) -> &'static str {
    let is_ordered = [Capability::FragmentShaderPixelInterlockEXT, Capability::FragmentShaderSampleInterlockEXT];
    if is_ordered.into_iter().any(|it| module.has_capability(it)) { "RasterizerOrdered" } else { "RW" }
}

pub fn has_workgroup(stage: ExecutionModel) -> bool {
    matches!(stage, ExecutionModel::GLCompute | ExecutionModel::MeshEXT | ExecutionModel::TaskEXT)
}
