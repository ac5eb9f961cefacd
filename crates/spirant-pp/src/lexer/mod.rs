//! Cuts one file into tokens.

mod space;
mod strings;

use std::ops::Range;
use std::sync::Arc;

use spirant_source::{File, Pos, limits};

pub(crate) use self::strings::Header;
use crate::lanes::{self, Lanes};
use crate::problems::*;
use crate::scan::{self, Lexeme, Start, Window};
use crate::{Host, Suffix, Token, TokenKind, Usage, number};

/// A window, and a space before it.
const AHEAD: usize = size_of::<Window>() + 1;
const AT_LINE_START: u8 = Token::STARTS_LINE | Token::SPACED;

/// What a reader must still do about a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Identifier,
    /// A sound number, or punctuation that is no `#` and that every language has.
    Plain,
    Newline,
    /// It may be anything.
    Other,
}

impl Class {
    #[inline]
    pub(crate) fn of(token: &Token) -> Self {
        match token.kind {
            TokenKind::Identifier => Self::Identifier,
            TokenKind::Newline => Self::Newline,
            TokenKind::Hash | TokenKind::HashHash | TokenKind::ColonColon => Self::Other,
            TokenKind::Integer | TokenKind::Float if !token.has(Token::FLAWED) => Self::Plain,
            kind if kind.is_punctuation() => Self::Plain,
            _ => Self::Other,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Lexer {
    text: Arc<str>,
    start: Pos,
    offset: usize,
    /// The end of the text and as many zeros, so that there is a whole window at any offset.
    tail: [[u8; AHEAD]; 2],
    /// The flags of the next token: none within a line.
    flags: u8,
    /// The last `//` comment. The classic messages place a newline at the start of the comment that it ends.
    line_comment: Range<Pos>,
    /// The text is within an `#if` group, where literals are not held to the version of the language.
    pub is_conditional: bool,
    /// A string names a file, as in `#line`, so in GLSL a backslash in it is part of the path.
    pub reads_paths: bool,
    is_c: bool,
}

impl Lexer {
    pub(crate) fn new(file: &File, is_conditional: bool, is_c: bool) -> Self {
        let (text, mut tail) = (file.text.clone(), [[0; AHEAD]; 2]);
        let kept = text.len().min(AHEAD);
        tail[0][AHEAD - kept..].copy_from_slice(&text.as_bytes()[text.len() - kept..]);
        Self { text, start: file.start, tail, flags: AT_LINE_START, is_conditional, is_c, ..Self::default() }
    }

    /// The last byte that was read.
    #[inline]
    pub(crate) fn here(&self) -> Pos {
        self.start.advanced(self.offset.saturating_sub(1))
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.rest().is_empty()
    }

    pub(crate) fn skip_to_end(&mut self) {
        self.offset = self.text.len();
    }

    /// The next byte to read.
    #[inline]
    fn ahead(&self) -> Pos {
        self.start.advanced(self.offset)
    }

    #[inline]
    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.offset..]
    }

    #[inline]
    fn peek(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.offset + ahead).copied()
    }

    /// The bytes from `offset` on.
    #[inline(always)]
    fn window(&self) -> &[u8; AHEAD] {
        // An offset of 32 bits cannot overflow, which spares a check.
        let start = self.offset as u32 as usize;
        let whole = self.text.as_bytes().get(start..start + AHEAD).and_then(<[u8]>::first_chunk);
        whole.unwrap_or_else(|| self.last_window())
    }

    #[cold]
    #[inline(always)]
    fn last_window(&self) -> &[u8; AHEAD] {
        self.tail.as_flattened()[AHEAD - self.rest().len()..].first_chunk().unwrap_or(&self.tail[1])
    }

    /// Most tokens are a short name or one sign, after at most one space. Those are all that is inlined.
    #[inline(always)]
    pub(crate) fn read(&mut self, token: &mut Token, host: &mut impl Host) -> Class {
        loop {
            let ahead = self.window();
            let is_spaced = ahead[0] == b' ';
            let window: &Window = ahead[usize::from(is_spaced)..].first_chunk().unwrap_or(&[0; _]);
            let (offset, flags) =
                (self.offset + usize::from(is_spaced), self.flags | (Token::SPACED * u8::from(is_spaced)));
            let at = self.start.advanced(offset);
            return match scan::start(window[0]) {
                Start::Sign { kind, joins } if !scan::may_join(joins, window[1]) => {
                    *token = Token { flags, ..Token::new(kind, at) };
                    (self.offset, self.flags) = (offset + 1, 0);
                    if kind == TokenKind::Hash { Class::Other } else { Class::Plain }
                }
                Start::Word
                    if let length = lanes::run(window, Lanes::word)
                        && window.get(length).is_some_and(|&next| next != b'\\') =>
                {
                    let name = host.tables().0.intern_start(window, length, || &self.text[offset..offset + length]);
                    *token = Token { flags, ..Token::named(TokenKind::Identifier, name, at) };
                    (self.offset, self.flags) = (offset + length, 0);
                    Class::Identifier
                }
                start => {
                    (self.offset, self.flags) = (offset, flags);
                    match start {
                        Start::Digit if !self.is_c => self.read_number(token, host),
                        Start::Word => self.read_long_word(token, host),
                        Start::Newline => {
                            self.read_newline(token);
                            Class::Newline
                        }
                        Start::Space | Start::Sign { kind: TokenKind::Slash, .. } if self.skip_space(host) => continue,
                        _ => self.read_other(token, host),
                    }
                }
            };
        }
    }

