//! Removes what a module says about itself.

use spirant_spirv::{Decoration, ExtSet, Op};

use spirant_ir::{Id, Module, Place, Section, Table};

/// Removes names, lines, source text and debug instructions. Strings stay where other instructions use them.
pub fn strip_debug(module: &mut Module) -> bool {
    strip_sets(module, ExtSet::is_debug_info);
    module.places_mut().fill(Place::default());
    module.retain_notes(|module, note| !matches!(module[note].op, Op::Name | Op::MemberName));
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
pub fn strip_non_semantic(module: &mut Module) -> bool {
    const REFLECTION: [Decoration; 3] =
        [Decoration::UserSemantic, Decoration::UserTypeGOOGLE, Decoration::CounterBuffer];
    const EXTENSIONS: [&[u8]; 3] =
        [b"SPV_KHR_non_semantic_info", b"SPV_GOOGLE_hlsl_functionality1", b"SPV_GOOGLE_user_type"];
    strip_sets(module, ExtSet::is_non_semantic);
    module.places_mut().iter_mut().for_each(|place| *place = Place { line: place.line, ..Place::default() });
    module.retain_notes(|module, note| match module[note].op {
        Op::DecorateString | Op::DecorateId => !REFLECTION.contains(&Decoration(module.word(note, 0))),
        Op::MemberDecorateString => !REFLECTION.contains(&Decoration(module.word(note, 1))),
        _ => true,
    });
    module.retain(Section::Extensions, |module, id| !EXTENSIONS.contains(&&module.text(id, 0)[..]));
    true
}

fn strip_sets(module: &mut Module, is_stripped: impl Fn(ExtSet) -> bool) {
    let keep = |module: &Module, id: Id| !module.extended(id).is_some_and(|(set, _)| is_stripped(set));
    module.retain(Section::Globals, keep);
    module.retain(Section::Trailer, keep);
    module.edit_functions(|module, function| {
        function.blocks.iter_mut().for_each(|block| block.body.retain(|&id| keep(module, id)));
        true
    });
    module.retain(Section::Imports, |module, id| !module.imported_set(id).is_some_and(&is_stripped));
}
