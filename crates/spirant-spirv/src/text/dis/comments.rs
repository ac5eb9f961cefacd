//! The optional comments: headings before sections, and offsets and decorations after instructions.

use hashbrown::HashMap;

use super::DisassembleOptions;
use super::line::{GREY, LineWriter, RESET};
use crate::read::Parsed;
use crate::text::output::Output;
use crate::{Class, Op};

/// Comments start at this column or further right, on a multiple of four.
const FIRST_COLUMN: usize = 50;
/// A long line pushes the comments below it to the right, but no further than this.
const LAST_SHARED_COLUMN: usize = 256;

const SECTIONS: [&str; 3] = ["Debug Information", "Annotations", "Types, variables and constants"];

pub struct Comments {
    options: DisassembleOptions,
    headed: [bool; SECTIONS.len()],
    /// For each decorated id, its decorations as they will be shown.
    decorations: HashMap<u32, Vec<u8>>,
    /// Where the comment of the line above starts, or 0.
    column: usize,
    /// The comment being made.
    text: Vec<u8>,
}

impl Comments {
    pub fn new(options: DisassembleOptions) -> Self {
        Self { options, headed: [false; SECTIONS.len()], decorations: HashMap::new(), column: 0, text: Vec::new() }
    }

    /// Appends a heading if the instruction is the first of a function or of a section.
    pub fn heading(&mut self, out: &mut Vec<u8>, line: &LineWriter<'_>, parsed: &Parsed<'_, '_>) {
        if !self.options.comments {
            return;
        }
        let (op, indent) = (parsed.instruction.op(), line.indent);
        if op == Op::Function {
            let gap = if self.options.nested_indent { "\n\n" } else { "\n" };
            out.put_fmt(format_args!("{gap}{:indent$}; Function {}\n", "", line.names.name(parsed.result)));
        } else if let Some(section) = section(op)
            && !std::mem::replace(&mut self.headed[section], true)
        {
            out.put_fmt(format_args!("\n{:indent$}; {}\n", "", SECTIONS[section]));
        }
    }

    /// Appends the comment, if any, for the instruction whose text is `out[start..]`.
    pub fn trailer(&mut self, out: &mut Vec<u8>, start: usize, line: &LineWriter<'_>, parsed: &Parsed<'_, '_>) {
        self.text.clear();
        if self.options.offsets {
            line.paint(&mut self.text, GREY);
            self.text.put_fmt(format_args!("{:#010x}", 4 * parsed.instruction.offset()));
            line.paint(&mut self.text, RESET);
        }
        if self.options.comments {
            self.describe(line, parsed);
        }
        if self.text.is_empty() {
            self.column = 0;
            return;
        }
        let width = visible_width(&out[start..]);
        let column = (width + 2).max(self.column).max(FIRST_COLUMN).next_multiple_of(4);
        self.column = column.min(LAST_SHARED_COLUMN);
        out.put_spaces(column - width);
        out.put("; ");
        out.extend_from_slice(&self.text);
    }

    fn describe(&mut self, line: &LineWriter<'_>, parsed: &Parsed<'_, '_>) {
        let target = parsed.instruction.word(1);
        match parsed.instruction.op() {
            Op::Name => next_item(&mut self.text).put_fmt(format_args!("id %{target}")),
            Op::Decorate => {
                let text = next_item(self.decorations.entry(target).or_default());
                for &operand in parsed.tail() {
                    line.operand(text, parsed, operand);
                    text.push(b' ');
                }
                text.pop();
            }
            _ => {
                if let Some(decorations) = self.decorations.get(&parsed.result) {
                    next_item(&mut self.text).extend_from_slice(decorations);
                }
            }
        }
    }
}

fn next_item(list: &mut Vec<u8>) -> &mut Vec<u8> {
    if !list.is_empty() {
        list.put(", ");
    }
    list
}

/// The index in `SECTIONS` of the section that an opcode opens.
fn section(op: Op) -> Option<usize> {
    match (op.class(), op) {
        (
            _,
            Op::DecorationGroup | Op::TypeForwardPointer | Op::TypeBufferSurfaceINTEL | Op::TypeStructContinuedINTEL,
        ) => None,
        (Class::Debug, _) => Some(0),
        (Class::Annotation, _) => Some(1),
        (Class::TypeDeclaration, _) | (_, Op::TypeNodePayloadArrayAMDX | Op::TypeTaskSequenceALTERA) => Some(2),
        _ => None,
    }
}

/// The length of a text without its color codes.
fn visible_width(text: &[u8]) -> usize {
    let mut pieces = text.split(|&byte| byte == 0x1b);
    let plain = pieces.next().map_or(0, <[u8]>::len);
    plain + pieces.map(|piece| piece.iter().skip_while(|&&byte| byte != b'm').skip(1).count()).sum::<usize>()
}
