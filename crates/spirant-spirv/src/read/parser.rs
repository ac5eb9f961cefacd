//! Checks instructions against the grammar and divides them into operands.

use super::tail::{NO_TAIL, Tail};
use super::{Definitions, Instruction, Instructions, Module, NumberType, ReadError, ReadErrorKind};
use crate::grammar::Entry;
use crate::{Class, ExtSet, OperandKind};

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
    /// 0 where there is none.
    pub result_type: u32,
    /// 0 where there is none.
    pub result: u32,
    /// The plain ids that directly follow those two. For most instructions they are all that does.
    pub ids: &'a [u32],
    class: Class,
    tail: &'p Tail,
}

impl<'a, 'p> Parsed<'a, 'p> {
    /// The opcode's entry in the grammar.
    #[inline]
    pub fn entry(&self) -> &'static Entry {
        self.instruction.op().summary().entry()
    }

    #[inline]
    pub fn class(&self) -> Class {
        self.class
    }

    /// The operands that follow the [`ids`](Self::ids).
    #[inline]
    pub fn tail(&self) -> &'p [Operand] {
        &self.tail.operands
    }

    /// The type of its `LiteralContextDependentNumber` operands, if it has any.
    #[inline]
    pub fn number_type(&self) -> Option<NumberType> {
        self.tail.number_type
    }

    /// The set of an extended instruction.
    #[inline]
    pub fn ext_set(&self) -> Option<ExtSet> {
        self.tail.ext_set
    }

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
        starts.map(|start| Operand { kind: OperandKind::IdRef, start, len: 1 }).chain(self.tail().iter().copied())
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
        let in_tail = self.tail().iter().filter(|operand| operand.kind.is_id()).map(|&operand| self.word(operand));
        Some(self.result_type).filter(|&ty| ty != 0).into_iter().chain(self.ids.iter().copied()).chain(in_tail)
    }
}

/// How much is left to check of an instruction's ids.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    First,
    /// Its result may have been defined by an earlier reading.
    Again,
    Valid,
}

/// Reads a module's instructions in order.
///
/// It refuses unknown opcodes and enumerants, missing and surplus operands, id 0, and an id that is defined twice.
/// Whether an id is in bounds or defined at all is for a validator to say.
pub struct Parser<'a> {
    instructions: Instructions<'a>,
    definitions: Definitions,
    tail: Tail,
}

impl<'a> Parser<'a> {
    pub(super) fn new(module: &'a Module<'_>) -> Self {
        Self {
            instructions: module.instructions(),
            definitions: Definitions::new(module.expected_ids()),
            tail: Tail::new(),
        }
    }

    /// The next instruction, or `None` at the end. After an error, parsing may go on with the instruction after.
    #[inline(always)]
    pub fn next_instruction(&mut self) -> Result<Option<Parsed<'a, '_>>, ReadError> {
        let Some(instruction) = self.instructions.next() else { return Ok(None) };
        self.parse(instruction, Reading::First).map(Some)
    }

    /// Gives `visit` each instruction that is left.
    #[inline(always)]
    pub fn try_for_each<E: From<ReadError>>(self, visit: impl FnMut(Parsed<'a, '_>) -> Result<(), E>) -> Result<(), E> {
        self.visit(Reading::First, visit)
    }

    /// The same for a module whose ids are known to be sound.
    #[inline(always)]
    pub fn for_each_valid(self, mut visit: impl FnMut(Parsed<'a, '_>)) -> Result<(), ReadError> {
        self.visit(Reading::Valid, |parsed| {
            visit(parsed);
            Ok(())
        })
    }

    #[inline(always)]
    fn visit<E: From<ReadError>>(
        mut self,
        reading: Reading,
        mut visit: impl FnMut(Parsed<'a, '_>) -> Result<(), E>,
    ) -> Result<(), E> {
        for instruction in self.instructions.clone() {
            visit(self.parse(instruction, reading)?)?;
        }
        Ok(())
    }

    /// Parses an instruction out of turn, to print it in a message for example. The parser must have passed the
    /// definitions that its literals depend on.
    pub fn revisit(&mut self, instruction: Instruction<'a>) -> Result<Parsed<'a, '_>, ReadError> {
        self.parse(instruction, Reading::Again)
    }

    /// Goes on with these instructions, and knows nothing of those that it skips.
    pub(crate) fn resume_at(&mut self, instructions: Instructions<'a>) {
        self.instructions = instructions;
    }

    #[inline(always)]
    fn parse(&mut self, instruction: Instruction<'a>, reading: Reading) -> Result<Parsed<'a, '_>, ReadError> {
        let (op, offset) = (instruction.op(), instruction.offset());
        let summary = op.summary();
        if reading != Reading::Valid && !summary.is_known() {
            return Err(ReadError { offset, kind: ReadErrorKind::UnknownOpcode(op.0) });
        }
        let (head, words) = (summary.head, instruction.words_from(1));
        let is_whole = words.len() == head.words() || head.is_open() && words.len() > head.words();
        let in_head = if is_whole { words } else { &words[..head.words().min(words.len())] };
        // `contains` is made for longer slices.
        if reading != Reading::Valid && !in_head.iter().all(|&id| id != 0) {
            return Err(ReadError { offset, kind: ReadErrorKind::ZeroId(op) });
        }
        let tail = if is_whole && !head.needs_tail() {
            &NO_TAIL
        } else {
            let outcome = self.tail.read(instruction.words(), in_head.len(), &self.definitions);
            outcome.map_err(|kind| ReadError { offset, kind })?;
            &self.tail
        };
        let (result_type, result, ids) = match *in_head {
            [ty, result, ref ids @ ..] if head.has_type() && head.has_result() => (ty, result, ids),
            [result, ref ids @ ..] if head.has_result() => (0, result, ids),
            _ => (0, 0, in_head),
        };
        let outcome = match reading {
            Reading::First if result != 0 => self.definitions.define_once(result, result_type, instruction),
            Reading::Valid if result != 0 => self.definitions.define(result, result_type, instruction),
            _ => Ok(()),
        };
        outcome.map_err(|kind| ReadError { offset, kind })?;
        Ok(Parsed { instruction, result_type, result, ids, class: summary.class, tail })
    }
}
