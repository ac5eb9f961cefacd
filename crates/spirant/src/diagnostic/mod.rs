//! Problems with a shader, as values that need nothing else to be shown.

mod assembly;
mod classic;
mod invisible;
mod json;
mod snippet;

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use spirant_source::{Names, Pos, SourceName, Sources, Span};

pub use classic::ClassicStyle;
pub(crate) use classic::write_classic;

/// Whether a [`Diagnostic`] fails the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A stretch of a file. `#line` has no bearing on it.
#[derive(Clone, PartialEq, Eq)]
pub struct Location {
    /// As the [`Source`](crate::Source) or the [`Includer`](crate::Includer) gave it.
    pub path: Arc<str>,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
    /// Offsets in the text of the file, once that is UTF-8 without a byte-order mark.
    pub bytes: Range<usize>,
    text: Arc<str>,
    line_start: usize,
}

impl Location {
    fn new(span: Span, sources: &Sources) -> Self {
        let file = &sources[span.file];
        let (line, line_start) = file.line_at(span.bytes.start);
        let column = file.text[line_start..span.bytes.start].chars().count() as u32 + 1;
        Self { path: file.path.clone(), line, column, bytes: span.bytes, text: file.text.clone(), line_start }
    }

    fn of(at: Pos, sources: &Sources) -> Option<Self> {
        Some(Self::new(sources.span(at)?, sources))
    }

    /// The line that it starts on, without its end.
    pub fn source_line(&self) -> &str {
        self.text[self.line_start..].lines().next().unwrap_or_default()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.path, self.line, self.column)
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A place that helps to explain a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// Where it points.
    pub location: Location,
    /// What it says about that place.
    pub text: String,
}

/// One error or warning. It displays as [`Format::Short`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it is an error.
    pub severity: Severity,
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
}

/// How to show a [`Diagnostic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
            message: message.into(),
            location: None,
            labels: Vec::new(),
            expansions: Vec::new(),
            included_from: Vec::new(),
            notes: Vec::new(),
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

    /// Those of `problems` that have a wording of ours, with their places worked out.
    pub(crate) fn resolve_all(problems: &[spirant_source::Diagnostic], names: &Names, sources: &Sources) -> Vec<Self> {
        let is_worded = |problem: &&spirant_source::Diagnostic| !problem.message.is_empty();
        let mut shown: Vec<_> = problems.iter().filter(is_worded).collect();
        // A failure always says why, if need be in the classic words.
        if !shown.iter().any(|problem| problem.is_error()) {
            shown.extend(problems.iter().find(|problem| problem.is_error()));
        }
        let mut diagnostics: Vec<_> = shown.into_iter().map(|problem| Self::resolve(problem, names, sources)).collect();
        diagnostics.dedup();
        diagnostics
    }

    fn resolve(problem: &spirant_source::Diagnostic, names: &Names, sources: &Sources) -> Self {
        let message = if problem.message.is_empty() { &problem.classic } else { &problem.message };
        let mut diagnostic = Self::error(printable(message.trim()));
        if !problem.is_error() {
            diagnostic.severity = Severity::Warning;
        }
        diagnostic.notes.clone_from(&problem.notes);
        let mut labels = problem.labels.iter().filter(|label| label.at != Pos::NONE);
        let mut at =
            if problem.focus == Pos::NONE { labels.next().map_or(Pos::NONE, |label| label.at) } else { problem.focus };
        diagnostic.labels = labels.filter_map(|label| Label::of(label.at, label.text.clone(), sources)).collect();

        if let Some(span) = sources.span(at) {
            diagnostic.name_invisible(&sources[span.file].text, span.bytes.start);
        }

        let place = sources.place(at);
        let anchor = Location::of(sources.anchor(at), sources);
        if let Some(anchor) = anchor.filter(|anchor| !anchor.bytes.is_empty()) {
            let is_renamed = matches!(place.source, SourceName::Path(path) if *path != anchor.path);
            if is_renamed || i64::from(place.line) != i64::from(anchor.line) {
                let source = if is_renamed { format!(" of {}", place.source) } else { String::new() };
                diagnostic.notes.push(format!("by `#line`, this is line {}{source}", place.line));
            }
        }

        for expansion in sources.macro_chain(at) {
            let text = format!("in the macro `{}`", &names[expansion.name]);
            diagnostic.expansions.extend(Label::of(at, text, sources));
            at = expansion.call;
        }
        diagnostic.expansions.reverse();
        if let Some(span) = sources.span(at) {
            diagnostic.included_from =
                sources.include_chain(span.file).map(|span| Location::new(span, sources)).collect();
            diagnostic.location = Some(Location::new(span, sources));
        }
        diagnostic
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

impl Label {
    fn of(at: Pos, text: String, sources: &Sources) -> Option<Self> {
        Some(Self { location: Location::of(at, sources)?, text })
    }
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

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
