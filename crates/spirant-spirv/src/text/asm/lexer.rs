//! Splits assembly into tokens.

/// A run of text between separators, or one of `(`, `,` and `)`. It is empty at the end of the text.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a [u8],
    /// In bytes from the start of the text.
    pub offset: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Byte {
    Plain,
    Space,
    Comment,
    Punctuation,
    Quote,
    Escape,
}

static BYTES: [Byte; 256] = {
    let mut table = [Byte::Plain; 256];
    [table[b' ' as usize], table[b'\t' as usize], table[b'\r' as usize], table[b'\n' as usize]] = [Byte::Space; 4];
    [table[b'(' as usize], table[b',' as usize], table[b')' as usize]] = [Byte::Punctuation; 3];
    table[b';' as usize] = Byte::Comment;
    table[b'"' as usize] = Byte::Quote;
    table[b'\\' as usize] = Byte::Escape;
    table
};

/// The tokens of a text, with two in view: an instruction ends only where the next one is seen to start.
pub struct Lexer<'a> {
    text: &'a [u8],
    first: Token<'a>,
    second: Token<'a>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let first = scan(text, 0);
        Self { text, first, second: scan(text, first.offset + first.text.len()) }
    }

    #[inline]
    pub fn peek(&self) -> Token<'a> {
        self.first
    }

    #[inline]
    pub fn take(&mut self) -> Token<'a> {
        let third = scan(self.text, self.second.offset + self.second.text.len());
        std::mem::replace(&mut self.first, std::mem::replace(&mut self.second, third))
    }

    /// Whether the text ends here, or goes on with an opcode or with `%result =`.
    #[inline]
    pub fn at_boundary(&self) -> bool {
        match self.first.text {
            [b'%', ..] => matches!(self.second.text, b"="),
            [] | [b'O', b'p', b'A'..=b'Z', ..] => true,
            _ => false,
        }
    }
}

#[inline]
fn scan(text: &[u8], mut at: usize) -> Token<'_> {
    let class = |at: usize| text.get(at).map(|&byte| BYTES[usize::from(byte)]);
    loop {
        match class(at) {
            Some(Byte::Space) => at += 1,
            Some(Byte::Comment) => at = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |end| at + end),
            Some(Byte::Punctuation) => return Token { text: &text[at..=at], offset: at },
            _ => break,
        }
    }
    let offset = at;
    loop {
        match class(at) {
            Some(Byte::Plain) => at += 1,
            Some(Byte::Escape) => at += 2,
            Some(Byte::Quote) => at = string_end(text, at + 1),
            _ => return Token { text: &text[offset..at.min(text.len())], offset },
        }
    }
}

/// The offset after the quote that closes the string whose contents start at `at`.
fn string_end(text: &[u8], mut at: usize) -> usize {
    while let Some(found) = text.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        at += found + 1;
        if text[at - 1] == b'"' {
            return at;
        }
        at += 1;
    }
    text.len()
}
