//! Rewrites what a version of GLSL lacks. The module that is left need not be valid SPIR-V.

mod addresses;
mod array_values;
mod attachments;
mod barriers;
mod control_points;
mod demotion;
mod flat_images;
mod operations;
mod precision;
mod switches;
mod top_level;
mod varyings;
mod whole_accesses;
mod words;

use spirant_ir::view::{AccessChain, SpecConstantOp};
use spirant_ir::{Attribute, Flags, Id, ImageUsage, Module, Section, Type};
use spirant_spirv::{BuiltIn, Op, StorageClass};

pub use self::attachments::Fetch;
pub use self::precision::has_precision;
use super::{Options, Target};
use crate::legalize::{self, Entry, Joined};
use crate::{Refusal, Result};

/// What the passes tell the printer.
pub struct Legal {
    pub joined: Vec<Joined>,
    /// Expressions of specialization constants, as ordinary instructions, each after its operands.
    pub specialized: Vec<Id>,
    pub workgroup_size: [Id; 3],
    pub fetches: Vec<Fetch>,
    /// The whole shader is a critical section.
    pub is_interlocked: bool,
}

pub fn run(
    module: &mut Module,
    entry: &Entry,
    target: Target,
    shared: &crate::Options,
    options: &Options,
) -> Result<Legal> {
    refuse_foreign_types(module)?;
    let workgroup_size = entry.workgroup_size(module);
    move_initializers(module, entry, target);
    legalize::adjust_position(module, entry, shared)?;
    let is_narrow = |ty: Id| matches!(module.ty(ty), Type::Int { width: 8 | 16, .. });
    let widens = !target.is_vulkan && !target.is_legacy() && module.globals_with(|op| op == Op::TypeInt).any(is_narrow);
    let is_expression = |op| matches!(op, Op::SpecConstantOp | Op::SpecConstantComposite);
    if widens || module.globals_with(is_expression).any(|id| needs_statements(module, id, target)) {
        legalize::unfold_spec_constants(module);
    }
    legalize::expand_copies(module);
    legalize::resolve_pointers(module, if target.is_vulkan { can_pass::<true> } else { can_pass::<false> })?;

    let joined = if target.is_vulkan { Vec::new() } else { legalize::join_samplers(module)? };
    let fetches = attachments::fetch_from_framebuffer(module, entry, options)?;
    if target.is_es {
        flat_images::add_second_dimension(module);
    }
    words::replace_blocks(module, target, options)?;
    whole_accesses::split(module, target, options)?;
    varyings::split(module, target, options)?;
    control_points::index_by_invocation(module, target)?;

    barriers::separate(module, target);
    top_level::check_barriers(module, entry)?;
    let is_interlocked = top_level::widen_interlock(module, entry);
    demotion::postpone(module, entry, target);
    addresses::compute(module)?;
    if widens {
        legalize::regroup_bits(module, false);
    }
    operations::expand(module, target);
    switches::select_by_words(module);
    legalize::insert_through_variables(module);
    if target.is_essl_100() {
        array_values::avoid(module);
    }
    precision::keep(module, target);
    if widens {
        legalize::match_signs(module);
        legalize::widen_integers(module, 32);
    }
    Ok(Legal { joined, specialized: legalize::open_spec_expressions(module), workgroup_size, fetches, is_interlocked })
}

/// Only as much of [`run`] as it takes to find the pairs that OpenGL gets.
pub fn only_join_samplers(module: &mut Module) -> Result<Vec<Joined>> {
    refuse_foreign_types(module)?;
    legalize::expand_copies(module);
    legalize::resolve_pointers(module, can_pass::<false>)?;
    legalize::join_samplers(module)
}

/// No pass can take apart the values of cooperative matrices, tensors and their like.
fn refuse_foreign_types(module: &Module) -> Result<()> {
    let is_foreign = |ty: Id| {
        let op = module[ty].op;
        matches!(module.ty(ty), Type::Other)
            && op.name().contains("Type")
            && !matches!(op, Op::TypeRayQueryKHR | Op::TypeForwardPointer)
    };
    if !module.section(Section::Globals).iter().any(|&id| !module[id].ty.is_some() && is_foreign(id)) {
        return Ok(());
    }
    let first = module.instructions().find(|&id| is_foreign(module.innermost(module[id].ty)));
    first.map_or(Ok(()), |id| {
        Err(Refusal::new(id, format!("type for Op{:?} here", module[module.innermost(module[id].ty)].op)))
    })
}

/// Makes stores of the initializers that GLSL cannot state.
fn move_initializers(module: &mut Module, entry: &Entry, target: Target) {
    let is_moved = |class| match class {
        StorageClass::Private => target.is_essl_100(),
        StorageClass::Workgroup => !target.is_vulkan,
        _ => class == StorageClass::Output,
    };
    legalize::initialize_in_entry_point(module, entry, is_moved);
}

/// Whether it is an expression of specialization constants that may not be one constant expression in GLSL.
fn needs_statements(module: &Module, id: Id, target: Target) -> bool {
    match module.get(id) {
        Some(SpecConstantOp { operation }) => {
            target.is_legacy()
                || module[module[id].ty].op != Op::TypeBool
                    && module.is_vector(module[id].ty)
                    && operation.op != Op::VectorShuffle
                || module.args(id).any(|operand| module.width(module[operand].ty) == 64)
                    && operation.op.name().contains("Shift")
                || matches!(operation.op, Op::CompositeInsert | Op::QuantizeToF16 | Op::SRem)
        }
        None => module[id].op == Op::SpecConstantComposite && module.is_aggregate(module[id].ty),
    }
}

fn can_pass<const IS_VULKAN: bool>(module: &Module, argument: Id) -> bool {
    let is_fixed = |AccessChain { indices, .. }| indices.iter().all(|index| module.is_constant(index));
    let ty = module.held_type(argument).unwrap_or(module[argument].ty);
    match module.storage_class(argument) {
        Some(StorageClass::Function) => module.get(argument).is_none_or(is_fixed),
        Some(StorageClass::UniformConstant) | None => {
            let is_plain = !matches!(module[argument].op, Op::SampledImage | Op::Image | Op::CopyObject)
                && !module[argument].flags.contains(Flags::NON_UNIFORM)
                && module[ty].op != Op::TypeRuntimeArray;
            is_plain
                && match module.ty(module.innermost(ty)) {
                    Type::SampledImage { .. } => true,
                    // A parameter would have to repeat the format and the qualifiers of each storage image.
                    Type::Image(image) => IS_VULKAN && image.usage == ImageUsage::Sampled,
                    Type::Sampler | Type::AccelerationStructure => IS_VULKAN,
                    _ => false,
                }
        }
        _ => false,
    }
}

/// A new variable for a built-in input. GLSL declares none of these, so it does not matter if there is one already.
fn built_in_input(module: &mut Module, built_in: BuiltIn, ty: Id) -> Id {
    let variable = module.global_variable(StorageClass::Input, ty, None);
    module.decorate(variable, Attribute::BuiltIn(built_in));
    variable
}
