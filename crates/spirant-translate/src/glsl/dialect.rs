//! What regions must know of GLSL.

use spirant_ir::view::{ExtInst, Store};
use spirant_ir::{Id, Module, Type};
use spirant_spirv::Op;

use super::Target;
use super::print::{is_sparse, needs_exchange_loop};
use super::tables::functions;
use crate::regions::{Dialect, Form};

pub fn of(target: Target) -> Dialect {
    Dialect {
        has_switch: !target.is_legacy(),
        has_fall_through: true,
        continues_in_switch: true,
        has_do_while: !target.is_essl_100(),
        most_steps: if target.is_essl_100() { 1 } else { 4 },
        short_circuits: true,
        // WebGL has no `?:` on arrays and structs.
        has_conditional: |module, ty| !module.is_aggregate(ty),
        form: if target.is_essl_100() { form_without_array_values } else { form },
    }
}

/// Whether a type is an array, or has one within it.
pub fn holds_array(module: &Module, ty: Id) -> bool {
    module[ty].flags.contains(spirant_ir::Flags::HOLDS_ARRAY)
}

/// The row of an instruction that is a call of a built-in function.
pub fn function_of(module: &Module, id: Id) -> Option<&'static functions::Function> {
    match module.get(id) {
        Some(ExtInst { set, number, .. }) => functions::of_extended(set, number),
        None => functions::of_core(module[id].op),
    }
}

fn form(module: &Module, id: Id) -> Form {
    match module[id].op {
        Op::Load | Op::Store | Op::CompositeExtract | Op::CompositeConstruct => Form::Expression,
        Op::AccessChain | Op::InBoundsAccessChain => Form::Nameless,
        // glslang mistakes a member of a constant pointer for the pointer.
        Op::ConvertUToPtr if module.args(id).all(|address| module.is_constant(address)) => Form::Statements,
        Op::Select if module.is_aggregate(module[id].ty) => Form::Statements,
        Op::ImageSampleProjDrefImplicitLod | Op::ImageSampleProjDrefExplicitLod => Form::Repeating,

        op if is_sparse(op) || needs_exchange_loop(module, id) => Form::Statements,
        _ if function_of(module, id).is_some_and(|function| !function.result.is_returned()) => Form::Statements,
        _ => Form::Expression,
    }
}

/// ESSL 1.00 copies arrays element by element.
fn form_without_array_values(module: &Module, id: Id) -> Form {
    let moved = module.get(id).map_or(id, |Store { value, .. }| value);
    match module[id].op {
        _ if !matches!(module.ty(module[moved].ty), Type::Array { .. } | Type::Struct { .. }) => form(module, id),
        _ if !holds_array(module, module[moved].ty) => form(module, id),
        Op::Load | Op::CompositeExtract => Form::Repeating,
        _ => Form::Statements,
    }
}
