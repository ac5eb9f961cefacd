//! `spirv-as`.

use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use spirant::spirv::{self, AssembleError, AssembleOptions};

use super::spirv_tools::{self as tools, Failure, Result};
use crate::files;

const INVALID_TEXT: u8 = 251;

const HELP: &str = "\
Usage: spirv-as [options] [FILE]

Turns SPIR-V assembly into a module. Without FILE, or with -, it reads standard input.

Options:
  -o FILE                 Write to FILE, or with - to standard output. The default is out.spv.
  --target-env NAME       Use the SPIR-V version of an environment, such as vulkan1.3 or spv1.4.
  --preserve-numeric-ids  Make %12 id 12. Other names fill the gaps.
  --version               Print the version.
  -h, --help              Print this help.
";

pub fn run(arguments: lexopt::Parser) -> ExitCode {
    tools::finish(assemble(arguments))
}

fn assemble(mut arguments: lexopt::Parser) -> Result {
    let mut options = AssembleOptions::default();
    let mut inputs = Vec::new();
    let mut output = PathBuf::from("out.spv");
    while let Some(argument) = arguments.next()? {
        match argument {
            Short('o') => output = arguments.value()?.into(),
            Long("target-env") => options.version = Some(tools::target_env(arguments.value()?)?.version),
            Long("preserve-numeric-ids") => options.preserve_numeric_ids = true,
            Long("version") => return tools::print_version(),
            Short('h') | Long("help") => return tools::print(HELP),
            Value(path) => inputs.push(path.into()),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let text = tools::read(tools::input(&inputs, "one input file at most must be specified.")?, files::read)?;
    let words = spirv::assemble(&text, options).map_err(|AssembleError { line, column, message, .. }| {
        Failure::new(INVALID_TEXT, format_args!("{line}: {column}: {message}"))
    })?;
    tools::write(&output, bytemuck::cast_slice(&words))
}
