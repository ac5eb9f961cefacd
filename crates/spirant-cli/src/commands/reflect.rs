//! `spirant reflect`.

use std::path::PathBuf;
use std::process::ExitCode;

use spirant::Format;
use spirant::spirv::{self, Module};
use spirant_build::reflection_json;

use super::translate::{self, Translating};
use super::{Result, in_file, read_module, write};
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant reflect blur.spv
  spirant reflect blur.spv --json -o blur.json
  spirant reflect blur.spv --to wgsl               adds where the translation has each resource")]
pub struct Arguments {
    /// The module, or - for standard input
    input: PathBuf,
    /// Where to write the report
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Print JSON rather than tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    translating: Translating,
}

pub fn run(Arguments { input, output, json, translating }: Arguments) -> Result {
    let mut wanted = Vec::new();
    translating.add_to(&mut wanted)?;
    let bytes = read_module(&input)?;
    let module = Module::from_bytes(&bytes).map_err(in_file(&input))?;
    let translations = match translate::module(&module, &files::name(&input), &wanted) {
        Ok(translations) => translations,
        Err(error) => {
            error.diagnostics.iter().for_each(|one| files::log(one.render(Format::Human { color: false }) + "\n"));
            return Ok(ExitCode::FAILURE);
        }
    };
    let text = if json {
        reflection_json(&module, &translations).map_err(in_file(&input))?
    } else {
        let tables: String = translations.iter().map(|one| format!("\n{}", one.resource_table())).collect();
        spirv::reflect(&module).map_err(in_file(&input))?.to_string() + &tables
    };
    write(&output, text.as_bytes())
}
