//! `spirant reflect`.

use std::path::PathBuf;
use std::process::ExitCode;

use spirant::spirv::pipeline::{self, Shader};
use spirant::spirv::translation::Translation;
use spirant::spirv::{self, Module};
use spirant::{Api, Compiled, CompiledStage, Compiler, Diagnostic, Error, Language, Source, Target};
use spirant_build::{pipeline_json, reflection_json};

use super::compile::{Inputs, Maker, Making, NO_MODULES, NO_SPIRV, first_file};
use super::{Result, translate, write};
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant reflect blur.spv
  spirant reflect blur.spv --json -o blur.json
  spirant reflect mesh.vert lit.frag               adds what a host creates for the pipeline
  spirant reflect mesh.vert lit.frag --to wgsl     and where the translations have each resource")]
#[command(mut_arg("files", |files| files.help("The modules or the shaders of one pipeline, or - for standard input")))]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Where to write the report
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Print JSON rather than tables
    #[arg(long)]
    json: bool,
    /// Describe the pipeline even if there is only one module
    #[arg(long)]
    pipeline: bool,
    #[command(flatten)]
    making: Making,
}

type Outcome<T> = std::result::Result<T, Error>;

/// A file that was a module already, or what was compiled for a stage.
enum Input {
    Module(Vec<u8>),
    Compiled(CompiledStage),
}

/// A module to describe.
struct Product<'a> {
    name: &'a str,
    module: Module<'a>,
    translations: Vec<Translation>,
    is_compiled: bool,
}

pub fn run(arguments: &Arguments) -> Result {
    let Arguments { inputs, making, .. } = arguments;
    if inputs.target() == Target::NONE {
        return Err(NO_SPIRV.into());
    }
    let maker = Maker::new(inputs, making)?;
    let mut read = Vec::new();
    let status = inputs.for_each_program(|paths, contents| arguments.add_program(&maker, paths, contents, &mut read));
    if status != ExitCode::SUCCESS {
        return Ok(status);
    }
    let products: Outcome<Vec<_>> = read.iter().map(|(name, it)| product(&maker, name, it)).collect();
    match products.and_then(|products| arguments.report(&products)) {
        Ok(text) => write(&arguments.output, text.as_bytes()),
        Err(error) => {
            inputs.messages.show(&error.diagnostics);
            Ok(ExitCode::FAILURE)
        }
    }
}

fn product<'a>(maker: &Maker, name: &'a str, input: &'a Input) -> Outcome<Product<'a>> {
    let (module, translations) = match input {
        Input::Module(bytes) => maker.module(name, bytes)?,
        Input::Compiled(stage) => (stage.module.clone(), stage.translations.clone()),
    };
    Ok(Product { name, module, translations, is_compiled: matches!(input, Input::Compiled(_)) })
}

impl Arguments {
    /// Adds a module, or the stages that some sources make, each with its name. Returns the warnings.
    fn add_program(
        &self,
        maker: &Maker,
        paths: &[PathBuf],
        mut contents: Vec<Vec<u8>>,
        read: &mut Vec<(String, Input)>,
    ) -> Outcome<Vec<Diagnostic>> {
        let is_module = |(path, bytes): (&PathBuf, &Vec<u8>)| {
            translate::is_module(path, bytes) || spirv::decode_hex(bytes).is_some_and(|bytes| !bytes.is_empty())
        };
        if paths.iter().zip(&contents).any(is_module) {
            let [path] = paths else { return Err(Diagnostic::error(NO_MODULES).into()) };
            read.push((self.inputs.name(path).into(), Input::Module(files::module_bytes(contents.swap_remove(0)))));
            return Ok(Vec::new());
        }
        let sources = self.inputs.sources(paths, &contents)?;
        let compiled = self.compile(maker, &sources)?;
        for stage in compiled.modules {
            read.push((self.inputs.name(first_file(paths, &sources, stage.stage)).into(), Input::Compiled(stage)));
        }
        Ok(compiled.warnings)
    }

    fn compile(&self, maker: &Maker, sources: &[Source]) -> Outcome<Compiled> {
        let has_kernels = sources.iter().any(|source| source.language == Language::OpenCl);
        if !has_kernels || !self.making.translating.to.is_empty() {
            return maker.compiler.link(sources);
        }
        // Here `--entry-point` chooses a kernel, and the compiler would take it for a new name.
        let mut options = self.making.options(&self.inputs).map_err(Diagnostic::error)?;
        options.glsl.entry_point = None;
        Compiler::new(options).link(sources)
    }

    fn report(&self, products: &[Product<'_>]) -> Outcome<String> {
        match products {
            [only] if !self.wants_pipeline_of(only) => {
                self.module_report(only).map_err(|error| Error::in_file(only.name, error))
            }
            _ if self.is_for_opengl() => Err(Diagnostic::error("`--target-env opengl` has no pipelines").into()),
            _ => self.pipeline_report(products),
        }
    }

    fn is_for_opengl(&self) -> bool {
        self.inputs.target().api == Api::OpenGl
    }

    /// A module alone need be no pipeline, and a source is none if it has several kernels.
    fn wants_pipeline_of(&self, product: &Product<'_>) -> bool {
        let is_one_stage = || spirv::reflect(&product.module).is_ok_and(|it| it.entry_points.len() == 1);
        let is_chosen = self.making.entry_point.is_some();
        self.pipeline || !self.is_for_opengl() && (is_chosen || product.is_compiled && is_one_stage())
    }

    fn module_report(&self, Product { module, translations, .. }: &Product<'_>) -> Result<String> {
        if self.json {
            return reflection_json(module, translations);
        }
        let tables: String = translations.iter().map(|one| format!("\n{}", one.resource_table())).collect();
        Ok(spirv::reflect(module).map_err(|error| error.to_string())?.to_string() + &tables)
    }

    fn pipeline_report(&self, products: &[Product<'_>]) -> Outcome<String> {
        let shaders = Vec::from_iter(products.iter().map(|product| {
            let mut shader = Shader::new(product.name, &product.module);
            shader.entry_point = self.making.entry_point.as_deref();
            shader.stage = self.inputs.stage_of_modules().filter(|_| !product.is_compiled);
            shader
        }));
        let pipeline =
            spirv::reflect_pipeline(&shaders).map_err(|errors| Vec::from_iter(errors.iter().map(Diagnostic::from)))?;
        let named = products.iter().flat_map(|product| product.translations.iter().map(|one| (product.name, one)));
        let named = Vec::from_iter(named);
        let targets = pipeline::targets(&named).map_err(|clash| Diagnostic::from(&*clash))?;
        if self.json {
            let translations = Vec::from_iter(named.into_iter().map(|(_, translation)| translation));
            return Ok(pipeline_json(&pipeline, &translations, &targets).map_err(Diagnostic::error)?);
        }
        let tables: String = targets.iter().map(|target| format!("\n{target}")).collect();
        Ok(format!("{}\n{pipeline}{tables}", pipeline.reflection))
    }
}
