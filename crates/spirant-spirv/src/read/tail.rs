//! The operands of an instruction that are more than a result type, a result and plain ids.

use std::ops::Range;

use super::{Definitions, Expected, NumberType, Operand, ReadErrorKind, string_len};
use crate::grammar::{OperandSpec, Quantifier};
use crate::{ExtSet, Op, OperandKind};

#[derive(Debug)]
pub struct Tail {
    pub operands: Vec<Operand>,
    pub number_type: Option<NumberType>,
    pub ext_set: Option<ExtSet>,
}

pub static NO_TAIL: Tail = Tail { operands: Vec::new(), number_type: None, ext_set: None };

impl Tail {
    pub fn new() -> Self {
        const TYPICAL_OPERANDS: usize = 32;
        Self { operands: Vec::with_capacity(TYPICAL_OPERANDS), number_type: None, ext_set: None }
    }

    /// Divides the words of an instruction that follow its first `skipped` operands, which have a word each.
    #[inline(never)]
    pub fn read(&mut self, words: &[u32], skipped: usize, known: &Definitions) -> Result<(), ReadErrorKind> {
        let op = Op(words[0] as u16);
        self.operands.clear();
        (self.number_type, self.ext_set) = (None, None);
        let mut expected = Expected::default();
        expected.start(&op.operands()[skipped..]);
        let mut start = 1 + skipped;
        while let Some(OperandSpec { kind, quantifier }) = expected.next() {
            let Some(&word) = words.get(start) else {
                let is_missing = quantifier == Quantifier::One;
                return if is_missing { Err(ReadErrorKind::MissingOperand(op, kind)) } else { Ok(()) };
            };
            let mut len = 1;
            match kind {
                OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics if word == 0 => {
                    return Err(ReadErrorKind::ZeroId(op));
                }
                OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => {}
                OperandKind::LiteralInteger if quantifier == Quantifier::Any => {
                    self.add_each(kind, start..words.len());
                    return Ok(());
                }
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

    #[inline(always)]
    fn add_each(&mut self, kind: OperandKind, words: Range<usize>) {
        words.for_each(|start| self.operands.push(Operand { kind, start: start as u16, len: 1 }));
    }
}
