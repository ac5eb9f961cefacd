//! `spirant val`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spirant::spirv::{self, Module, TargetEnv, ValidateOptions};
use spirant_bridge::Feature;

use super::flags::validated_environment_parser;
use super::{Result, in_file, read_module};

#[derive(clap::Args)]
#[command(after_help = "Nothing is printed for a valid module. The status is 1 if any is invalid.

Examples:
  spirant val blur.spv
  spirant val --target-env vulkan1.2 --feature scalar-block-layout shaders/*.spv")]
pub struct Arguments {
    /// The modules, or - for standard input
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// Add the rules of this environment [default: only those of SPIR-V]
    #[arg(long, value_name = "NAME", value_parser = validated_environment_parser())]
    target_env: Option<TargetEnv>,
    /// Assume that the device has these features, each of which relaxes a rule
    #[arg(long = "feature", value_name = "NAME", value_delimiter = ',')]
    features: Vec<Feature>,
}

pub fn run(Arguments { inputs, target_env, features }: Arguments) -> Result {
    let mut options = spirant_bridge::ValidateOptions { features, target_env: None }.resolve()?;
    options.environment = target_env;
    let messages: Vec<_> = inputs.iter().filter_map(|input| validate(input, &options).err()).collect();
    if messages.is_empty() { Ok(ExitCode::SUCCESS) } else { Err(messages.join("\nerror: ")) }
}

fn validate(input: &Path, options: &ValidateOptions) -> Result<()> {
    let bytes = read_module(input)?;
    let module = Module::from_bytes(&bytes).map_err(in_file(input))?;
    spirv::validate(&module, options).map_err(|error| match error.position {
        0 => in_file(input)(error),
        position => format!("{}: instruction {position}, at byte {:#x}: {error}", input.display(), error.offset * 4),
    })
}
