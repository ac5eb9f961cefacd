//! `spirv-dis`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use spirant::spirv::{self, DisassembleOptions, Module, ReadError};
use spirant_build::Role;

use super::spirv_tools::{self as tools, Failure, Result};
use crate::files;

const INVALID_BINARY: u8 = 252;

const HELP: &str = "\
Usage: spirv-dis [options] [FILE]

Prints a SPIR-V module as assembly. Without FILE, or with -, it reads standard input.
The module may also be a list of hexadecimal words or bytes.

Options:
  -o FILE                   Write to FILE. The default, -, is standard output.
  --raw-id                  Show ids by number.
  --no-header               Leave out the comments that give the header.
  --no-indent               Start every line in the first column.
  --offsets                 Show the byte offset of each instruction.
  --comment                 Head the sections, and show decorations beside what they decorate.
  --nested-indent           Indent blocks by their depth in structured control flow.
  --reorder-blocks          List blocks in the order of structured control flow.
  --color, --no-color       Color standard output, or do not. The default is color on a terminal.
  --handle-unknown-opcodes  Print instructions that the grammar lacks as OpUnknown.
  --version                 Print the version.
  -h, --help                Print this help.
";

pub fn run(arguments: lexopt::Parser) -> ExitCode {
    tools::finish(disassemble(arguments))
}

fn disassemble(mut arguments: lexopt::Parser) -> Result {
    let mut options = DisassembleOptions::default();
    let mut color = None;
    let mut inputs = Vec::new();
    let mut output = PathBuf::from("-");
    while let Some(argument) = arguments.next()? {
        match argument {
            Short('o') => output = arguments.value()?.into(),
            Long("raw-id") => options.raw_ids = true,
            Long("no-header") => options.no_header = true,
            Long("no-indent") => options.no_indent = true,
            Long("offsets") => options.offsets = true,
            Long("comment") => options.comments = true,
            Long("nested-indent") => options.nested_indent = true,
            Long("reorder-blocks") => options.reorder_blocks = true,
            Long("handle-unknown-opcodes") => options.allow_unknown = true,
            Long("color") => color = Some(true),
            Long("no-color") => color = Some(false),
            Long("version") => return tools::print_version(),
            Short('h') | Long("help") => return tools::print(HELP),
            Value(path) => inputs.push(path.into()),
            _ => return Err(argument.unexpected().into()),
        }
    }
    options.color = files::is_stream(&output) && color.unwrap_or_else(|| files::is_screen(io::stdout()));
    let bytes = tools::read_module(tools::input(&inputs, "more than one input file specified.")?, files::read)?;
    let written = files::write_with(&output, Role::DropIn, |out| {
        spirv::write_disassembly(&Module::from_bytes(&bytes)?, options, out)
    });
    written.map_err(|error| match error.reason.downcast::<ReadError>() {
        Ok(error) => Failure::new(INVALID_BINARY, error),
        Err(error) => Failure::writing(&output, &error),
    })
}
