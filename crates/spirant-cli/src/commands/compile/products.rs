//! Makes modules of the inputs in memory, for the commands that describe them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spirant::spirv::translation::Translation;
use spirant::spirv::{self, Module};
use spirant::{Compiled, CompiledStage, Compiler, Diagnostic, Error, Language, Source, Target};

use super::{Inputs, Maker, Making, NO_MODULES, NO_SPIRV, first_file};
use crate::commands::{Result, translate, write};
use crate::files;

pub type Outcome<T> = std::result::Result<T, Error>;

/// A module to describe.
pub struct Product<'a> {
    pub name: &'a str,
    pub module: Module<'a>,
    pub translations: Vec<Translation>,
    pub is_compiled: bool,
}

/// A file that was a module already, or what was compiled for a stage.
enum Input {
    Module(Vec<u8>),
    Compiled(CompiledStage),
}

struct Reader<'a> {
    inputs: &'a Inputs,
    making: &'a Making,
    maker: Maker,
    /// Each with its name.
    read: Vec<(String, Input)>,
}

/// Writes what `report` says of all the inputs, unless one of them is faulty.
pub fn describe(
    inputs: &Inputs,
    making: &Making,
    output: &Path,
    report: impl FnOnce(&[Product<'_>]) -> Outcome<String>,
) -> Result {
    if inputs.target() == Target::NONE {
        return Err(NO_SPIRV.into());
    }
    let mut reader = Reader { inputs, making, maker: Maker::new(inputs, making)?, read: Vec::new() };
    let status = inputs.for_each_program(|paths, contents| reader.add_program(paths, contents));
    if status != ExitCode::SUCCESS {
        return Ok(status);
    }
    match reader.products().and_then(|products| report(&products)) {
        Ok(text) => write(output, text.as_bytes()),
        Err(error) => {
            inputs.messages.show(&error.diagnostics);
            Ok(ExitCode::FAILURE)
        }
    }
}

impl Reader<'_> {
    /// Adds a module, or the stages that some sources make. Returns the warnings.
    fn add_program(&mut self, paths: &[PathBuf], mut contents: Vec<Vec<u8>>) -> Outcome<Vec<Diagnostic>> {
        let is_module = |(path, bytes): (&PathBuf, &Vec<u8>)| {
            translate::is_module(path, bytes) || spirv::decode_hex(bytes).is_some_and(|bytes| !bytes.is_empty())
        };
        if paths.iter().zip(&contents).any(is_module) {
            let [path] = paths else { return Err(Diagnostic::error(NO_MODULES).into()) };
            let bytes = files::module_bytes(contents.swap_remove(0));
            self.read.push((self.inputs.name(path).into(), Input::Module(bytes)));
            return Ok(Vec::new());
        }
        let sources = self.inputs.sources(paths, &contents)?;
        let compiled = self.compile(&sources)?;
        for stage in compiled.modules {
            let name = self.inputs.name(first_file(paths, &sources, stage.stage));
            self.read.push((name.into(), Input::Compiled(stage)));
        }
        Ok(compiled.warnings)
    }

    fn compile(&self, sources: &[Source]) -> Outcome<Compiled> {
        let has_kernels = sources.iter().any(|source| source.language == Language::OpenCl);
        if !has_kernels || !self.making.translating.to.is_empty() {
            return self.maker.compiler.link(sources);
        }
        // Here `--entry-point` chooses a kernel, and the compiler would take it for a new name.
        let mut options = self.making.options(self.inputs).map_err(Diagnostic::error)?;
        options.glsl.entry_point = None;
        Compiler::new(options).link(sources)
    }

    fn products(&self) -> Outcome<Vec<Product<'_>>> {
        let products = self.read.iter().map(|(name, input)| {
            let (module, translations) = match input {
                Input::Module(bytes) => self.maker.module(name, bytes)?,
                Input::Compiled(stage) => (stage.module.clone(), stage.translations.clone()),
            };
            Ok(Product { name, module, translations, is_compiled: matches!(input, Input::Compiled(_)) })
        });
        products.collect()
    }
}
