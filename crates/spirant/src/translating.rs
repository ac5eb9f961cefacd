//! The last phase of a compilation: from its modules to other languages, with a refusal put at its place in the source.

use spirant_glsl::opengl::Coordinates;
use spirant_translate::{Family, Language, Options as TranslateOptions};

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
    let mut faults = Vec::new();
    for wanted in &options.translations {
        let coordinates = coordinates_of(wanted.language);
        if !compiled.is_from_opengl || coordinates == options.glsl.coordinates {
            translate_stages(&mut compiled.modules, wanted, sources, options, &mut faults);
            continue;
        }
        // Undoing Vulkan's conventions would leave both conversions in the text, and compiling again takes little.
        let mut options = options.clone();
        options.glsl.coordinates = coordinates;
        let mut adapted = Compiler::new(options.clone()).modules(sources)?.modules;
        translate_stages(&mut adapted, wanted, sources, &options, &mut faults);
        for (stage, adapted) in compiled.modules.iter_mut().zip(adapted) {
            stage.translations.extend(adapted.translations);
        }
    }
    faults.dedup();
    if faults.is_empty() { Ok(()) } else { Err([compiled.warnings.clone(), faults].concat().into()) }
}

fn coordinates_of(language: Language) -> Coordinates {
    match language {
        Language::VulkanGlsl(_) | Language::VulkanEssl(_) => Coordinates::Vulkan,
        _ if language.family() == Family::Glsl => Coordinates::OpenGl,
        _ => Coordinates::Upward,
    }
}

fn translate_stages(
    stages: &mut [CompiledStage],
    wanted: &TranslateOptions,
    sources: &[Source],
    options: &Options,
    faults: &mut Vec<Diagnostic>,
) {
    // A front end that enforces the environment makes only valid modules, and the optimizer takes no others.
    let is_valid = options.glsl.enforces_environment || options.module.validate || options.module.optimize.is_some();
    for CompiledStage { stage, module, translations } in stages {
        let source = sources.iter().find(|source| source.stage == *stage).or(sources.first());
        let path = source.map_or("", |source| &*source.path);
        if !is_valid && let Err(error) = spirv::check_translatable(module) {
            faults.extend(Error::in_file(path, error).diagnostics);
            continue;
        }
        let mut wanted = wanted.clone();
        wanted.entry_point = wanted.entry_point.or_else(|| options.glsl.entry_point.clone());
        let Err(error) = spirv::translate_valid(module, &wanted, translations) else { continue };
        let refusal = if let TranslateError::Refused(refusal) = &error { Some(refusal) } else { None };
        let placed = refusal.and_then(|refusal| placed(refusal, *stage, wanted, sources, options));
        faults.push(placed.unwrap_or_else(|| Diagnostic::of_translation(&error, path)));
    }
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
