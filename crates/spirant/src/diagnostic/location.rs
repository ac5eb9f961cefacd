//! Where a diagnostic is.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A stretch of a file. `#line` has no bearing on it.
#[derive(Clone, PartialEq, Eq)]
pub struct Location {
    /// As the [`Source`](crate::Source) or the [`Includer`](crate::Includer) gave it.
    pub path: Arc<str>,
    /// Where it starts, counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
    /// Where it ends.
    pub end_line: u32,
    /// That of the first character after it.
    pub end_column: u32,
    /// Offsets in the text of the file, once that is UTF-8 without a byte-order mark.
    pub bytes: Range<usize>,
    pub(super) text: Arc<str>,
    pub(super) line_start: usize,
}

impl Location {
    /// `line` holds the first of the `bytes`, and starts at the offset `line_start`.
    pub(super) fn new(path: Arc<str>, text: Arc<str>, bytes: Range<usize>, line: u32, line_start: usize) -> Self {
        let column = text[line_start..bytes.start].chars().count() as u32 + 1;
        let (end_line, end_column) = text[bytes.clone()].chars().fold((line, column), |(line, column), character| {
            if character == '\n' { (line + 1, 1) } else { (line, column + 1) }
        });
        Self { path, line, column, end_line, end_column, bytes, text, line_start }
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
