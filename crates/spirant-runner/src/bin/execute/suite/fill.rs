//! Gives every undefined value of a module a definite one.
//!
//! If a module does the same when they are all 0 as when they are all 1, that is evidence that it reads none.

use std::collections::BTreeMap;

use spirant_numeric::{FloatLayout, HexFloat, Rounding};
use spirant_spirv::read::{HEADER_WORDS, IdMap, Instruction, Module, ReadError};
use spirant_spirv::{MemorySemantics, Op, Scope, StorageClass};

/// A longer array is filled with zeros either way.
const MAX_LENGTH: u32 = 1024;

/// Stores `value` to every scalar of each variable without an initializer, where its life starts, and puts it in the
/// place of each `OpUndef` in a function. Buffer references and opaque values stay undefined.
pub fn fill(words: &[u32], value: bool) -> Result<Vec<u32>, ReadError> {
    let module = Module::from_words(words)?;
    let mut filler = Filler {
        value,
        bound: module.bound(),
        definitions: module.id_map(),
        fillings: BTreeMap::new(),
        head: words[..HEADER_WORDS].to_vec(),
    };
    let (mut code, mut stores, mut globals) = (Vec::new(), Vec::new(), Vec::new());
    let mut entry = None;
    for instruction in module.instructions() {
        let op = instruction.op();
        if code.is_empty() && op != Op::Function {
            entry = entry.or((op == Op::EntryPoint).then_some(instruction));
            globals.extend((op == Op::Variable).then_some(instruction));
            filler.head.extend(instruction.words());
            if let Some(id) = instruction.result() {
                filler.definitions[id] = Some(instruction);
            }
            continue;
        }
        match op {
            Op::Function => {
                if let Some(entry) = entry.filter(|entry| entry.word(2) == instruction.word(2)) {
                    filler.store_globals(&module, entry, &globals, &mut stores);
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
    filler.head[3] = filler.bound;
    Ok([filler.head, code].concat())
}

fn push(words: &mut Vec<u32>, op: Op, operands: &[u32]) {
    words.push((operands.len() as u32 + 1) << 16 | u32::from(op));
    words.extend(operands);
}

struct Filler<'a> {
    value: bool,
    bound: u32,
    definitions: IdMap<Option<Instruction<'a>>>,
    /// The constant for each type.
    fillings: BTreeMap<u32, Option<u32>>,
    /// All that precedes the functions.
    head: Vec<u32>,
}

impl Filler<'_> {
    fn store_globals(
        &mut self,
        module: &Module<'_>,
        entry: Instruction<'_>,
        globals: &[Instruction<'_>],
        stores: &mut Vec<u32>,
    ) {
        let mut is_shared = false;
        for &variable in globals {
            let class = StorageClass(variable.word(3));
            // An entry point may touch only the variables that it lists: its outputs, and from SPIR-V 1.4 on, all.
            let needs_listing = class == StorageClass::Output || module.version() >= spirant_spirv::Version::V1_4;
            if matches!(class, StorageClass::Private | StorageClass::Output | StorageClass::Workgroup)
                && (!needs_listing || entry.words_from(4).contains(&variable.word(2)))
            {
                is_shared |= self.store(variable, stores) && class == StorageClass::Workgroup;
            }
        }
        if is_shared {
            let is_uint =
                |instruction: &Instruction<'_>| instruction.op() == Op::TypeInt && instruction.words_from(2) == [32, 0];
            let uint = module.instructions().find(is_uint).map(|uint| uint.word(1));
            let uint = uint.unwrap_or_else(|| self.declare(Op::TypeInt, None, &[32, 0]));
            let semantics = MemorySemantics::AcquireRelease.0 | MemorySemantics::WorkgroupMemory.0;
            let [scope, semantics] =
                [Scope::Workgroup.0, semantics].map(|word| self.declare(Op::Constant, Some(uint), &[word]));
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
        let filling = self.constant(ty).map(|(op, operands)| self.declare(op, Some(ty), &operands));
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

    fn declare(&mut self, op: Op, ty: Option<u32>, operands: &[u32]) -> u32 {
        self.bound += 1;
        push(&mut self.head, op, &[ty.as_slice(), &[self.bound - 1], operands].concat());
        self.bound - 1
    }
}
