//! Removes what a module says about itself.

use spirant_ir::view::ExtInst;
use spirant_ir::{Id, Module, Place, Section, Table};
use spirant_spirv::{Decoration, ExtSet, Op};

use crate::context::Context;

/// Removes names, lines, source text and debug instructions. Strings stay where other instructions use them.
pub fn strip_debug(module: &mut Module, _: &mut Context) -> bool {
    strip_sets(module, ExtSet::is_debug_info);
    module.places_mut().fill(Place::default());
    module.remove_names();
    let mut is_used = Table::<bool>::new(module);
    let outside = [Section::Globals, Section::Trailer].into_iter().flat_map(|section| module.section(section)).copied();
    for id in outside.chain(module.functions.iter().flat_map(|function| function.body())) {
        module.args(id).filter(|&used| module[used].op == Op::String).for_each(|used| is_used[used] = true);
    }
    module.retain(Section::Sources, |_, id| is_used[id]);
    module.retain(Section::Processes, |_, _| false);
    true
}

/// Removes the instructions of `NonSemantic` sets, and the decorations that only serve reflection.
pub fn strip_non_semantic(module: &mut Module, _: &mut Context) -> bool {
    const REFLECTION: [Decoration; 3] =
        [Decoration::UserSemantic, Decoration::UserTypeGOOGLE, Decoration::CounterBuffer];
    const EXTENSIONS: [&str; 3] =
        ["SPV_KHR_non_semantic_info", "SPV_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_user_type"];
    strip_sets(module, ExtSet::is_non_semantic);
    module.places_mut().iter_mut().for_each(|place| *place = Place { line: place.line, ..Place::default() });
    module.remove_decorations(&REFLECTION);
    module.retain_extensions(|name| !EXTENSIONS.contains(&name));
    true
}

fn strip_sets(module: &mut Module, is_stripped: impl Fn(ExtSet) -> bool) {
    let keep = |module: &Module, id: Id| !module.get(id).is_some_and(|ExtInst { set, .. }| is_stripped(set));
    module.retain(Section::Globals, keep);
    module.retain(Section::Trailer, keep);
    module.edit_functions(|module, function| {
        function.blocks.iter_mut().for_each(|block| block.body.retain(|&id| keep(module, id)));
        true
    });
    module.retain(Section::Imports, |module, id| !module.imported_set(id).is_some_and(&is_stripped));
}
