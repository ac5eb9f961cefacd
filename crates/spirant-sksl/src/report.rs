//! The stretch of text that an error is about, and Skia's way to print that.

use std::fmt::Write;
use std::ops::Range;

use spirant_source::{Diagnostic, Pos};

/// Offsets in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The place of what concerns the whole program.
    pub const NONE: Self = Self { start: u32::MAX, end: u32::MAX };

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// How much of a line is shown on each side of an error.
const CONTEXT: usize = 100;

/// The errors of `text`, whose first byte is at `start`, as `skslc` prints them.
pub fn classic_log(text: &str, start: Pos, errors: &[Diagnostic]) -> String {
    let mut log = String::new();
    for diagnostic in errors {
        match &diagnostic.focus.offsets(start) {
            Some(bytes) => {
                let line = text[..bytes.start].matches('\n').count() + 1;
                _ = writeln!(log, "error: {line}: {}", diagnostic.classic);
                underline(&mut log, text, bytes);
            }
            None => _ = writeln!(log, "error: {}", diagnostic.classic),
        }
    }
    _ = writeln!(log, "{} error{}", errors.len(), if errors.len() == 1 { "" } else { "s" });
    log
}

fn underline(log: &mut String, text: &str, bytes: &Range<usize>) {
    // The last character of the file is never shown.
    let text = &text[..text.floor_char_boundary(text.len().saturating_sub(1))];
    let Some((before, rest)) = text.split_at_checked(bytes.start) else { return };
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = bytes.start + rest.find('\n').unwrap_or(rest.len());
    let first = text.ceil_char_boundary(line_start.max(bytes.start.saturating_sub(CONTEXT)));
    let last = text.floor_char_boundary(line_end.min(bytes.end + CONTEXT));
    let ellipsis = |is_cut| if is_cut { "..." } else { "" };
    let expanded = |range: Range<usize>| text[range].replace('\t', "    ").replace('\0', " ");

    let lead = ellipsis(first > line_start);
    _ = writeln!(log, "{lead}{}{}", expanded(first..last), ellipsis(last < line_end));
    let indent = " ".repeat(lead.len() + expanded(first..bytes.start).len());
    let carets = "^".repeat(expanded(bytes.start..bytes.end.clamp(bytes.start, line_end)).len().max(1));
    _ = writeln!(log, "{indent}{carets}{}", ellipsis(bytes.end > line_end + 1));
}
