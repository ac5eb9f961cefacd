//! The flags that say what is made of an input, for the commands that write it and for the one that describes it.

use spirant::spirv::translation::Translation;
use spirant::spirv::{self, OptimizeError, OptimizeOptions, Pass, Step, TranslateOptions};
use spirant::{Compiler, Diagnostic, Error, Module, Options};

use super::Inputs;
use crate::commands::flags::{Debugging, Optimization};
use crate::commands::translate::{self, Translating};

#[derive(clap::Args)]
pub struct Making {
    /// The name of the entry point in the module [default: main], or which kernel or entry point to take
    #[arg(short, long, value_name = "NAME")]
    pub entry_point: Option<String>,
    #[command(flatten)]
    pub translating: Translating,
    #[command(flatten)]
    optimization: Optimization,
    #[command(flatten)]
    debugging: Debugging,
    /// Pass each module through the validator before writing it
    #[arg(long)]
    validate: bool,
}

impl Making {
    /// For inputs that are sources. The error tells of flags that do not go together.
    pub fn options(&self, inputs: &Inputs) -> Result<Options, String> {
        let mut options = inputs.options();
        options.glsl.entry_point.clone_from(&self.entry_point);
        options.module.strip_names = self.debugging.strip;
        options.module.validate |= self.validate;
        options.module.optimize = self.optimization.goal().map(Into::into);
        options.module.debug = self.debugging.level();
        self.translating.add_to(&mut options.translations)?;
        Ok(options)
    }
}

/// Does what the flags say.
pub struct Maker {
    pub compiler: Compiler,
    /// For inputs that are modules.
    translations: Vec<TranslateOptions>,
    /// For those too.
    steps: Vec<Step>,
}

impl Maker {
    pub fn new(inputs: &Inputs, making: &Making) -> Result<Self, String> {
        let options = making.options(inputs)?;
        let mut translations = options.translations.clone();
        for options in &mut translations {
            options.entry_point.clone_from(&making.entry_point);
            options.stage = inputs.stage_of_modules();
        }
        let strip = making.debugging.strip.then_some(Step::Pass(Pass::StripDebug));
        let steps = strip.into_iter().chain(making.optimization.goal().map(Step::Optimize)).collect();
        Ok(Self { compiler: Compiler::new(options), translations, steps })
    }

    /// An input that is a module, after `--strip` and `-O` if they are given, and its translations.
    pub fn module<'m>(&self, name: &str, bytes: &'m [u8]) -> Result<(Module<'m>, Vec<Translation>), Error> {
        let module = Module::from_bytes(bytes).map_err(|error| Error::in_file(name, error))?;
        let module = self.optimized(module).map_err(|error| match error {
            OptimizeError::Invalid(error) => Diagnostic::of_translation(&error.into(), name).into(),
            other => Error::in_file(name, other),
        })?;
        let translations = translate::module(&module, name, &self.translations)?;
        Ok((module, translations))
    }

    fn optimized<'m>(&self, module: Module<'m>) -> Result<Module<'m>, OptimizeError> {
        if self.steps.is_empty() {
            return Ok(module);
        }
        let mut options = OptimizeOptions::default();
        options.steps.clone_from(&self.steps);
        Ok(Module::from_vec(spirv::optimize(&module, &options)?)?)
    }
}
