//! The text of a program, and what a [`Pos`] in it means.
//!
//! A position has two readings. Its [`Place`] is what the original tools print and what debug information records:
//! it obeys `#line`, and puts all that a macro produces at the end of the macro's call. Its [`Span`] is where the
//! token really stands.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::lines::Lines;
use crate::position::ExpandedToken;
use crate::recorder::Recorder;
use crate::{Extent, IndexVec, Name, Pos, limits};

crate::index! {
    /// One reading of a file: a file that is included twice has two.
    pub struct FileId
}

crate::index! {
    /// One call of a macro.
    pub struct ExpansionId
}

/// What `__FILE__` and the classic messages call a source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SourceName {
    Number(i32),
    Path(Arc<str>),
}

impl fmt::Display for SourceName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Path(path) => path.fmt(formatter),
        }
    }
}

/// A position as `#line` has it. Lines and columns count from 1, columns in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    pub source: &'a SourceName,
    pub line: i32,
    pub column: u32,
}

/// Some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: FileId,
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub name: Name,
    /// The macro's name where it is called.
    pub call: Pos,
    /// The last byte that had been read from a file when the macro was expanded.
    pub end: Pos,
}

/// From byte `from` on, lines belong to `source` and their numbers are off by `shift`.
#[derive(Clone, Debug)]
struct Numbering {
    from: usize,
    source: SourceName,
    shift: i32,
}

#[derive(Clone, Debug)]
pub struct File {
    pub path: Arc<str>,
    pub text: Arc<str>,
    /// The `#include` that brought it in, or [`Pos::NONE`].
    pub included_at: Pos,
    /// The position of its first byte.
    pub start: Pos,
    numberings: Vec<Numbering>,
    lines: OnceLock<Lines>,
}

impl File {
    /// The real line that holds the byte at `offset`, counted from 1, and the offset at which that line starts.
    #[inline]
    pub fn line_at(&self, offset: usize) -> (u32, usize) {
        self.lines().at(offset.min(self.text.len()))
    }

    #[inline]
    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(&self.text))
    }

    /// Whether a `#line` has been obeyed in it.
    pub fn is_renumbered(&self) -> bool {
        self.numberings.len() > 1
    }

    /// What the file is called before any `#line`.
    pub fn source_name(&self) -> &SourceName {
        &self.numberings[0].source
    }
}

/// All files of a program and all macro calls in them. `sources[id]` gives a [`File`].
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: IndexVec<FileId, File>,
    starts: Vec<Pos>,
    size: usize,
    expansions: IndexVec<ExpansionId, Expansion>,
    /// For each token that came out of a macro: where it is written, and the call that produced it.
    expanded: IndexVec<ExpandedToken, (Pos, ExpansionId)>,
    /// There is one only if an editor asks.
    pub recorder: Option<Box<Recorder>>,
    pub(crate) is_recording: bool,
}

impl Sources {
    /// Adds a file, unless that would pass [`limits::SOURCE_BYTES`].
    pub fn add(&mut self, path: Arc<str>, source: SourceName, text: Arc<str>, included_at: Pos) -> Option<FileId> {
        // One position is left between files, so that the end of each has its own.
        let start = Pos::NONE.advanced(self.size + 1);
        self.size = Some(self.size + 1 + text.len()).filter(|&size| size <= limits::SOURCE_BYTES)?;
        self.starts.push(start);
        let numberings = vec![Numbering { from: 0, source, shift: 0 }];
        let file = File { path, text, included_at, start, numberings, lines: OnceLock::new() };
        if let Some(recorder) = &mut self.recorder {
            recorder.note_file(&file);
        }
        Some(self.files.push(file))
    }

    pub fn files(&self) -> impl Iterator<Item = (FileId, &File)> {
        self.files.iter()
    }

    /// Obeys a `#line`: the line that holds `from` gets the number `line`, and later ones follow it.
    pub fn renumber(&mut self, from: Pos, line: i32, source: SourceName) {
        if let Some((id, from)) = self.locate(from) {
            let file = &mut self.files[id];
            let shift = line.wrapping_sub(file.line_at(from).0 as i32);
            file.numberings.push(Numbering { from, source, shift });
        }
    }

    #[inline]
    pub fn add_expansion(&mut self, expansion: Expansion) -> ExpansionId {
        self.expansions.push(expansion)
    }

