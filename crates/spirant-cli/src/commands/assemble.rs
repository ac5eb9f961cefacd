//! `spirant as`.

use std::path::PathBuf;
use std::process::ExitCode;

use spirant::spirv::{self, AssembleOptions, TargetEnv};
use spirant::{Diagnostic, Format};

use super::flags::environment_parser;
use super::{Result, in_file, write};
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant as blur.spvasm                     writes blur.spv
  spirant as --target-env vulkan1.2 - -o -   reads and writes the standard streams")]
pub struct Arguments {
    /// The assembly, or - for standard input
    input: PathBuf,
    /// Where to write the module, or - for standard output [default: INPUT with the extension .spv]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Use the SPIR-V version of this environment [default: that of a "; Version:" comment, or the latest]
    #[arg(long, value_name = "NAME", value_parser = environment_parser(TargetEnv::names()))]
    target_env: Option<TargetEnv>,
    /// Make %12 id 12; other names fill the gaps
    #[arg(long)]
    preserve_numeric_ids: bool,
}

pub fn run(arguments: Arguments) -> Result {
    let Arguments { input, output, target_env, preserve_numeric_ids } = arguments;
    let beside_input = || Some(input.with_extension("spv")).filter(|path| *path != input && !files::is_stream(&input));
    let output = output.or_else(beside_input).ok_or("say where the module goes, with -o")?;
    let text = files::read(&input).map_err(in_file(&input))?;
    let mut options = AssembleOptions::default();
    options.version = target_env.map(|environment| environment.version);
    options.preserve_numeric_ids = preserve_numeric_ids;
    match spirv::assemble(&text, options) {
        Ok(words) => write(&output, bytemuck::cast_slice(&words)),
        Err(error) => {
            let diagnostic = Diagnostic::of_assembly(&error, &input.to_string_lossy(), &text);
            files::log(diagnostic.render(Format::Human { color: false }) + "\n");
            Ok(ExitCode::FAILURE)
        }
    }
}
