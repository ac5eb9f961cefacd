//! What is fuzzed. A target draws its options, runs the library on a case, and judges what comes of it.

mod cross;
mod editor;
mod format;
pub mod glsl;
mod host;
mod link;
mod opencl;
mod porting;
mod sksl;
pub mod spirv;
mod translate;

use std::path::Path;

use spirant::{Diagnostic, Format, Severity};

use spirant::spirv::validate_for;

use crate::case::{Case, Choices, Fault, Outcome};
use crate::mutate::Phrases;

pub struct Target {
    pub name: &'static str,
    pub medium: Medium,
    pub run: fn(&Case, &mut Choices) -> Result<Outcome, Fault>,
    /// The forms to try a file in; none if it is in another language.
    pub forms: fn(&Path) -> Vec<String>,
    /// Parts of the paths of the tests whose strings are in this language.
    pub tests: &'static [&'static str],
    /// The ways to make a whole input of such a string.
    pub frames: fn(&str) -> Vec<Case>,
    /// The targets whose modules are seeds of this one.
    pub producers: &'static [&'static Target],
}

#[derive(Clone, Copy)]
pub enum Medium {
    Text(&'static Phrases),
    Binary,
}

/// This build validates after each pass, which on a larger module would look like a hang.
const MOST_OPTIMIZED_WORDS: usize = 1 << 20;

pub static ALL: [&Target; 14] = [
    &glsl::TARGET,
    &sksl::TARGET,
    &opencl::TARGET,
    &opencl::OBJECTS,
    &spirv::TEXT,
    &spirv::BINARY,
    &link::TARGET,
    &translate::FROM_GLSL,
    &translate::FROM_TEXT,
    &editor::GLSL,
    &editor::SKSL,
    &editor::OPENCL,
    &host::TARGET,
    &porting::TARGET,
];

impl Target {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|target| target.name == name)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|its| its == extension)
}

/// Renders some of the diagnostics, and checks that there is an error just if the input was refused.
fn check_diagnostics(diagnostics: &[Diagnostic], is_accepted: bool, choices: &mut Choices) -> Result<(), Fault> {
    if let Some(format) = choices.one_of(2, &[Format::Human { color: false }, Format::Short, Format::Json]) {
        diagnostics.iter().take(8).for_each(|diagnostic| _ = diagnostic.render(format));
    }
    match (diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error), is_accepted) {
        (Some(error), true) => Err(Fault::new("accepted despite an error", &error.message)),
        (None, false) => Err(Fault::new("refused", "there is no error")),
        _ => Ok(()),
    }
}

/// Judges what a compiler gave for a target.
fn check_compiled(
    result: Result<spirant::Compiled, spirant::Error>,
    target: spirant::Target,
    choices: &mut Choices,
) -> Result<Outcome, Fault> {
    match result {
        Ok(compiled) => {
            check_diagnostics(&compiled.warnings, true, choices)?;
            check_modules(compiled.modules, target, choices)
        }
        Err(error) => check_diagnostics(&error.diagnostics, false, choices).map(|()| Outcome::Refused),
    }
}

/// Each module must be valid, and stay so when it is optimized.
fn check_modules(
    modules: Vec<spirant::CompiledStage>,
    target: spirant::Target,
    choices: &mut Choices,
) -> Result<Outcome, Fault> {
    let goal = choices.one_of(8, &spirv::GOALS);
    for spirant::CompiledStage { module, .. } in &modules {
        validate_for(module, target).map_err(|error| Fault::new("invalid module", error))?;
        if let Some(goal) = goal.filter(|_| module.words().len() <= MOST_OPTIMIZED_WORDS)
            && let Some(words) = spirv::optimize(module.words(), &goal.into())?
        {
            let optimized = spirant::Module::from_vec(words).map_err(Into::into);
            let verdict = optimized.and_then(|optimized| validate_for(&optimized, target));
            verdict.map_err(|error| Fault::new("invalid once optimized", error))?;
        }
    }
    Ok(Outcome::Accepted(modules.into_iter().next().map(|first| first.module.into_words()).unwrap_or_default()))
}
