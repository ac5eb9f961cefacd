//! Indented text.

use std::fmt;

/// Deeper blocks are indented no further, which keeps the text linear in size.
const DEEPEST_INDENT: usize = 32;

pub struct Text {
    text: String,
    depth: usize,
}

impl Default for Text {
    /// With room for a few lines, which would otherwise be moved five times as they grow.
    fn default() -> Self {
        Self { text: String::with_capacity(256), depth: 0 }
    }
}

impl Text {
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// An index, a length or the like, which is mostly one digit.
    #[inline]
    pub fn count(&mut self, number: u32) {
        if number < 10 { self.letter(b'0' + number as u8) } else { self.integer(number) }
    }

    /// `letter` is in ASCII.
    #[inline]
    pub fn letter(&mut self, letter: u8) {
        self.text.push(char::from(letter & 0x7f));
    }

    pub fn integer(&mut self, number: impl itoa::Integer) {
        self.push(itoa::Buffer::new().format(number));
    }

    /// Starts a line.
    pub fn line(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        (0..self.depth.min(DEEPEST_INDENT)).for_each(|_| self.push("    "));
    }

    /// Leaves a line empty, unless that would be the first, or follow an empty one or a brace that opens.
    pub fn blank_line(&mut self) {
        if !(self.text.is_empty() || self.text.ends_with(['\n', '{'])) {
            self.text.push('\n');
        }
    }

    /// ` {`
    pub fn open(&mut self) {
        self.push(" {");
        self.depth += 1;
    }

    /// `}`, on a line of its own.
    pub fn close(&mut self) {
        self.depth -= 1;
        self.line();
        self.push("}");
    }

    /// Puts other text, which has lines of its own, after this.
    pub fn append(&mut self, other: &Self) {
        if !other.text.is_empty() {
            self.blank_line();
            self.line();
            self.push(&other.text);
        }
    }

    /// The text, with a last newline.
    pub fn finish(mut self) -> String {
        self.text.push('\n');
        self.text
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}
