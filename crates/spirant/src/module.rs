//! From the tree of any language to a module.

use spirant_source::{Diagnostic, Names, Sources};
use spirant_tree::{Shader, Tree};

use crate::{Module, ModuleOptions};

impl ModuleOptions {
    /// Lowers and optimizes a shader. `language` holds the options that its front end decides.
    pub(crate) fn make(
        &self,
        tree: &Tree,
        shader: &Shader,
        names: &Names,
        sources: &Sources,
        language: spirant_lower::Options,
    ) -> Result<Module, Box<Diagnostic>> {
        let made = &self.provenance;
        let steps: Vec<_> = made.steps.iter().map(String::as_str).collect();
        let debug = self.debug.map(|level| spirant_lower::DebugOptions {
            level,
            sources,
            compiler: if made.compiler.is_empty() { "spirant" } else { &made.compiler },
            arguments: &made.arguments,
            directory: &made.directory,
        });
        let options = spirant_lower::Options {
            nan_clamp: self.nan_clamp,
            discard_is_terminate: self.discard_is_terminate,
            strip_names: self.strip_names,
            processes: &steps,
            debug,
            ..language
        };
        let words = spirant_lower::lower(tree, shader, names, &options)?;
        let words = match &self.optimize {
            Some(options) => crate::spirv::optimize_compiled(&words, options)?,
            None => words,
        };
        Ok(Module { stage: shader.stage, words })
    }
}
