//! Cuts one file into tokens: space, comments, line continuations and strings.

use std::ops::Range;
use std::sync::Arc;

use spirant_source::{File, Pos, Problem, limits};

use crate::problems::*;
use crate::scan::{self, Lexeme};
use crate::{Host, Request, Suffix, Token, TokenKind, Usage, c, number};

#[derive(Debug, Default)]
pub(crate) struct Lexer {
    text: Arc<str>,
    start: Pos,
    offset: usize,
    is_inside_line: bool,
    /// The last `//` comment. The classic messages place a newline at the start of the comment that it ends.
    line_comment: Range<Pos>,
    /// The text is within an `#if` group, where literals are not held to the version of the language.
    pub is_conditional: bool,
    is_c: bool,
}

impl Lexer {
    pub(crate) fn new(file: &File, is_conditional: bool, is_c: bool) -> Self {
        Self { text: file.text.clone(), start: file.start, is_conditional, is_c, ..Self::default() }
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

    #[inline(always)]
    pub(crate) fn read(&mut self, token: &mut Token, host: &mut dyn Host) {
        let mut flags = if self.is_inside_line { 0 } else { Token::STARTS_LINE | Token::SPACED };
        self.is_inside_line = true;
        if self.skip_space(host) {
            flags |= Token::SPACED;
        }
        let (text, at) = (&self.text[self.offset..], self.ahead());
        // Each arm finishes its own kind of token, which keeps the frequent ones short.
        let is_conditional = self.is_conditional;
        let length = match text.as_bytes() {
            [first, ..] if let Some(kind) = scan::lone_punctuation(*first) => {
                *token = Token::new(kind, at);
                Some(1)
            }
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => finish(token, scan::word(text), text, at, is_conditional, host),
            [b'\r' | b'\n' | b'"', ..] => None,
            _ if self.is_c => None,
            _ => finish(token, scan::lexeme(text), text, at, is_conditional, host),
        };
        match length {
            Some(length) => self.offset += length,
            None => *token = self.irregular_token(host),
        }
        token.flags |= flags;
    }

    /// A newline, a string, a token of C, or one that a backslash follows.
    #[inline]
    fn irregular_token(&mut self, host: &mut dyn Host) -> Token {
        match self.rest() {
            [b'\r', b'\n', ..] => self.newline(2),
            [b'\n' | b'\r', ..] => self.newline(1),
            [b'"', ..] => self.string(host),
            _ if self.is_c => self.c_token(host),
            _ => self.continued_token(host),
        }
    }

    #[inline(never)]
    fn c_token(&mut self, host: &mut dyn Host) -> Token {
        let text = &self.text[self.offset..];
        let lexeme = c::lexeme(text);
        if text.as_bytes().get(lexeme.length) == Some(&b'\\') {
            return self.continued_token(host);
        }
        let token = token(lexeme, &text[..lexeme.length], self.ahead(), true, host);
        self.offset += lexeme.length;
        token
    }

    #[inline]
    fn newline(&mut self, length: usize) -> Token {
        let ends_comment = self.line_comment.end == self.ahead();
        self.offset += length;
        self.is_inside_line = false;
        Token::new(TokenKind::Newline, if ends_comment { self.line_comment.start } else { self.here() })
    }

    #[cold]
    fn continued_token(&mut self, host: &mut dyn Host) -> Token {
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

    /// Passes blanks, comments and line continuations, and tells whether any of them counts as space.
    #[inline(always)]
    fn skip_space(&mut self, host: &mut dyn Host) -> bool {
        let is_spaced = self.peek(0) == Some(b' ');
        self.offset += usize::from(is_spaced);
        match self.peek(0) {
            Some(byte) if byte <= b' ' && byte != b'\n' || byte == b'/' || byte == b'\\' => {
                self.skip_more_space(host) | is_spaced
            }
            _ => is_spaced,
        }
    }

    #[inline(never)]
    fn skip_more_space(&mut self, host: &mut dyn Host) -> bool {
        let mut is_spaced = false;
        loop {
            match self.peek(0) {
                Some(b' ' | b'\t' | 0x0b | 0x0c) => self.offset += 1,
                Some(b'/') if matches!(self.peek(1), Some(b'/' | b'*' | b'\\')) && self.skip_comment(host) => {}
                Some(b'\\') if self.skip_continuation(host) => continue,
                _ => return is_spaced,
            }
            is_spaced = true;
        }
    }

    #[cold]
    fn skip_continuation(&mut self, host: &mut dyn Host) -> bool {
        let Some(length) = scan::continuation(self.rest()) else { return false };
        host.check(self.ahead(), Usage::Continuation);
        self.offset += length;
        true
    }

    /// Passes the comment that the slash ahead opens, if it does open one.
    #[inline(never)]
    fn skip_comment(&mut self, host: &mut dyn Host) -> bool {
        let at = self.ahead();
        let Some((opener @ ('/' | '*'), end)) = scan::spliced(&self.text[self.offset..]).nth(1) else { return false };
        self.offset += end;
        if opener == '/' {
            self.skip_line_comment(host);
            self.line_comment = at..self.ahead();
        } else {
            self.skip_block_comment(at, host);
        }
        true
    }

    fn skip_line_comment(&mut self, host: &mut dyn Host) {
        loop {
            self.offset += memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len());
            match scan::continuation(&self.text.as_bytes()[self.offset - 1..]) {
                Some(length) if host.allows(self.here(), Request::ContinuationInComment) => self.offset += length - 1,
                _ => return,
            }
        }
    }

    fn skip_block_comment(&mut self, at: Pos, host: &mut dyn Host) {
        while let Some(star) = memchr::memchr(b'*', self.rest()) {
            self.offset += star + 1;
            if let Some(('/', end)) = scan::spliced(&self.text[self.offset..]).next() {
                self.offset += end;
                return;
            }
        }
        self.skip_to_end();
        host.report(at, OPEN_COMMENT, &[]);
    }

    #[cold]
    fn string(&mut self, host: &mut dyn Host) -> Token {
        let at = self.ahead();
        self.offset += 1;
        let mut content = Vec::new();
        loop {
            match self.peek(0) {
                Some(b'"') => break self.offset += 1,
                None | Some(b'\n' | b'\r') => {
                    host.report(at, OPEN_STRING, &[]);
                    break;
                }
                Some(b'\\') if self.skip_continuation(host) => {}
                Some(b'\\') => content.extend(self.escape(at, host)),
                Some(byte) => {
                    content.push(byte);
                    self.offset += 1;
                }
            }
        }
        Token::named(TokenKind::String, host.tables().0.intern(&String::from_utf8_lossy(&content)), at)
    }

    fn escape(&mut self, at: Pos, host: &mut dyn Host) -> Option<u8> {
        self.offset += 1;
        let byte = match self.peek(0)? {
            b'0'..=b'7' => return self.escaped_number(8, 3),
            b'x' => {
                self.offset += 1;
                return self.escaped_number(16, usize::MAX).or_else(|| {
                    host.report(at, HEXADECIMAL_ESCAPE, &[]);
                    None
                });
            }
            letter if let Some(byte) = scan::escaped(letter) => byte,
            _ => {
                host.report(at, ESCAPE, &[]);
                return None;
            }
        };
        self.offset += 1;
        Some(byte)
    }

    fn escaped_number(&mut self, radix: u32, most: usize) -> Option<u8> {
        let digits = self.rest().iter().take(most).take_while(|&&byte| char::from(byte).is_digit(radix)).count();
        self.offset += digits;
        u32::from_str_radix(&self.text[self.offset - digits..self.offset], radix).ok().map(|value| value as u8)
    }

    /// Reads the `"file"` or `<file>` of an `#include`, in which nothing is an escape or a comment.
    pub(crate) fn header_name(&mut self, host: &mut dyn Host) -> Option<Header> {
        self.skip_space(host);
        let (at, is_system) = (self.ahead(), self.rest().first() == Some(&b'<'));
        let [b'<' | b'"', rest @ ..] = self.rest() else { return None };
        let length =
            memchr::memchr2(if is_system { b'>' } else { b'"' }, b'\n', rest).filter(|&end| rest[end] != b'\n')?;
        let name = self.text[self.offset + 1..][..length].to_owned();
        self.offset += length + 2;
        Some(Header { name, is_system, at })
    }

    /// Passes inactive text without making tokens of it, up to and including the next `#` that starts a line.
    pub(crate) fn skip_to_directive(&mut self, host: &mut dyn Host) -> bool {
        loop {
            if self.is_inside_line {
                self.skip_line(host);
            }
            self.skip_space(host);
            self.is_inside_line = true;
            match self.rest() {
                [] => return false,
                [b'#', ..] => break self.offset += 1,
                _ => {}
            }
        }
        true
    }

    fn skip_line(&mut self, host: &mut dyn Host) {
        let mut is_quoted = false;
        loop {
            let special = self.rest().iter().position(|byte| matches!(byte, b'\n' | b'\r' | b'/' | b'\\' | b'"'));
            self.offset += special.unwrap_or(self.rest().len());
            match self.peek(0) {
                None => return,
                Some(b'\n' | b'\r') => return self.offset += 1,
                Some(b'/') if !is_quoted && self.skip_comment(host) => continue,
                Some(b'\\') if is_quoted && matches!(self.peek(1), Some(b'"' | b'\\')) => self.offset += 1,
                Some(b'\\') if self.skip_continuation(host) => continue,
                Some(b'"') => is_quoted = !is_quoted,
                _ => {}
            }
            self.offset += 1;
        }
    }
}

pub(crate) struct Header {
    pub name: String,
    pub is_system: bool,
    pub at: Pos,
}

/// Makes `token` of the lexeme that `text` starts with and gives its length, unless a backslash may continue it.
#[inline(always)]
fn finish(
    token: &mut Token,
    lexeme: Lexeme,
    text: &str,
    at: Pos,
    is_conditional: bool,
    host: &mut dyn Host,
) -> Option<usize> {
    if text.as_bytes().get(lexeme.length) == Some(&b'\\') {
        return None;
    }
    *token = self::token(lexeme, &text[..lexeme.length], at, is_conditional, host);
    Some(lexeme.length)
}

/// Makes a token of a lexeme that is spelt `text`.
#[inline(always)]
pub(crate) fn token(lexeme: Lexeme, text: &str, at: Pos, is_conditional: bool, host: &mut dyn Host) -> Token {
    let Lexeme { kind, suffix, value, flaw, .. } = lexeme;
    if matches!(kind, TokenKind::Identifier | TokenKind::Literal) {
        if text.len() > limits::TOKEN_BYTES {
            host.report(at, NAME_TOO_LONG, &[limits::TOKEN_BYTES.into()]);
        }
        return Token::named(kind, host.tables().0.intern(&text[..text.len().min(limits::TOKEN_BYTES)]), at);
    }
    if suffix != Suffix::None && !is_conditional {
        let radix = if kind == TokenKind::Integer { number::radix(text.as_bytes()) } else { 10 };
        host.check(at, Usage::Suffix { suffix, radix });
    }
    Token { kind, suffix, flags: if flaw.is_some() { Token::FLAWED } else { 0 }, at, value }
}

/// Says what is wrong with a malformed number.
#[cold]
pub(crate) fn report_flaw(token: &mut Token, host: &mut dyn Host) {
    token.set(Token::FLAWED, false);
    let (names, sources) = host.tables();
    let spelling = token.spelling(names, sources).into_owned();
    let flaw = scan::lexeme(&spelling).flaw;
    // The classic log has both complaints about an overlong decimal or octal number.
    if spelling.len() > limits::TOKEN_BYTES && (flaw == Some(DECIMAL_TOO_BIG) || flaw == Some(OCTAL_TOO_BIG)) {
        host.report(token.at, &Problem { ours: "", ..*NUMBER_TOO_LONG }, &[]);
    }
    if let Some(flaw) = flaw {
        host.report(token.at, flaw, &[]);
    }
}
