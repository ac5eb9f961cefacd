//! From what a front end has recorded, with its positions, to what users see, with lines and columns.

use spirant_source::{Extent, Message, Names, Pos, Reach, SourceName, Sources, Span};

use super::advice::Adviser;
use super::{Diagnostic, Label, Location, Severity, Suggestion, printable};

type Problem = spirant_source::Diagnostic;

impl Diagnostic {
    /// Those of `problems` that have a wording of ours, with advice, and with their places worked out.
    pub(crate) fn resolve_all(problems: &[Problem], names: &Names, sources: &Sources) -> Vec<Self> {
        let mut adviser = Adviser::new(sources);
        let mut problems = problems.to_vec();
        problems.iter_mut().for_each(|problem| _ = adviser.advise(problem));
        Self::resolve_plainly(&problems, names, sources)
    }

    /// The same without the advice.
    pub(crate) fn resolve_plainly(problems: &[Problem], names: &Names, sources: &Sources) -> Vec<Self> {
        let mut shown: Vec<_> = problems.iter().filter(|problem| !problem.message.is_empty()).collect();
        // A failure always says why, if need be in the classic words.
        if !shown.iter().any(|problem| problem.is_error()) {
            shown.extend(problems.iter().find(|problem| problem.is_error()));
        }
        let mut diagnostics: Vec<_> = shown.into_iter().map(|problem| Self::resolve(problem, names, sources)).collect();
        diagnostics.dedup();
        diagnostics
    }

    /// A message that is about no place.
    pub(crate) fn unplaced(message: impl Message) -> Self {
        let names = Names::default();
        Self::resolve(&message.describe(Pos::NONE.into(), &names), &names, &Sources::default())
    }

    fn resolve(problem: &Problem, names: &Names, sources: &Sources) -> Self {
        let message = if problem.message.is_empty() { &problem.classic } else { &problem.message };
        let mut diagnostic = Self::error(printable(message.trim()));
        if !problem.is_error() {
            diagnostic.severity = Severity::Warning;
        }
        diagnostic.code = Some(problem.code.to_string());
        let labels = problem.labels.iter().filter_map(|other| label(other.at, other.text.clone(), sources));
        diagnostic.labels = labels.collect();
        for spirant_source::Suggestion { replaced, replacement } in &problem.suggestions {
            diagnostic.notes.push(format!("did you mean `{replacement}`?"));
            let suggestion = |span| Suggestion { location: location(span, sources), replacement: replacement.clone() };
            diagnostic.suggestions.extend(sources.span(*replaced).map(suggestion));
        }
        diagnostic.notes.extend_from_slice(&problem.notes);
        if let Some(span) = sources.span(problem.focus.at) {
            diagnostic.name_invisible(&sources[span.file].text, span.bytes.start);
        }
        diagnostic.notes.extend(renumbering(problem.focus.at, sources));
        diagnostic.locate(problem.focus, names, sources);
        diagnostic
    }

    /// Follows a place out of the macros and the files that it is in.
    fn locate(&mut self, mut focus: Extent, names: &Names, sources: &Sources) {
        // A call is a part of the same clause, item or declaration, but it is no operator.
        let outer_reach = if focus.reach == Reach::Operation { Reach::Token } else { focus.reach };
        for expansion in sources.macro_chain(focus.at) {
            self.expansions.extend(label(focus, format!("in the macro `{}`", &names[expansion.name]), sources));
            focus = expansion.call.into();
        }
        if !self.expansions.is_empty() {
            focus.reach = outer_reach;
        }
        self.expansions.reverse();
        if let Some(span) = sources.span(focus) {
            self.included_from = sources.include_chain(span.file).map(|span| location(span, sources)).collect();
            self.location = Some(location(span, sources));
        }
    }
}

/// A note on what `#line` calls a place, if that is not where it really is.
fn renumbering(at: Pos, sources: &Sources) -> Option<String> {
    let real = location(sources.span(sources.anchor(at)).filter(|span| !span.bytes.is_empty())?, sources);
    let place = sources.place(at);
    match place.source {
        SourceName::Path(path) if *path != real.path => {
            Some(format!("by `#line`, this is line {} of {path}", place.line))
        }
        _ if i64::from(place.line) != i64::from(real.line) => Some(format!("by `#line`, this is line {}", place.line)),
        _ => None,
    }
}

fn location(span: Span, sources: &Sources) -> Location {
    let file = &sources[span.file];
    let (line, line_start) = file.line_at(span.bytes.start);
    Location::new(file.path.clone(), file.text.clone(), span.bytes, line, line_start)
}

fn label(extent: Extent, text: String, sources: &Sources) -> Option<Label> {
    Some(Label { location: location(sources.span(extent)?, sources), text })
}
