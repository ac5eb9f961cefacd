//! One pass over the declarations of a module, after which each can be looked up.

use std::ops::Range;

use hashbrown::HashMap;
use spirant_spirv::decode::{Annotation, Decorated, Decorations};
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
    #[inline]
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

/// Where a global's instruction is, and where its decorations are among all.
#[derive(Clone, Default)]
struct Place {
    offset: u32,
    decorated: Range<usize>,
}

pub struct Index {
    pub module: Module<'static>,
    /// All that has a result before the functions, in order.
    pub globals: Vec<u32>,
    /// Those of them that are variables.
    pub variables: Vec<u32>,
    pub decorations: Decorations,
    /// The position of each global among `places`.
    numbers: IdMap<u32>,
    /// The first stands for all other ids.
    places: Vec<Place>,
    /// The offset of each id's name.
    names: IdMap<u32>,
    /// The offsets of the names of members, and of execution modes.
    statements: HashMap<Key, u32>,
}

impl Index {
    pub fn new(module: Module<'static>) -> Result<Self, ReadError> {
        let mut globals = Vec::new();
        let mut variables = Vec::new();
        let mut annotations = Vec::new();
        let mut numbers = module.id_map();
        let mut places = vec![Place::default()];
        let mut names = module.id_map();
        let mut statements = Vec::new();
        for instruction in declarations(&module) {
            let offset = instruction.offset() as u32;
            match Key::of(instruction) {
                _ if instruction.op().class() == Class::Annotation => annotations.push(instruction),
                Some(Key::Definition(id)) => {
                    globals.push(id);
                    variables.extend((instruction.op() == Op::Variable).then_some(id));
                    numbers[id] = places.len() as u32;
                    places.push(Place { offset, decorated: 0..0 });
                }
                Some(Key::Name(Target(id, None))) => names[id] = offset,
                Some(key) => statements.push((key, offset)),
                None => {}
            }
        }
        let decorations = Decorations::new(annotations.iter().copied())?;
        for (target, range) in decorations.by_target() {
            places[numbers[target] as usize].decorated = range;
        }
        places[0].decorated = 0..decorations.all().len();
        let statements = HashMap::from_iter(statements);
        Ok(Self { module, globals, variables, decorations, numbers, places, names, statements })
    }

    #[inline]
    fn place(&self, id: u32) -> &Place {
        &self.places[self.numbers[id] as usize]
    }

    /// Those of a global and of its members.
    pub fn decorations_of(&self, id: u32) -> &[Decorated] {
        if self.numbers[id] == 0 { &[] } else { &self.decorations.all()[self.place(id).decorated.clone()] }
    }

    /// The instruction that states it. For a decoration, that may be the one that applies a group.
    #[inline]
    pub fn find(&self, key: Key) -> Option<Instruction<'_>> {
        let offset = match key {
            Key::Definition(id) => self.place(id).offset as usize,
            Key::Name(Target(id, None)) => self.names[id] as usize,
            Key::Decoration(Target(id, member), kind) => {
                let own = self.place(id).decorated.clone();
                self.decorations.find_among(own, id, member, spirant_spirv::Decoration(kind))?.offset()
            }
            _ => *self.statements.get(&key)? as usize,
        };
        Instruction::at(self.module.words(), offset).filter(|_| offset != 0)
    }

    /// The instructions with an opcode that stands before the names, such as `OpCapability`.
    pub fn heading(&self, op: Op) -> impl Iterator<Item = Instruction<'_>> {
        let is_early = |one: &Instruction<'_>| {
            one.op() != Op::Name && !matches!(one.op().class(), Class::Annotation | Class::TypeDeclaration)
        };
        declarations(&self.module).take_while(is_early).filter(move |one| one.op() == op)
    }
}

pub fn declarations<'m>(module: &'m Module<'_>) -> impl Iterator<Item = Instruction<'m>> {
    module.instructions().take_while(|instruction| instruction.op() != Op::Function)
}
