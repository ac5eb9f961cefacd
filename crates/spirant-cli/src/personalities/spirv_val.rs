//! `spirv-val`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use spirant::spirv::{self, Api, Module, ValidateOptions, ValidationError};

use super::spirv_tools::{self as tools, Failure, Result};

const HELP: &str = "\
Usage: spirv-val [options] [PATH]

Validates a module, or every .spv file under a folder. Without PATH, or with -, it reads standard input.

Options:
  --target-env NAME                 Add the rules of an environment, such as vulkan1.3, opengl4.5 or spv1.4.
  --relax-block-layout              Align vectors as VK_KHR_relaxed_block_layout does; the default from Vulkan 1.1.
  --uniform-buffer-standard-layout  Lay out uniform buffers as storage buffers are.
  --scalar-block-layout             Align everything in a buffer to its components.
  --workgroup-scalar-block-layout   The same, for Workgroup blocks.
  --skip-block-layout               Leave offsets and strides unchecked.
  --relax-logical-pointer           Let variables hold pointers, and functions return them.
  --relax-struct-store              Let OpStore mix structure types that have the same layout.
  --allow-localsizeid               Allow LocalSizeId before Vulkan 1.3.
  --allow-offset-texture-operand    Allow the Offset image operand outside gathers.
  --allow-vulkan-32-bit-bitwise     Allow bit-field instructions on integers of any width.
  --before-hlsl-legalization        Allow what HLSL front ends write before legalization.
  --max-struct-members N, --max-struct-depth N, --max-local-variables N, --max-global-variables N,
  --max-switch-branches N, --max-function-args N, --max-control-flow-nesting-depth N,
  --max-access-chain-indexes N, --max-id-bound N
                                    Replace one of SPIR-V's universal limits.
  --version                         Print the version.
  -h, --help                        Print this help.
";

pub(super) fn switch<'a>(options: &'a mut ValidateOptions, flag: &str) -> Option<&'a mut bool> {
    Some(match flag {
        "relax-block-layout" => &mut options.relax_block_layout,
        "uniform-buffer-standard-layout" => &mut options.uniform_buffer_standard_layout,
        "scalar-block-layout" => &mut options.scalar_block_layout,
        "workgroup-scalar-block-layout" => &mut options.workgroup_scalar_block_layout,
        "skip-block-layout" => &mut options.skip_block_layout,
        "relax-logical-pointer" => &mut options.relax_logical_pointer,
        "relax-struct-store" => &mut options.relax_struct_store,
        "allow-localsizeid" => &mut options.allow_local_size_id,
        "allow-offset-texture-operand" => &mut options.allow_offset_texture_operand,
        "allow-vulkan-32-bit-bitwise" => &mut options.allow_any_width_bitwise,
        "before-hlsl-legalization" => &mut options.before_hlsl_legalization,
        _ => return None,
    })
}

fn limit<'a>(options: &'a mut ValidateOptions, flag: &str) -> Option<&'a mut u32> {
    let limits = &mut options.limits;
    Some(match flag {
        "max-struct-members" => &mut limits.struct_members,
        "max-struct-depth" => &mut limits.struct_depth,
        "max-local-variables" => &mut limits.local_variables,
        "max-global-variables" => &mut limits.global_variables,
        "max-switch-branches" => &mut limits.switch_branches,
        "max-function-args" => &mut limits.function_arguments,
        "max-control-flow-nesting-depth" => &mut limits.control_flow_depth,
        "max-access-chain-indexes" => &mut limits.access_chain_indexes,
        "max-id-bound" => &mut limits.id_bound,
        _ => return None,
    })
}

pub fn run(arguments: lexopt::Parser) -> ExitCode {
    tools::finish(validate(arguments))
}

fn validate(mut arguments: lexopt::Parser) -> Result {
    let mut options = ValidateOptions::default();
    let mut inputs = Vec::<PathBuf>::new();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("target-env") => options.environment = Some(tools::target_env(arguments.value()?)?),
            Long("version") => return tools::print_version(),
            Short('h') | Long("help") => return tools::print(HELP),
            Long(flag) if let Some(switch) = switch(&mut options, flag) => *switch = true,
            Long(flag) if let Some(limit) = limit(&mut options, flag) => {
                let missing = Failure::new(1, format_args!("missing argument to --{flag}"));
                *limit = arguments.value().ok().and_then(|value| value.to_str()?.parse().ok()).ok_or(missing)?;
            }
            Long(flag) if flag.ends_with("-descriptor-layout") => {
                return Err(Failure::new(1, format_args!("--{flag} is not supported: descriptors have no size here")));
            }
            Value(path) => inputs.push(path.into()),
            _ => return Err(argument.unexpected().into()),
        }
    }
    if options.environment.is_some_and(|target| matches!(target.api, Api::OpenCl(..) | Api::OpenClEmbedded(..))) {
        return Err(Failure::new(1, "--target-env: the OpenCL environments are not supported"));
    }
    match inputs.as_slice() {
        [folder] if folder.is_dir() => validate_folder(folder, &options),
        _ => validate_file(&inputs, "line ", &options),
    }
}

/// `place` comes before the number of the instruction in a message.
fn validate_file(inputs: &[PathBuf], place: &str, options: &ValidateOptions) -> Result {
    let bytes = tools::read_module(tools::input(inputs, "More than one input file specified")?, crate::files::read)?;
    let verdict =
        Module::from_bytes(&bytes).map_err(ValidationError::from).and_then(|module| spirv::validate(&module, options));
    verdict.map_err(|error| failure(place, &error))
}

pub(super) fn failure(place: &str, error: &ValidationError) -> Failure {
    let gap = if error.instruction.is_some() { "\n" } else { "" };
    Failure::new(1, format_args!("{place}{}: {error}{gap}", error.position))
}

fn validate_folder(folder: &Path, options: &ValidateOptions) -> Result {
    let mut folders = vec![folder.to_owned()];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        let unreadable = |error| Failure::new(1, format_args!("error reading folder '{}': {error}", folder.display()));
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            // Links to folders are not followed, as they may form a cycle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            } else if entry.path().extension().is_some_and(|extension| extension == "spv") {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    let verdicts = files.chunks(1).map(|file| validate_file(file, &format!("{}:", file[0].display()), options));
    let messages: Vec<_> = verdicts.filter_map(|verdict| Some(verdict.err()?.message)).collect();
    if messages.is_empty() { Ok(()) } else { Err(Failure { status: 1, message: messages.join("\n") }) }
}
