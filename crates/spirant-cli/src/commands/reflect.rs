//! `spirant reflect`.

use std::path::PathBuf;

use spirant::spirv;
use spirant::spirv::pipeline::{self, Shader};
use spirant::{Api, Diagnostic, Error};
use spirant_build::{pipeline_json, reflection_json};

use super::Result;
use super::compile::{Inputs, Making, Outcome, Product, describe};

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

pub fn run(arguments: &Arguments) -> Result {
    describe(&arguments.inputs, &arguments.making, &arguments.output, |products| arguments.report(products))
}

impl Arguments {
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
