//! The edits that a diagnostic offers.

use std::ops::Range;
use std::sync::Arc;

use spirant::Diagnostic;

use super::problems::place_of;
use crate::Place;
use crate::text::{directive, line_at};

/// One edit that is likely to mend a problem.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What a menu calls it.
    pub title: String,
    /// The text to replace.
    pub place: Place,
    /// What to write there.
    pub replacement: String,
}

/// Its suggestions, and the directives that its notes quote. Those go into the file at `path`.
pub fn of(diagnostic: &Diagnostic, path: &Arc<str>, text: &str) -> Vec<Fix> {
    let suggested = diagnostic.suggestions.iter().filter(|suggestion| !suggestion.location.path.starts_with('<'));
    let suggested = suggested.map(|suggestion| {
        let verb = if suggestion.location.bytes.is_empty() { "Insert" } else { "Change to" };
        Fix {
            title: format!("{verb} `{}`", suggestion.replacement),
            place: place_of(&suggestion.location),
            replacement: suggestion.replacement.clone(),
        }
    });
    let advice = diagnostic.notes.iter().filter(|note| !note.starts_with("did you mean"));
    let quoted = advice.filter_map(|note| note.split('`').nth(1));
    suggested.chain(quoted.filter_map(|line| directive_fix(line, path, text))).collect()
}

fn directive_fix(line: &str, path: &Arc<str>, text: &str) -> Option<Fix> {
    let newline = if text[line_at(text, 0)].ends_with('\r') { "\r\n" } else { "\n" };
    let (verb, bytes, replacement) = match (directive(line).filter(|(_, rest)| !rest.is_empty())?.0, version_line(text))
    {
        ("version", Some(old)) => ("Change to", old, line.to_owned()),
        ("extension", Some(version)) => ("Add", version.end..version.end, format!("{newline}{line}")),
        ("extension", None) => ("Add", 0..0, format!("{line}{newline}")),
        ("version", None) if !crate::is_header(path.as_ref().as_ref()) => ("Add", 0..0, format!("{line}{newline}")),
        _ => return None,
    };
    Some(Fix { title: format!("{verb} `{line}`"), place: Place { path: path.clone(), bytes }, replacement })
}

/// Without a comment at its end.
fn version_line(text: &str) -> Option<Range<usize>> {
    let mut lines = text.match_indices("version").map(|(offset, _)| line_at(text, offset));
    let line = lines.find(|line| directive(&text[line.clone()]).is_some_and(|(name, _)| name == "version"))?;
    Some(line.start..line.start + text[line].split('/').next()?.trim_end().len())
}
