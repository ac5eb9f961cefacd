//! Finds where a name, a number or a piece of punctuation ends. It knows nothing of files, lines or macros.

use std::borrow::Cow;

use spirant_source::{Names, limits};

use crate::lanes::{self, Lanes};
use crate::problems::NumberFlaw;
use crate::{Suffix, TokenKind, c, number};

/// A token before it has a position or an interned name.
#[derive(Clone, Copy)]
pub(crate) struct Lexeme {
    pub kind: TokenKind,
    pub suffix: Suffix,
    pub length: usize,
    pub value: u64,
    pub flaw: Option<NumberFlaw>,
}

impl Lexeme {
    pub(crate) const fn new(kind: TokenKind, length: usize) -> Self {
        Self { kind, suffix: Suffix::None, length, value: 0, flaw: None }
    }
}

/// The bytes at the start of a token, with zeros past the end of the file.
pub(crate) type Window = [u8; Names::SHORT];

/// What the first byte of a token tells.
#[derive(Clone, Copy)]
#[repr(u8, align(4))]
pub(crate) enum Start {
    Word,
    Digit,
    Newline,
    /// A blank, or a backslash that may continue the line.
    Space,
    /// Punctuation, unless the next byte has one of the [`JOINS`] in `joins`.
    Sign {
        kind: TokenKind,
        joins: u8,
    },
    Other,
}

const OPERATOR: u8 = 1;
const FRACTION: u8 = 2;

/// What a byte may be the second of. A backslash may hide any other.
static JOINS: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'\\' => OPERATOR | FRACTION,
            b'+' | b'-' | b'*' | b'/' | b'=' | b'<' | b'>' | b'&' | b'|' | b'^' | b':' | b'#' => OPERATOR,
            b'0'..=b'9' | b'.' => FRACTION,
            _ => 0,
        };
        byte += 1;
    }
    table
};

static STARTS: [Start; 256] = {
    use TokenKind::*;
    let signs: [(&[TokenKind], u8); 3] = [
        (
            &[
                LeftParen,
                RightParen,
                LeftBracket,
                RightBracket,
                LeftBrace,
                RightBrace,
                Comma,
                Semicolon,
                Question,
                Tilde,
            ],
            0,
        ),
        (
            &[Plus, Minus, Star, Slash, Percent, Bang, Equal, Less, Greater, Ampersand, Bar, Caret, Colon, Hash],
            OPERATOR,
        ),
        (&[Dot], FRACTION),
    ];
    let mut table = [Start::Other; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Start::Word,
            b'0'..=b'9' => Start::Digit,
            b'\n' | b'\r' => Start::Newline,
            b' ' | b'\t' | 0x0b | 0x0c | b'\\' => Start::Space,
            _ => Start::Other,
        };
        byte += 1;
    }
    let mut rows = signs.as_slice();
    while let [(kinds, joins), rest @ ..] = rows {
        let mut kinds = *kinds;
        while let [kind, others @ ..] = kinds {
            table[kind.text().as_bytes()[0] as usize] = Start::Sign { kind: *kind, joins: *joins };
            kinds = others;
        }
        rows = rest;
    }
    table
};

#[inline(always)]
pub(crate) fn start(byte: u8) -> Start {
    STARTS[usize::from(byte)]
}

/// Whether `next` may lengthen a [`Start::Sign`].
#[inline(always)]
pub(crate) fn may_join(joins: u8, next: u8) -> bool {
    JOINS[usize::from(next)] & joins != 0
}

