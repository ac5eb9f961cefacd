//! `spirant opt`.

use std::path::PathBuf;

use spirant::spirv::{self, Module, TargetEnv};
use spirant_bridge::{Kept, OptimizeOptions, Replacement};

use super::flags::validated_environment_parser;
use super::{Result, in_file, write};
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant opt blur.spv -o fast.spv
  spirant opt --size --strip blur.spv -o small.spv
  spirant opt --set 0=16 --freeze blur.spv -o blur16.spv   fixes a specialization constant")]
pub struct Arguments {
    /// The module, or - for standard input
    input: PathBuf,
    /// Where to write the result, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Optimize for size rather than speed
    #[arg(short = 's', long = "size")]
    for_size: bool,
    /// Leave out names, source and debug information
    #[arg(long)]
    strip: bool,
    /// Keep these even where the code does not use them
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    keep: Vec<Kept>,
    /// Give the specialization constant with this id another default
    #[arg(long = "set", value_name = "ID=VALUE", value_parser = spec_default)]
    defaults: Vec<(u32, Replacement)>,
    /// Fix all specialization constants at their defaults
    #[arg(long)]
    freeze: bool,
    /// Refuse an input that breaks the rules of this environment [default: only those of SPIR-V]
    #[arg(long, value_name = "NAME", value_parser = validated_environment_parser())]
    target_env: Option<TargetEnv>,
}

fn spec_default(text: &str) -> Result<(u32, Replacement)> {
    let (id, value) = text.split_once('=').ok_or("expected ID=VALUE")?;
    Ok((id.parse().map_err(|_| format!("`{id}` is not a number"))?, Replacement::Text(value.into())))
}

pub fn run(arguments: Arguments) -> Result {
    let Arguments { input, output, for_size, strip, keep, defaults, freeze, target_env } = arguments;
    let set = defaults.into_iter().collect();
    let mut options = OptimizeOptions { size: for_size, strip, keep, set, freeze, target_env: None }.resolve()?;
    options.validation.environment = target_env;
    let bytes = files::read_to_replace(&input).map(files::module_bytes).map_err(in_file(&input))?;
    let module = Module::from_bytes(&bytes).map_err(in_file(&input))?;
    let words = spirv::optimize(&module, &options).map_err(in_file(&input))?;
    write(&output, bytemuck::cast_slice(&words))
}
