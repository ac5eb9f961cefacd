//! From source to SPIR-V in one call.

use std::sync::Arc;

use crate::spirv::{self, TargetEnv, ValidateOptions, ValidationError, Version};
use crate::{Api, Diagnostic, Error, Options, Program, Source, Stage, Target, stage_names};

/// Compiles any number of shaders with one set of [`Options`], on any number of threads at once.
#[derive(Clone, Default)]
pub struct Compiler {
    options: Options,
}

/// The SPIR-V of one stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module {
    pub stage: Stage,
    pub words: Vec<u32>,
}

impl Module {
    /// Checks it for a device of the target that has every optional feature.
    pub fn validate(&self, target: Target) -> Result<(), ValidationError> {
        let api = match target.api {
            Api::None => spirv::Api::Universal,
            Api::OpenGl => spirv::Api::OpenGl(4, 5),
            Api::Vulkan => spirv::Api::Vulkan(1, target.vulkan as u8),
        };
        let options = ValidateOptions {
            environment: Some(TargetEnv { api, version: Version::new(1, target.spirv.minor()) }),
            ..spirv::device_features()
        };
        spirv::validate(&spirv::Module::from_words(&self.words)?, &options)
    }
}

/// What a compilation without errors gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// One for each stage, in pipeline order.
    pub modules: Vec<Module>,
    pub warnings: Vec<Diagnostic>,
    /// The files that `#include` read, for a build system to watch.
    pub included_files: Vec<Arc<str>>,
}

impl Compiled {
    /// The words of the first module, which is the only one unless several stages were linked.
    pub fn words(&self) -> &[u32] {
        self.modules.first().map_or(&[], |module| &module.words)
    }
}

impl Compiler {
    pub fn new(options: Options) -> Self {
        Self { options }
    }

    pub fn compile(&self, source: &Source) -> Result<Compiled, Error> {
        self.link(std::slice::from_ref(source))
    }

    /// Compiles several sources as one program: those of a stage become one module, and the stages must agree.
    ///
    /// With [`Target::NONE`](crate::Target::NONE) they are only checked, and there are no modules.
    pub fn link(&self, sources: &[Source]) -> Result<Compiled, Error> {
        #[cfg(feature = "sksl")]
        if let Some(modules) = crate::sksl::modules(sources, &self.options) {
            return Ok(Compiled { modules: modules?, warnings: Vec::new(), included_files: Vec::new() });
        }
        let mut program = Program::new(&self.options);
        // Every unit is read, so that one run reports the errors of all.
        let faulty_units = sources.iter().filter(|source| !program.add(source)).count();
        let modules = match faulty_units == 0 && program.link(None) {
            true if self.options.glsl.target.api == Api::None => Some(Vec::new()),
            true => program.modules(),
            false => None,
        };
        let mut diagnostics = program.take_diagnostics();
        let faults: Vec<_> = modules.iter().flatten().filter_map(|module| self.fault(module)).collect();
        let modules = modules.filter(|_| faults.is_empty());
        diagnostics.extend(faults);
        match modules {
            Some(modules) => Ok(Compiled {
                modules,
                warnings: diagnostics,
                included_files: program.included_files().cloned().collect(),
            }),
            None => Err(Error { diagnostics }),
        }
    }

    /// What the validator has against a module, if it is to be asked.
    fn fault(&self, module: &Module) -> Option<Diagnostic> {
        let options = Some(&self.options).filter(|options| options.module.validate)?;
        // No API takes a library as it is.
        let api = if options.glsl.compile_only { Api::None } else { options.glsl.target.api };
        let error = module.validate(Target { api, ..options.glsl.target }).err()?;
        let stage = stage_names(module.stage).name;
        let mut diagnostic = Diagnostic::error(format!("the {stage} module is not valid: {}", error.message));
        diagnostic.notes.extend(error.rule.into_iter().chain(error.instruction));
        Some(diagnostic)
    }

    /// The text of a shader after preprocessing.
    pub fn preprocess(&self, source: &Source) -> Result<String, Error> {
        if source.language != crate::Language::Glsl {
            return Err(Diagnostic::error(format!("{}: only GLSL has a preprocessor", source.path)).into());
        }
        let mut program = Program::new(&self.options);
        program.preprocess(source).ok_or_else(|| Error { diagnostics: program.take_diagnostics() })
    }
}
