//! A compilation, one phase at a time.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use spirant_glsl::Context;
use spirant_source::{Names, Sources};

use crate::diagnostic::write_classic;
use crate::{ClassicStyle, Diagnostic, GlslOptions, Options, Source};

/// The shaders that are linked together, for a caller who wants to see each phase.
pub struct Program {
    glsl: Arc<GlslOptions>,
    names: Names,
    sources: Sources,
    included: BTreeSet<Arc<str>>,
    /// What the phases have reported, since the caller last took it.
    problems: Vec<spirant_source::Diagnostic>,
}

impl Program {
    pub fn new(options: &Options) -> Self {
        Self {
            glsl: Arc::new(options.glsl.clone()),
            names: Names::default(),
            sources: Sources::default(),
            included: BTreeSet::new(),
            problems: Vec::new(),
        }
    }

    /// The preprocessed text of a source, unless the preprocessor finds an error.
    pub fn preprocess(&mut self, source: &Source) -> Option<String> {
        let (mut context, source) = self.start_unit(source);
        let text = spirant_glsl::preprocess(&mut context, &source);
        self.end_unit(context).then_some(text)
    }

    fn start_unit(&mut self, source: &Source) -> (Context, spirant_glsl::Source) {
        let context = Context::new(self.glsl.clone(), source.stage, take(&mut self.names), take(&mut self.sources));
        (context, spirant_glsl::Source { path: source.path.clone(), text: source.text.clone() })
    }

    /// Takes back what the unit borrowed, and tells whether it is free of errors.
    fn end_unit(&mut self, mut context: Context) -> bool {
        let errors = context.errors;
        context.sum_up();
        (self.names, self.sources) = (context.names, context.sources);
        self.included.extend(context.included);
        self.problems.append(&mut context.diagnostics);
        errors == 0
    }

    /// The files that `#include` has read, in the order of their paths.
    pub fn included_files(&self) -> impl Iterator<Item = &Arc<str>> {
        self.included.iter()
    }

    /// Takes the problems that have been found since they were last taken.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        Diagnostic::resolve_all(&take(&mut self.problems), &self.names, &self.sources)
    }

    /// Takes the same problems as [`Program::take_diagnostics`] does, as the text that glslang prints.
    pub fn take_classic_log(&mut self, style: ClassicStyle) -> String {
        let mut log = String::new();
        write_classic(&mut log, &take(&mut self.problems), &self.sources, style);
        log
    }
}
