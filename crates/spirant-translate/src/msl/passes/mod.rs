//! The list of passes, and what they leave for the printer.

mod addresses;
mod barriers;
mod built_ins;
mod bytes;
mod fences;
mod images;
mod layout;
mod leaves;
mod lengths;
mod mesh;
mod subgroups;
mod support;
mod tidy;

pub(super) use addresses::is_address;
pub(super) use leaves::Leaf;
use spirant_ir::view::AccessChain;
use spirant_ir::{Flags, Id, ImageUsage, Module, Table, Type};
use spirant_spirv::{Dim, Op, Std450, StorageClass};

use self::built_ins::AddedInputs;
use super::Options;
use super::slots::{Companions, Slots};
use crate::Result;
use crate::legalize::{self, Entry, ImageUses, Layouts, Reach};

/// `%` is undefined for negative operands in MSL.
const LACKED_INSTRUCTIONS: &[Op] = &[
    Op::SRem,
    Op::SMod,
    Op::IAddCarry,
    Op::ISubBorrow,
    Op::UMulExtended,
    Op::SMulExtended,
    Op::OuterProduct,
    Op::QuantizeToF16,
    Op::SDot,
    Op::UDot,
    Op::SUDot,
    Op::SDotAccSat,
    Op::UDotAccSat,
    Op::SUDotAccSat,
];

/// Those from `Length` on are lacked only for scalars.
const LACKED_FUNCTIONS: &[Std450] = &[
    Std450::MatrixInverse,
    Std450::Modf,
    Std450::ModfStruct,
    Std450::Frexp,
    Std450::Radians,
    Std450::Degrees,
    Std450::Length,
    Std450::Distance,
    Std450::Normalize,
    Std450::FaceForward,
    Std450::Reflect,
    Std450::Refract,
];

/// What the passes have found and decided.
pub(super) struct Plan {
    pub slots: Slots,
    pub leaves: Vec<Leaf>,
    pub layouts: Layouts,
    pub image_uses: ImageUses,
    pub reach: Reach,
    pub workgroup_size: [Id; 3],
    /// The types that buffer addresses point to in the text, where those are not the module's.
    pub pointees: Table<Id>,
    /// A variable of a mesh shader.
    pub primitive_count: Id,
}

pub(super) fn run(module: &mut Module, entry: &Entry, shared: &crate::Options, options: &Options) -> Result<Plan> {
    support::check(module, entry, options)?;
    // Indices depend on what the module uses as it came, so that no pass can move one.
    let used = Reach::new(module, |_| true).of(entry.function).to_vec();
    let workgroup_size = entry.workgroup_size(module);
    let primitive_count = mesh::prepare(module, entry)?;

    legalize::initialize_in_entry_point(module, entry, |class| class != StorageClass::UniformConstant);
    legalize::adjust_position(module, entry, shared)?;
    legalize::unfold_spec_constants(module);
    legalize::expand_copies(module);
    addresses::step_by_bytes(module);
    legalize::resolve_pointers(module, can_pass)?;
    barriers::merge_fences(module, entry.stage);
    tidy::drop_hints(module);
    tidy::drop_initializers(module);
    legalize::read_tables_in_place(module);

    let mut companions = Companions::new(&legalize::split_samplers(module)?);
    let mut added = AddedInputs::default();
    images::emulate_atomics(module, &mut companions, options)?;
    let image_uses = ImageUses::new(module);
    if !options.texture_fences {
        fences::refuse_reads_after_writes(module)?;
    }
    images::simplify(module, &mut added, &image_uses, options);
    subgroups::supply_built_ins(module, &mut added);
    subgroups::split_wide_vectors(module);
    let mut slots = Slots::assign(module, &used, &companions, shared, options)?;
    lengths::read_from_sizes(module, &mut slots, options)?;
    slots.check()?;

    legalize::expand_functions(module, LACKED_FUNCTIONS);
    let (layouts, pointees) = layout::restate(module, &slots)?;
    let leaves = leaves::split(module, entry, added)?;
    legalize::expand(module, LACKED_INSTRUCTIONS);
    legalize::insert_through_variables(module);
    legalize::match_signs(module);
    legalize::order_comparisons(module);
    legalize::prove_counters_in_range(module);
    let reach = Reach::new(module, |_| true);
    Ok(Plan { slots, leaves, layouts, image_uses, reach, workgroup_size, pointees, primitive_count })
}

/// A parameter has one type for all its arguments, and no reference binds to a component or to a packed vector.
fn can_pass(module: &Module, argument: Id) -> bool {
    let ty = module.held_type(argument).unwrap_or(module[argument].ty);
    match module.storage_class(argument) {
        Some(StorageClass::Function) => !is_component(module, argument),
        Some(StorageClass::Workgroup) => {
            !is_component(module, argument) && !module[module[module.root(argument)].ty].flags.contains(Flags::LAID_OUT)
        }
        Some(StorageClass::UniformConstant) | None => match module.image(ty) {
            Some(image) => image.usage == ImageUsage::Sampled && !matches!(image.dim, Dim::SubpassData | Dim::Buffer),
            None => matches!(module.ty(ty), Type::Sampler | Type::AccelerationStructure),
        },
        Some(_) => false,
    }
}

/// Whether a pointer is to a component of a vector.
pub(super) fn is_component(module: &Module, pointer: Id) -> bool {
    let Some(AccessChain { base, indices, .. }) = module.get(pointer) else { return false };
    let step = |ty, index| module.element_type(ty, module.index(index).unwrap_or(0));
    let mut outer = indices.iter().take(indices.len().saturating_sub(1));
    let holder = module.held_type(base).and_then(|whole| outer.try_fold(whole, step));
    !indices.is_empty() && holder.is_some_and(|holder| module.is_vector(holder))
}
