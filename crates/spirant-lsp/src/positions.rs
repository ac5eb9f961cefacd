//! Between offsets in bytes, and lines and columns as the editor counts them.

use std::sync::Arc;

use lsp_types::{Position, PositionEncodingKind, Range};

/// The units of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn of_kind(kind: &PositionEncodingKind) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|encoding| encoding.kind() == *kind)
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn width(self, character: char) -> u32 {
        match self {
            Self::Utf8 => character.len_utf8() as u32,
            Self::Utf16 => character.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }

    pub fn length(self, text: &str) -> u32 {
        if text.is_ascii() { text.len() as u32 } else { text.chars().map(|character| self.width(character)).sum() }
    }
}

/// A text with the start of each line. To the protocol, LF, CRLF and CR each end one.
pub struct Lines {
    pub text: Arc<str>,
    starts: Vec<usize>,
    /// The end of each character that is not ASCII, and by how much the bytes up to there outnumber the units. So a
    /// column takes no walk along its line, which in a minified shader is all of the text.
    surpluses: Vec<(usize, usize)>,
    encoding: Encoding,
}

impl Lines {
    pub fn new(text: Arc<str>, encoding: Encoding) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
        let ends = ends.filter(|&end| !text.as_bytes()[end..].starts_with(b"\r\n"));
        let starts = [0].into_iter().chain(ends.map(|end| end + 1)).collect();
        let mut surplus = 0;
        let unusual = if text.is_ascii() { "" } else { &text };
        let surpluses = unusual.char_indices().filter(|(_, character)| !character.is_ascii()).map(|(at, character)| {
            surplus += character.len_utf8() - encoding.width(character) as usize;
            (at + character.len_utf8(), surplus)
        });
        Self { surpluses: surpluses.collect(), text, starts, encoding }
    }

    /// A position past the end of its line or of the text stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let mut column = 0;
        let mut characters = self.text[start..].char_indices();
        let end = characters.find(|&(_, character)| {
            column += self.encoding.width(character);
            column > position.character || matches!(character, '\n' | '\r')
        });
        end.map_or(self.text.len(), |(length, _)| start + length)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        Position::new(line as u32, (self.units_before(offset) - self.units_before(self.starts[line])) as u32)
    }

    fn units_before(&self, offset: usize) -> usize {
        let passed = &self.surpluses[..self.surpluses.partition_point(|&(end, _)| end <= offset)];
        offset - passed.last().map_or(0, |&(_, surplus)| surplus)
    }

    pub fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }
}

#[test]
fn columns_count_the_units_of_the_encoding() {
    for (encoding, column) in [(Encoding::Utf8, 6), (Encoding::Utf16, 3), (Encoding::Utf32, 2)] {
        let lines = Lines::new("a\r\nß\ré🙂c\n".into(), encoding);
        assert_eq!(lines.position(12), Position::new(2, column));
        assert_eq!(lines.offset(Position::new(2, column)), 12);
        assert_eq!([Position::new(0, 9), Position::new(9, 0)].map(|position| lines.offset(position)), [1, 14]);
    }
}
