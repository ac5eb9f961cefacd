//! Checks instructions against the grammar and divides them into operands.

use super::{
    Definitions, Expected, Instruction, Instructions, Module, NumberType, ReadError, ReadErrorKind, string_len,
};
use crate::grammar::{Entry, Quantifier};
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
    /// Every operand in order, the result type and result included.
    pub operands: &'p [Operand],
    /// 0 where there is none.
    pub result_type: u32,
    /// 0 where there is none.
    pub result: u32,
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

    /// The ids that the instruction refers to, its result type included.
    #[inline]
    pub fn used_ids(&self) -> impl Iterator<Item = u32> {
        let is_use = |operand: &&Operand| operand.kind.is_id() && operand.kind != OperandKind::IdResult;
        self.operands.iter().filter(is_use).map(|&operand| self.word(operand))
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
    operands: Vec<Operand>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(module: &'a Module<'_>) -> Self {
        Self {
            instructions: module.instructions(),
            definitions: Definitions::new(module.expected_ids()),
            expected: Expected::default(),
            operands: Vec::new(),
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
        Ok(Some(Parsed { operands: &self.operands, ..parsed }))
    }

    /// Parses an instruction out of turn, to print it in a message for example. The parser must have passed the
    /// definitions that its literals depend on.
    pub fn revisit(&mut self, instruction: Instruction<'a>) -> Result<Parsed<'a, '_>, ReadError> {
        let parsed = self.classify(instruction).map_err(|kind| ReadError { offset: instruction.offset(), kind })?;
        Ok(Parsed { operands: &self.operands, ..parsed })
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

    /// Fills `self.operands`, and returns all else that is known of the instruction.
    #[inline(always)]
    fn classify(&mut self, instruction: Instruction<'a>) -> Result<Parsed<'a, 'a>, ReadErrorKind> {
        let (op, words) = (instruction.op(), instruction.words());
        let entry = op.entry().ok_or(ReadErrorKind::UnknownOpcode(op.0))?;
        let mut parsed =
            Parsed { instruction, entry, operands: &[], result_type: 0, result: 0, number_type: None, ext_set: None };
        self.operands.clear();
        self.expected.start(entry.operands());
        let mut start = 1;
        while let Some(spec) = self.expected.next() {
            if start == words.len() && spec.quantifier != Quantifier::One {
                break;
            }
            let rest = &words[start..];
            let len = match rest.first() {
                Some(0) if spec.kind.is_id() => return Err(ReadErrorKind::ZeroId(op)),
                Some(&word) => self.operand(spec.kind, word, rest, &mut parsed)?,
                None => 1,
            };
            if len > rest.len() {
                return Err(ReadErrorKind::MissingOperand(op, spec.kind));
            }
            self.operands.push(Operand { kind: spec.kind, start: start as u16, len: len as u16 });
            start += len;
        }
        if start == words.len() { Ok(parsed) } else { Err(ReadErrorKind::ExtraWords(op)) }
    }

    /// Takes in the operand that starts with `word`, the first of `rest`, and returns how many words it needs.
    #[inline(always)]
    fn operand(
        &mut self,
        kind: OperandKind,
        word: u32,
        rest: &[u32],
        parsed: &mut Parsed<'_, '_>,
    ) -> Result<usize, ReadErrorKind> {
        let instruction = parsed.instruction;
        match kind {
            OperandKind::IdResultType => parsed.result_type = word,
            OperandKind::IdResult => parsed.result = word,
            OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => {}
            OperandKind::LiteralInteger | OperandKind::LiteralFloat => {}
            OperandKind::LiteralString => {
                return string_len(rest).ok_or(ReadErrorKind::UnterminatedString(instruction.op()));
            }
            OperandKind::LiteralContextDependentNumber => {
                let ty = self.definitions.literal_type(instruction.op(), instruction.word(1))?;
                return Ok(parsed.number_type.insert(ty).words());
            }
            OperandKind::LiteralExtInstInteger => {
                let set = self.definitions.import(instruction.word(3))?;
                self.expected.ext_inst(*parsed.ext_set.insert(set), word)?;
            }
            OperandKind::LiteralSpecConstantOpInteger => self.expected.spec_constant_op(word)?,
            _ => self.expected.enumerant(kind, word)?,
        }
        Ok(1)
    }
}
