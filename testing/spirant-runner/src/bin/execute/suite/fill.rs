//! Gives every undefined value of a module a definite one.
//!
//! If a module does the same when they are all 0 as when they are all 1, that is evidence that it reads none.

use std::collections::BTreeMap;

use spirant_numeric::{FloatLayout, HexFloat, Rounding};
use spirant_spirv::read::{IdMap, Instruction, Module, ReadError};
use spirant_spirv::{MemorySemantics, Op, Scope, StorageClass, Version};

use super::edit::{Editor, push};

/// A longer array is filled with zeros either way.
const MAX_LENGTH: u32 = 1024;

/// Stores `value` to every scalar of each variable without an initializer, where its life starts, and puts it in the
/// place of each `OpUndef` in a function. Buffer references and opaque values stay undefined.
pub fn fill(words: &[u32], value: bool) -> Result<Vec<u32>, ReadError> {
    let module = Module::from_words(words)?;
    let editor = Editor::new(&module);
    let mut definitions = module.id_map();
    editor.head().for_each(|instruction| definitions[instruction.result().unwrap_or(0)] = Some(instruction));
    let entry = editor.head().find(|instruction| instruction.op() == Op::EntryPoint);
    let mut filler = Filler { value, editor, definitions, fillings: BTreeMap::new() };
    let (mut code, mut stores) = (Vec::new(), Vec::new());
    for instruction in filler.editor.code() {
        let op = instruction.op();
        match op {
            Op::Function => {
                if let Some(entry) = entry.filter(|entry| entry.word(2) == instruction.word(2)) {
                    filler.store_globals(entry, module.version(), &mut stores);
                }
            }
            Op::Variable => _ = filler.store(instruction, &mut stores),
            Op::FunctionParameter | Op::Label | Op::Line | Op::NoLine => {}
            _ => code.append(&mut stores),
        }
        match (op == Op::Undef).then(|| filler.filling(instruction.word(1))).flatten() {
            Some(filling) => push(&mut code, Op::CopyObject, &[instruction.word(1), instruction.word(2), filling]),
            None => code.extend(instruction.words()),
        }
    }
    Ok(filler.editor.finish(&code))
}

/// Whether the code loads a buffer reference from a variable that nothing could have written.
pub fn loads_unset_reference(words: &[u32]) -> Result<bool, ReadError> {
    let module = Module::from_words(words)?;
    let (mut references, mut holders) = (module.id_map::<bool>(), module.id_map::<bool>());
    // Each variable that is still unset, and whether it is loaded.
    let mut unset = BTreeMap::new();
    let mut parser = module.parser();
    while let Some(parsed) = parser.next_instruction()? {
        let [first, second, third, fourth] = [1, 2, 3, 4].map(|index| parsed.instruction.word(index));
        match parsed.instruction.op() {
            Op::TypePointer => match StorageClass(second) {
                StorageClass::PhysicalStorageBuffer => references[first] = true,
                StorageClass::Function | StorageClass::Private => holders[first] = references[third],
                _ => {}
            },
            Op::Variable if holders[first] && fourth == 0 => _ = unset.insert(second, false),
            Op::Load => _ = unset.entry(third).and_modify(|is_loaded| *is_loaded = true),
            _ => parsed.used_ids().for_each(|id| _ = unset.remove(&id)),
        }
    }
    Ok(unset.into_values().any(|is_loaded| is_loaded))
}

struct Filler<'a> {
    value: bool,
    editor: Editor<'a>,
    definitions: IdMap<Option<Instruction<'a>>>,
    /// The constant for each type.
    fillings: BTreeMap<u32, Option<u32>>,
}

