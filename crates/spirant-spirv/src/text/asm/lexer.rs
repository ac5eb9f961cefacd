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

/// The tokens of a text. It sees one token and the start of the next, since an instruction ends only where another
/// is seen to begin.
pub struct Lexer<'a> {
    text: &'a [u8],
    start: usize,
    end: usize,
    next_start: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let mut lexer = Self { text, start: 0, end: 0, next_start: token_start(text, start_of(text)) };
        lexer.advance();
        lexer
    }

    #[inline]
    pub fn peek(&self) -> Token<'a> {
        Token { text: &self.text[self.start..self.end], offset: self.start }
    }

    #[inline]
    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.advance();
        token
    }

    fn advance(&mut self) {
        self.start = self.next_start;
        self.end = token_end(self.text, self.start);
        self.next_start = token_start(self.text, self.end);
    }

    /// Whether the text ends here, or goes on with an opcode or with `%result =`.
    #[inline]
    pub fn at_boundary(&self) -> bool {
        match self.peek().text {
            [b'%', ..] => self.text.get(self.next_start) == Some(&b'='),
            [] | [b'O', b'p', b'A'..=b'Z', ..] => true,
            _ => false,
        }
    }
}

/// The offset after any byte-order mark.
pub fn start_of(text: &[u8]) -> usize {
    const MARK: &[u8] = "\u{feff}".as_bytes();
    if text.starts_with(MARK) { MARK.len() } else { 0 }
}

#[inline]
fn class(text: &[u8], at: usize) -> Option<Byte> {
    text.get(at).map(|&byte| BYTES[usize::from(byte)])
}

/// Skips white space and comments.
#[inline]
fn token_start(text: &[u8], mut at: usize) -> usize {
    loop {
        match class(text, at) {
            Some(Byte::Space) => at += 1 + spaces(chunk(text, at + 1)),
            Some(Byte::Comment) => at = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |end| at + end),
            _ => return at,
        }
    }
}

#[inline]
fn token_end(text: &[u8], start: usize) -> usize {
    let mut at = start;
    loop {
        while class(text, at) == Some(Byte::Plain) {
            at += 1 + plain_bytes(chunk(text, at + 1));
        }
        match class(text, at) {
            Some(Byte::Escape) => at = text.len().min(at + 2),
            Some(Byte::Quote) => at = string_end(text, at + 1),
            Some(Byte::Punctuation) if at == start => return at + 1,
            _ => return at,
        }
    }
}

/// A 1 in every byte. Tokens are short and of no predictable length, so they are measured eight bytes at a time.
const EACH_BYTE: u64 = u64::MAX / 0xff;

/// The eight bytes at `at`, the first one lowest. Near the end of the text it is 0, which starts no run.
#[inline]
fn chunk(text: &[u8], at: usize) -> u64 {
    text.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u64::from_le_bytes(bytes))
}

/// How many spaces a chunk starts with.
#[inline]
fn spaces(chunk: u64) -> usize {
    (chunk ^ (EACH_BYTE * u64::from(b' '))).trailing_zeros() as usize / 8
}

/// How many bytes at the start of a chunk are sure to be plain. All others are below `-`, or are `;` or `\`.
#[inline]
fn plain_bytes(chunk: u64) -> usize {
    // The top bit is set in the first byte that is below the limit, and in none before it.
    let below = |chunk: u64, limit: u8| chunk.wrapping_sub(EACH_BYTE * u64::from(limit)) & !chunk & (EACH_BYTE << 7);
    let equal = |byte: u8| below(chunk ^ (EACH_BYTE * u64::from(byte)), 1);
    (below(chunk, b'-') | equal(b';') | equal(b'\\')).trailing_zeros() as usize / 8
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
