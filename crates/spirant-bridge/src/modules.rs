//! The jobs that take or make finished modules.

use spirant::spirv::pipeline::Shader;
use spirant::spirv::reflection::Report;
use spirant::spirv::translation::Translation;
use spirant::spirv::{self, OptimizeError, ValidationError};
use spirant::{Diagnostic, Module};

use crate::{
    AssembleOptions, DisassembleOptions, Error, Input, OptimizeOptions, Result, TranslateOptions, ValidateOptions,
};

/// One translation for each entry point that the options allow.
pub fn translate(input: Input<'_>, options: &TranslateOptions) -> Result<Vec<Translation>> {
    let options = options.resolve().map_err(Error::in_options)?;
    spirv::translate_all(&read(input)?, &[options]).map_err(|errors| {
        Vec::from_iter(errors.iter().map(|error| Diagnostic::of_translation(error, input.name))).into()
    })
}

/// The words of a module that does the same in fewer instructions.
pub fn optimize(input: Input<'_>, options: &OptimizeOptions) -> Result<Vec<u32>> {
    let options = options.resolve().map_err(Error::in_options)?;
    spirv::optimize(&read(input)?, &options).map_err(|error| match error {
        OptimizeError::Invalid(error) => invalid(input, error),
        other => Error::in_input(input.name, other),
    })
}

/// The error tells of the first rule that the module breaks. Its notes are Vulkan's id for that, and the instruction.
pub fn validate(input: Input<'_>, options: &ValidateOptions) -> Result<()> {
    let options = options.resolve().map_err(Error::in_options)?;
    spirv::validate(&read(input)?, &options).map_err(|error| invalid(input, error))
}

/// The words of a module, from its text.
pub fn assemble(input: Input<'_>, options: &AssembleOptions) -> Result<Vec<u32>> {
    let options = options.resolve().map_err(Error::in_options)?;
    spirv::assemble(input.bytes, options)
        .map_err(|error| vec![Diagnostic::of_assembly(&error, input.name, input.bytes)].into())
}

/// The text of a module.
pub fn disassemble(input: Input<'_>, options: &DisassembleOptions) -> Result<String> {
    spirv::disassemble(&read(input)?, options.resolve()).map_err(|error| Error::in_input(input.name, error))
}

/// What a module declares, in the JSON of `spirant reflect --json`.
pub fn reflect(input: Input<'_>) -> Result<String> {
    let reflection = spirv::reflect(&read(input)?).map_err(|error| Error::in_input(input.name, error))?;
    json(&Report::of_module(&reflection, &[]))
}

/// The same for the modules of one pipeline, with what a host creates for it under the key `pipeline`.
pub fn reflect_pipeline(inputs: &[Input<'_>]) -> Result<String> {
    let modules = inputs.iter().copied().map(read).collect::<Result<Vec<_>>>()?;
    let shaders = Vec::from_iter(inputs.iter().zip(&modules).map(|(input, module)| Shader::new(input.name, module)));
    let pipeline =
        spirv::reflect_pipeline(&shaders).map_err(|errors| Vec::from_iter(errors.iter().map(Diagnostic::from)))?;
    json(&Report::of_pipeline(&pipeline, &[], &[]))
}

fn read(input: Input<'_>) -> Result<Module<'_>> {
    Module::from_bytes(input.bytes).map_err(|error| Error::in_input(input.name, error))
}

fn invalid(input: Input<'_>, error: ValidationError) -> Error {
    vec![Diagnostic::of_translation(&error.into(), input.name)].into()
}

fn json(report: &Report<'_>) -> Result<String> {
    serde_json::to_string(report).map_err(|error| vec![Diagnostic::error(error.to_string())].into())
}
