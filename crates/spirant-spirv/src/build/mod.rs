//! Writes a module by appending words to one buffer per section.
//!
//! There is no object per instruction. What is known of an id sits in a vector, and types, constants and decorations
//! are interned by the words that were written for them. The builder does not validate: a question about an id that
//! has no answer gives 0, or [`Id::NONE`].

mod annotations;
mod function;
mod id;
mod limits;
mod marks;
mod order;
mod table;
mod types;
mod words;

use std::borrow::Cow;

use self::function::Body;
use self::id::ById;
pub use self::id::{Id, NO_OPERANDS, Word};
pub use self::marks::Mark;
use self::table::Table;
use self::words::Words;
pub use self::words::pack_string;
pub use crate::Limit;
use crate::grammar::MAGIC;
use crate::read::Module;
use crate::{Capability, Op, Version};

/// The parts of a module that follow its capabilities and extensions, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Annotations,
    /// Types, constants and global variables.
    Globals,
    /// What is appended here comes before the next function to end, or among its parameters.
    Functions,
}

/// By [`Section`], how many words it has in most modules.
const FIRST_ROOM: [usize; Section::Functions as usize + 1] = [16, 4, 32, 24, 48, 256, 0, 192, 0, 40];

/// An instruction had more words than its first one can count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong(pub Op);

/// The buffer that holds the instruction which defines an id.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Elsewhere,
    Globals,
    /// The body of a function, which is gone once that has ended.
    Body,
    /// It was in code that nothing reaches, and is not part of the module.
    Removed,
}

#[derive(Clone, Copy)]
struct Definition {
    op: Op,
    home: Home,
    /// How many operands a global has after its result, or 255 if it has more; 0 for all else.
    count: u8,
    ty: Id,
    /// Where the operands after the result start in its home; for a label, the number of its block.
    offset: u32,
}

const UNDEFINED: Definition = Definition { op: Op::Nop, home: Home::Elsewhere, count: 0, ty: Id::NONE, offset: 0 };

/// A module under construction.
pub struct Builder {
    version: Version,
    definitions: ById<Definition>,
    capabilities: Vec<Capability>,
    extensions: Vec<Cow<'static, str>>,
    imports: Vec<(String, Id)>,
    sections: [Words; Section::Functions as usize + 1],
    body: Body,
    /// The ids of types and constants.
    interned: Table,
    /// Pointer types by class and pointee. Nearly every access asks for one of a few.
    recent_pointers: [((u32, Id), Id); 64],
    /// Where each annotation starts.
    annotations: Table,
    removed_code: bool,
    global_count: usize,
    exceeded: Option<Limit>,
    too_new: Option<(Version, String)>,
}

impl Builder {
    /// The version must be [known](Version::is_known).
    pub fn new(version: Version) -> Self {
        let mut definitions = Vec::with_capacity(256);
        definitions.push(UNDEFINED);
        Self {
            version,
            definitions: ById(definitions),
            capabilities: Vec::new(),
            extensions: Vec::new(),
            imports: Vec::new(),
            sections: FIRST_ROOM.map(Words::with_capacity),
            body: Body::default(),
            interned: Table::default(),
            recent_pointers: [((0, Id::NONE), Id::NONE); _],
            annotations: Table::default(),
            removed_code: false,
            global_count: 0,
            exceeded: None,
            too_new: None,
        }
    }

