//! The last phase of a compilation: from its modules to other languages, with a refusal put at its place in the source.

use spirant_translate::{Language, Options as TranslateOptions};

use crate::diagnostic::problems::{ModuleProblem, Untranslatable};
use crate::spirv::{self, OptimizeOptions, Refusal, TranslateError};
use crate::{Compiled, CompiledStage, Compiler, Diagnostic, Error, Module, Options, Source, Stage};

/// A refusal whose place is looked for, by compiling again. So a translation that succeeds pays nothing for places.
#[derive(Clone, Debug)]
pub(crate) struct Inquiry {
    pub stage: Stage,
    options: TranslateOptions,
    language: Language,
    lacked: String,
}

impl Inquiry {
    pub fn problem(&self) -> ModuleProblem<'_> {
        Untranslatable { language: &self.language, lacked: &self.lacked }
    }

    /// The offset of an instruction of the statement or declaration that is refused, in a module that has lines.
    pub fn culprit(&self, words: &[u32], optimize: Option<&OptimizeOptions>) -> Option<usize> {
        let module = Module::from_words(words).ok()?;
        let mut editable = spirant_ir::Module::read(&module).ok()?;
        if let Some(OptimizeOptions { steps, preserved, .. }) = optimize {
            steps.iter().try_for_each(|step| step.run(&mut editable, *preserved, &mut |_, _| {})).ok()?;
        }
        let refusal = spirant_translate::translate(&mut editable, &self.options)?.err()?;
        let offset = |id| spirant_ir::Module::offset_in(&module, id);
        // What a pass has made is not in the module, but the line that it came from is.
        let after_line = || Some(module.instructions_from(offset(refusal.line?)?).nth(1)?.offset());
        offset(refusal.at).or_else(after_line)
    }
}

/// Adds to each stage the translations that the options ask for.
pub(crate) fn add_translations(compiled: &mut Compiled, sources: &[Source], options: &Options) -> Result<(), Error> {
    // A front end that enforces the environment makes only valid modules, and the optimizer takes no others.
    let is_valid = options.glsl.enforces_environment || options.module.validate || options.module.optimize.is_some();
    let mut faults = Vec::new();
    for CompiledStage { stage, module, translations } in &mut compiled.modules {
        let source = sources.iter().find(|source| source.stage == *stage).or(sources.first());
        let path = source.map_or("", |source| &*source.path);
        if !is_valid {
            spirv::check_translatable(module).map_err(|error| Error::in_file(path, error))?;
        }
        for mut wanted in options.translations.iter().cloned() {
            wanted.entry_point = wanted.entry_point.or_else(|| options.glsl.entry_point.clone());
            let Err(error) = spirv::translate_valid(module, &wanted, translations) else { continue };
            let refusal = if let TranslateError::Refused(refusal) = &error { Some(refusal) } else { None };
            let placed = refusal.and_then(|refusal| placed(refusal, *stage, wanted, sources, options));
            faults.push(placed.unwrap_or_else(|| Diagnostic::of_translation(&error, path)));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err([compiled.warnings.clone(), faults].concat().into()) }
}

#[cold]
fn placed(
    refusal: &Refusal,
    stage: Stage,
    mut wanted: TranslateOptions,
    sources: &[Source],
    options: &Options,
) -> Option<Diagnostic> {
    wanted.entry_point = Some(refusal.entry_point.clone());
    let mut options = options.clone();
    options.module.inquiry =
        Some(Inquiry { stage, options: wanted, language: refusal.language, lacked: refusal.lacked.clone() });
    let found = Compiler::new(options).modules(sources).err()?.diagnostics.pop();
    found.filter(|diagnostic| diagnostic.location.is_some())
}
