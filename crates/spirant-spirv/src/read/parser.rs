//! Checks instructions against the grammar and divides them into operands.

use super::{
    Definitions, Expected, Instruction, Instructions, Module, NumberType, ReadError, ReadErrorKind, string_len,
};
use crate::grammar::{Entry, OperandSpec, Quantifier};
use crate::{ExtSet, OperandKind};

/// One operand of an instruction.
///
/// Its kind is never a pair: the halves are operands of their own, and the literals of `OpSwitch` are
/// `LiteralContextDependentNumber`. The parameters of an enumerant follow it as operands too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub kind: OperandKind,
    /// The index of its first word in the instruction, where the opcode's is 0.
    pub start: u16,
    /// How many words it takes. Only strings and wide numbers take more than one.
    pub len: u16,
}

/// An instruction that agrees with the grammar.
#[derive(Clone, Copy, Debug)]
pub struct Parsed<'a, 'p> {
    pub instruction: Instruction<'a>,
    /// The opcode's entry in the grammar.
    pub entry: &'static Entry,
    /// 0 where there is none.
    pub result_type: u32,
    /// 0 where there is none.
    pub result: u32,
    /// The plain ids that directly follow those two. For most instructions they are all that does.
    pub ids: &'a [u32],
    /// The operands after those.
    pub tail: &'p [Operand],
    /// The type of its `LiteralContextDependentNumber` operands, if it has any.
    pub number_type: Option<NumberType>,
    /// The set of an extended instruction.
    pub ext_set: Option<ExtSet>,
}

impl<'a> Parsed<'a, '_> {
    /// The first word of one of this instruction's operands.
    #[inline]
    pub fn word(&self, operand: Operand) -> u32 {
        self.instruction.word(operand.start.into())
    }

    /// All words of one of this instruction's operands.
    #[inline]
    pub fn words(&self, operand: Operand) -> &'a [u32] {
        &self.instruction.words()[operand.start.into()..][..operand.len.into()]
    }

    /// The index in the instruction of the first of [`ids`](Self::ids).
    #[inline]
    pub fn first_id(&self) -> u16 {
        1 + u16::from(self.result_type != 0) + u16::from(self.result != 0)
    }

    /// The operands that follow the result.
    #[inline]
    pub fn arguments(&self) -> impl Iterator<Item = Operand> {
        let starts = self.first_id()..self.first_id() + self.ids.len() as u16;
        starts.map(|start| Operand { kind: OperandKind::IdRef, start, len: 1 }).chain(self.tail.iter().copied())
    }

    /// Every operand in order, the result type and result included.
    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        let head = [(OperandKind::IdResultType, self.result_type), (OperandKind::IdResult, self.result)];
        let present = head.into_iter().filter(|&(_, id)| id != 0).zip(1..);
        present.map(|((kind, _), start)| Operand { kind, start, len: 1 }).chain(self.arguments())
    }

    /// The ids that the instruction refers to, its result type included.
    #[inline]
    pub fn used_ids(&self) -> impl Iterator<Item = u32> {
        let in_tail = self.tail.iter().filter(|operand| operand.kind.is_id()).map(|&operand| self.word(operand));
        Some(self.result_type).filter(|&ty| ty != 0).into_iter().chain(self.ids.iter().copied()).chain(in_tail)
    }
}

