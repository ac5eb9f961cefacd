//! Diagnostics for people to read, with the source marked.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Label, Location, Severity};

/// How many steps of a chain of macros or includes are shown at each of its ends.
const CHAIN_END: usize = 4;

/// How many lines may lie between two places that share a snippet.
const NEAR: u32 = 200;

pub(super) fn render(diagnostic: &Diagnostic, color: bool) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    let mut labels: Vec<&Label> = diagnostic.labels.iter().chain(ends(&diagnostic.expansions)).collect();
    if let Some(location) = &diagnostic.location {
        let is_near = |label: &mut &Label| {
            std::sync::Arc::ptr_eq(&label.location.text, &location.text)
                && label.location.line.abs_diff(location.line) <= NEAR
        };
        let near: Vec<_> = labels.extract_if(.., is_near).collect();
        group = group.element(snippet(location, AnnotationKind::Primary, "", &near));
    }
    for label in labels {
        group = group.element(snippet(&label.location, AnnotationKind::Context, &label.text, &[]));
    }
    let includes = ends(&diagnostic.included_from).map(|location| format!("included from {location}"));
    let group = group.elements(diagnostic.notes.iter().cloned().chain(includes).map(|note| Level::NOTE.message(note)));
    if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}

fn ends<T>(chain: &[T]) -> impl Iterator<Item = &T> {
    let (head, rest) = chain.split_at(chain.len().min(CHAIN_END));
    head.iter().chain(&rest[rest.len().saturating_sub(CHAIN_END)..])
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
    let end =
        marks().map(|(location, ..)| location.bytes.end.max(location.line_start + location.source_line().len())).max();
    let start = first.line_start;
    let annotations = marks().map(|(location, kind, text)| {
        kind.span(location.bytes.start - start..location.bytes.end - start).label((!text.is_empty()).then_some(text))
    });
    Snippet::source(location.text.get(start..end.unwrap_or(start)).unwrap_or_default())
        .path(&*location.path)
        .line_start(first.line as usize)
        .annotations(annotations)
}
