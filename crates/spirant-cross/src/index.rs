//! One pass over the declarations of a module, after which each can be looked up.

use hashbrown::HashMap;
use spirant_spirv::decode::{Annotation, Decorations};
use spirant_spirv::read::{IdMap, Instruction, Module, ReadError};
use spirant_spirv::{Class, Op};

/// An id, or a member of the structure with that id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target(pub u32, pub Option<u32>);

impl From<u32> for Target {
    fn from(id: u32) -> Self {
        Self(id, None)
    }
}

/// What an instruction states that a client may change. They are in the order of their sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    /// A function and one of its execution modes.
    Mode(u32, u32),
    Name(Target),
    Decoration(Target, u32),
    Definition(u32),
}

impl Key {
    pub fn of(instruction: Instruction<'_>) -> Option<Self> {
        let [id, second] = [1, 2].map(|index| instruction.word(index));
        match instruction.op() {
            Op::ExecutionMode | Op::ExecutionModeId => Some(Self::Mode(id, second)),
            Op::Name => Some(Self::Name(id.into())),
            Op::MemberName => Some(Self::Name(Target(id, Some(second)))),
            op => match Annotation::decode(op, instruction.words_from(2)) {
                Some(Annotation { member, decoration, .. }) => Some(Self::Decoration(Target(id, member), decoration.0)),
                None => instruction.result().map(Self::Definition),
            },
        }
    }
}

pub struct Index {
    pub module: Module<'static>,
    /// All that has a result before the functions, in order.
    pub globals: Vec<u32>,
    pub decorations: Decorations,
    /// The offset of each global's instruction.
    definitions: IdMap<u32>,
    /// The offsets of names and execution modes.
    statements: HashMap<Key, u32>,
}

impl Index {
    pub fn new(module: Module<'static>) -> Result<Self, ReadError> {
        let mut globals = Vec::new();
        let mut annotations = Vec::new();
        let mut definitions = module.id_map();
        let mut statements = HashMap::new();
        for instruction in declarations(&module) {
            let offset = instruction.offset() as u32;
            match Key::of(instruction) {
                _ if instruction.op().class() == Class::Annotation => annotations.push(instruction),
                Some(Key::Definition(id)) => {
                    globals.push(id);
                    definitions[id] = offset;
                }
                Some(key) => _ = statements.insert(key, offset),
                None => {}
            }
        }
        let decorations = Decorations::new(annotations.iter().copied())?;
        Ok(Self { module, globals, decorations, definitions, statements })
    }

    /// The instruction that states it. For a decoration, that may be the one that applies a group.
    pub fn find(&self, key: Key) -> Option<Instruction<'_>> {
        let offset = match key {
            Key::Definition(id) => Some(self.definitions[id]).filter(|&offset| offset != 0)? as usize,
            Key::Decoration(Target(id, member), decoration) => {
                let all = self.decorations.of_kind(id, spirant_spirv::Decoration(decoration));
                all[all.binary_search_by_key(&member, |one| one.member).ok()?].offset()
            }
            _ => *self.statements.get(&key)? as usize,
        };
        Instruction::at(self.module.words(), offset)
    }

    /// The instructions with an opcode that stands before the names, such as `OpCapability`.
    pub fn heading(&self, op: Op) -> impl Iterator<Item = Instruction<'_>> {
        let is_early = |one: &Instruction<'_>| !matches!(one.op().class(), Class::Annotation | Class::TypeDeclaration);
        declarations(&self.module).take_while(is_early).filter(move |one| one.op() == op)
    }
}

pub fn declarations<'m>(module: &'m Module<'_>) -> impl Iterator<Item = Instruction<'m>> {
    module.instructions().take_while(|instruction| instruction.op() != Op::Function)
}
