//! Linking of modules that import and export functions and variables.

use std::fmt;

pub use spirant_link::{Error as LinkConflict, Options as LinkOptions};
use spirant_spirv::read::Module;

use super::{OptimizeOptions, ValidationError, validate};

/// Why [`link`] gave no module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    /// The module at this index breaks a rule.
    Invalid(usize, ValidationError),
    /// The modules do not fit together.
    Conflict(LinkConflict),
    /// Each module is valid, and together they break a rule.
    InvalidResult(ValidationError),
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(index, error) => write!(f, "in module {}, {error}", index + 1),
            Self::Conflict(conflict) => conflict.fmt(f),
            Self::InvalidResult(error) => write!(f, "once the modules are linked, {error}"),
        }
    }
}

impl std::error::Error for LinkError {}

/// The words of one valid module that has all of `modules`, and in which each import is the export of its name.
///
/// ```
/// use spirant::spirv::{self, LinkOptions, Module};
/// use spirant::{Compiler, Options, Source, Stage};
///
/// let mut options = Options::default();
/// options.glsl.compile_only = true;
/// let compiler = Compiler::new(options);
/// let mut modules = Vec::new();
/// for text in ["float half_of(float); float quarter(float x) { return half_of(half_of(x)); }",
///              "float half_of(float x) { return x / 2.0; }"] {
///     let source = Source::new(Stage::Compute, "part.comp", format!("#version 450\n{text}"));
///     modules.push(compiler.compile(&source)?.modules.remove(0).module);
/// }
///
/// let mut library = LinkOptions::default();
/// library.makes_library = true;
/// let words = spirv::link(&modules, library)?;
/// let assembly = spirv::disassemble(&Module::from_words(&words)?, Default::default())?;
/// assert!(assembly.contains("\"quarter\" Export") && !assembly.contains("\" Import"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn link(modules: &[Module<'_>], options: LinkOptions) -> Result<Vec<u32>, LinkError> {
    let rules = OptimizeOptions::default().validation;
    for (index, module) in modules.iter().enumerate() {
        validate(module, &rules).map_err(|error| LinkError::Invalid(index, error))?;
    }
    let words = spirant_link::link(modules, options).map_err(LinkError::Conflict)?;
    let verdict = Module::from_words(&words).map_err(Into::into).and_then(|linked| validate(&linked, &rules));
    verdict.map(|()| words).map_err(LinkError::InvalidResult)
}
