//! From source to SPIR-V in one call.

use std::sync::Arc;

use crate::diagnostic::problems::InvalidModule;
use crate::spirv::translation::Translation;
use crate::translating::add_translations;
use crate::{Api, Diagnostic, Error, Language, Module, Options, Program, Source, Stage, glsl, spirv};

/// Compiles any number of shaders with one set of [`Options`], on any number of threads at once.
#[derive(Clone, Default)]
pub struct Compiler {
    options: Options,
}

/// What was made of the shaders of one stage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CompiledStage {
    /// The stage of its entry points.
    pub stage: Stage,
    /// Its SPIR-V, as all the tools of [`spirv`] take it.
    pub module: Module<'static>,
    /// For each of [`Options::translations`] in turn, one for each entry point. Only OpenCL C has several of those.
    pub translations: Vec<Translation>,
}

impl CompiledStage {
    pub(crate) fn new(stage: Stage, module: Module<'static>) -> Self {
        Self { stage, module, translations: Vec::new() }
    }
}

/// What a compilation without errors gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// One for each stage, in pipeline order.
    pub modules: Vec<CompiledStage>,
    /// In the order in which they were found.
    pub warnings: Vec<Diagnostic>,
    /// The files that `#include` read, in the order of their paths, for a build system to watch.
    pub included_files: Vec<Arc<str>>,
    pub(crate) is_from_opengl: bool,
}

impl Compiled {
    /// The words of the first module, which is the only one unless several stages were linked.
    pub fn words(&self) -> &[u32] {
        self.modules.first().map_or(&[], |first| first.module.words())
    }

    /// The first module. There is none if the shader was only checked.
    pub fn module(&self) -> Option<&Module<'static>> {
        self.modules.first().map(|first| &first.module)
    }

    /// What a front end has found. It has failed if there is no list of modules.
    pub(crate) fn of(
        modules: Option<Vec<CompiledStage>>,
        diagnostics: Vec<Diagnostic>,
        included: impl IntoIterator<Item = Arc<str>>,
    ) -> Result<Self, Error> {
        let Some(modules) = modules else { return Err(Error { diagnostics }) };
        let mut included_files = Vec::from_iter(included);
        included_files.sort_unstable();
        included_files.dedup();
        Ok(Self { modules, warnings: diagnostics, included_files, is_from_opengl: false })
    }
}

impl Compiler {
    /// It costs nothing to make one: there are no tables to build.
    pub fn new(options: Options) -> Self {
        Self { options }
    }

    /// Compiles a shader in any language to one module.
    ///
    /// With [`Target::NONE`](crate::Target::NONE) it is only checked by the rules of its language, and there is no module.
    pub fn compile(&self, source: &Source) -> Result<Compiled, Error> {
        self.link(std::slice::from_ref(source))
    }

    /// Compiles several sources in GLSL as one program: those of a stage become one module, and the stages must agree.
    pub fn link(&self, sources: &[Source]) -> Result<Compiled, Error> {
        let mut compiled = self.modules(sources)?;
        if !self.options.translations.is_empty() {
            add_translations(&mut compiled, sources, &self.options)?;
        }
        Ok(compiled)
    }

    /// All phases but translation.
    pub(crate) fn modules(&self, sources: &[Source]) -> Result<Compiled, Error> {
        let options = &self.options;
        let other = sources.iter().find(|source| source.language != Language::Glsl);
        let compiled = match other.map(|source| (source.language, source)) {
            Some((_, source)) if sources.len() > 1 => Err(source.refusal("programs cannot be linked")),
            Some((_, source)) if options.glsl.target.api == Api::OpenGl => {
                Err(source.refusal("compiles only for Vulkan"))
            }
            // This front end asks the validator itself, as it leaves some of its rules to it.
            #[cfg(feature = "sksl")]
            Some((Language::Sksl(kind), source)) => crate::sksl::translate(kind, source, options),
            #[cfg(feature = "opencl")]
            Some((Language::OpenCl, source)) => crate::opencl::translate(source, options),
            None | Some((Language::Glsl, _)) => glsl::translate(sources, options),
        }?;
        let faults: Vec<_> = compiled.modules.iter().filter_map(|module| self.fault(module)).collect();
        if faults.is_empty() { Ok(compiled) } else { Err(Error { diagnostics: [compiled.warnings, faults].concat() }) }
    }

    /// What the validator has against a module, if it is to be asked.
    fn fault(&self, CompiledStage { stage, module, .. }: &CompiledStage) -> Option<Diagnostic> {
        let options = Some(&self.options).filter(|options| options.module.validate)?;
        let error = spirv::validate_for(module, glsl::validation_target(&options.glsl)).err()?;
        let stage = glsl::stage_names(*stage).name;
        let mut diagnostic = Diagnostic::unplaced(InvalidModule { stage, reason: &error.message });
        diagnostic.notes.extend(error.rule.into_iter().chain(error.instruction));
        Some(diagnostic)
    }

    /// The text of a shader in GLSL or OpenCL C after preprocessing.
    pub fn preprocess(&self, source: &Source) -> Result<String, Error> {
        #[cfg(feature = "opencl")]
        if source.language == Language::OpenCl {
            return crate::opencl::list(source, &self.options);
        }
        if source.language != Language::Glsl {
            return Err(source.refusal("cannot be listed after preprocessing"));
        }
        let mut program = Program::new(&self.options);
        program.preprocess(source).map_err(|_| Error { diagnostics: program.take_diagnostics() })
    }
}
