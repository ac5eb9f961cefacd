//! Small rewrites that make the text shorter.

use spirant_ir::view::{CompositeConstruct, ExtInst};
use spirant_ir::{Draft, Id, Module, Section};
use spirant_spirv::{ExtSet, Op};

use crate::legalize::rewrite_each;

/// Drops what changes no result. The entry point's attributes do the job of interlocks.
pub(super) fn drop_hints(module: &mut Module) {
    let is_hint = |module: &Module, id: Id| match module[id].op {
        Op::AssumeTrueKHR | Op::ExpectKHR | Op::CopyObject => true,
        Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => true,
        _ => matches!(module.get(id), Some(ExtInst { set: ExtSet::DebugPrintf, .. })),
    };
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
    for variable in module.section(Section::Globals).to_vec() {
        module.take_initializer(variable);
    }
}

/// Leaves one operand to a vector whose components are all the same, so that it can be inline.
pub(super) fn shorten_splats(module: &mut Module) {
    let repeated = |module: &Module, id: Id| {
        let CompositeConstruct { parts } = module.get(id).filter(|_| module.is_vector(module[id].ty))?;
        parts.get(0).filter(|&first| !module.is_vector(module[first].ty) && parts.iter().all(|part| part == first))
    };
    let splats = module.functions.iter().flat_map(|function| function.body());
    for (id, scalar) in splats.filter_map(|id| Some((id, repeated(module, id)?))).collect::<Vec<_>>() {
        module.rewrite(id, Draft::construct([scalar]));
    }
}
