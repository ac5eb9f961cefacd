//! Messages in shaderc's form: `file:line: error: text`.

use std::fmt::Write;

use spirant_source::{Diagnostic, Pos, Severity, Sources};

/// The classic words for a file that is not found. The resolver's reason takes their place.
const NOT_FOUND: &str = "Could not process include directive";
/// How the classic log's count of errors ends. Callers do their own counting.
const SUMMARY: &str = "No code generated.";

/// What a compilation has to say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Log {
    /// The messages, each on a line.
    pub text: String,
    /// How many warnings the text has.
    pub warnings: usize,
    /// How many errors shaderc would count.
    pub errors: usize,
}

impl Log {
    pub(super) fn error(&mut self, place: &str, message: &str) {
        self.errors += 1;
        _ = writeln!(self.text, "{place}: error: {message}");
    }

    pub(super) fn add(
        &mut self,
        problem: &Diagnostic,
        sources: &Sources,
        shader: &str,
        warnings_are_errors: bool,
        include_failures: &mut impl Iterator<Item = String>,
    ) {
        let mut lines = problem.classic.lines().map(str::trim_end).filter(|line| !line.is_empty()).peekable();
        if problem.at == Pos::NONE && lines.peek().is_some_and(|line| line.ends_with(SUMMARY)) {
            return;
        }
        if let Some(first) = lines.next_if(|_| problem.severity != Severity::Note) {
            let reason = first.contains(NOT_FOUND).then(|| include_failures.next()).flatten();
            let message = reason.map_or(first.into(), |reason| first.replacen(NOT_FOUND, &reason, 1));
            let place = match sources.place(problem.at) {
                _ if problem.at == Pos::NONE => shader.to_owned(),
                place => format!("{}:{}", place.source, place.line),
            };
            if problem.is_error() || warnings_are_errors {
                self.error(&place, &message);
            } else {
                self.warnings += 1;
                _ = writeln!(self.text, "{place}: warning: {message}");
            }
        }
        for line in lines {
            _ = writeln!(self.text, "{shader}: {line}");
        }
    }
}
