//! Prints one instruction.

use crate::OperandKind;
use crate::grammar::{Category, Entry, bits};
use crate::read::{Instruction, NumberType, Operand, Parsed, string_bytes};
use crate::text::FriendlyNames;
use crate::text::number::write_number;
use crate::text::output::Output;

pub const RESET: &str = "\x1b[0m";
pub const GREY: &str = "\x1b[1;30m";
const RED: &str = "\x1b[31m";
const GREEN: &str = "\x1b[32m";
const YELLOW: &str = "\x1b[33m";
const BLUE: &str = "\x1b[34m";

pub struct LineWriter<'a> {
    pub names: &'a FriendlyNames,
    /// The column of the opcode. A long result name pushes it further.
    pub indent: usize,
    pub color: bool,
}

impl LineWriter<'_> {
    #[inline]
    pub fn paint(&self, out: &mut Vec<u8>, code: &str) {
        if self.color {
            out.put(code);
        }
    }

    /// Appends an instruction, with `nesting` more spaces before its opcode, and no line break.
    #[inline]
    pub fn instruction(&self, out: &mut Vec<u8>, parsed: &Parsed<'_, '_>, nesting: usize) {
        if parsed.result == 0 {
            out.put_spaces(self.indent);
        } else {
            let mut digits = itoa::Buffer::new();
            let name = self.names.bytes(parsed.result, &mut digits);
            self.paint(out, BLUE);
            out.put_spaces(self.indent.saturating_sub("% = ".len() + name.len()));
            out.push(b'%');
            out.extend_from_slice(name);
            self.paint(out, RESET);
            out.put(" = ");
        }
        out.put_spaces(nesting);
        out.put("Op");
        out.put(parsed.entry().name());
        for &id in Some(&parsed.result_type).filter(|&&ty| ty != 0).into_iter().chain(parsed.ids) {
            out.push(b' ');
            self.id(out, id);
        }
        for &operand in parsed.tail() {
            out.push(b' ');
            self.operand(out, parsed, operand);
        }
    }

    #[inline]
    fn id(&self, out: &mut Vec<u8>, id: u32) {
        self.paint(out, YELLOW);
        out.push(b'%');
        self.names.write(out, id);
        self.paint(out, RESET);
    }

    #[inline]
    pub fn operand(&self, out: &mut Vec<u8>, parsed: &Parsed<'_, '_>, operand: Operand) {
        if operand.kind.is_id() {
            return self.id(out, parsed.word(operand));
        }
        self.value(out, parsed, operand);
        self.paint(out, RESET);
    }

    fn value(&self, out: &mut Vec<u8>, parsed: &Parsed<'_, '_>, operand: Operand) {
        let (kind, word, words) = (operand.kind, parsed.word(operand), parsed.words(operand));
        match kind {
            OperandKind::LiteralInteger => self.number(out, NumberType::U32, words),
            OperandKind::LiteralFloat => self.number(out, NumberType::F32, words),
            OperandKind::LiteralContextDependentNumber => {
                self.number(out, parsed.number_type().unwrap_or(NumberType::U32), words);
            }
            OperandKind::LiteralString => self.string(out, &string_bytes(words)),
            OperandKind::LiteralExtInstInteger => {
                self.paint(out, RED);
                write_name(out, parsed.ext_set().and_then(|set| set.instruction(word)), word);
            }
            OperandKind::LiteralSpecConstantOpInteger => {
                self.paint(out, RED);
                write_name(out, OperandKind::Op.entry(word), word);
            }
            _ if kind.category() == Category::BitEnum && word != 0 => {
                for bit in bits(word) {
                    write_name(out, kind.entry(bit), bit);
                    out.push(b'|');
                }
                out.pop();
            }
            _ => write_name(out, kind.entry(word), word),
        }
    }

    fn number(&self, out: &mut Vec<u8>, ty: NumberType, words: &[u32]) {
        self.paint(out, RED);
        if !write_number(out, ty, words) {
            words.iter().for_each(|word| out.put_fmt(format_args!("!{word:#x} ")));
            out.pop();
        }
        self.paint(out, RESET);
    }

    fn string(&self, out: &mut Vec<u8>, bytes: &[u8]) {
        out.push(b'"');
        self.paint(out, GREEN);
        let mut start = 0;
        for special in memchr::memchr2_iter(b'"', b'\\', bytes) {
            out.extend_from_slice(&bytes[start..special]);
            out.push(b'\\');
            start = special;
        }
        out.extend_from_slice(&bytes[start..]);
        self.paint(out, RESET);
        out.push(b'"');
    }
}

fn write_name(out: &mut Vec<u8>, entry: Option<&Entry>, value: u32) {
    match entry {
        Some(entry) => out.put(entry.name()),
        None => out.put_integer(value),
    }
}

/// An instruction that the grammar does not describe, in a form that assembles to the same words.
pub fn unknown_text(instruction: Instruction<'_>) -> String {
    let operands: String = instruction.words_from(1).iter().map(|word| format!(" {word}")).collect();
    format!("OpUnknown({}, {}){operands}", instruction.op().0, instruction.words().len())
}
