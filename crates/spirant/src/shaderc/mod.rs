//! Compiles as shaderc does: what `glslc` and the C library have in common.
//!
//! ```
//! use spirant::shaderc::{Input, Product, Settings, StageChoice};
//!
//! let text = b"#version 450\n#pragma shader_stage(compute)\nvoid main() { missing; }";
//! let input = Input { name: "a.glsl", text, stage: StageChoice::Stated(None) };
//! let outcome = Settings::default().compile(input, Product::Module);
//! assert_eq!(outcome.log.text, "a.glsl:3: error: 'missing' : undeclared identifier\n");
//! ```

mod includes;
mod log;
mod settings;
mod stage;

use std::sync::Arc;

pub use includes::{FileResolver, Resolver};
pub use log::Log;
pub use settings::{Settings, default_resources};
pub use stage::{StageChoice, stage_named};

use crate::{CompiledStage, Options, Program, Source, Stage, spirv};
use includes::Includes;

/// The release of shaderc that Spirant stands in for.
pub const RELEASE: &str = "2026.3";

/// A shader in GLSL.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_structs, reason = "callers write it out, and what may grow is in `Settings`")]
pub struct Input<'a> {
    /// What messages call it.
    pub name: &'a str,
    /// In any encoding that [`decode`](crate::decode) takes.
    pub text: &'a [u8],
    /// How its stage is found.
    pub stage: StageChoice,
}

/// What to make of a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Product {
    /// SPIR-V.
    Module,
    /// SPIR-V as text.
    Assembly,
    /// The source after preprocessing.
    Preprocessed,
}

/// What was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "a caller must deliver whatever was made")]
pub enum Output {
    /// A module.
    Words(Vec<u32>),
    /// Assembly, or preprocessed source.
    Text(String),
}

/// Why nothing was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// Nothing tells the stage. The log does not say so.
    NoStage,
    /// The shader has errors.
    Compilation,
    /// The assembly has errors.
    Assembly,
    /// The settings cannot be met, whatever the shader.
    Settings,
}

/// All that comes of a compilation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// What was made, or why nothing was.
    pub output: Result<Output, Failure>,
    /// Warnings and errors.
    pub log: Log,
    /// The files that `#include` read, in the order of their paths.
    pub included_files: Vec<Arc<str>>,
}

impl Outcome {
    /// A failure whose log is one error.
    pub fn failure(failure: Failure, place: &str, message: &str) -> Self {
        let mut log = Log::default();
        log.error(place, message);
        Self { output: Err(failure), log, included_files: Vec::new() }
    }
}

impl Settings {
    /// Makes a product of a shader.
    pub fn compile(&self, input: Input<'_>, product: Product) -> Outcome {
        if let Some(reason) = self.refusal() {
            return Outcome::failure(Failure::Settings, input.name, reason);
        }
        let includes = Arc::new(Includes::new(self.resolver.clone(), self.options.glsl.includer.clone()));
        let run = Run { settings: self, options: self.settle(includes.clone()), includes };
        let mut source = Source::new(input.stage.presumed().unwrap_or(Stage::Vertex), input.name, input.text);
        let fallback = match input.stage {
            _ if product == Product::Preprocessed => return run.preprocess(&source),
            StageChoice::Forced(_) => return run.translate(&source, product).0,
            StageChoice::Stated(fallback) => fallback,
        };
        // Few shaders state their stage, and the others need not be read twice. After a failure the preprocessor's
        // errors come first, and alone.
        let presumed = match fallback.map(|_| run.translate(&source, product)) {
            Some((outcome, false)) if outcome.output.is_ok() => return outcome,
            attempt => attempt.map(|(outcome, _)| outcome),
        };
        let preprocessed = run.preprocess(&source);
        let Ok(Output::Text(listing)) = &preprocessed.output else { return preprocessed };
        let mut log = Log::default();
        let failure = match stage::stated(listing, input.name, &mut log).or(fallback) {
            _ if log.errors > 0 => Failure::Compilation,
            None => Failure::NoStage,
            Some(stage) => {
                source.stage = stage;
                return presumed
                    .filter(|_| fallback == Some(stage))
                    .unwrap_or_else(|| run.translate(&source, product).0);
            }
        };
        // shaderc leaves these errors out of its count.
        Outcome { output: Err(failure), log: Log { errors: 0, ..log }, ..preprocessed }
    }

