//! Spirant's own commands.

mod assemble;
mod bindings;
mod build;
mod compile;
mod diff;
mod disassemble;
mod editor;
mod flags;
mod format;
mod install;
mod link;
mod links;
mod lints;
mod messages;
mod opencl;
mod optimize;
mod reflect;
mod translate;
mod validate;

use std::ffi::OsString;
use std::fmt::Display;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser};
use spirant_build::Role;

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
  spirant sky.frag --to wgsl,essl300               writes sky.frag.wgsl and sky.frag.essl300
  spirant sky.spv --to msl                         with --to, a file may be a module
  spirant check --link mesh.vert lit.frag          only reports errors and likely bugs
  spirant glslang -V sky.frag -o sky.spv           takes glslang's command line, as a link named glslang does

So do glslc, skslc, clspv, spirv-as, spirv-dis, spirv-val, spirv-opt, spirv-link and spirv-cross, each with a --help.";

// Building the flags of all commands would take longer than compiling a small shader, so that is deferred.
#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Report the errors and the likely bugs in shaders, and write nothing
    Check(compile::Inputs),
    /// Compile all the shaders of a project, on all cores
    Build(build::Arguments),
    /// Write the structs and constants with which a host in Rust, C or TypeScript feeds shaders
    Bindings(bindings::Arguments),
    /// Put the indentation, spacing and blank lines of shaders in order
    Fmt(format::Arguments),
    /// Serve an editor: errors as you type, completion, hover, definitions, references and renaming
    Lsp(editor::Arguments),
    /// Turn SPIR-V assembly into a module
    As(assemble::Arguments),
    /// Print a module as SPIR-V assembly
    Dis(disassemble::Arguments),
    /// Check modules against the rules of SPIR-V and of an environment
    Val(validate::Arguments),
    /// Optimize a module from any compiler
    Opt(optimize::Arguments),
    /// Join modules that import and export functions and variables
    Link(link::Arguments),
    /// Print the bindings, layouts, constants, inputs and outputs of a module, or of a whole pipeline
    Reflect(reflect::Arguments),
    /// Say whether two modules are the same up to numbering, and show where they are not
    Diff(diff::Arguments),
    /// Make links to this program, with the names of the tools that it replaces
    InstallLinks(install::Links),
    /// Print the completions for a shell
    Completions(install::Completions),
}

/// The error is a message for the user.
type Result<T = ExitCode> = std::result::Result<T, String>;

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    let Arguments { command, inputs, outputs } = parse(arguments);
    let Some(command) = command else {
        return inputs.map_or(ExitCode::FAILURE, |inputs| compile::compile(&inputs, &outputs));
    };
    let (outcome, failure) = match command {
        Command::Check(inputs) => return compile::check(&inputs),
        Command::Build(arguments) => return build::run(&arguments),
        Command::Bindings(arguments) => (bindings::run(&arguments), ExitCode::FAILURE),
        Command::Fmt(arguments) => return format::run(&arguments),
        Command::Lsp(arguments) => (editor::serve(arguments), ExitCode::FAILURE),
        Command::InstallLinks(arguments) => (install::links(arguments), ExitCode::FAILURE),
        Command::Completions(arguments) => (install::completions(arguments), ExitCode::FAILURE),
        Command::As(arguments) => (assemble::run(arguments), ExitCode::FAILURE),
        Command::Dis(arguments) => (disassemble::run(arguments), ExitCode::FAILURE),
        Command::Val(arguments) => (validate::run(arguments), ExitCode::FAILURE),
        Command::Opt(arguments) => (optimize::run(arguments), ExitCode::FAILURE),
        Command::Link(arguments) => (link::run(arguments), ExitCode::FAILURE),
        Command::Reflect(arguments) => (reflect::run(&arguments), ExitCode::FAILURE),
        Command::Diff(arguments) => (diff::run(arguments), ExitCode::from(diff::TROUBLE)),
    };
    outcome.unwrap_or_else(|message| {
        files::log(format!("error: {message}\n"));
        failure
    })
}

/// Ends the program after a mistake, or after a request for help.
fn parse(words: Vec<OsString>) -> Arguments {
    // The process is short, and its end frees the memory faster.
    let mut command = ManuallyDrop::new(Arguments::command());
    if let Some(advice) = opencl::misplaced(&words) {
        command.error(ErrorKind::UnknownArgument, advice).exit();
    }
    let matches = command.try_get_matches_from_mut(words);
    matches.and_then(|mut matches| Arguments::from_arg_matches_mut(&mut matches)).unwrap_or_else(|error| {
        if error.use_stderr() {
            error.exit();
        }
        files::exit_unless_printed(error.print());
        std::process::exit(0)
    })
}

/// Puts the name of a file before an error about it.
fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// Reads the bytes of a module, which may be given as hexadecimal text.
fn read_module(path: &Path) -> Result<Vec<u8>> {
    files::read(path).map(files::module_bytes).map_err(in_file(path))
}

fn write(path: &Path, bytes: &[u8]) -> Result {
    files::write(path, Role::Product, bytes).map_err(|error| error.to_string())?;
    Ok(ExitCode::SUCCESS)
}
