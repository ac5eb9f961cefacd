//! HLSL, shader models 5.0 to 6.8: FXC's language up to 5.1, and DXC's HLSL 2021 from 6.0 on.
//!
//! | Folder | Its job |
//! |---|---|
//! | `passes` | Rewrites buffers, blocks, images and single instructions into the forms that HLSL has |
//! | `bindings` | Lists the resources, and gives them registers |
//! | `interface` | Gives inputs and outputs their semantics |
//! | `print` | Spells the result |

mod bindings;
mod facts;
mod formats;
mod interface;
mod limits;
mod options;
mod passes;
mod print;
mod tessellation;
mod words;

pub use options::{Conventions, Options, RegisterKind, RootConstants};
use spirant_ir::view::AccessChain;
use spirant_ir::{Id, Module};
use spirant_spirv::{Capability, ExecutionModel, Op, Std450, StorageClass};

use self::print::Plan;
use crate::legalize::{self, CanPass, Entry, ImageUses};
use crate::regions::Program;
use crate::{Result, Translation};

/// `%` and `fmod` are defined only for operands of one sign, and `modf` and `frexp` differ from their namesakes.
const LACKED: &[Op] = &[
    Op::FMod,
    Op::FRem,
    Op::SMod,
    Op::SRem,
    Op::IAddCarry,
    Op::ISubBorrow,
    Op::UMulExtended,
    Op::SMulExtended,
    Op::OuterProduct,
    Op::BitFieldInsert,
    Op::BitFieldSExtract,
    Op::BitFieldUExtract,
    Op::QuantizeToF16,
];

/// The `tanh` of both compilers overflows to a NaN. Those of geometry are expanded only for scalars.
#[rustfmt::skip]
const LACKED_FUNCTIONS: &[Std450] = {
    use Std450 as F;
    &[
        F::MatrixInverse, F::Modf, F::ModfStruct, F::Frexp, F::FrexpStruct, F::Tanh, F::Asinh, F::Acosh, F::Atanh,
        F::PackSnorm4x8, F::PackUnorm4x8, F::PackSnorm2x16, F::PackUnorm2x16,
        F::UnpackSnorm4x8, F::UnpackUnorm4x8, F::UnpackSnorm2x16, F::UnpackUnorm2x16,
        F::Length, F::Distance, F::Normalize, F::FaceForward, F::Reflect, F::Refract,
    ]
};

/// Translates the one entry point of a valid module.
pub(crate) fn translate(
    module: &mut Module,
    entry: &Entry,
    shared: &crate::Options,
    own: &Options,
) -> Result<Translation> {
    limits::check_stage(entry, own)?;
    let workgroup_size = entry.workgroup_size(module);
    legalize::unfold_spec_constants(module);
    legalize::expand_copies(module);
    let needs_fixed_indices = own.shader_model == 50 && passes::has_free_index(module);
    let can_pass: CanPass =
        if own.read_only_images_as_srvs || needs_fixed_indices { is_local } else { is_local_or_resource };
    legalize::resolve_pointers(module, can_pass)?;
    // The invocations of a hull shader run one after another, on the same variables.
    let is_hull = entry.stage == ExecutionModel::TessellationControl;
    legalize::initialize_in_entry_point(module, entry, |class| match class {
        StorageClass::Private => is_hull,
        _ => class == StorageClass::Output && !is_hull,
    });
    legalize::adjust_position(module, entry, shared)?;

    legalize::expand_functions(module, LACKED_FUNCTIONS);
    passes::mark_indices(module);
    let splits = legalize::split_samplers(module)?;
    let image_uses = ImageUses::new(module);
    let mut bindings = bindings::gather(module, &splits, &image_uses, own)?;
    let mut blocks = passes::Blocks::default();
    passes::lower_read_only_images(module, &bindings);
    let padding = passes::lower_constant(module, &mut bindings, &mut blocks, own)?;
    passes::lower_storage(module, &mut bindings, own)?;
    interface::split_blocks(module, entry.stage, &mut blocks);
    blocks.redirect(module)?;
    lower_instructions(module, own)?;

    let is_used = facts::mentioned(module);
    let interface = interface::plan(module, entry.stage, workgroup_size, &is_used, own, &mut bindings)?;
    bindings::assign_registers(&mut bindings, interface.render_targets, shared, own)?;
    let takes_stage_argument = print::stage_users(module, entry);
    let plan = Plan { bindings, padding, interface, image_uses, workgroup_size, is_used, takes_stage_argument };
    limits::check(module, entry, &plan, own)?;

    Program::with(module, entry.function, &print::dialect(own), |program| {
        passes::mend_statements(program, own)?;
        print::print(program, entry, &plan, own)
    })
}

fn lower_instructions(module: &mut Module, own: &Options) -> Result<()> {
    let has_doubles = module.has_capability(Capability::Float64);
    // FXC takes it that no float is infinite or a NaN, and drops such tests. Neither compiler has them for doubles.
    let has_tests = own.is_dxc() && !has_doubles;
    legalize::expand(module, &[LACKED, if has_tests { &[] } else { &[Op::IsNan, Op::IsInf] }].concat());
    if has_doubles {
        legalize::expand_functions(module, &[Std450::Round, Std450::RoundEven]);
        passes::lower_doubles(module);
    }
    legalize::insert_through_variables(module);
    if !own.is_dxc() {
        passes::store_through_copies(module);
        passes::clear_unwritten_memory(module);
    }
    passes::lower(module);
    if own.shader_model == 50 {
        passes::fix_indices(module);
    }
    if !own.is_dxc() && module.has_capability(Capability::Int64) {
        limits::check_long_integers(module)?;
        legalize::match_signs(module);
        legalize::split_long_integers(module)?;
    }
    legalize::regroup_bits(module, own.has_16bit_types());
    legalize::match_signs(module);
    legalize::order_comparisons(module);
    let least_width = if own.has_16bit_types() { 16 } else { 32 };
    if own.is_dxc() {
        legalize::prove_counters_in_range(module);
        passes::wrap_signed(module, least_width);
    }
    legalize::widen_integers(module, least_width);
    legalize::read_tables_in_place(module);
    passes::trim_precise(module);
    passes::open_spec_expressions(module);
    Ok(())
}

/// An argument is copied in and out, so no other code may reach it, and FXC must be able to store to it.
fn is_local(module: &Module, argument: Id) -> bool {
    let is_fixed = |chain: AccessChain<'_>| chain.indices.iter().all(|index| module.is_constant(index));
    module.storage_class(argument) == Some(StorageClass::Function) && module.get(argument).is_none_or(is_fixed)
}

fn is_local_or_resource(module: &Module, argument: Id) -> bool {
    let ty = module.held_type(argument).unwrap_or(module[argument].ty);
    let is_joined_here = module[argument].op == Op::SampledImage;
    is_local(module, argument) || module.is_handle(ty) && !is_joined_here
}
