//! Merges declarations that say the same.

use hashbrown::{HashMap, HashSet};
use spirant_ir::view::ForwardPointer;
use spirant_ir::{Flags, Function, Id, Module, Operand, Section, Table};
use spirant_spirv::{Class, Decoration, Op, StorageClass};

/// How long a chain of forward references is followed. Beyond that, types that have one are all kept apart.
const MOST_ROUNDS: usize = 64;

/// What is merged besides capabilities, extensions, imports, types, constants and the decorations of one id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merged {
    NoVariables,
    /// Variables that stand for the same thing outside the module, as two modules that are linked may both declare.
    ExternalVariables,
}

/// Names are no part of what a declaration says, except those that a host may look for: of blocks and of variables.
pub fn merge_duplicates(module: &mut Module, merged: Merged) {
    let sections =
        [Section::Capabilities, Section::Extensions, Section::Imports, Section::MemoryModel, Section::Globals];
    let mut declarations: Vec<Id> = sections.iter().flat_map(|&section| module.section(section)).copied().collect();
    for &id in &declarations {
        let mut seen = HashSet::new();
        module.retain_notes_of(id, |op, operands| seen.insert((op, operands.to_vec())));
    }
    declarations.retain(|&id| is_mergeable(module, id, merged));
    let leaders = find_leaders(module, &declarations);
    module.rename_everywhere(&leaders);
    sections.into_iter().for_each(|section| module.retain(section, |_, id| leaders.or_same(id) == id));
    for id in module.functions.iter().flat_map(Function::body).collect::<Vec<_>>() {
        // A logical copy must change the type.
        if module[id].op == Op::CopyLogical && module.args(id).all(|value| module[value].ty == module[id].ty) {
            module.set_op(id, Op::CopyObject);
        }
    }

    // A pointer is announced once, and only before its definition.
    let mut is_known = Table::<bool>::new(module);
    module.retain(Section::Globals, |module, id| {
        !std::mem::replace(&mut is_known[module.get(id).map_or(id, |it: ForwardPointer| it.pointer)], true)
            || module[id].op != Op::TypeForwardPointer
    });
}

fn is_mergeable(module: &Module, id: Id, merged: Merged) -> bool {
    use StorageClass as Storage;
    match module[id].op {
        _ if module.is_linked(id) => false,
        Op::Capability | Op::Extension | Op::ExtInstImport | Op::MemoryModel | Op::Undef => true,
        Op::Variable if merged == Merged::ExternalVariables => {
            module.binding(id).is_some()
                || matches!(module.storage_class(id), Some(Storage::Input | Storage::Output | Storage::PushConstant))
        }
        // What continues one of these is a declaration of its own, which must stay beside it.
        _ if module.has_capability(spirant_spirv::Capability::LongCompositesINTEL) => false,
        Op::TypeForwardPointer => false,
        Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => module.spec_id(id).is_some(),
        op => matches!(op.class(), Class::TypeDeclaration | Class::ConstantCreation),
    }
}

/// For each declaration, the first that says the same.
///
/// Types can refer to one another in a circle. So all that are named before their definitions start out as the same,
/// and each round tells apart those that the last one showed to differ.
fn find_leaders(module: &Module, declarations: &[Id]) -> Table<Id> {
    let mut earlier = Table::<Id>::new(module);
    declarations.iter().for_each(|&id| earlier[id] = declarations[0]);
    let mut count = 0;
    for _ in 0..MOST_ROUNDS {
        let (leaders, new_count) = refine(module, declarations, &earlier);
        if std::mem::replace(&mut count, new_count) == new_count {
            return leaders;
        }
        earlier = leaders;
    }
    refine(module, declarations, &Table::new(module)).0
}

/// One round, and how many different declarations it found.
fn refine(module: &Module, declarations: &[Id], earlier: &Table<Id>) -> (Table<Id>, usize) {
    let mut leaders = Table::<Id>::new(module);
    let mut firsts = HashMap::new();
    for &id in declarations {
        let leader = |id: Id| if leaders[id].is_some() { leaders[id] } else { earlier.or_same(id) };
        let words = |id: Id| -> Vec<Operand> {
            module.operands(id).iter().map(|&operand| operand.id().map_or(operand, |it| leader(it).into())).collect()
        };
        let has_name = match module[id].op {
            Op::Variable => module.built_in(id).is_none(),
            _ => [Decoration::Block, Decoration::BufferBlock].iter().any(|&it| module.has_decoration(id, it)),
        };
        let counts = |&note: &Id| has_name || !matches!(module[note].op, Op::Name | Op::MemberName);
        let mut notes: Vec<_> = module.notes(id).filter(counts).map(|note| (module[note].op.0, words(note))).collect();
        notes.sort_unstable();
        let marks = (module[id].flags & Flags::DECORATIONS).bits();
        let key = (module[id].op, leader(module[id].ty), words(id), notes, marks);
        leaders[id] = *firsts.entry(key).or_insert(id);
    }
    (leaders, firsts.len())
}