impl Filler<'_> {
    fn store_globals(&mut self, entry: Instruction<'_>, version: Version, stores: &mut Vec<u32>) {
        let mut is_shared = false;
        for variable in self.editor.head().filter(|instruction| instruction.op() == Op::Variable) {
            let class = StorageClass(variable.word(3));
            // An entry point may touch only the variables that it lists: its outputs, and from SPIR-V 1.4 on, all.
            let needs_listing = class == StorageClass::Output || version >= Version::V1_4;
            if matches!(class, StorageClass::Private | StorageClass::Output | StorageClass::Workgroup)
                && (!needs_listing || entry.words_from(4).contains(&variable.word(2)))
            {
                is_shared |= self.store(variable, stores) && class == StorageClass::Workgroup;
            }
        }
        if is_shared {
            let semantics = MemorySemantics::AcquireRelease.0 | MemorySemantics::WorkgroupMemory.0;
            let [scope, semantics] = [Scope::Workgroup.0, semantics].map(|word| self.editor.uint(word));
            push(stores, Op::ControlBarrier, &[scope, scope, semantics]);
        }
    }

    /// Says whether the variable needed a store and could have one.
    fn store(&mut self, variable: Instruction<'_>, stores: &mut Vec<u32>) -> bool {
        let pointer = self.definitions[variable.word(1)].filter(|_| variable.word(4) == 0);
        let filling = pointer.and_then(|pointer| self.filling(pointer.word(3)));
        filling.inspect(|&filling| push(stores, Op::Store, &[variable.word(2), filling])).is_some()
    }

    fn filling(&mut self, ty: u32) -> Option<u32> {
        if let Some(&filling) = self.fillings.get(&ty) {
            return filling;
        }
        let filling = self.constant(ty).map(|(op, operands)| self.editor.declare(op, Some(ty), &operands));
        self.fillings.insert(ty, filling);
        filling
    }

    fn constant(&mut self, ty: u32) -> Option<(Op, Vec<u32>)> {
        let definition = self.definitions[ty]?;
        let number = |bits: u64| {
            (Op::Constant, [bits as u32, (bits >> 32) as u32][..definition.word(2).div_ceil(32) as usize].to_vec())
        };
        let repeated = |part, count| (Op::ConstantComposite, vec![part; count as usize]);
        Some(match definition.op() {
            Op::TypeBool => (if self.value { Op::ConstantTrue } else { Op::ConstantFalse }, Vec::new()),
            Op::TypeInt => number(self.value.into()),
            Op::TypeFloat => {
                let layout = FloatLayout::ieee(definition.word(2))?;
                number(HexFloat::new(false, self.value.into(), 0).to_bits(layout, Rounding::NearestEven))
            }
            Op::TypeVector | Op::TypeMatrix => repeated(self.filling(definition.word(2))?, definition.word(3)),
            Op::TypeArray => match (self.filling(definition.word(2))?, self.definitions[definition.word(3)]?) {
                (element, length) if length.op() == Op::Constant && length.word(3) <= MAX_LENGTH => {
                    repeated(element, length.word(3))
                }
                _ => (Op::ConstantNull, Vec::new()),
            },
            Op::TypeStruct => {
                let members = definition.words_from(2).iter().map(|&member| self.filling(member));
                (Op::ConstantComposite, members.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }
}

#[test]
fn stores_to_every_variable_and_stays_valid() {
    use spirant::{Compiler, Source, Stage, spirv};

    let text = "#version 450
        shared uint counts[2];
        struct S { bool b; mat2 m; } global;
        void main() { double local; global.b = local > counts[0]; }";
    let compiled = Compiler::default().compile(&Source::new(Stage::Compute, "test.comp", text)).unwrap();
    let filled = fill(compiled.words(), true).unwrap();
    let module = Module::from_words(&filled).unwrap();
    spirv::validate(&module, &Default::default()).unwrap();
    let listing = spirv::disassemble(&module, Default::default()).unwrap();
    for expected in ["OpStore %counts", "OpStore %global", "OpControlBarrier", "OpStore %local %double_1"] {
        assert!(listing.contains(expected), "{expected} is not in\n{listing}");
    }
}