#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The token at the start of `text`, where no space, comment or string may be.
#[inline]
pub(crate) fn lexeme(text: &str) -> Lexeme {
    use TokenKind::*;
    let bytes = text.as_bytes();
    let (kind, length) = match bytes {
        [] => (End, 0),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Identifier, lanes::run(bytes, Lanes::word)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return number::lexeme(bytes),
        [b':', b':', ..] => (ColonColon, 2),
        [b'#', b'#', ..] => (HashHash, 2),
        [b'+', b'+', ..] => (PlusPlus, 2),
        [b'+', b'=', ..] => (PlusEqual, 2),
        [b'-', b'-', ..] => (MinusMinus, 2),
        [b'-', b'=', ..] => (MinusEqual, 2),
        [b'*', b'=', ..] => (StarEqual, 2),
        [b'/', b'=', ..] => (SlashEqual, 2),
        [b'%', b'=', ..] => (PercentEqual, 2),
        [b'!', b'=', ..] => (BangEqual, 2),
        [b'=', b'=', ..] => (EqualEqual, 2),
        [b'&', b'&', ..] => (AndAnd, 2),
        [b'&', b'=', ..] => (AmpersandEqual, 2),
        [b'|', b'|', ..] => (OrOr, 2),
        [b'|', b'=', ..] => (BarEqual, 2),
        [b'^', b'^', ..] => (CaretCaret, 2),
        [b'^', b'=', ..] => (CaretEqual, 2),
        [b'<', b'<', b'=', ..] => (ShiftLeftEqual, 3),
        [b'<', b'<', ..] => (ShiftLeft, 2),
        [b'<', b'=', ..] => (LessEqual, 2),
        [b'>', b'>', b'=', ..] => (ShiftRightEqual, 3),
        [b'>', b'>', ..] => (ShiftRight, 2),
        [b'>', b'=', ..] => (GreaterEqual, 2),
        [first, ..] if let Start::Sign { kind, .. } = start(*first) => (kind, 1),
        _ => {
            let character = text.chars().next().unwrap_or_default();
            return Lexeme { value: character.into(), ..Lexeme::new(Stray, character.len_utf8()) };
        }
    };
    Lexeme::new(kind, length)
}

/// The same in either language.
pub(crate) fn lexeme_of(text: &str, is_c: bool) -> Lexeme {
    if is_c { c::lexeme(text) } else { lexeme(text) }
}

/// The kind and the length of that token, for a tool that works on text before preprocessing.
pub fn first_token(text: &str, is_c: bool) -> (TokenKind, usize) {
    let Lexeme { kind, length, .. } = lexeme_of(text, is_c);
    (kind, length)
}

/// What a backslash and this letter stand for.
pub(crate) fn escaped(letter: u8) -> Option<u8> {
    let index = b"'\"?\\abfnrtv".iter().position(|&known| known == letter)?;
    Some(b"'\"?\\\x07\x08\x0c\n\r\t\x0b"[index])
}

/// The length of the backslash and newline at the start of `bytes`, if they are there.
#[inline]
pub fn continuation(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\\', b'\r', b'\n', ..] => Some(3),
        [b'\\', b'\n' | b'\r', ..] => Some(2),
        _ => None,
    }
}

/// The characters of `text` without its line continuations, each with the offset at which it ends.
pub fn spliced(text: &str) -> impl Iterator<Item = (char, usize)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        while let Some(length) = continuation(&text.as_bytes()[offset..]) {
            offset += length;
        }
        let character = text[offset..].chars().next()?;
        offset += character.len_utf8();
        Some((character, offset))
    })
}

/// The spelling of the token at the start of `text`, which may run on over line continuations.
#[inline]
pub(crate) fn first_spelling(text: &str, is_c: bool) -> Cow<'_, str> {
    let length = lexeme_of(text, is_c).length;
    if continuation(&text.as_bytes()[length..]).is_none() {
        return text[..length].into();
    }
    continued_spelling(text, is_c).into()
}

#[cold]
fn continued_spelling(text: &str, is_c: bool) -> String {
    let characters = spliced(text).map(|(character, _)| character).take_while(|character| !character.is_whitespace());
    let mut joined: String = characters.take(limits::TOKEN_BYTES + 1).collect();
    joined.truncate(lexeme_of(&joined, is_c).length);
    joined
}