    #[inline(never)]
    fn read_long_word(&mut self, token: &mut Token, host: &mut impl Host) -> Class {
        let length = lanes::run(self.rest(), Lanes::word);
        if self.peek(length) == Some(b'\\') {
            return self.read_other(token, host);
        }
        *token = named_token(TokenKind::Identifier, &self.text[self.offset..][..length], self.ahead(), host);
        token.flags = std::mem::take(&mut self.flags);
        self.offset += length;
        Class::Identifier
    }

    #[inline(never)]
    fn read_number(&mut self, token: &mut Token, host: &mut impl Host) -> Class {
        let rest = self.rest();
        let lexeme = number::lexeme(rest);
        if rest.get(lexeme.length) == Some(&b'\\') {
            return self.read_other(token, host);
        }
        *token = plain_token(lexeme, rest, self.ahead(), self.is_conditional, host);
        token.flags |= std::mem::take(&mut self.flags);
        self.offset += lexeme.length;
        if lexeme.flaw.is_none() { Class::Plain } else { Class::Other }
    }

    /// Reads any token, where no space or comment is ahead.
    #[inline(never)]
    fn read_other(&mut self, token: &mut Token, host: &mut impl Host) -> Class {
        let flags = std::mem::take(&mut self.flags);
        *token = match self.rest() {
            [b'"', ..] => self.string(host),
            _ => {
                let text = &self.text[self.offset..];
                let lexeme = scan::lexeme_of(text, self.is_c);
                if text.as_bytes().get(lexeme.length) == Some(&b'\\') {
                    self.continued_token(host)
                } else {
                    let at = self.ahead();
                    self.offset += lexeme.length;
                    self::token(lexeme, &text[..lexeme.length], at, self.is_conditional, host)
                }
            }
        };
        token.flags |= flags;
        Class::of(token)
    }

    #[inline]
    fn read_newline(&mut self, token: &mut Token) {
        let ends_comment = self.line_comment.end == self.ahead();
        self.offset += if self.window().starts_with(b"\r\n") { 2 } else { 1 };
        let at = if ends_comment { self.line_comment.start } else { self.here() };
        *token = Token { flags: self.flags, ..Token::new(TokenKind::Newline, at) };
        self.flags = AT_LINE_START;
    }

    #[cold]
    fn continued_token(&mut self, host: &mut impl Host) -> Token {
        let (text, at) = (&self.text[self.offset..], self.ahead());
        let spelling = scan::first_spelling(text, self.is_c);
        let length = scan::spliced(text).take(spelling.chars().count()).last().map_or(0, |(_, end)| end);
        if length > spelling.len() {
            memchr::memchr_iter(b'\\', &text.as_bytes()[..length])
                .for_each(|backslash| host.check(at.advanced(backslash), Usage::Continuation));
        }
        self.offset += length;
        token(scan::lexeme_of(&spelling, self.is_c), &spelling, at, self.is_conditional, host)
    }
}

/// Makes a token of a lexeme that is spelt `text`.
#[inline(always)]
pub(crate) fn token(lexeme: Lexeme, text: &str, at: Pos, is_conditional: bool, host: &mut impl Host) -> Token {
    match lexeme.kind {
        TokenKind::Identifier | TokenKind::Literal => named_token(lexeme.kind, text, at, host),
        _ => plain_token(lexeme, text.as_bytes(), at, is_conditional, host),
    }
}

#[inline(always)]
fn named_token(kind: TokenKind, mut text: &str, at: Pos, host: &mut impl Host) -> Token {
    if text.len() > limits::TOKEN_BYTES {
        host.report(at, &NameTooLong { most: limits::TOKEN_BYTES });
        text = &text[..limits::TOKEN_BYTES];
    }
    Token::named(kind, host.tables().0.intern(text), at)
}

/// Makes a token of a lexeme that has no name, and that `text` starts with.
#[inline(always)]
fn plain_token(lexeme: Lexeme, text: &[u8], at: Pos, is_conditional: bool, host: &mut impl Host) -> Token {
    let Lexeme { kind, suffix, value, flaw, .. } = lexeme;
    if suffix != Suffix::None && !is_conditional {
        let radix = if kind == TokenKind::Integer { number::radix(text) } else { 10 };
        host.check(at, Usage::Suffix { suffix, radix });
    }
    Token { kind, suffix, flags: if flaw.is_some() { Token::FLAWED } else { 0 }, at, value }
}

/// Says what is wrong with a malformed number.
#[cold]
pub(crate) fn report_flaw(token: &mut Token, host: &mut impl Host) {
    token.set(Token::FLAWED, false);
    let (names, sources) = host.tables();
    let spelling = token.spelling(names, sources).into_owned();
    let flaw = scan::lexeme(&spelling).flaw;
    // The classic log has both complaints about an overlong decimal or octal number.
    if spelling.len() > limits::TOKEN_BYTES && matches!(flaw, Some(DecimalTooBig | OctalTooBig)) {
        host.report(token.at, &NumberTooLong);
    }
    if let Some(flaw) = flaw {
        host.report(token.at, &flaw);
    }
}
