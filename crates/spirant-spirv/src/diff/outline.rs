//! Sorts a module's instructions by the part they play in a comparison, and gives each id a fingerprint.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

use hashbrown::HashMap;

use crate::Op;
use crate::read::{IdMap, Instruction, Module, Parsed, Parser, ReadError};

/// How many references that may point forward a fingerprint sees through. What lies beyond is still compared,
/// as a declaration of its own.
const ROUNDS: usize = 4;

pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A name or decoration, which counts as part of its target.
    Attachment,
    /// Outside functions and without a result, like `OpCapability`.
    Directive,
    /// Whatever has a result outside functions, `OpFunction`, and local variables.
    Declaration,
    /// Anything else in a function.
    Code,
    Ignored,
}

pub struct Item<'a> {
    pub instruction: Instruction<'a>,
    pub role: Role,
    pub result: u32,
    /// The fingerprint of all words but the ids.
    pub shape: u64,
    uses: Range<usize>,
}

/// What is known of an id.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// The index of the item that defines it.
    pub item: Option<usize>,
    /// Whether it is defined within a function.
    pub is_local: bool,
    /// Whether declarations may refer to it before it is defined.
    is_forward: bool,
    /// Covers its attachments and, for a declaration, the instruction and all that this refers to.
    pub fingerprint: u64,
    /// The fingerprint of the round before.
    previous: u64,
}

pub struct Outline<'a> {
    pub parser: Parser<'a>,
    pub items: Vec<Item<'a>>,
    pub ids: IdMap<Facts>,
    /// The items of each function, by its id.
    pub bodies: HashMap<u32, Range<usize>>,
    attachments: HashMap<u32, Vec<usize>>,
    uses: Vec<u32>,
}

impl<'a> Outline<'a> {
    pub fn new(module: &'a Module<'_>) -> Result<Self, ReadError> {
        let (mut parser, mut ids) = (module.parser(), module.id_map::<Facts>());
        let (mut items, mut uses, mut bodies) = (Vec::new(), Vec::new(), HashMap::new());
        let (mut attachments, mut function) = (HashMap::<u32, Vec<usize>>::new(), None);
        while let Some(parsed) = parser.next_instruction()? {
            let Parsed { instruction, result, .. } = parsed;
            let (op, index, first_use) = (instruction.op(), items.len(), uses.len());
            let role = role(&parsed, function.is_some());
            uses.extend(parsed.used_ids().skip(usize::from(role == Role::Attachment)));
            items.push(Item { instruction, role, result, shape: shape(&parsed), uses: first_use..uses.len() });
            if result != 0 {
                let facts = &mut ids[result];
                (facts.item, facts.is_local) = (Some(index), function.is_some() && op != Op::Function);
                facts.is_forward |= facts.is_local || op == Op::Function;
            }
            match op {
                _ if role == Role::Attachment => attachments.entry(instruction.word(1)).or_default().push(index),
                Op::TypeForwardPointer => ids[instruction.word(1)].is_forward = true,
                Op::Function => function = Some(result),
                _ => {}
            }
            if let Some(id) = function {
                bodies.entry(id).or_insert(index..index).end = index + 1;
            }
            function.take_if(|_| op == Op::FunctionEnd);
        }
        let mut outline = Self { parser, items, ids, bodies, attachments, uses };
        (0..ROUNDS).for_each(|_| outline.refine());
        Ok(outline)
    }

    /// The ids that an item refers to. An attachment's target is not among them.
    pub fn uses(&self, item: usize) -> &[u32] {
        &self.uses[self.items[item].uses.clone()]
    }

    pub fn attachments(&self, id: u32) -> &[usize] {
        self.attachments.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Works out every fingerprint anew. A reference that may point forward reads the round before even where it
    /// happens to point backward, so that the order of declarations does not matter.
    fn refine(&mut self) {
        let mut parts = Vec::new();
        for (index, item) in self.items.iter().enumerate().filter(|(_, item)| item.result != 0) {
            parts.clear();
            parts.extend(self.attachments(item.result).iter().map(|&attachment| self.summarize(attachment)));
            parts.sort_unstable();
            parts.dedup();
            parts.extend((item.role == Role::Declaration).then(|| self.summarize(index)));
            self.ids[item.result].fingerprint = fingerprint(&parts);
        }
        for item in &self.items {
            let facts = &mut self.ids[item.result];
            facts.previous = facts.fingerprint;
        }
    }

    fn summarize(&self, index: usize) -> u64 {
        let item = &self.items[index];
        let looks_ahead = item.role == Role::Attachment || item.instruction.op() == Op::ExtInstWithForwardRefsKHR;
        self.uses(index).iter().map(|&id| &self.ids[id]).fold(item.shape, |sum, facts| {
            fingerprint((sum, if looks_ahead || facts.is_forward { facts.previous } else { facts.fingerprint }))
        })
    }
}

fn role(parsed: &Parsed<'_, '_>, in_function: bool) -> Role {
    match parsed.instruction.op() {
        Op::Name | Op::Decorate | Op::DecorateId | Op::DecorateString => Role::Attachment,
        Op::MemberName | Op::MemberDecorate | Op::MemberDecorateIdEXT | Op::MemberDecorateString => Role::Attachment,
        Op::Function | Op::Variable | Op::UntypedVariableKHR => Role::Declaration,
        _ if in_function => Role::Code,
        Op::ModuleProcessed | Op::Line | Op::NoLine => Role::Ignored,
        _ if parsed.result != 0 => Role::Declaration,
        _ => Role::Directive,
    }
}

fn shape(parsed: &Parsed<'_, '_>) -> u64 {
    let literals = parsed.tail().iter().filter(|operand| !operand.kind.is_id());
    literals.fold(parsed.instruction.word(0).into(), |sum, &operand| fingerprint((sum, parsed.words(operand))))
}