/// Reads a module's instructions in order.
///
/// It refuses unknown opcodes and enumerants, missing and surplus operands, id 0, and an id that is defined twice.
/// Whether an id is in bounds or defined at all is for a validator to say.
pub struct Parser<'a> {
    instructions: Instructions<'a>,
    definitions: Definitions,
    expected: Expected,
    tail: Vec<Operand>,
    number_type: Option<NumberType>,
    ext_set: Option<ExtSet>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(module: &'a Module<'_>) -> Self {
        Self {
            instructions: module.instructions(),
            definitions: Definitions::new(module.expected_ids()),
            expected: Expected::default(),
            tail: Vec::new(),
            number_type: None,
            ext_set: None,
        }
    }

    /// The next instruction, or `None` at the end. After an error, parsing may go on with the instruction after.
    #[inline(always)]
    pub fn next_instruction(&mut self) -> Result<Option<Parsed<'a, '_>>, ReadError> {
        let Some(instruction) = self.instructions.next() else { return Ok(None) };
        let offset = instruction.offset();
        let parsed = self.classify(instruction).map_err(|kind| ReadError { offset, kind })?;
        if parsed.result != 0 {
            self.define(&parsed).map_err(|kind| ReadError { offset, kind })?;
        }
        Ok(Some(Parsed { tail: &self.tail, ..parsed }))
    }

    /// Parses an instruction out of turn, to print it in a message for example. The parser must have passed the
    /// definitions that its literals depend on.
    pub fn revisit(&mut self, instruction: Instruction<'a>) -> Result<Parsed<'a, '_>, ReadError> {
        let parsed = self.classify(instruction).map_err(|kind| ReadError { offset: instruction.offset(), kind })?;
        Ok(Parsed { tail: &self.tail, ..parsed })
    }

    /// Goes on with these instructions, and knows nothing of those that it skips.
    pub(crate) fn resume_at(&mut self, instructions: Instructions<'a>) {
        self.instructions = instructions;
    }

    #[inline(always)]
    fn define(&mut self, parsed: &Parsed<'_, '_>) -> Result<(), ReadErrorKind> {
        if self.definitions.is_defined(parsed.result) {
            return Err(ReadErrorKind::Redefined(parsed.result));
        }
        self.definitions.define(parsed.result, parsed.result_type, parsed.instruction)
    }

    /// Fills `self.tail`, and returns all else that is known of the instruction.
    #[inline(always)]
    fn classify(&mut self, instruction: Instruction<'a>) -> Result<Parsed<'a, 'a>, ReadErrorKind> {
        let (op, words) = (instruction.op(), instruction.words_from(1));
        let Some(entry) = op.entry() else { return Err(ReadErrorKind::UnknownOpcode(op.0)) };
        let head = entry.head();
        let length = if head.is_open() { words.len() } else { head.words().min(words.len()) };
        let mut ids = &words[..length];
        // `contains` is made for longer slices.
        if !ids.iter().all(|&id| id != 0) {
            return Err(ReadErrorKind::ZeroId(op));
        }
        self.tail.clear();
        (self.number_type, self.ext_set) = (None, None);
        let unmet = &entry.operands()[length.min(head.words())..];
        if length < words.len() || unmet.first().is_some_and(|spec| spec.quantifier == Quantifier::One) {
            self.read_tail(instruction, 1 + length, unmet)?;
        }
        let mut take = |is_present: bool| is_present.then(|| ids.split_off_first()).flatten().map_or(0, |&id| id);
        let result_type = take(head.has_type());
        let result = take(head.has_result());
        let Self { number_type, ext_set, .. } = *self;
        Ok(Parsed { instruction, entry, result_type, result, ids, tail: &[], number_type, ext_set })
    }

    /// Divides the words from `start` on as `specs` say.
    fn read_tail(
        &mut self,
        instruction: Instruction<'a>,
        mut start: usize,
        specs: &'static [OperandSpec],
    ) -> Result<(), ReadErrorKind> {
        let (op, words) = (instruction.op(), instruction.words());
        self.expected.start(specs);
        while let Some(spec) = self.expected.next() {
            let rest = &words[start..];
            let len = match rest.first() {
                Some(0) if spec.kind.is_id() => return Err(ReadErrorKind::ZeroId(op)),
                Some(&word) => self.operand(spec.kind, word, rest, instruction)?,
                None if spec.quantifier != Quantifier::One => break,
                None => 1,
            };
            if len > rest.len() {
                return Err(ReadErrorKind::MissingOperand(op, spec.kind));
            }
            self.tail.push(Operand { kind: spec.kind, start: start as u16, len: len as u16 });
            start += len;
        }
        if start == words.len() { Ok(()) } else { Err(ReadErrorKind::ExtraWords(op)) }
    }

    /// Takes in the operand that starts with `word`, the first of `rest`, and returns how many words it needs.
    #[inline(always)]
    fn operand(
        &mut self,
        kind: OperandKind,
        word: u32,
        rest: &[u32],
        instruction: Instruction<'_>,
    ) -> Result<usize, ReadErrorKind> {
        match kind {
            OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => {}
            OperandKind::LiteralInteger | OperandKind::LiteralFloat => {}
            OperandKind::LiteralString => {
                return string_len(rest).ok_or_else(|| ReadErrorKind::UnterminatedString(instruction.op()));
            }
            OperandKind::LiteralContextDependentNumber => {
                let ty = self.definitions.literal_type(instruction.op(), instruction.word(1))?;
                return Ok(self.number_type.insert(ty).words());
            }
            OperandKind::LiteralExtInstInteger => {
                let set = self.definitions.import(instruction.word(3))?;
                self.expected.ext_inst(*self.ext_set.insert(set), word)?;
            }
            OperandKind::LiteralSpecConstantOpInteger => self.expected.spec_constant_op(word)?,
            _ => self.expected.enumerant(kind, word)?,
        }
        Ok(1)
    }
}
