//! `spirv-link`.

use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use spirant::spirv::{self, LinkOptions, Module};

use super::spirv_tools::{self as tools, Failure, Result};
use crate::files;

const HELP: &str = "\
Usage: spirv-link [options] FILE...

Joins modules into one, in which each import is the export of its name.

Options:
  -o OUTPUT                 Where to write the module; - is standard output. The default is out.spv.
  --create-library          Keep the exports.
  --allow-partial-linkage   Keep the imports that nothing exports.
  --allow-pointer-mismatch  Let an imported function take pointers to other types than the export does.
  --use-highest-version     Take modules of different versions of SPIR-V.
  --target-env NAME         Take no module of a later version of SPIR-V than this environment does.
  --verify-ids              Has no effect: the result is always validated.
  --version                 Print the version.
  -h, --help                Print this help.
";

pub fn run(arguments: lexopt::Parser) -> ExitCode {
    tools::finish(link(arguments))
}

fn link(mut arguments: lexopt::Parser) -> Result {
    let mut options = LinkOptions::default();
    let mut inputs = Vec::<PathBuf>::new();
    let mut output = PathBuf::from("out.spv");
    let mut latest = spirv::Version::LATEST;
    while let Some(argument) = arguments.next()? {
        match argument {
            Short('o') => output = arguments.value()?.into(),
            Long("create-library") => options.makes_library = true,
            Long("allow-partial-linkage") => options.allows_unresolved = true,
            Long("allow-pointer-mismatch") => options.allows_pointer_mismatch = true,
            Long("use-highest-version") => options.allows_mixed_versions = true,
            Long("target-env") => latest = tools::target_env(arguments.value()?)?.version,
            Long("verify-ids") => {}
            Long("version") => return tools::print_version(),
            Short('h') | Long("help") => return tools::print(HELP),
            Long(flag) if flag.starts_with("fnvar-") => {
                return Err(Failure::new(1, format_args!("--{flag} is not supported")));
            }
            Value(path) => inputs.push(path.into()),
            _ => return Err(argument.unexpected().into()),
        }
    }
    if inputs.is_empty() {
        return Err(Failure::new(1, "No input file specified"));
    }
    let contents = inputs.iter().map(|path| tools::read_module(path, files::read_to_replace));
    let contents = contents.collect::<Result<Vec<_>>>()?;
    let mut modules = Vec::new();
    for (path, bytes) in inputs.iter().zip(&contents) {
        let fail = |reason: String| Failure::new(1, format_args!("0: {}: {reason}", path.display()));
        let module = Module::from_bytes(bytes).map_err(|error| fail(error.to_string()))?;
        if module.version() > latest {
            return Err(fail(format!("the target environment takes no SPIR-V {}", module.version())));
        }
        modules.push(module);
    }
    let words = spirv::link(&modules, options).map_err(|error| Failure::new(1, format_args!("0: {error}")))?;
    tools::write(&output, bytemuck::cast_slice(&words))
}
