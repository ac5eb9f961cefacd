//! `spirant reflect`.

use std::path::PathBuf;

use spirant::spirv::{self, Module};

use super::{Result, in_file, read_module, write};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant reflect blur.spv
  spirant reflect blur.spv --json -o blur.json")]
pub struct Arguments {
    /// The module, or - for standard input
    input: PathBuf,
    /// Where to write the report
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Print JSON rather than tables
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { input, output, json }: Arguments) -> Result {
    let bytes = read_module(&input)?;
    let reflection = Module::from_bytes(&bytes).and_then(|module| spirv::reflect(&module)).map_err(in_file(&input))?;
    let text = match json {
        true => serde_json::to_string_pretty(&reflection).map_err(in_file(&input))? + "\n",
        false => reflection.to_string(),
    };
    write(&output, text.as_bytes())
}
