//! Checks instructions against the grammar and divides them into operands.

use super::{
    Definitions, Expected, Instruction, Instructions, Module, NumberType, ReadError, ReadErrorKind, string_len,
};
use crate::grammar::{Entry, OperandSpec, Quantifier};
use crate::{ExtSet, Op, OperandKind};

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
    tail: Tail,
}

impl<'a> Parser<'a> {
    pub(super) fn new(module: &'a Module<'_>) -> Self {
        Self {
            instructions: module.instructions(),
            definitions: Definitions::new(module.expected_ids()),
            tail: Tail::default(),
        }
    }

    /// The next instruction, or `None` at the end. After an error, parsing may go on with the instruction after.
    #[inline(always)]
    pub fn next_instruction(&mut self) -> Result<Option<Parsed<'a, '_>>, ReadError> {
        let Some(instruction) = self.instructions.next() else { return Ok(None) };
        self.parse::<true>(instruction).map(Some)
    }

    /// Parses an instruction out of turn, to print it in a message for example. The parser must have passed the
    /// definitions that its literals depend on.
    pub fn revisit(&mut self, instruction: Instruction<'a>) -> Result<Parsed<'a, '_>, ReadError> {
        self.parse::<false>(instruction)
    }

    /// Goes on with these instructions, and knows nothing of those that it skips.
    pub(crate) fn resume_at(&mut self, instructions: Instructions<'a>) {
        self.instructions = instructions;
    }

    #[inline(always)]
    fn parse<const IS_NEW: bool>(&mut self, instruction: Instruction<'a>) -> Result<Parsed<'a, '_>, ReadError> {
        let (op, offset) = (instruction.op(), instruction.offset());
        let Some(entry) = op.entry() else {
            return Err(ReadError { offset, kind: ReadErrorKind::UnknownOpcode(op.0) });
        };
        let (head, words) = (entry.head(), instruction.words_from(1));
        let is_whole = words.len() == head.words() || head.is_open() && words.len() > head.words();
        let in_head = if is_whole { words } else { &words[..head.words().min(words.len())] };
        // `contains` is made for longer slices.
        if !in_head.iter().all(|&id| id != 0) {
            return Err(ReadError { offset, kind: ReadErrorKind::ZeroId(op) });
        }
        let (mut tail, mut number_type, mut ext_set) = (&[][..], None, None);
        if !is_whole || head.needs_tail() {
            let specs = &entry.operands()[in_head.len()..];
            if let Err(kind) = self.tail.read(op, instruction.words(), 1 + in_head.len(), specs, &self.definitions) {
                return Err(ReadError { offset, kind });
            }
            (tail, number_type, ext_set) = (&self.tail.operands, self.tail.number_type, self.tail.ext_set);
        }
        let (result_type, result, ids) = match *in_head {
            [ty, result, ref ids @ ..] if head.has_type() && head.has_result() => (ty, result, ids),
            [result, ref ids @ ..] if head.has_result() => (0, result, ids),
            _ => (0, 0, in_head),
        };
        if IS_NEW && result != 0 {
            self.definitions
                .define_once(result, result_type, instruction)
                .map_err(|kind| ReadError { offset, kind })?;
        }
        Ok(Parsed { instruction, entry, result_type, result, ids, tail, number_type, ext_set })
    }
}

/// What follows the head of the latest instruction that had more than that.
#[derive(Default)]
struct Tail {
    operands: Vec<Operand>,
    number_type: Option<NumberType>,
    ext_set: Option<ExtSet>,
}

impl Tail {
    /// Divides the words from `start` on as `specs` say.
    fn read(
        &mut self,
        op: Op,
        words: &[u32],
        mut start: usize,
        specs: &'static [OperandSpec],
        known: &Definitions,
    ) -> Result<(), ReadErrorKind> {
        self.operands.clear();
        (self.number_type, self.ext_set) = (None, None);
        let mut expected = Expected::default();
        expected.start(specs);
        while let Some(OperandSpec { kind, quantifier }) = expected.next() {
            let Some(&word) = words.get(start) else {
                return if quantifier == Quantifier::One {
                    Err(ReadErrorKind::MissingOperand(op, kind))
                } else {
                    Ok(())
                };
            };
            let mut len = 1;
            match kind {
                OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics if word == 0 => {
                    return Err(ReadErrorKind::ZeroId(op));
                }
                OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => {}
                OperandKind::LiteralInteger | OperandKind::LiteralFloat => {}
                OperandKind::LiteralString => match string_len(&words[start..]) {
                    Some(found) => len = found,
                    None => return Err(ReadErrorKind::UnterminatedString(op)),
                },
                OperandKind::LiteralContextDependentNumber => {
                    len = self.number_type.insert(known.literal_type(op, words[1])?).words();
                    if len > words.len() - start {
                        return Err(ReadErrorKind::MissingOperand(op, kind));
                    }
                }
                OperandKind::LiteralExtInstInteger => {
                    expected.ext_inst(*self.ext_set.insert(known.import(words.get(3).copied().unwrap_or(0))?), word)?;
                }
                OperandKind::LiteralSpecConstantOpInteger => expected.spec_constant_op(word)?,
                _ => expected.enumerant(kind, word)?,
            }
            self.operands.push(Operand { kind, start: start as u16, len: len as u16 });
            start += len;
        }
        if start == words.len() { Ok(()) } else { Err(ReadErrorKind::ExtraWords(op)) }
    }
}