    /// The position of the token written at `written` when it comes out of a macro.
    #[inline]
    pub fn expanded(&mut self, written: Pos, by: ExpansionId) -> Pos {
        Pos::of_expanded(self.expanded.push((written, by)))
    }

    /// The file that holds a position which is not from a macro, and the offset in it.
    #[inline]
    pub fn locate(&self, at: Pos) -> Option<(FileId, usize)> {
        let index = self.starts.partition_point(|&start| start <= at).checked_sub(1)?;
        Some((crate::Index::new(index), (at.0 - self.starts[index].0) as usize))
    }

    fn origin(&self, at: Pos) -> Option<(Pos, &Expansion)> {
        let &(written, by) = self.expanded.get(at.expanded_token()?)?;
        Some((written, &self.expansions[by]))
    }

    /// A position in a file that stands for `at`. Within one file, these are in the order of the token stream.
    #[inline]
    pub fn anchor(&self, at: Pos) -> Pos {
        self.origin(at).map_or(at, |(_, expansion)| expansion.end)
    }

    /// Where a token is written: for one out of a macro, in the macro's definition or among its arguments.
    pub fn written(&self, at: Pos) -> Pos {
        self.origin(at).map_or(at, |(written, _)| written)
    }

    /// The place of a position. That of [`Pos::NONE`] is line 0 of source 0.
    #[inline]
    pub fn place(&self, at: Pos) -> Place<'_> {
        let Some((id, offset)) = self.locate(self.anchor(at)) else {
            return Place { source: &SourceName::Number(0), line: 0, column: 0 };
        };
        let file = &self.files[id];
        let numbering = &file.numberings[file.numberings.partition_point(|numbering| numbering.from <= offset) - 1];
        // A place is where a reader stands after the byte, so a newline is at column 0 of the next line.
        let after = file.text.len().min(offset + 1);
        let (line, line_start) = file.line_at(after);
        // Looking past the name of a macro at the end of a line costs that reader one more column.
        let ends_line =
            at.is_expanded() && matches!(file.text.as_bytes()[offset..], [last, b'\n' | b'\r', ..] if last != b')');
        let column = (after - line_start) as u32 + u32::from(ends_line);
        Place { source: &numbering.source, line: (line as i32).wrapping_add(numbering.shift), column }
    }

    /// The [anchors](Self::anchor) from that of `at` on whose places are on the same line, until a `#line` is obeyed.
    pub fn rest_of_line(&self, at: Pos) -> Range<Pos> {
        let start = self.anchor(at);
        let Some((id, offset)) = self.locate(start) else { return start..start };
        let file = &self.files[id];
        start..file.start.advanced(file.lines().next_newline(offset + 1).unwrap_or(file.text.len()))
    }

    /// The bytes of an extent, where its token is [written](Self::written).
    pub fn span(&self, extent: impl Into<Extent>) -> Option<Span> {
        let Extent { at, reach } = extent.into();
        let (file, start) = self.locate(self.written(at))?;
        let text = &self.files[file].text;
        Some(Span { file, bytes: reach.bytes(text, text.floor_char_boundary(start)) })
    }

    /// The text of a file from where the token at a position is [written](Self::written) to its end.
    pub fn text_from(&self, at: Pos) -> &str {
        self.locate(self.written(at)).and_then(|(file, start)| self.files[file].text.get(start..)).unwrap_or("")
    }

    /// The macro calls whose definitions a token went through, the innermost first.
    pub fn macro_chain(&self, at: Pos) -> impl Iterator<Item = &Expansion> {
        let defined_by = |at| {
            let (written, expansion) = self.origin(at)?;
            let call = if expansion.call.is_expanded() { self.anchor(expansion.call) } else { expansion.call };
            let is_argument = (call..=expansion.end).contains(&written);
            (!is_argument).then_some(expansion)
        };
        std::iter::successors(defined_by(at), move |expansion| defined_by(expansion.call))
    }

    /// The `#include` directives that led to a file, the innermost first.
    pub fn include_chain(&self, file: FileId) -> impl Iterator<Item = Span> {
        let includer = |file: FileId| self.span(self.files[file].included_at);
        std::iter::successors(includer(file), move |span| includer(span.file))
    }
}

impl std::ops::Index<FileId> for Sources {
    type Output = File;

    fn index(&self, file: FileId) -> &File {
        &self.files[file]
    }
}
