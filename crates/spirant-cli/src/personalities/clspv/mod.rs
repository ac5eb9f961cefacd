//! `clspv`.

mod flags;

use std::path::PathBuf;
use std::process::ExitCode;

use spirant::opencl::{self, Options};
use spirant::{Diagnostic, FileIncluder, Format};

use super::spirv_tools::{self as tools, Failure, Result};
use crate::files;

const HELP: &str = "\
Usage: clspv [options] [FILE]

Compiles OpenCL C to SPIR-V for Vulkan. Without FILE, or with -, it reads standard input.
An option takes one dash or two, and a switch may end in =0 or =1. The manual lists them all.

Options:
  -o FILE                     Write to FILE, or with - to standard output. The default is a.spv.
  -D NAME[=TEXT], -I FOLDER   Define a macro; look for included files in a folder.
  -w, -Werror                 Hide warnings; make them errors.
  -cl-std=CL1.2               The language: CL1.0, CL1.1, CL1.2, CL2.0 or CL3.0.
  -spv-version=1.0            The version of SPIR-V, up to 1.6.
  -output-format=spv          With c, write a C initializer.
  -cl-native-math             Use the device's math functions, whatever their accuracy.
  -pod-ubo, -pod-pushconstant Where by-value arguments go.
  -enable-printf              Allow printf.
  --version, --help
";

#[derive(Default)]
struct Request {
    options: Options,
    includer: FileIncluder,
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    writes_c: bool,
}

pub fn run(mut arguments: lexopt::Parser) -> ExitCode {
    let words = arguments.raw_args().into_iter().flatten().map(|word| word.to_string_lossy().into_owned());
    tools::finish(compile(words))
}

fn compile(mut words: impl Iterator<Item = String>) -> Result {
    let mut request = Request::default();
    request.options.has_long_vectors = false;
    while let Some(word) = words.next() {
        match word.strip_prefix("--").or(word.strip_prefix('-')).filter(|option| !option.is_empty()) {
            Some("h" | "help") => return tools::print(HELP),
            Some("version") => return tools::print_version(),
            Some(option) if request.apply(option, &mut words).is_some() => {}
            Some(_) => return Err(Failure::new(1, format_args!("unknown option, or bad value for it: {word}"))),
            None if request.input.replace(word.as_str().into()).is_none() => {}
            None => return Err(Failure::new(1, "there is more than one input file")),
        }
    }
    if request.options.has_physical_buffers && !request.options.has_wide_addresses {
        return Err(Failure::new(1, "-physical-storage-buffers needs -arch=spirv64"));
    }
    let path = request.input.unwrap_or_else(|| "-".into());
    let text = files::read(&path).map_err(|error| Failure::new(1, format_args!("{}: {error}", path.display())))?;
    let show = |diagnostics: &[Diagnostic]| {
        for mut diagnostic in diagnostics.iter().cloned() {
            // Our codes mean nothing to the users of this command.
            diagnostic.code = None;
            files::log(diagnostic.render(Format::Human { color: false }) + "\n\n");
        }
    };
    let includer = files::Recorded(request.includer);
    let compiled =
        opencl::compile(&path.to_string_lossy(), text, &request.options, Some(&includer)).map_err(|error| {
            show(&error.diagnostics);
            Failure::new(1, format_args!("cannot compile {}", path.display()))
        })?;
    show(&compiled.warnings);
    let output = request.output.unwrap_or_else(|| if request.writes_c { "a.spvinc" } else { "a.spv" }.into());
    match request.writes_c {
        true => {
            tools::write(&output, format!("{{{}}}\n", spirant_build::word_list(compiled.words(), 1, "\n")).as_bytes())
        }
        false => tools::write(&output, bytemuck::cast_slice(compiled.words())),
    }
}
