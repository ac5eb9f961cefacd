//! A module with the changes that a client has made to its names and decorations.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use spirant_spirv::build::pack_string;
use spirant_spirv::decode::Annotation;
use spirant_spirv::read::{self, Instruction, Module, ReadError};
use spirant_spirv::{Capability, Decoration, Limit, Op};

use crate::index::{Index, Key};
use crate::{CombinedSampler, EntryPoint, Target};

/// A module, one of whose entry points is chosen. A copy shares the words, and has changes of its own.
#[derive(Clone)]
pub struct Shader {
    pub(crate) index: Arc<Index>,
    /// The instruction that now states each. It is empty for one that was taken away.
    pub(crate) changes: BTreeMap<Key, Vec<u32>>,
    /// The ids from the module's bound on. They describe what a translator will add, and are never in the module.
    pub(crate) added: Vec<u32>,
    pub(crate) entry_points: Vec<EntryPoint>,
    pub(crate) chosen: usize,
    pub(crate) combined_samplers: Vec<CombinedSampler>,
    /// Stands for the sampler of an image that is only fetched from or measured.
    pub(crate) dummy_sampler: Option<u32>,
}

impl Shader {
    /// The first entry point is chosen.
    pub fn new(module: Module<'static>) -> Result<Self, ReadError> {
        let index = Arc::new(Index::new(module)?);
        Ok(Self {
            entry_points: index.heading(Op::EntryPoint).map(EntryPoint::declared_by).collect(),
            index,
            changes: BTreeMap::new(),
            added: Vec::new(),
            chosen: 0,
            combined_samplers: Vec::new(),
            dummy_sampler: None,
        })
    }

    /// One more than the highest id.
    pub fn bound(&self) -> u32 {
        self.index.module.bound().saturating_add(self.added.len() as u32)
    }

    /// Those that the module declares.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> {
        self.index.heading(Op::Capability).map(|declaration| Capability(declaration.word(1)))
    }

    /// The same.
    pub fn extensions(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.index.heading(Op::Extension).map(|declaration| declaration.string(1))
    }

    /// It is empty if there is none.
    pub fn name(&self, target: impl Into<Target>) -> Cow<'_, str> {
        let target = target.into();
        let start = if target.1.is_some() { 3 } else { 2 };
        self.find(Key::Name(target)).map(|naming| naming.string(start)).unwrap_or_default()
    }

    /// Replaces any name.
    pub fn set_name(&mut self, target: impl Into<Target>, name: &str) {
        let target = target.into();
        self.annotate(Key::Name(target), target, [Op::Name, Op::MemberName], pack_string(name));
    }

    /// Its first parameter, or 1 if it takes none.
    pub fn decoration(&self, target: impl Into<Target>, decoration: Decoration) -> Option<u32> {
        let target = target.into();
        let stated = self.find(Key::Decoration(target, decoration.0))?;
        match Annotation::decode(stated.op(), stated.words_from(2)) {
            _ if !has_parameter(decoration) => Some(1),
            Some(annotation) => annotation.parameters.first().copied(),
            None => self.index.decorations.value(target.0, target.1, decoration),
        }
    }

    /// Whether it has the decoration.
    pub fn has(&self, target: impl Into<Target>, decoration: Decoration) -> bool {
        self.find(Key::Decoration(target.into(), decoration.0)).is_some()
    }

    /// The parameter of one such as `UserSemantic`.
    pub fn decoration_text(&self, target: impl Into<Target>, decoration: Decoration) -> Option<Cow<'_, str>> {
        let stated = self.find(Key::Decoration(target.into(), decoration.0))?;
        let annotation = Annotation::decode(stated.op(), stated.words_from(2))?;
        has_text(stated).then(|| read::string(annotation.parameters))
    }

    /// Where the module has the first parameter of a decoration, in words, for a client that patches it.
    pub fn decoration_offset(&self, id: u32, decoration: Decoration) -> Option<usize> {
        let stated = self.index.find(Key::Decoration(id.into(), decoration.0))?;
        (stated.op() == Op::Decorate && stated.words().len() > 3).then(|| stated.offset() + 3)
    }

    /// `parameter` counts only if the decoration takes one.
    pub fn decorate(&mut self, target: impl Into<Target>, decoration: Decoration, parameter: u32) {
        let target = target.into();
        let operands = [decoration.0].into_iter().chain(has_parameter(decoration).then_some(parameter));
        self.annotate(Key::Decoration(target, decoration.0), target, [Op::Decorate, Op::MemberDecorate], operands);
    }

    /// The same for one that takes a string.
    pub fn decorate_with_text(&mut self, target: impl Into<Target>, decoration: Decoration, text: &str) {
        let target = target.into();
        let ops = [Op::DecorateString, Op::MemberDecorateString];
        let operands = [decoration.0].into_iter().chain(pack_string(text));
        self.annotate(Key::Decoration(target, decoration.0), target, ops, operands);
    }

    /// Takes a decoration away.
    pub fn undecorate(&mut self, target: impl Into<Target>, decoration: Decoration) {
        self.retract(Key::Decoration(target.into(), decoration.0));
    }

    /// An id for something that a translator will add, so that a client can name and decorate it.
    pub fn add_id(&mut self) -> u32 {
        let id = self.bound();
        self.added.push(id);
        id
    }

    #[inline]
    pub(crate) fn find(&self, key: Key) -> Option<Instruction<'_>> {
        match self.changes.get(&key) {
            Some(words) => Instruction::at(words, 0),
            None => self.index.find(key),
        }
    }

    /// Each kind that an id or its members have or had, once or more.
    pub(crate) fn decoration_kinds(&self, id: u32) -> impl Iterator<Item = Decoration> {
        let changed = self.changes.range(Key::Decoration(id.into(), 0)..).map_while(move |(key, _)| match *key {
            Key::Decoration(Target(target, _), kind) if target == id => Some(Decoration(kind)),
            _ => None,
        });
        self.index.decorations_of(id).iter().map(|one| one.decoration).chain(changed)
    }

    #[inline]
    pub(crate) fn definition(&self, id: u32) -> Option<Instruction<'_>> {
        self.find(Key::Definition(id))
    }

    /// The definitions outside functions, in order.
    pub(crate) fn globals(&self) -> impl Iterator<Item = (u32, Instruction<'_>)> {
        self.index.globals.iter().chain(&self.added).filter_map(|&id| Some((id, self.definition(id)?)))
    }

    pub(crate) fn state(&mut self, key: Key, op: Op, operands: impl IntoIterator<Item = u32>) {
        self.changes.insert(key, instruction(op, operands));
    }

    pub(crate) fn retract(&mut self, key: Key) {
        self.changes.insert(key, Vec::new());
    }

    /// `ops` are for an id and for a member.
    fn annotate(&mut self, key: Key, Target(id, member): Target, ops: [Op; 2], rest: impl Iterator<Item = u32>) {
        self.state(key, ops[usize::from(member.is_some())], [id].into_iter().chain(member).chain(rest));
    }
}

/// It is cut at the longest that there can be, which leaves a string without its end for the validator to refuse.
pub fn instruction(op: Op, operands: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let mut words: Vec<_> = [0].into_iter().chain(operands).take(Limit::INSTRUCTION_WORDS.most as usize).collect();
    words[0] = (words.len() as u32) << 16 | u32::from(op.0);
    words
}

pub fn has_parameter(decoration: Decoration) -> bool {
    decoration.entry().is_some_and(|entry| !entry.operands().is_empty())
}

pub fn has_text(annotation: Instruction<'_>) -> bool {
    matches!(annotation.op(), Op::DecorateString | Op::MemberDecorateString)
}
