//! Rewrites a module until each instruction is one operator or one function of WGSL.

mod atomics;
mod barriers;
mod buffers;
mod built_ins;
mod constants;
mod descriptors;
mod operations;
mod overrides;
mod splats;
mod subgroups;
mod support;
mod textures;
mod varyings;
mod writes;

use spirant_ir::view::{ImageCompare, Load, Variable};
use spirant_ir::{Id, ImageUsage, Module, Section, Table};
use spirant_spirv::{Class, Op, Std450, StorageClass};

pub use self::constants::is_finite;
pub use self::overrides::Derived;
pub use self::varyings::{Attachment, Interface, Slot};
pub use self::writes::Writes;
use super::Options;
use super::resources::{self, Source, Sources, Space};
use crate::legalize::{self, Entry, ImageUses, Layouts};
use crate::{Origin, Result};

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
    pub writes: Writes,
    pub interface: Interface,
    pub workgroup_size: [Id; 3],
    pub has_branches: bool,
    pub has_barriers: bool,
    /// Whether any type of numbers has other than 32 bits.
    pub has_other_widths: bool,
}

pub fn lower(module: &mut Module, entry: &Entry, shared: &crate::Options, own: &Options) -> Result<Lowered> {
    support::check(module, entry)?;
    let workgroup_size = entry.workgroup_size(module);
    overrides::freeze_lengths(module, workgroup_size);
    drop_zeros_of_outputs(module);
    let moves_private = has_computed_initializer(module);
    legalize::initialize_in_entry_point(module, entry, |class| {
        class == StorageClass::Output || class == StorageClass::Private && moves_private
    });
    legalize::unfold_spec_constants(module);
    legalize::expand_copies(module);
    let compares = |id| module.get::<ImageCompare<'_>>(id).is_some();
    let has_comparisons = module.code_with(|op| op.class() == Class::Image).any(compares);
    legalize::resolve_pointers(module, if has_comparisons { can_pass::<true> } else { can_pass::<false> })?;
    legalize::adjust_position(module, entry, shared)?;

    let splits = legalize::split_samplers(module)?;
    let mut sources = resources::sources(module, &splits);
    descriptors::split_arrays(module, &mut sources)?;
    let mut layouts = buffers::lay_out(module, &mut sources, own)?;
    let is_atomic = atomics::lower(module, entry, &mut layouts)?;
    let has_barriers = barriers::lower(module, entry, &is_atomic)?;
    let images = ImageUses::new(module);
    textures::lower(module, entry, &images, own)?;

    legalize::expand_functions(module, LACKED_FUNCTIONS);
    legalize::expand(module, LACKED_INSTRUCTIONS);
    legalize::match_signs(module);
    subgroups::lower(module, entry)?;
    operations::lower(module, entry)?;
    legalize::insert_through_variables(module);
    legalize::order_comparisons(module);
    let interface = varyings::flatten(module, entry)?;
    if let Some(variable) = interface.draw_parameters {
        sources[variable] = Some(Source { origin: Origin::Named, space: Space::Uniform });
    }
    let is_number = |op| matches!(op, Op::TypeInt | Op::TypeFloat);
    let has_other_widths = module.globals_with(is_number).any(|ty| module.width(ty) != 32);
    if has_other_widths {
        lower_other_widths(module)?;
    }
    legalize::read_tables_in_place(module);
    let phases = constants::defer(module);
    splats::shorten(module);

    let writes = Writes::new(module, &phases);
    let has_branches = module.functions.iter().any(|function| function.blocks.len() > 1);
    let lowered = Lowered {
        sources,
        images,
        layouts,
        is_atomic,
        writes,
        interface,
        workgroup_size,
        has_branches,
        has_barriers,
        has_other_widths,
    };
    support::check_early_tests(module, entry, &lowered)?;
    Ok(lowered)
}

/// Leaves only integers of 32 bits, and no bit cast of an `f16`, which naga gives the wrong type.
fn lower_other_widths(module: &mut Module) -> Result<()> {
    legalize::split_long_integers(module)?;
    legalize::regroup_bits(module, false);
    legalize::match_signs(module);
    legalize::widen_integers(module, 32);
    Ok(())
}

/// Outputs start at zero anyway, and storing that would use every built-in of a block.
fn drop_zeros_of_outputs(module: &mut Module) {
    for id in module.variables() {
        if let Some(Variable { class: StorageClass::Output, initializer: Some(value) }) = module.get(id)
            && module[value].op == Op::ConstantNull
        {
            module.take_initializer(id);
        }
    }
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
        // naga cannot write to a parameter.
        Some(image) if image.usage == ImageUsage::Storage => false,
        Some(image) => !HAS_COMPARISONS || module[ty].op == Op::TypeSampledImage && image.is_depth.is_some(),
        None if module[ty].op == Op::TypeSampler => !HAS_COMPARISONS,
        None => module.storage_class(argument) == Some(StorageClass::Function),
    };
    has_fixed_type && matches!(module[whole].op, Op::Variable | Op::FunctionParameter)
}
