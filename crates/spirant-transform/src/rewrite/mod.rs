//! The means of writing a pass, here and in the translators.

mod chains;
mod code;
mod outline;
mod parts;
mod reach;
mod walk;

use spirant_ir::view::FunctionHeader;
use spirant_ir::{Draft, Function, Id, Module, Type};
use spirant_spirv::{Op, StorageClass};

pub(crate) use self::chains::index_as;
pub use self::chains::join_chains;
pub use self::code::{Code, Number};
pub use self::outline::{Inputs, is_derived, outline};
pub use self::parts::part_of;
pub use self::reach::Reach;
pub use self::walk::{count_uses, rewrite_each, rewrite_ops, try_rewrite_each, try_rewrite_ops};

/// Whether no variable can hold a value of this type: a logical pointer, an image, a sampler and so on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn is_nameless(module: &Module, mut ty: Id) -> bool {
    if module.is_plain(ty) {
        return false;
    }
    while let Type::Array { element, .. } = module.ty(ty) {
        ty = element;
    }
    match module.ty(ty) {
        Type::Pointer { class, .. } => class != StorageClass::PhysicalStorageBuffer,
        _ => module.is_handle(ty) || module[ty].op == Op::TypeAccelerationStructureKHR,
    }
}

/// Gives a function the type that its parameters now call for.
pub fn restate_signature(module: &mut Module, function: &Function) {
    let types: Vec<Id> = function.parameters.iter().map(|&parameter| module[parameter].ty).collect();
    let signature = module.function_type(module[function.id].ty, &types);
    if let Some(FunctionHeader { control, .. }) = module.get(function.id) {
        module.rewrite(function.id, Draft::function(control, signature));
    }
}
