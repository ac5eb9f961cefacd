//! What can keep a module from being read.

#![deny(missing_docs, reason = "users see these items")]

use std::fmt;

use crate::{ExtSet, Limit, Op, OperandKind};

/// Why some words are not a module, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// In words from the start of the module.
    pub offset: usize,
    /// What is wrong there.
    pub kind: ReadErrorKind,
}

/// What is wrong. Displaying it says so in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The number of bytes is no multiple of 4.
    PartialWord,
    /// There are fewer than five words.
    ShortHeader,
    /// The first word is this, in place of the magic number.
    BadMagic(u32),
    /// The second word is this, which is no published version.
    UnknownVersion(u32),
    /// An instruction claims to have no words.
    ZeroWordCount,
    /// An instruction goes past the end.
    Truncated {
        /// Its word count.
        claimed: usize,
        /// How many words there are from its start on.
        left: usize,
    },
    /// The grammar lacks this opcode.
    UnknownOpcode(u16),
    /// An instruction ends before an operand of this kind.
    MissingOperand(Op, OperandKind),
    /// An instruction goes on after its last operand.
    ExtraWords(Op),
    /// A string has no zero at its end.
    UnterminatedString(Op),
    /// An instruction has an id of 0.
    ZeroId(Op),
    /// This id is the result of two instructions.
    Redefined(u32),
    /// The grammar lacks this value for this kind of operand.
    UnknownEnumerant(OperandKind, u32),
    /// No extended instruction set of this name is known.
    UnknownImport(String),
    /// This id is used as an extended instruction set, and is none.
    NotAnImport(u32),
    /// The set has no instruction of this number.
    UnknownExtInst(ExtSet, u32),
    /// `OpSpecConstantOp` does not take this opcode.
    NotASpecConstantOp(u32),
    /// This id is the type of a literal, and is no scalar number.
    NotANumberType(u32),
    /// This id is what `OpSwitch` selects by, and is no integer.
    NotAnInteger(u32),
    /// The module passes a limit.
    OverLimit(Limit),
}

impl fmt::Display for ReadErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PartialWord => write!(f, "the module ends in the middle of a word"),
            Self::ShortHeader => write!(f, "the module ends before its header does"),
            Self::BadMagic(word) => write!(f, "not a SPIR-V module: its magic number is {word:#010x}"),
            Self::UnknownVersion(word) => write!(f, "{word:#010x} is not a version of SPIR-V"),
            Self::ZeroWordCount => write!(f, "an instruction has a word count of 0"),
            Self::Truncated { claimed, left } => {
                write!(f, "an instruction has {claimed} words, but the module ends after {left}")
            }
            Self::UnknownOpcode(opcode) => write!(f, "unknown opcode {opcode}"),
            Self::MissingOperand(op, kind) => write!(f, "Op{op:?} ends before its {kind:?} operand"),
            Self::ExtraWords(op) => write!(f, "Op{op:?} has words after its last operand"),
            Self::UnterminatedString(op) => write!(f, "a string in Op{op:?} has no terminator"),
            Self::ZeroId(op) => write!(f, "Op{op:?} has an id of 0"),
            Self::Redefined(id) => write!(f, "id {id} is defined more than once"),
            Self::UnknownEnumerant(kind, value) => write!(f, "unknown {kind:?} {value}"),
            Self::UnknownImport(name) => write!(f, "unknown extended instruction set '{name}'"),
            Self::NotAnImport(id) => write!(f, "id {id} is not the result of an earlier OpExtInstImport"),
            Self::UnknownExtInst(set, number) => write!(f, "{} has no instruction {number}", set.import_name()),
            Self::NotASpecConstantOp(opcode) => write!(f, "OpSpecConstantOp does not take opcode {opcode}"),
            Self::NotANumberType(id) => write!(f, "id {id} is not an earlier scalar integer or floating-point type"),
            Self::NotAnInteger(id) => write!(f, "the selector of OpSwitch, id {id}, is not an earlier scalar integer"),
            Self::OverLimit(limit) => limit.fmt(f),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            ReadErrorKind::OverLimit(limit) => limit.fmt(f),
            _ => write!(f, "at byte {:#x}: {}", self.offset * 4, self.kind),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<Limit> for ReadError {
    fn from(limit: Limit) -> Self {
        Self { offset: 0, kind: ReadErrorKind::OverLimit(limit) }
    }
}

impl From<ReadError> for std::io::Error {
    fn from(error: ReadError) -> Self {
        Self::new(std::io::ErrorKind::InvalidData, error)
    }
}
