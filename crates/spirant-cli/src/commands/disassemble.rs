//! `spirant dis`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ColorChoice;
use spirant::spirv::{self, DisassembleOptions, Module, ReadError};
use spirant_build::Role;

use super::messages::uses_color;
use super::{Result, in_file, read_module};
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant dis blur.spv --comment --nested-indent   for reading
  spirant dis blur.spv --raw-id -o blur.spvasm     for editing")]
pub struct Arguments {
    /// The module, or - for standard input
    input: PathBuf,
    /// Where to write the text
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Show ids by number
    #[arg(long)]
    raw_id: bool,
    /// Leave out the comments that give the header
    #[arg(long)]
    no_header: bool,
    /// Start every line in the first column
    #[arg(long)]
    no_indent: bool,
    /// Show the byte offset of each instruction
    #[arg(long)]
    offsets: bool,
    /// Head the sections, and show decorations beside what they decorate
    #[arg(long)]
    comment: bool,
    /// Indent blocks by their depth in structured control flow
    #[arg(long)]
    nested_indent: bool,
    /// List blocks in the order of structured control flow
    #[arg(long)]
    reorder_blocks: bool,
    /// Print instructions that the grammar lacks as OpUnknown
    #[arg(long)]
    handle_unknown_opcodes: bool,
    /// When to use color
    #[arg(long, value_name = "WHEN", default_value = "auto", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "always")]
    color: ColorChoice,
}

pub fn run(arguments: Arguments) -> Result {
    let Arguments { input, output, .. } = &arguments;
    let mut options = DisassembleOptions::default();
    options.raw_ids = arguments.raw_id;
    options.no_header = arguments.no_header;
    options.no_indent = arguments.no_indent;
    options.offsets = arguments.offsets;
    options.comments = arguments.comment;
    options.nested_indent = arguments.nested_indent;
    options.reorder_blocks = arguments.reorder_blocks;
    options.allow_unknown = arguments.handle_unknown_opcodes;
    options.color = uses_color(arguments.color, files::is_stream(output) && files::is_screen(io::stdout()));
    let bytes = read_module(input)?;
    let written = files::write_with(output, Role::Listing, |out| {
        spirv::write_disassembly(&Module::from_bytes(&bytes)?, options, out)
    });
    written.map_err(|error| error.reason.downcast::<ReadError>().map_or_else(in_file(output), in_file(input)))?;
    Ok(ExitCode::SUCCESS)
}
