//! Spirant's own commands.

mod assemble;
mod build;
mod compile;
mod diff;
mod disassemble;
mod flags;
mod install;
mod messages;
mod optimize;
mod reflect;
mod validate;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::files;

#[derive(Parser)]
#[command(name = "spirant", version, args_conflicts_with_subcommands = true, arg_required_else_help = true)]
#[command(about = "A fast shader compiler and SPIR-V toolset", after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    inputs: Option<compile::Inputs>,
    #[command(flatten)]
    outputs: compile::Outputs,
}

const EXAMPLES: &str = "Examples:
  spirant sky.frag                                 writes sky.frag.spv
  spirant --target-env vulkan1.3 -DFAST -Ilib *.comp
  spirant -O ripple.rts blur.cl                    SkSL and OpenCL C
  spirant check --link mesh.vert lit.frag          only reports errors
  spirant glslang -V sky.frag -o sky.spv           takes glslang's command line, as a link named glslang does";

#[derive(clap::Subcommand)]
enum Command {
    Check(compile::Inputs),
    Build(build::Arguments),
    As(assemble::Arguments),
    Dis(disassemble::Arguments),
    Val(validate::Arguments),
    Opt(optimize::Arguments),
    Reflect(reflect::Arguments),
    Diff(diff::Arguments),
    InstallLinks(install::Links),
    Completions(install::Completions),
}

/// The error is a message for the user.
type Result<T = ExitCode> = std::result::Result<T, String>;

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    let Arguments { command, inputs, outputs } = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => {
            files::exit_unless_printed(help.print());
            return ExitCode::SUCCESS;
        }
    };
    let Some(command) = command else {
        return inputs.map_or(ExitCode::FAILURE, |inputs| compile::compile(&inputs, &outputs));
    };
    let (outcome, failure) = match command {
        Command::Check(inputs) => return compile::check(&inputs),
        Command::Build(arguments) => (build::run(&arguments), ExitCode::FAILURE),
        Command::InstallLinks(arguments) => (install::links(arguments), ExitCode::FAILURE),
        Command::Completions(arguments) => (install::completions(arguments), ExitCode::FAILURE),
        Command::As(arguments) => (assemble::run(arguments), ExitCode::FAILURE),
        Command::Dis(arguments) => (disassemble::run(arguments), ExitCode::FAILURE),
        Command::Val(arguments) => (validate::run(arguments), ExitCode::FAILURE),
        Command::Opt(arguments) => (optimize::run(arguments), ExitCode::FAILURE),
        Command::Reflect(arguments) => (reflect::run(arguments), ExitCode::FAILURE),
        Command::Diff(arguments) => (diff::run(arguments), ExitCode::from(diff::TROUBLE)),
    };
    outcome.unwrap_or_else(|message| {
        files::log(format!("error: {message}\n"));
        failure
    })
}

/// Puts the name of a file before an error about it.
fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// Reads the bytes of a module, which may be given as hexadecimal text.
fn read_module(path: &Path) -> Result<Vec<u8>> {
    let bytes = files::read(path).map_err(in_file(path))?;
    Ok(spirant::spirv::decode_hex(&bytes).unwrap_or(bytes))
}

fn write(path: &Path, bytes: &[u8]) -> Result {
    files::write(path, bytes).map_err(in_file(path))?;
    Ok(ExitCode::SUCCESS)
}
