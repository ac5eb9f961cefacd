//! `spirant val`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spirant::spirv::{self, Module, TargetEnv, ValidateOptions};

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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Feature {
    /// Vectors need only be aligned to their components; always there from Vulkan 1.1
    RelaxedBlockLayout,
    /// Uniform buffers may be laid out as storage buffers are
    UniformBufferStandardLayout,
    /// Everything in a buffer need only be aligned to its components
    ScalarBlockLayout,
    /// The same, for Workgroup blocks
    WorkgroupScalarBlockLayout,
    /// The LocalSizeId execution mode; always there from Vulkan 1.3
    Maintenance4,
    /// The Offset image operand outside gathers
    Maintenance8,
    /// Bit-field instructions on integers of any width
    Maintenance9,
}

pub fn run(Arguments { inputs, target_env, features }: Arguments) -> Result {
    let has = |feature| features.contains(&feature);
    let mut options = ValidateOptions::default();
    options.environment = target_env;
    options.relax_block_layout = has(Feature::RelaxedBlockLayout);
    options.uniform_buffer_standard_layout = has(Feature::UniformBufferStandardLayout);
    options.scalar_block_layout = has(Feature::ScalarBlockLayout);
    options.workgroup_scalar_block_layout = has(Feature::WorkgroupScalarBlockLayout);
    options.allow_local_size_id = has(Feature::Maintenance4);
    options.allow_offset_texture_operand = has(Feature::Maintenance8);
    options.allow_any_width_bitwise = has(Feature::Maintenance9);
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
