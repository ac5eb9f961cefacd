//! `spirant link`.

use std::path::PathBuf;

use spirant::spirv::{self, LinkError, LinkOptions, Module};

use super::{Result, in_file, read_module, write};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant link main.spv noise.spv -o whole.spv
  spirant link --library noise.spv color.spv -o library.spv")]
pub struct Arguments {
    /// The modules
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// Where to write the result, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Keep the exports, for a later link
    #[arg(long)]
    library: bool,
    /// Keep the imports that nothing exports, for a later link
    #[arg(long)]
    partial: bool,
}

pub fn run(Arguments { inputs, output, library, partial }: Arguments) -> Result {
    let mut options = LinkOptions::default();
    options.makes_library = library;
    options.allows_unresolved = partial;
    options.allows_mixed_versions = true;
    let contents = inputs.iter().map(|path| read_module(path)).collect::<Result<Vec<_>>>()?;
    let modules = inputs.iter().zip(&contents).map(|(path, bytes)| Module::from_bytes(bytes).map_err(in_file(path)));
    let words = spirv::link(&modules.collect::<Result<Vec<_>>>()?, options).map_err(|error| match error {
        LinkError::Invalid(index, error) => in_file(&inputs[index])(error),
        other => other.to_string(),
    })?;
    write(&output, bytemuck::cast_slice(&words))
}
