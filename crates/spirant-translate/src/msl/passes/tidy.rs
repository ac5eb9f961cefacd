//! Drops what has no counterpart in the text.

use spirant_ir::view::ExtInst;
use spirant_ir::{Id, Module, Section};
use spirant_spirv::{ExtSet, Op};

use crate::legalize::rewrite_each;

/// Drops what changes no result. The entry point's attributes do the job of interlocks.
pub(super) fn drop_hints(module: &mut Module) {
    let is_always_hint = |op| {
        matches!(op, Op::AssumeTrueKHR | Op::ExpectKHR | Op::CopyObject)
            || matches!(op, Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT)
    };
    let is_hint = |module: &Module, id: Id| {
        is_always_hint(module[id].op) || matches!(module.get(id), Some(ExtInst { set: ExtSet::DebugPrintf, .. }))
    };
    let prints =
        module.section(Section::Imports).iter().any(|&it| module.imported_set(it) == Some(ExtSet::DebugPrintf));
    if !prints && !module.has_any(is_always_hint) {
        return;
    }
    rewrite_each(module, is_hint, |code, id| match code.module[id].op {
        Op::ExpectKHR | Op::CopyObject => {
            code.module[id].flags = spirant_ir::Flags::empty();
            code.module.args(id).next().unwrap_or_default()
        }
        _ => Id::NONE,
    });
}

/// The initializer of one of OpenGL's uniforms is for the host to apply, and all others have become stores.
pub(super) fn drop_initializers(module: &mut Module) {
    for variable in Vec::from_iter(module.globals_with(|op| matches!(op, Op::Variable | Op::UntypedVariableKHR))) {
        module.take_initializer(variable);
    }
}
