//! The disassembler.

mod blocks;
mod comments;
mod line;

use std::io;

use self::blocks::Blocks;
use self::comments::Comments;
use self::line::LineWriter;
use super::FriendlyNames;
use super::allowance::Allowance;
use super::output::Output;
use crate::Op;
use crate::grammar::generator_name;
use crate::read::{Instruction, Module, Parsed, Parser, ReadError, ReadErrorKind};

/// The column of the opcodes.
const INDENT: usize = 15;
/// About how many bytes are handed on at a time. Reusing a buffer of this size spares a page fault for each 4 KiB.
const PIECE: usize = 1 << 16;

/// How to print a module. The default is the standard form: a header, friendly names and aligned opcodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DisassembleOptions {
    /// Show ids by number.
    pub raw_ids: bool,
    /// Leave out the comments that give the header.
    pub no_header: bool,
    /// Start every line in the first column.
    pub no_indent: bool,
    /// Show the byte offset of each instruction.
    pub offsets: bool,
    /// Head the sections with comments, and show decorations beside what they decorate.
    pub comments: bool,
    /// Indent blocks by their depth in structured control flow.
    pub nested_indent: bool,
    /// List blocks in the order of structured control flow.
    pub reorder_blocks: bool,
    /// Use a terminal's color codes.
    pub color: bool,
    /// Print an instruction with an unknown opcode or enumerant as `OpUnknown` and its words, rather than fail.
    pub allow_unknown: bool,
}

/// The text of a module. It is UTF-8 if the module's strings are.
pub fn disassemble(module: &Module<'_>, options: DisassembleOptions) -> Result<Vec<u8>, ReadError> {
    let mut text = Vec::new();
    Printer::run(module, options, &mut |piece| {
        text.extend_from_slice(piece);
        Ok::<(), ReadError>(())
    })?;
    Ok(text)
}

/// Writes the text of a module a piece at a time, which is faster for a large one.
///
/// A fault in the module comes back as an error that holds a [`ReadError`]. Some text may have been written by then.
pub fn write_disassembly(module: &Module<'_>, options: DisassembleOptions, out: &mut dyn io::Write) -> io::Result<()> {
    Printer::run(module, options, &mut |piece| out.write_all(piece))
}

/// The text of the instruction at a word offset, on its own, for a message. This reads the module up to there.
pub fn instruction_text(module: &Module<'_>, names: &FriendlyNames, offset: usize) -> String {
    let mut parser = module.parser();
    for _ in module.instructions().take_while(|instruction| instruction.offset() < offset) {
        // An earlier fault does not make this instruction unreadable.
        _ = parser.next_instruction();
    }
    let Some(instruction) = Instruction::at(module.words(), offset) else { return String::new() };
    parser.revisit(instruction).map_or_else(|_| line::unknown_text(instruction), |parsed| parsed_text(names, &parsed))
}

/// The text of an instruction on its own.
pub(crate) fn parsed_text(names: &FriendlyNames, parsed: &Parsed<'_, '_>) -> String {
    let mut out = Vec::new();
    LineWriter { names, indent: 0, color: false }.instruction(&mut out, parsed, 0);
    String::from_utf8_lossy(&out).into_owned()
}

fn write_header(out: &mut Vec<u8>, module: &Module<'_>) {
    let (tool, tool_version) = ((module.generator() >> 16) as u16, module.generator() as u16);
    out.put_fmt(format_args!("; SPIR-V\n; Version: {}\n; Generator: ", module.version()));
    match generator_name(tool) {
        Some(name) => out.put(name),
        None => out.put_fmt(format_args!("Unknown({tool})")),
    }
    out.put_fmt(format_args!("; {tool_version}\n; Bound: {}\n; Schema: {}\n", module.bound(), module.schema()));
}

type Sink<'a, E> = &'a mut dyn FnMut(&[u8]) -> Result<(), E>;

struct Printer<'a, E> {
    /// The text that the sink has yet to get.
    out: Vec<u8>,
    sink: Sink<'a, E>,
    line: LineWriter<'a>,
    comments: Option<Comments>,
    allowance: Allowance<'a>,
    options: DisassembleOptions,
}

