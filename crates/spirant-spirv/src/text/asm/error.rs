//! What can be wrong with assembly, and the words for it.

use std::fmt;
use std::ops::Range;

use super::lexer::Token;
use crate::read::{NumberType, ReadErrorKind};
use crate::text::number::NumberError;
use crate::{ExtSet, Op, OperandKind, Version};

/// The first fault in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssembleError {
    /// Counted from 1.
    pub line: usize,
    /// In bytes, counted from 1.
    pub column: usize,
    /// The bytes at fault.
    pub span: Range<usize>,
    /// What is wrong, without its place.
    pub message: String,
}

impl fmt::Display for AssembleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for AssembleError {}

pub enum Problem {
    Expected(&'static str),
    UnknownOpcode,
    OpcodeTooNew(Version),
    NeedsResult,
    HasNoResult,
    MissingOperand(Op, OperandKind),
    UnknownEnumerant(OperandKind),
    UnknownExtInst(ExtSet),
    Number(NumberError, NumberType),
    Redefined,
    TooLong,
    Encoding(ReadErrorKind),
}

impl Problem {
    /// Places the problem at a token of `text`.
    #[cold]
    pub fn at(self, token: Token<'_>, text: &[u8]) -> Box<AssembleError> {
        let before = &text[..token.offset];
        Box::new(AssembleError {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            column: token.offset - memchr::memrchr(b'\n', before).map_or(0, |end| end + 1) + 1,
            span: token.offset..token.offset + token.text.len(),
            message: self.describe(&quote(token.text)),
        })
    }

    fn describe(self, found: &str) -> String {
        match self {
            Self::Expected(what) => format!("expected {what}, found {found}"),
            Self::UnknownOpcode => format!("unknown opcode {found}"),
            Self::OpcodeTooNew(version) => format!("{found} needs SPIR-V {version} or later"),
            Self::NeedsResult => format!("{found} has a result: write '%name = ' before it"),
            Self::HasNoResult => format!("{found} has no result to name"),
            Self::MissingOperand(op, kind) => format!("Op{op:?} needs one more operand, of the kind {kind:?}"),
            Self::UnknownEnumerant(kind) => format!("unknown {kind:?} {found}"),
            Self::UnknownExtInst(set) => format!("{} has no instruction {found}", set.import_name()),
            Self::Number(NumberError::Malformed, ty) => format!("expected a {}, found {found}", type_name(ty)),
            Self::Number(NumberError::OutOfRange, ty) => format!("{found} does not fit in a {}", type_name(ty)),
            Self::Number(NumberError::NoNotation, ty) => {
                format!("write a {} as words, each after a '!'", type_name(ty))
            }
            Self::Redefined => format!("{found} is defined already"),
            Self::TooLong => format!("{found} has more than 65535 words"),
            Self::Encoding(ReadErrorKind::NotAnImport(_)) => "the set is not an earlier OpExtInstImport".into(),
            Self::Encoding(ReadErrorKind::NotANumberType(_)) => "the type is not an earlier scalar number type".into(),
            Self::Encoding(ReadErrorKind::NotAnInteger(_)) => "the selector is not an earlier scalar integer".into(),
            Self::Encoding(ReadErrorKind::NotASpecConstantOp(_)) => format!("OpSpecConstantOp does not take {found}"),
            Self::Encoding(kind) => kind.to_string(),
        }
    }
}

fn quote(token: &[u8]) -> String {
    const SHOWN: usize = 80;
    match token.len() {
        0 => "the end of the text".into(),
        1..=SHOWN => format!("'{}'", String::from_utf8_lossy(token)),
        _ => format!("'{}...'", String::from_utf8_lossy(&token[..SHOWN])),
    }
}

fn type_name(ty: NumberType) -> String {
    match ty {
        NumberType::Integer { width, signed: true } => format!("signed integer of {width} bits"),
        NumberType::Integer { width, signed: false } => format!("non-negative integer of {width} bits"),
        NumberType::Float { width, encoding: None } => format!("float of {width} bits"),
        NumberType::Float { encoding: Some(encoding), .. } => format!("{encoding:?} float"),
    }
}
