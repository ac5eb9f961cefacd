//! Problems with a shader, as values that need nothing else to be shown.

mod advice;
mod assembly;
mod classic;
#[cfg(all(test, feature = "opencl", feature = "sksl"))]
mod examples;
mod invisible;
mod json;
mod location;
mod pipeline;
pub(crate) mod problems;
mod resolve;
mod snippet;
mod translation;

use std::fmt;

use std::path::Path;

pub use classic::ClassicStyle;
pub(crate) use classic::write_classic;
pub use location::Location;

/// Whether a [`Diagnostic`] fails the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// It does not.
    Warning,
    /// It does.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// A place that helps to explain a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Where it points.
    pub location: Location,
    /// What it says about that place.
    pub text: String,
}

/// An edit that is likely to mend a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The text to replace. For a token out of a macro, it is in the macro's definition.
    pub location: Location,
    /// What to write there.
    pub replacement: String,
}

/// One error or warning. It displays as [`Format::Short`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it is an error.
    pub severity: Severity,
    /// The name of its kind, such as `glsl-undeclared`, which stays the same when the wording changes.
    /// Only what the compilers say about a shader has one.
    pub code: Option<String>,
    /// What is wrong.
    pub message: String,
    /// Where the problem is; for one that comes out of a macro, where that is called.
    pub location: Option<Location>,
    /// Other places that have a bearing on it.
    pub labels: Vec<Label>,
    /// The places in the definitions of macros that led to the problem, the outermost first.
    pub expansions: Vec<Label>,
    /// The `#include` directives that led to the file, the innermost first.
    pub included_from: Vec<Location>,
    /// Advice, and facts that have no place.
    pub notes: Vec<String>,
    /// Edits that are likely to mend it. A note tells of each.
    pub suggestions: Vec<Suggestion>,
}

/// How to show a [`Diagnostic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// With the lines of source that it is about.
    Human {
        /// Whether to use the escape sequences of a terminal.
        color: bool,
    },
    /// One line: `file:line:column: error: message`.
    Short,
    /// One line that holds a JSON object.
    Json,
}

impl Diagnostic {
    /// An error that has no place.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code: None,
            message: message.into(),
            location: None,
            labels: Vec::new(),
            expansions: Vec::new(),
            included_from: Vec::new(),
            notes: Vec::new(),
            suggestions: Vec::new(),
        }
    }

    /// Its text, without a final newline.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Human { color } => snippet::render(self, color),
            Format::Short => self.to_string(),
            Format::Json => json::value(self).to_string(),
        }
    }
}

/// A message may quote the source, which may hold characters that a terminal would act on, or not show.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_hidden = character.is_control() || invisible::name(character).is_some();
        if is_hidden { shown.extend(character.escape_unicode()) } else { shown.push(character) }
    }
    shown
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(formatter, "{location}: ")?;
        }
        write!(formatter, "{}: {}", self.severity, self.message)
    }
}

/// Why a shader did not compile: at least one error, among any warnings. It displays one of them on each line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// In the order in which they were found.
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// An error about a file as a whole, such as one that cannot be read.
    pub fn in_file(path: impl AsRef<Path>, reason: impl fmt::Display) -> Self {
        Diagnostic::error(format!("{}: {reason}", path.as_ref().display())).into()
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl From<Vec<Diagnostic>> for Error {
    /// At least one must be an error.
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
