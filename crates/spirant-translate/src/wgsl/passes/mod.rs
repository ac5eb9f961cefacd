//! Rewrites a module until each instruction is one operator or one function of WGSL.

mod atomics;
mod barriers;
mod buffers;
mod built_ins;
mod casts;
mod constants;
mod descriptors;
mod operations;
mod outline;
mod overrides;
mod splats;
mod subgroups;
mod support;
mod textures;
mod varyings;

use spirant_ir::view::{Load, Variable};
use spirant_ir::{Id, ImageUsage, Module, Section, Table};
use spirant_spirv::{ImageFormat, Op, Std450, StorageClass};

pub use self::constants::is_finite;
pub use self::overrides::Derived;
pub use self::varyings::{Attachment, Interface, Slot};
use super::Options;
use super::builtins::{Builtin, Kind};
use super::resources::{self, Sources};
use crate::Result;
use crate::legalize::{self, Entry, ImageUses, Layouts};

const LACKED_FUNCTIONS: &[Std450] = {
    use Std450 as F;
    &[
        F::MatrixInverse,
        F::Modf,
        F::ModfStruct,
        F::Frexp,
        F::NMin,
        F::NMax,
        F::NClamp,
        F::Normalize,
        F::Reflect,
        F::Refract,
        F::FaceForward,
    ]
};

const LACKED_INSTRUCTIONS: &[Op] = &[
    Op::FMod,
    Op::SMod,
    Op::IsNan,
    Op::IsInf,
    Op::IAddCarry,
    Op::ISubBorrow,
    Op::UMulExtended,
    Op::SMulExtended,
    Op::OuterProduct,
];

/// What the passes have found out, and the module cannot say.
pub struct Lowered {
    pub sources: Sources,
    pub images: ImageUses,
    pub layouts: Layouts,
    /// The types that are atomic, or hold one that is.
    pub is_atomic: Table<bool>,
    /// The variables that some instruction writes.
    pub is_written: Table<bool>,
    pub interface: Interface,
    pub workgroup_size: [Id; 3],
    pub has_branches: bool,
    pub has_barriers: bool,
}

pub fn lower(module: &mut Module, entry: &Entry, shared: &crate::Options, own: &Options) -> Result<Lowered> {
    support::check(module, entry)?;
    let workgroup_size = entry.workgroup_size(module);
    overrides::freeze_lengths(module, workgroup_size);
    let moves_private = has_computed_initializer(module);
    legalize::initialize_in_entry_point(module, entry, |class| {
        class == StorageClass::Output || class == StorageClass::Private && moves_private
    });
    legalize::unfold_spec_constants(module);
    legalize::expand_copies(module);
    let compares = |id| module.get::<spirant_ir::view::ImageCompare<'_>>(id).is_some();
    let has_comparisons = module.functions.iter().any(|function| function.body().any(compares));
    legalize::resolve_pointers(module, if has_comparisons { can_pass::<true> } else { can_pass::<false> })?;
    legalize::adjust_position(module, entry, shared)?;

    let splits = legalize::split_samplers(module)?;
    let mut sources = resources::sources(module, &splits);
    descriptors::split_arrays(module, &mut sources)?;
    let mut layouts = buffers::lay_out(module, &mut sources, own)?;
    let is_atomic = atomics::lower(module, entry, &mut layouts)?;
    let has_barriers = barriers::lower(module, entry, &is_atomic)?;
    let images = ImageUses::new(module);
    textures::lower(module, entry, &images)?;

    legalize::expand_functions(module, LACKED_FUNCTIONS);
    legalize::expand(module, LACKED_INSTRUCTIONS);
    legalize::match_signs(module);
    subgroups::lower(module, entry)?;
    operations::lower(module, entry)?;
    legalize::insert_through_variables(module);
    legalize::order_comparisons(module);
    let interface = varyings::flatten(module, entry)?;
    casts::regroup_bits(module);
    legalize::widen_integers(module, 32);
    constants::defer(module);
    splats::shorten(module);

    let is_written = written_variables(module);
    support::check_early_tests(module, entry, &sources, &is_written)?;
    let has_branches = module.functions.iter().any(|function| function.blocks.len() > 1);
    Ok(Lowered {
        sources,
        images,
        layouts,
        is_atomic,
        is_written,
        interface,
        workgroup_size,
        has_branches,
        has_barriers,
    })
}

fn has_computed_initializer(module: &Module) -> bool {
    let mut initializers =
        module.section(Section::Globals).iter().filter_map(|&id| module.get::<Variable>(id)?.initializer);
    initializers.any(|value| !module.is_constant(value) || !is_finite(module, value))
}

/// Only whole variables are passed, as every implementation takes those (WGSL, "Restrictions on Functions").
///
/// A parameter has one type for all calls. So no handle is passed whose type is left for its uses to decide.
fn can_pass<const HAS_COMPARISONS: bool>(module: &Module, argument: Id) -> bool {
    let whole = module.get(argument).map_or(argument, |Load { pointer, .. }| pointer);
    let ty = module.held_type(whole).unwrap_or(module[whole].ty);
    let has_fixed_type = match module.image(ty) {
        Some(image) if image.usage == ImageUsage::Storage => image.format != ImageFormat::Unknown,
        Some(image) => !HAS_COMPARISONS || module[ty].op == Op::TypeSampledImage && image.is_depth.is_some(),
        None if module[ty].op == Op::TypeSampler => !HAS_COMPARISONS,
        None => module.storage_class(argument) == Some(StorageClass::Function),
    };
    has_fixed_type && matches!(module[whole].op, Op::Variable | Op::FunctionParameter)
}

fn written_variables(module: &Module) -> Table<bool> {
    let mut is_written = Table::new(module);
    for id in module.functions.iter().flat_map(|function| function.body()) {
        let writes = |builtin: Builtin| matches!(builtin.kind(), Kind::Atomic | Kind::Write);
        if (module[id].op == Op::Store || Builtin::of(module, id).is_some_and(writes))
            && let Some(target) = module.args(id).next()
        {
            let pointer = module.get(target).map_or(target, |Load { pointer, .. }| pointer);
            is_written[module.root(pointer)] = true;
        }
    }
    is_written
}
