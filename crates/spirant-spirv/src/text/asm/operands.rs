//! Turns the token of one operand into words.

use std::borrow::Cow;

use super::error::Problem;
use super::lexer::Token;
use super::{Assembler, Result};
use crate::grammar::Category;
use crate::read::{NumberType, ReadErrorKind};
use crate::text::number::{read_number, read_u32};
use crate::{ExtSet, Op, OperandKind};

impl<'a> Assembler<'a> {
    #[inline]
    pub(super) fn operand(&mut self, op: Op, kind: OperandKind, token: Token<'a>) -> Result {
        match kind {
            _ if kind.is_id() => self.id(token),
            OperandKind::LiteralInteger => self.number(token, NumberType::U32),
            OperandKind::LiteralFloat => self.number(token, NumberType::F32),
            OperandKind::LiteralString => self.string(token),
            OperandKind::LiteralContextDependentNumber => {
                let ty = self.check(token, self.definitions.literal_type(op, self.words[self.start + 1]))?;
                self.number(token, ty)
            }
            OperandKind::LiteralExtInstInteger => self.ext_inst(token),
            OperandKind::LiteralSpecConstantOpInteger => {
                let opcode = self.named(OperandKind::Op, token.text, token)?;
                self.words.push(opcode);
                let outcome = self.expected.spec_constant_op(opcode);
                self.check(token, outcome)
            }
            _ => self.enumerant(kind, token),
        }
    }

    /// Reads operands by their looks alone, up to the next instruction.
    pub(super) fn raw_operands(&mut self) -> Result {
        while !self.lexer.at_boundary() {
            self.raw_operand()?;
        }
        Ok(())
    }

    pub(super) fn raw_operand(&mut self) -> Result {
        let token = self.lexer.take();
        match token.text {
            [b'%', ..] => self.id(token),
            [b'"', ..] => self.string(token),
            [b'!', text @ ..] => self.number(Token { text, offset: token.offset + 1 }, NumberType::U32),
            text if text.contains(&b'.') => self.number(token, NumberType::F32),
            text => self.number(token, NumberType::Integer { width: 32, signed: text.starts_with(b"-") }),
        }
    }

    #[inline(always)]
    pub(super) fn id(&mut self, token: Token<'a>) -> Result {
        let Some(id) = self.ids.get(token.text) else {
            return self.fail(token, Problem::Expected("an id: '%' and then letters, digits or '_'"));
        };
        self.words.push(id);
        Ok(())
    }

    fn number(&mut self, token: Token<'_>, ty: NumberType) -> Result {
        let bits = read_number(token.text, ty).or_else(|error| self.fail(token, Problem::Number(error, ty)))?;
        self.words.push(bits as u32);
        if ty.words() == 2 {
            self.words.push((bits >> 32) as u32);
        }
        Ok(())
    }

    fn string(&mut self, token: Token<'_>) -> Result {
        let malformed = Problem::Expected("a string in double quotes");
        let [b'"', contents @ .., b'"'] = token.text else { return self.fail(token, malformed) };
        let Some(bytes) = unescape(contents) else { return self.fail(token, malformed) };
        let (whole, rest) = bytes.as_chunks();
        self.words.extend(whole.iter().copied().map(u32::from_le_bytes));
        self.words.push(rest.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)));
        Ok(())
    }

    fn enumerant(&mut self, kind: OperandKind, token: Token<'_>) -> Result {
        let is_mask = kind.category() == Category::BitEnum;
        let mut value = 0;
        for name in token.text.split(|&byte| is_mask && byte == b'|') {
            value |= self.named(kind, name, token)?;
        }
        self.words.push(value);
        let outcome = self.expected.enumerant(kind, value);
        self.check(token, outcome)
    }

    /// Reads the name of an extended instruction. That of a non-semantic set may be a number, followed by any ids.
    fn ext_inst(&mut self, token: Token<'_>) -> Result {
        let set = self.check(token, self.definitions.import(self.words[self.start + 3]))?;
        let entry = set.instructions().and_then(|kind| kind.entry_named(token.text));
        let Some(number) =
            entry.map(|entry| entry.value).or_else(|| read_u32(token.text).filter(|_| set.is_non_semantic()))
        else {
            return self.fail(token, Problem::UnknownExtInst(set));
        };
        self.words.push(number);
        let outcome = self.expected.ext_inst(if entry.is_some() { set } else { ExtSet::UnknownNonSemantic }, number);
        self.check(token, outcome)
    }

    fn named(&self, kind: OperandKind, name: &[u8], token: Token<'_>) -> Result<u32> {
        kind.entry_named(name)
            .map_or_else(|| self.fail(token, Problem::UnknownEnumerant(kind)), |entry| Ok(entry.value))
    }

    fn check<T>(&self, token: Token<'_>, outcome: std::result::Result<T, ReadErrorKind>) -> Result<T> {
        outcome.or_else(|kind| self.fail(token, Problem::Encoding(kind)))
    }
}

/// Drops each backslash and keeps the byte after it. One at the end has escaped the closing quote.
fn unescape(mut text: &[u8]) -> Option<Cow<'_, [u8]>> {
    let mut bytes = Vec::new();
    while let Some(backslash) = memchr::memchr(b'\\', text) {
        bytes.extend_from_slice(&text[..backslash]);
        bytes.push(*text.get(backslash + 1)?);
        text = &text[backslash + 2..];
    }
    Some(if bytes.is_empty() { text.into() } else { [&bytes, text].concat().into() })
}
