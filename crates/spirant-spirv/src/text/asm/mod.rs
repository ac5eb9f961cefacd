//! The assembler.
//!
//! It checks what it needs in order to choose words, and no more, so it can make invalid modules on purpose.
//! `!123` puts in a word as it stands, and the rest of that instruction is then read without the grammar.

mod error;
mod ids;
mod lexer;
mod operands;

pub use self::error::AssembleError;
use self::error::Problem;
use self::ids::Ids;
use self::lexer::{Lexer, Token, start_of};
use super::number::read_u32;
use crate::grammar::{Entry, MAGIC, Quantifier};
use crate::read::{Definitions, Expected, Instruction};
use crate::{Class, Op, OperandKind, Version};

/// The generator word that the standard assembler writes, so that the same text gives the same file.
const GENERATOR: u32 = 7 << 16;

type Result<T = ()> = std::result::Result<T, Box<AssembleError>>;

/// How to number and label an assembled module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssembleOptions {
    /// The version of the module. The default is that of a `; Version:` comment at the top, or else the latest.
    pub version: Option<Version>,
    /// Make `%12` id 12. Other names fill the gaps.
    pub preserve_numeric_ids: bool,
}

/// Turns the standard text form into the words of a module.
pub fn assemble(text: &[u8], options: AssembleOptions) -> std::result::Result<Vec<u32>, AssembleError> {
    let text = &text[..memchr::memchr(0, text).unwrap_or(text.len())];
    let version = options.version.or_else(|| stated_version(text)).unwrap_or(Version::LATEST);
    let results = memchr::memchr_iter(b'=', text).count().min(text.len() / "%1 = OpLabel".len()) + 1;
    let mut assembler = Assembler {
        text,
        version,
        lexer: Lexer::new(text),
        ids: Ids::new(text, results, options.preserve_numeric_ids),
        definitions: Definitions::new(results),
        expected: Expected::default(),
        words: Vec::with_capacity(text.len() / 4),
        start: 0,
    };
    assembler.words.extend([MAGIC, version.0, GENERATOR, 0, 0]);
    // A text of comments makes a module without instructions, but no text at all is a mistake.
    while !assembler.lexer.peek().text.is_empty() || text.is_empty() {
        assembler.statement().map_err(|error| *error)?;
    }
    assembler.words[3] = assembler.ids.bound();
    Ok(assembler.words)
}

/// The version in the comments that the disassembler writes first.
fn stated_version(text: &[u8]) -> Option<Version> {
    let lines =
        text[start_of(text)..].split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    lines.take_while(|line| line.starts_with(b";")).find_map(|line| match *line.strip_prefix(b"; Version: 1.")? {
        [_, b'0'..=b'9', ..] => None,
        [minor @ b'0'..=b'9', ..] => Some(Version::new(1, minor - b'0')).filter(|version| version.is_known()),
        _ => None,
    })
}

struct Assembler<'a> {
    text: &'a [u8],
    version: Version,
    lexer: Lexer<'a>,
    ids: Ids<'a>,
    definitions: Definitions,
    expected: Expected,
    words: Vec<u32>,
    /// Where the current instruction starts in `words`.
    start: usize,
}

impl<'a> Assembler<'a> {
    #[cold]
    fn fail<T>(&self, token: Token<'_>, problem: Problem) -> Result<T> {
        Err(problem.at(token, self.text))
    }

    #[inline]
    fn expect(&mut self, text: &[u8], what: &'static str) -> Result {
        let token = self.lexer.take();
        if token.text == text { Ok(()) } else { self.fail(token, Problem::Expected(what)) }
    }

    fn statement(&mut self) -> Result {
        self.start = self.words.len();
        match self.lexer.peek().text {
            [b'!', ..] => self.raw_operands(),
            [b'%', ..] => {
                let result = self.lexer.take();
                self.expect(b"=", "'='")?;
                self.instruction(Some(result))
            }
            b"OpUnknown" => self.unknown_instruction(),
            _ => self.instruction(None),
        }
    }

