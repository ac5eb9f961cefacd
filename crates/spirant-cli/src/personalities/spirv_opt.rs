//! `spirv-opt`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use spirant::spirv::{self, Api, Goal, Module, OptimizeError, OptimizeOptions, Pass, SpecDefault, Step};

use super::spirv_tools::{self as tools, Failure, Result};
use super::spirv_val;
use crate::files;

const HELP: &str = "\
Usage: spirv-opt [options] [FILE] -o OUTPUT

Optimizes a module. Without FILE, or with -, it reads standard input. Passes run in the order of their flags.

Options:
  -O, -Os                           Optimize for speed, or for size.
  -o OUTPUT                         Where to write the module; - is standard output.
  --preserve-bindings               Keep buffers, images and samplers that are not used.
  --preserve-interface              Keep all that entry points list.
  --preserve-spec-constants         Keep specialization constants that are not used.
  --set-spec-const-default-value \"ID:VALUE ...\"
                                    Give specialization constants other defaults.
  --target-env NAME                 Validate the input for an environment, such as vulkan1.3.
  --skip-validation                 Check only the rules of SPIR-V that the passes rely on.
  --version                         Print the version.
  -h, --help                        Print this help.

The switches of spirv-val that relax a rule are taken too. These flags each run the pass nearest to the original's:
";

/// Several flags share a pass, which may do more than the flag asks.
const PASSES: &[(&str, &[Pass])] = {
    use Pass::*;
    &[
        ("ccp", &[Simplify]),
        ("cfg-cleanup", &[]),
        ("combine-access-chains", &[Simplify]),
        ("compact-ids", &[]),
        ("convert-local-access-chains", &[Promote]),
        ("eliminate-dead-branches", &[Prune]),
        ("eliminate-dead-code-aggressive", &[RemoveDeadCode]),
        ("eliminate-dead-const", &[RemoveDeadCode]),
        ("eliminate-dead-functions", &[RemoveDeadCode]),
        ("eliminate-dead-inserts", &[Simplify, RemoveDeadCode]),
        ("eliminate-dead-variables", &[RemoveDeadCode]),
        ("eliminate-insert-extract", &[Simplify]),
        ("eliminate-local-multi-store", &[Promote]),
        ("eliminate-local-single-block", &[Promote]),
        ("eliminate-local-single-store", &[Promote]),
        ("flatten-decorations", &[]),
        ("fold-spec-const-op-composite", &[FoldSpecConstants]),
        ("freeze-spec-const", &[FreezeSpecConstants]),
        ("if-conversion", &[Select]),
        ("inline-entry-points-exhaustive", &[Inline(Goal::Speed)]),
        ("local-redundancy-elimination", &[Simplify]),
        ("loop-unroll", &[MergeBlocks, Unroll]),
        ("merge-blocks", &[MergeBlocks]),
        ("private-to-local", &[Localize]),
        ("redundancy-elimination", &[Simplify]),
        ("scalar-replacement", &[Split]),
        ("simplify-instructions", &[Simplify]),
        ("ssa-rewrite", &[Promote]),
        ("strip-debug", &[StripDebug]),
        ("strip-nonsemantic", &[StripNonSemantic]),
        ("strip-reflect", &[StripNonSemantic]),
    ]
};

pub fn run(arguments: lexopt::Parser) -> ExitCode {
    tools::finish(optimize(arguments))
}

fn optimize(mut arguments: lexopt::Parser) -> Result {
    let mut options = OptimizeOptions::default();
    options.steps.clear();
    let mut inputs = Vec::<PathBuf>::new();
    let mut output = None;
    let mut is_lenient = false;
    while let Some(argument) = arguments.next()? {
        match argument {
            Short('o') => output = Some(PathBuf::from(arguments.value()?)),
            Short('O') => options.steps.push(Step::Optimize(goal(arguments.optional_value())?)),
            Long("preserve-bindings") => options.preserved.bindings = true,
            Long("preserve-interface") => options.preserved.interface = true,
            Long("preserve-spec-constants") => options.preserved.spec_constants = true,
            Long("set-spec-const-default-value") => options.steps.push(spec_defaults(arguments.value()?)?),
            Long("target-env") => options.validation.environment = Some(tools::target_env(arguments.value()?)?),
            Long("skip-validation") => is_lenient = true,
            Long("version") => return tools::print_version(),
            Short('h') | Long("help") => return tools::print(&help()),
            Long(flag) if let Some(switch) = spirv_val::switch(&mut options.validation, flag) => *switch = true,
            Long(flag) => {
                let (_, passes) =
                    PASSES.iter().find(|row| row.0 == flag).ok_or_else(|| unknown(format!("--{flag}")))?;
                options.steps.extend(passes.iter().copied().map(Step::Pass));
            }
            Value(path) => inputs.push(path.into()),
            Short(flag) => return Err(unknown(format!("-{flag}"))),
        }
    }
    let validation = &mut options.validation;
    let is_opencl = |api| matches!(api, Api::OpenCl(..) | Api::OpenClEmbedded(..));
    validation.environment.take_if(|target| is_lenient || is_opencl(target.api));
    validation.skip_block_layout |= is_lenient;
    validation.before_hlsl_legalization |= is_lenient;

    let output = output.ok_or_else(|| Failure::new(1, "-o required"))?;
    let bytes =
        tools::read_module(tools::input(&inputs, "More than one input file specified")?, files::read_to_replace)?;
    let optimized =
        Module::from_bytes(&bytes).map_err(OptimizeError::from).and_then(|module| spirv::optimize(&module, &options));
    let words = optimized.map_err(|error| match error {
        OptimizeError::Invalid(error) => spirv_val::failure("line ", &error),
        other => Failure::new(1, format_args!("line 0: {other}")),
    })?;
    tools::write(&output, bytemuck::cast_slice(&words))
}

fn help() -> String {
    PASSES.iter().fold(HELP.to_owned(), |help, (flag, _)| format!("{help}  --{flag}\n"))
}

fn unknown(flag: String) -> Failure {
    Failure::new(1, format_args!("line 0: Unknown flag '{flag}'. Use --help for a list of valid flags"))
}

fn goal(suffix: Option<OsString>) -> Result<Goal> {
    match suffix {
        None => Ok(Goal::Speed),
        Some(suffix) if suffix == "s" => Ok(Goal::Size),
        Some(suffix) => Err(unknown(format!("-O{}", suffix.display()))),
    }
}

fn spec_defaults(text: OsString) -> Result<Step> {
    let parse = |pair: &str| {
        let (id, value) = pair.split_once(':')?;
        Some(SpecDefault { id: id.parse().ok()?, value: value.to_owned() })
    };
    let defaults = text.to_str().and_then(|text| text.split_whitespace().map(parse).collect());
    let invalid = format!("line 0: Invalid argument for --set-spec-const-default-value: {}", text.display());
    defaults.map(Step::SetSpecDefaults).ok_or_else(|| Failure::new(1, invalid))
}
