//! Refuses the stages, modes and types that WGSL has nothing like, so that no later pass meets them.

use spirant_ir::{Draft, Flags, Id, Module, Section, Table, Type};
use spirant_spirv::{BuiltIn, Capability, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::Lowered;
use crate::legalize::Entry;
use crate::wgsl::resources::Space;
use crate::{Refusal, Result};

/// Modes that change what a shader computes. The others are hints, or are settings of a pipeline in WebGPU.
const LACKED_MODES: &[(ExecutionMode, &str)] = &[
    (ExecutionMode::Xfb, "transform feedback"),
    (ExecutionMode::PostDepthCoverage, "coverage after the depth test"),
    (ExecutionMode::RoundingModeRTZ, "rounding toward zero"),
];

/// By a word in the name of an opcode that declares a type.
const LACKED_TYPES: &[(&str, &str)] = &[
    ("RayQuery", "ray tracing"),
    ("AccelerationStructure", "ray tracing"),
    ("HitObject", "ray tracing"),
    ("CooperativeMatrix", "cooperative matrices"),
    ("Vector", "long or cooperative vectors"),
    ("Tensor", "tensors"),
];

/// The most that Tint takes.
const LONGEST_ARRAY: u32 = 65535;

pub fn check(module: &mut Module, entry: &Entry) -> Result<()> {
    check_stage(module, entry)?;
    allow_narrow_arithmetic(module);
    let mut lacked = Table::<Option<&str>>::new(module);
    let mut has_lacked = false;
    for &ty in module.section(Section::Globals).iter().filter(|&&id| !module[id].ty.is_some()) {
        if let Some(what) = lacked_type(module, ty, &lacked) {
            lacked[ty] = Some(what);
            has_lacked = true;
        }
    }
    let replicates = |op| matches!(op, Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT);
    Vec::from_iter(module.globals_with(replicates)).into_iter().for_each(|id| list_replicated_parts(module, id));
    if !has_lacked && !module.states_any(Flags::NON_UNIFORM) {
        return Ok(());
    }
    let mut marked = Vec::new();
    for id in module.instructions() {
        if has_lacked && let Some(what) = module.args(id).chain([id]).find_map(|value| lacked[module[value].ty]) {
            return Err(Refusal::new(id, what));
        }
        marked.extend(module[id].flags.contains(Flags::NON_UNIFORM).then_some(id));
    }
    // No resource is chosen by an index that must be uniform.
    marked.into_iter().for_each(|id| module[id].flags -= Flags::NON_UNIFORM);
    Ok(())
}

fn check_stage(module: &Module, entry: &Entry) -> Result<()> {
    use ExecutionModel as Model;
    let lacked = match entry.stage {
        Model::Vertex | Model::Fragment | Model::GLCompute => {
            LACKED_MODES.iter().find(|row| entry.has_mode(module, row.0)).map(|row| row.1)
        }
        Model::TessellationControl | Model::TessellationEvaluation => Some("tessellation"),
        Model::Geometry => Some("geometry shaders"),
        Model::MeshEXT | Model::MeshNV | Model::TaskEXT | Model::TaskNV => Some("mesh or task shaders"),
        Model::Kernel => Some("kernels with physical addresses"),
        _ => Some("ray tracing"),
    };
    lacked.map_or(Ok(()), |what| Err(Refusal::new(entry.declaration, what)))
}

/// Passes compute with narrow numbers that the module may only load and store.
fn allow_narrow_arithmetic(module: &mut Module) {
    let is_storage_only = |&id: &Id| matches!(module[id].op, Op::TypeInt | Op::TypeFloat) && !module.is_plain(id);
    if module.section(Section::Globals).iter().any(is_storage_only) {
        for capability in [Capability::Float16, Capability::Int16, Capability::Int8] {
            module.declare(Draft::capability(capability));
        }
        module.take_globals().into_iter().for_each(|id| module.append(Section::Globals, id));
    }
}

fn lacked_type(module: &Module, ty: Id, lacked: &Table<Option<&'static str>>) -> Option<&'static str> {
    use StorageClass as Class;
    match module.ty(ty) {
        Type::Void | Type::Bool | Type::Sampler | Type::Image(_) | Type::SampledImage { .. } => None,
        Type::Int { width: 8.., .. } | Type::Float { encoding: None, .. } => None,
        Type::Int { .. } | Type::Float { .. } => Some("small formats of numbers for machine learning"),
        Type::Vector { count: 5.., .. } => Some("long or cooperative vectors"),
        Type::Pointer { pointee: None, .. } => Some("untyped pointers or descriptor heaps"),
        Type::Pointer { class: Class::PhysicalStorageBuffer, .. } => Some("buffer addresses"),
        // A buffer may hold anything that is never loaded.
        Type::Pointer { class: Class::Uniform | Class::StorageBuffer | Class::PushConstant, .. } => None,
        Type::Array { .. } if module.element_count(ty) > Some(LONGEST_ARRAY) => Some("arrays so long outside buffers"),
        Type::Pointer { class: Class::Image, .. } => Some("atomics on textures"),
        Type::Other | Type::AccelerationStructure => {
            let name = format!("{:?}", module[ty].op);
            let row = LACKED_TYPES.iter().find(|row| name.contains(row.0));
            name.starts_with("Type").then(|| row.map_or("such types", |row| row.1))
        }
        _ => module.args(ty).find_map(|part| lacked[part]),
    }
}

fn list_replicated_parts(module: &mut Module, id: Id) {
    const MOST_PARTS: u32 = 1 << 12;
    let op = match module[id].op {
        Op::ConstantCompositeReplicateEXT => Op::ConstantComposite,
        Op::SpecConstantCompositeReplicateEXT => Op::SpecConstantComposite,
        _ => return,
    };
    let count = module.element_count(module[id].ty).filter(|&count| count <= MOST_PARTS);
    let part = module.args(id).next();
    if let Some((count, part)) = count.zip(part) {
        module.rewrite(id, Draft::new(op, std::iter::repeat_n(part, count as usize)));
    }
}

/// When the depth and stencil tests run matters only to a shader that writes memory or can drop samples.
pub fn check_early_tests(
    module: &Module,
    entry: &Entry,
    Lowered { sources, images, writes, .. }: &Lowered,
) -> Result<()> {
    if !entry.has_mode(module, ExecutionMode::EarlyFragmentTests) {
        return Ok(());
    }
    let is_seen = |&id: &Id| match sources[id].map(|source| source.space) {
        Some(Space::Handle) => images.of(module, id).writes,
        Some(_) => writes.is_written(id),
        None if module.built_in(id) == Some(BuiltIn::SampleMask) => writes.is_written(id),
        None => matches!(module[id].op, Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation),
    };
    let instructions = module.instructions();
    let effect = module.section(Section::Globals).iter().copied().chain(instructions).find(is_seen);
    effect.map_or(Ok(()), |id| Err(Refusal::new(id, "early fragment tests")))
}