impl<E: From<ReadError>> Printer<'_, E> {
    fn run(module: &Module<'_>, options: DisassembleOptions, sink: Sink<'_, E>) -> Result<(), E> {
        let names = if options.raw_ids { FriendlyNames::raw() } else { FriendlyNames::new(module) };
        let indent = if options.no_indent { 0 } else { INDENT };
        let mut printer = Printer {
            out: Vec::with_capacity(PIECE + PIECE / 8),
            sink,
            line: LineWriter { names: &names, indent, color: options.color },
            comments: (options.comments || options.offsets).then(|| Comments::new(options)),
            allowance: Allowance::new(module),
            options,
        };
        if !options.no_header {
            write_header(&mut printer.out, module);
        }
        printer.module(module)?;
        (printer.sink)(&printer.out)
    }

    fn module(&mut self, module: &Module<'_>) -> Result<(), E> {
        let by_block = self.options.nested_indent || self.options.reorder_blocks;
        let (mut parser, mut blocks) = (module.parser(), Blocks::default());
        for instruction in module.instructions() {
            if instruction.op() == Op::FunctionEnd {
                self.blocks(&mut parser, &mut blocks)?;
            }
            let parsed = self.tolerate(parser.next_instruction())?.flatten();
            if let (Some(comments), Some(parsed)) = (&mut self.comments, &parsed) {
                comments.heading(&mut self.out, &self.line, parsed);
            }
            if by_block && (instruction.op() == Op::Label || !blocks.is_empty()) {
                blocks.push(instruction, parsed.as_ref());
            } else {
                self.instruction(instruction, parsed.as_ref(), 0)?;
            }
        }
        self.blocks(&mut parser, &mut blocks)
    }

    /// Prints the blocks of a function, which were held back until its control flow was known.
    fn blocks<'m>(&mut self, parser: &mut Parser<'m>, blocks: &mut Blocks<'m>) -> Result<(), E> {
        if blocks.is_empty() {
            return Ok(());
        }
        for (depth, instructions) in blocks.arrange(self.options.reorder_blocks) {
            if self.options.nested_indent {
                self.out.push(b'\n');
            }
            for (index, &instruction) in instructions.iter().enumerate() {
                let nesting = if self.options.nested_indent { 2 * (depth + usize::from(index > 0)) } else { 0 };
                let nesting = self.allowance.indentation(nesting);
                let parsed = self.tolerate(parser.revisit(instruction))?;
                self.instruction(instruction, parsed.as_ref(), nesting)?;
            }
        }
        blocks.clear();
        Ok(())
    }

    /// Turns the errors that `allow_unknown` covers into `None`.
    #[inline]
    fn tolerate<T>(&self, result: Result<T, ReadError>) -> Result<Option<T>, ReadError> {
        use ReadErrorKind::{UnknownEnumerant, UnknownExtInst, UnknownOpcode};
        match result {
            Err(ReadError { kind: UnknownOpcode(_) | UnknownEnumerant(..) | UnknownExtInst(..), .. })
                if self.options.allow_unknown =>
            {
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    #[inline]
    fn instruction(
        &mut self,
        instruction: Instruction<'_>,
        parsed: Option<&Parsed<'_, '_>>,
        nesting: usize,
    ) -> Result<(), E> {
        let start = self.out.len();
        if let Some(parsed) = parsed {
            self.line.instruction(&mut self.out, parsed, nesting);
            if let Some(comments) = &mut self.comments {
                comments.trailer(&mut self.out, start, &self.line, parsed);
            }
        } else {
            self.out.put_spaces(self.line.indent + nesting);
            self.out.put(&line::unknown_text(instruction));
            self.out.put("  ; note: ID bound may be incorrect after reassembly");
        }
        self.out.push(b'\n');
        if self.out.len() >= PIECE {
            (self.sink)(&self.out)?;
            self.out.clear();
        }
        Ok(())
    }
}
