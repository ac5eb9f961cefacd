//! From source to SPIR-V in one call.

use std::sync::Arc;

use crate::{Api, Diagnostic, Error, Options, Program, Source, Stage};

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
        let mut program = Program::new(&self.options);
        // Every unit is read, so that one run reports the errors of all.
        let faulty_units = sources.iter().filter(|source| !program.add(source)).count();
        let modules = match faulty_units == 0 && program.link(None) {
            true if self.options.glsl.target.api == Api::None => Some(Vec::new()),
            true => program.modules(),
            false => None,
        };
        let diagnostics = program.take_diagnostics();
        match modules {
            Some(modules) => Ok(Compiled {
                modules,
                warnings: diagnostics,
                included_files: program.included_files().cloned().collect(),
            }),
            None => Err(Error { diagnostics }),
        }
    }

    /// The text of a shader after preprocessing.
    pub fn preprocess(&self, source: &Source) -> Result<String, Error> {
        let mut program = Program::new(&self.options);
        program.preprocess(source).ok_or_else(|| Error { diagnostics: program.take_diagnostics() })
    }
}
