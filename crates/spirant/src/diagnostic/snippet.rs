//! Diagnostics for people to read, with the source marked.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Label, Location, Severity, printable};

/// How many steps of a chain of macros or includes are shown at each of its ends.
const CHAIN_END: usize = 4;

/// A snippet costs as much as its whole lines do, so a line with more bytes is only quoted from the mark on.
const LONG_LINE: usize = 16 << 10;

/// How many characters that quotation has.
const QUOTED: usize = 60;

/// How many bytes may lie between the lines of two places that share a snippet.
const NEAR: usize = 16 << 10;

pub(super) fn render(diagnostic: &Diagnostic, color: bool) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let code = diagnostic.code.as_ref().map_or(String::new(), |code| format!(" [{code}]"));
    let mut group = Group::with_title(level.primary_title(format!("{}{code}", diagnostic.message)));
    let mut labels: Vec<&Label> = diagnostic.labels.iter().chain(ends(&diagnostic.expansions)).collect();
    if let Some(location) = &diagnostic.location {
        let is_near = |label: &mut &Label| can_share_snippet(location, &label.location);
        let near: Vec<_> = labels.extract_if(.., is_near).collect();
        group = with_source(group, location, AnnotationKind::Primary, "", &near);
    }
    for label in labels {
        group = with_source(group, &label.location, AnnotationKind::Context, &label.text, &[]);
    }
    let includes = ends(&diagnostic.included_from).map(|location| format!("included from {location}"));
    let group = group.elements(diagnostic.notes.iter().cloned().chain(includes).map(|note| Level::NOTE.message(note)));
    if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}

fn ends<T>(chain: &[T]) -> impl Iterator<Item = &T> {
    let (head, rest) = chain.split_at(chain.len().min(CHAIN_END));
    head.iter().chain(&rest[rest.len().saturating_sub(CHAIN_END)..])
}

fn is_on_long_line(location: &Location) -> bool {
    let rest = &location.text.as_bytes()[location.line_start..];
    rest.get(..=LONG_LINE).is_some_and(|start| !start.contains(&b'\n'))
}

fn end_of_last_line(location: &Location) -> usize {
    let rest = location.text[location.bytes.end..].lines().next().unwrap_or_default();
    location.bytes.end + if rest.len() > LONG_LINE { 0 } else { rest.len() }
}

fn can_share_snippet(first: &Location, second: &Location) -> bool {
    std::sync::Arc::ptr_eq(&first.text, &second.text)
        && first.line_start.abs_diff(second.line_start) <= NEAR
        && !is_on_long_line(first)
        && !is_on_long_line(second)
}

fn with_source<'a>(
    group: Group<'a>,
    location: &'a Location,
    kind: AnnotationKind,
    text: &'a str,
    others: &[&'a Label],
) -> Group<'a> {
    if !is_on_long_line(location) {
        return group.element(snippet(location, kind, text, others));
    }
    let quotation: String =
        location.text[location.bytes.start..].chars().take_while(|&next| next != '\n').take(QUOTED).collect();
    let lead = if text.is_empty() { "the line is long" } else { text };
    let origin = Origin::path(&*location.path).line(location.line as usize).char_column(location.column as usize);
    group
        .element(origin)
        .element(Level::NOTE.message(format!("{lead}; from there it reads `{}`", printable(quotation.trim_end()))))
}

/// Only the lines that are marked are handed over, so that the cost does not grow with the file.
fn snippet<'a>(
    location: &'a Location,
    kind: AnnotationKind,
    text: &'a str,
    others: &[&'a Label],
) -> Snippet<'a, Annotation<'a>> {
    let marks = || {
        let others = others.iter().map(|label| (&label.location, AnnotationKind::Context, label.text.as_str()));
        std::iter::once((location, kind, text)).chain(others)
    };
    let first = marks().map(|(location, ..)| location).min_by_key(|location| location.line).unwrap_or(location);
    let end = marks().map(|(location, ..)| end_of_last_line(location)).max();
    let start = first.line_start;
    let annotations = marks().map(|(location, kind, text)| {
        kind.span(location.bytes.start - start..location.bytes.end - start).label((!text.is_empty()).then_some(text))
    });
    Snippet::source(location.text.get(start..end.unwrap_or(start)).unwrap_or_default())
        .path(&*location.path)
        .line_start(first.line as usize)
        .annotations(annotations)
}
