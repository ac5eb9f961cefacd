//! `clspv`.

mod flags;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spirant::opencl::{self, Object, Options};
use spirant::{Compiled, Diagnostic, Error, FileIncluder, Format};
use spirant_bridge::words::opencl::{NO_CPP, is_cpp_standard};

use super::spirv_tools::{self as tools, Failure, Result};
use crate::files;

const HELP: &str = "\
Usage: clspv [options] [FILE]
       clspv [options] -x ir OBJECT...

Compiles OpenCL C to SPIR-V for Vulkan. Without FILE, or with -, it reads standard input.
An option takes one dash or two, and a switch may end in =0 or =1. The manual lists them all.

Options:
  -o FILE                     Write to FILE, or with - to standard output. The default is a.spv.
  -D NAME[=TEXT], -I FOLDER   Define a macro; look for included files in a folder.
  -w, -Werror                 Hide warnings; make them errors.
  -cl-std=CL1.2               The language: CL1.0, CL1.1, CL1.2, CL2.0 or CL3.0.
  -spv-version=1.0            The version of SPIR-V, up to 1.6.
  -output-format=spv          With c, write a C initializer. With bc, write an object, or of objects a library.
  -x ir                       Link objects and libraries.
  -E                          Only preprocess, by default to standard output.
  -cl-native-math             Use the device's math functions, whatever their accuracy.
  -pod-ubo, -pod-pushconstant Where by-value arguments go.
  -enable-printf              Allow printf.
  --version, --help
";

#[derive(Default)]
struct Request {
    options: Options,
    includer: FileIncluder,
    inputs: Vec<PathBuf>,
    reads_objects: bool,
    only_preprocesses: bool,
    output: Option<PathBuf>,
    product: Product,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Product {
    #[default]
    Module,
    Initializer,
    Object,
}

impl Product {
    fn of_format(name: &str) -> Option<Self> {
        let formats = [("spv", Self::Module), ("c", Self::Initializer), ("bc", Self::Object)];
        formats.into_iter().find(|row| row.0 == name).map(|row| row.1)
    }

    fn default_path(self) -> &'static str {
        match self {
            Self::Module => "a.spv",
            Self::Initializer => "a.spvinc",
            Self::Object => "a.bc",
        }
    }
}

pub fn run(mut arguments: lexopt::Parser) -> ExitCode {
    let words = arguments.raw_args().into_iter().flatten().map(|word| word.to_string_lossy().into_owned());
    tools::finish(obey(words.collect()))
}

fn obey(words: Vec<String>) -> Result {
    if asks_for_cpp(&words) {
        return Err(Failure::new(1, NO_CPP));
    }
    let mut request = Request::default();
    request.options.has_long_vectors = false;
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        match word.strip_prefix("--").or(word.strip_prefix('-')).filter(|option| !option.is_empty()) {
            Some("h" | "help") => return tools::print(HELP),
            Some("version") => return tools::print_version(),
            Some(option) if request.apply(option, &mut words).is_some() => {}
            Some(_) => return Err(Failure::new(1, format_args!("unknown option, or bad value for it: {word}"))),
            None => request.inputs.push(word.into()),
        }
    }
    if request.options.has_physical_buffers && !request.options.has_wide_addresses {
        return Err(Failure::new(1, "-physical-storage-buffers needs -arch=spirv64"));
    }
    if request.inputs.is_empty() {
        request.inputs.push("-".into());
    }
    let bytes = if request.reads_objects { request.link()? } else { request.compile()? };
    let default = if request.only_preprocesses { "-" } else { request.product.default_path() };
    tools::write(&request.output.unwrap_or_else(|| default.into()), &bytes)
}

/// Whether the standard, the language or the suffix of an input is that of C++ for OpenCL.
fn asks_for_cpp(words: &[String]) -> bool {
    let is_named = |option: &str, value: &str| match option.trim_start_matches('-') {
        "cl-std" => is_cpp_standard(value),
        "x" => value == "clcpp",
        _ => false,
    };
    let joined = words.iter().filter_map(|word| word.split_once('='));
    let mut options = words.array_windows().map(|[option, value]| (&**option, &**value)).chain(joined);
    options.any(|(option, value)| is_named(option, value)) || words.iter().any(|word| word.ends_with(".clcpp"))
}

impl Request {
    fn compile(&mut self) -> Result<Vec<u8>> {
        let [path] = &self.inputs[..] else {
            return Err(Failure::new(1, "there is more than one input file; only objects can be linked, with -x ir"));
        };
        let text = files::read(path).map_err(|error| failure_in(path, error))?;
        let name = &path.to_string_lossy();
        let includer = files::Recorded(std::mem::take(&mut self.includer));
        let (options, includer) = (&self.options, Some(&includer as _));
        let product = if self.only_preprocesses {
            opencl::preprocess(name, text, options, includer).map(|(text, warnings)| (text.into(), warnings))
        } else if self.product == Product::Object {
            opencl::compile_object(name, text, options, includer).map(|(it, warnings)| (it.to_bytes(), warnings))
        } else {
            opencl::compile(name, text, options, includer).map(|compiled| self.module_bytes(compiled))
        };
        report(product, format_args!("cannot compile {name}"))
    }

    fn link(&self) -> Result<Vec<u8>> {
        if self.only_preprocesses {
            return Err(Failure::new(1, "-E takes a source, and no objects"));
        }
        let read = |path: &PathBuf| {
            let bytes = files::read(path).map_err(|error| failure_in(path, error))?;
            Object::from_bytes(&bytes).map_err(|error| failure_in(path, error))
        };
        let objects = self.inputs.iter().map(read).collect::<Result<Vec<_>>>()?;
        if self.product == Product::Object {
            return Ok(Object::join(objects).to_bytes());
        }
        let names: Vec<_> = self.inputs.iter().map(|path| path.to_string_lossy()).collect();
        let objects: Vec<_> = names.iter().map(|name| &**name).zip(objects).collect();
        report(opencl::link(&objects, &self.options).map(|compiled| self.module_bytes(compiled)), "cannot link")
    }

    fn module_bytes(&self, compiled: Compiled) -> (Vec<u8>, Vec<Diagnostic>) {
        let bytes = match self.product {
            Product::Initializer => format!("{{{}}}\n", spirant_build::word_list(compiled.words(), 1, "\n")).into(),
            _ => bytemuck::cast_slice(compiled.words()).to_vec(),
        };
        (bytes, compiled.warnings)
    }
}

fn failure_in(path: &Path, reason: impl Display) -> Failure {
    Failure::new(1, format_args!("{}: {reason}", path.display()))
}

/// Shows the messages, and gives the bytes or fails with the `verdict`.
fn report(product: std::result::Result<(Vec<u8>, Vec<Diagnostic>), Error>, verdict: impl Display) -> Result<Vec<u8>> {
    let (bytes, diagnostics) = match product {
        Ok((bytes, warnings)) => (Ok(bytes), warnings),
        Err(error) => (Err(Failure::new(1, verdict)), error.diagnostics),
    };
    for mut diagnostic in diagnostics {
        // Our codes mean nothing to the users of this command.
        diagnostic.code = None;
        files::log(diagnostic.render(Format::Human { color: false }) + "\n\n");
    }
    bytes
}