    /// Turns SPIR-V assembly into a module of version 1.0, as shaderc does whatever the target, unless a version is
    /// chosen.
    pub fn assemble(&self, name: &str, text: &[u8]) -> Outcome {
        let mut options = spirv::AssembleOptions::default();
        options.version = self.spirv.or(Some(spirv::Version::V1_0));
        match spirv::assemble(text, options) {
            Ok(words) => Outcome { output: Ok(Output::Words(words)), log: Log::default(), included_files: Vec::new() },
            Err(error) => {
                Outcome::failure(Failure::Assembly, &format!("{name}:{}:{}", error.line, error.column), &error.message)
            }
        }
    }
}

/// One call of [`Settings::compile`].
struct Run<'a> {
    settings: &'a Settings,
    options: Options,
    includes: Arc<Includes>,
}

impl Run<'_> {
    /// As in shaderc, the macros are those of a vertex shader, whatever the stage.
    fn preprocess(&self, source: &Source) -> Outcome {
        let source = &Source { stage: Stage::Vertex, ..source.clone() };
        let mut program = Program::new(&self.options);
        let listing = program.preprocess(source).ok();
        let has_includes = program.included_files().next().is_some();
        let text = listing.map(|text| if has_includes { standalone(&text, &source.path) } else { text });
        self.outcome(&program, source, text.map(Output::Text), false)
    }

    /// Also tells whether a file that was read may state a stage.
    fn translate(&self, source: &Source, product: Product) -> (Outcome, bool) {
        let mut program = Program::new(&self.options);
        let modules = program.add(source).and_then(|()| program.modules());
        let output = modules.unwrap_or_default().pop().and_then(|CompiledStage { module, .. }| match product {
            Product::Assembly => spirv::disassemble(&module, Default::default()).ok().map(Output::Text),
            _ => Some(Output::Words(module.into_words())),
        });
        let may_state_stage = program.findings().1.files().any(|(_, file)| file.text.contains(stage::PRAGMA));
        (self.outcome(&program, source, output, true), may_state_stage)
    }

    fn outcome(&self, program: &Program<'_>, source: &Source, output: Option<Output>, warns: bool) -> Outcome {
        let (problems, sources) = program.findings();
        let mut log = Log::default();
        let mut reasons = self.includes.take_failures().into_iter();
        let warns = warns && !self.options.glsl.suppress_warnings;
        for problem in problems.iter().filter(|problem| warns || problem.severity != spirant_source::Severity::Warning)
        {
            log.add(problem, sources, &source.path, self.settings.warnings_are_errors, &mut reasons);
        }
        let output = output.filter(|_| log.errors == 0).ok_or(Failure::Compilation);
        Outcome { output, log, included_files: program.included_files().cloned().collect() }
    }
}

/// Makes a listing that names included files fit for any compiler, which takes such names only with the extension.
fn standalone(listing: &str, name: &str) -> String {
    let version = listing.split_inclusive('\n').find(|line| line.starts_with("#version")).unwrap_or_default();
    let first_line = match version.split_whitespace().collect::<Vec<_>>()[..] {
        [_, number, ref profile @ ..] if number < "330" && profile != ["es"] => 0,
        _ => 1,
    };
    let rest = if version.is_empty() { listing.into() } else { listing.replacen(version, "\n", 1) };
    format!("{version}#extension GL_GOOGLE_include_directive : enable\n#line {first_line} \"{name}\"\n{rest}")
}