    fn instruction(&mut self, result: Option<Token<'a>>) -> Result {
        let opcode = self.lexer.take();
        let entry = self.opcode(opcode)?;
        let op = Op(entry.value as u16);
        if op.has_result() != result.is_some() {
            return self.fail(opcode, if result.is_some() { Problem::HasNoResult } else { Problem::NeedsResult });
        }
        self.words.push(entry.value);
        self.expected.start(entry.operands());
        let by_grammar = self.operands(opcode, op, result)?;
        let Ok(count) = u16::try_from(self.words.len() - self.start) else {
            return self.fail(opcode, Problem::TooLong);
        };
        self.words[self.start] |= u32::from(count) << 16;
        let (Some(result), Some(instruction)) = (result, Instruction::at(&self.words, self.start)) else {
            return Ok(());
        };
        let (ty, id) =
            if op.has_result_type() { (instruction.word(1), instruction.word(2)) } else { (0, instruction.word(1)) };
        let guides_operands = entry.class() == Class::TypeDeclaration || op == Op::ExtInstImport;
        if guides_operands && self.definitions.is_defined(id) {
            return self.fail(result, Problem::Redefined);
        }
        match self.definitions.define(id, ty, instruction) {
            Err(kind) if by_grammar => self.fail(opcode, Problem::Encoding(kind)),
            _ => Ok(()),
        }
    }

    #[inline]
    fn opcode(&self, token: Token<'_>) -> Result<&'static Entry> {
        let Some(name) = token.text.strip_prefix(b"Op") else {
            return self.fail(token, Problem::Expected("an instruction"));
        };
        let Some(entry) = OperandKind::Op.entry_named(name) else { return self.fail(token, Problem::UnknownOpcode) };
        match entry.first_version() {
            Some(first) if first > self.version && entry.capabilities().is_empty() && entry.extensions().len() == 0 => {
                self.fail(token, Problem::OpcodeTooNew(first))
            }
            _ => Ok(entry),
        }
    }

    /// Reads the operands that `self.expected` lists. Returns false if a `!` cut that short.
    #[inline]
    fn operands(&mut self, opcode: Token<'a>, op: Op, mut result: Option<Token<'a>>) -> Result<bool> {
        while let Some(spec) = self.expected.next() {
            if let Some(result) = result.take_if(|_| spec.kind == OperandKind::IdResult) {
                self.id(result)?;
            } else if self.lexer.at_boundary() {
                if spec.quantifier == Quantifier::One {
                    return self.fail(opcode, Problem::MissingOperand(op, spec.kind));
                }
                break;
            } else if self.lexer.peek().text.starts_with(b"!") {
                self.raw_operand()?;
                result.map_or(Ok(()), |result| self.id(result))?;
                return self.raw_operands().map(|()| false);
            } else {
                let token = self.lexer.take();
                self.operand(op, spec.kind, token)?;
            }
        }
        Ok(true)
    }

    /// Reads `OpUnknown(opcode, word count)` and an operand for each word but the first.
    fn unknown_instruction(&mut self) -> Result {
        self.lexer.take();
        self.expect(b"(", "'('")?;
        let opcode = self.half_word(0, "an opcode from 0 to 65535")?;
        self.expect(b",", "','")?;
        let count = self.half_word(1, "a word count from 1 to 65535")?;
        self.expect(b")", "')'")?;
        self.words.push(count << 16 | opcode);
        (1..count).try_for_each(|_| self.raw_operand())
    }

    fn half_word(&mut self, least: u32, what: &'static str) -> Result<u32> {
        let token = self.lexer.take();
        let value = read_u32(token.text).filter(|value| (least..=0xffff).contains(value));
        value.map_or_else(|| self.fail(token, Problem::Expected(what)), Ok)
    }
}