    /// Makes room for about so many instructions in functions, and constants. Buffers that grow touch twice the memory.
    pub fn reserve_for(&mut self, instructions: usize, constants: usize) {
        const WORDS: usize = 6;
        self.definitions.0.reserve(instructions + constants * 3 / 2);
        self.interned.reserve(constants);
        self.section(Section::Globals).words.reserve(constants * WORDS + 256);
        self.body.words.words.reserve((instructions + constants) * WORDS + 256);
        self.body.variables.words.reserve(128);
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// One more than the highest id so far.
    pub fn bound(&self) -> Id {
        Id(self.definitions.0.len() as u32)
    }

    /// An id for something that is mentioned before it is defined.
    #[inline]
    pub fn reserve(&mut self) -> Id {
        self.add_definition(UNDEFINED)
    }

    #[inline]
    fn add_definition(&mut self, definition: Definition) -> Id {
        let id = self.bound();
        self.definitions.0.push(definition);
        id
    }

    pub fn capability(&mut self, capability: Capability) {
        if !self.has_capability(capability) {
            self.capabilities.push(capability);
            if let Some(entry) = capability.entry().filter(|entry| entry.extensions().len() == 0) {
                self.needs_version(entry.first_version().unwrap_or(Version::V1_0), entry.name());
            }
        }
    }

    pub fn has_capability(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    pub fn extension(&mut self, name: impl Into<Cow<'static, str>>) {
        let name = name.into();
        if !self.extensions.contains(&name) {
            self.needs_version(Version::first_for_extension(&name), &name);
            self.extensions.push(name);
        }
    }

    /// Declares an extension, unless the module's version has it in its core.
    pub fn extension_before(&mut self, core: Version, name: &'static str) {
        if self.version < core {
            self.extension(name);
        }
    }

    /// The id of an extended instruction set.
    pub fn import(&mut self, name: &str) -> Id {
        if let Some(&(_, id)) = self.imports.iter().find(|(known, _)| known == name) {
            return id;
        }
        let id = self.add_definition(Definition { op: Op::ExtInstImport, ..UNDEFINED });
        self.append_text(Section::Imports, Op::ExtInstImport, &[id.0], name, &[]);
        self.imports.push((name.to_owned(), id));
        id
    }

    /// A new `OpString`.
    pub fn string(&mut self, text: &str) -> Id {
        let id = self.add_definition(Definition { op: Op::String, ..UNDEFINED });
        self.append_text(Section::Sources, Op::String, &[id.0], text, &[]);
        id
    }

    /// Appends an instruction that has no result.
    #[inline(always)]
    pub fn append(&mut self, section: Section, op: Op, operands: &[u32]) {
        self.section(section).push(op, [], operands);
    }

    /// Appends an instruction that has a string among its operands.
    pub fn append_text(&mut self, section: Section, op: Op, before: &[u32], text: &str, after: &[u32]) {
        self.section(section).push_text(op, before, text, after);
    }

    #[inline]
    fn section(&mut self, section: Section) -> &mut Words {
        &mut self.sections[section as usize]
    }

    /// The opcode that defines an id.
    #[inline]
    pub fn op_of(&self, id: Id) -> Op {
        self.definitions[id].op
    }

    #[inline]
    pub fn type_of(&self, id: Id) -> Id {
        self.definitions[id].ty
    }

    /// The operands after the result, of a global or of an instruction in the function being written.
    #[inline]
    pub fn operands(&self, id: Id) -> &[u32] {
        let Definition { home, ty, offset, .. } = self.definitions[id];
        let words = match home {
            Home::Globals => &self.sections[Section::Globals as usize],
            Home::Body if id >= self.body.first_id => &self.body.words,
            _ => return &[],
        };
        words.operands(offset, 2 + usize::from(!ty.is_none()))
    }

    /// One of the [`operands`](Self::operands).
    #[inline(always)]
    pub fn operand(&self, id: Id, index: usize) -> u32 {
        let Definition { count, offset, .. } = self.definitions[id];
        match self.sections[Section::Globals as usize].words.get(offset as usize + index) {
            Some(&word) if index < count.into() => word,
            _ => self.any_operand(id, index),
        }
    }

    /// One of the operands that is an id.
    #[inline(always)]
    pub fn operand_id(&self, id: Id, index: usize) -> Id {
        Id(self.operand(id, index))
    }

    /// The operands of an instruction that has only ids.
    pub fn operand_ids(&self, id: Id) -> impl ExactSizeIterator<Item = Id> {
        self.operands(id).iter().map(|&word| Id(word))
    }

    #[cold]
    #[inline(never)]
    fn any_operand(&self, id: Id, index: usize) -> u32 {
        self.operands(id).get(index).copied().unwrap_or(0)
    }

    /// Whether the id is a type, a constant or a global variable.
    pub fn is_global(&self, id: Id) -> bool {
        self.definitions[id].home == Home::Globals
    }

    /// The instructions of a section so far, each with its first word.
    pub fn instructions(&self, section: Section) -> impl Iterator<Item = (Op, &[u32])> {
        words::instructions(match section {
            Section::Functions => &self.body.words.words[..self.body.start as usize],
            _ => &self.sections[section as usize].words,
        })
    }

    /// The finished module.
    pub fn finish(mut self, generator: u32) -> Result<Module<'static>, TooLong> {
        if self.removed_code {
            self.drop_annotations_of_removed_code();
        }
        let mut head = Words::with_capacity(64);
        head.words.extend([MAGIC, self.version.0, generator, self.bound().0, 0]);
        self.capabilities.sort_unstable_by_key(|capability| capability.0);
        self.capabilities.iter().for_each(|capability| head.push(Op::Capability, [], &[capability.0]));
        self.extensions.sort_unstable();
        self.extensions.iter().for_each(|name| head.push_text(Op::Extension, &[], name, &[]));

        if let Some(op) = self.sections.iter().chain([&head, &self.body.words]).find_map(|words| words.too_long) {
            return Err(TooLong(op));
        }
        // The functions are most of a module, so the rest is put before them in their own buffer.
        let ([others @ .., _], mut module) = (self.sections, self.body.words);
        module.words.truncate(self.body.start as usize);
        module.insert(0, [&head].into_iter().chain(&others).map(|section| &section.words[..]));
        Ok(Module::built(module.words))
    }
}
