//! Finds where a name, a number or a piece of punctuation ends. It knows nothing of files, lines or macros.

use std::borrow::Cow;

use spirant_source::{Problem, limits};

use crate::{Suffix, TokenKind, c, number};

/// A token before it has a position or an interned name.
#[derive(Clone, Copy)]
pub(crate) struct Lexeme {
    pub kind: TokenKind,
    pub suffix: Suffix,
    pub length: usize,
    pub value: u64,
    pub flaw: Option<&'static Problem>,
}

impl Lexeme {
    pub(crate) const fn new(kind: TokenKind, length: usize) -> Self {
        Self { kind, suffix: Suffix::None, length, value: 0, flaw: None }
    }
}

/// The punctuation that `byte` is whatever follows it.
#[inline(always)]
pub(crate) fn lone_punctuation(byte: u8) -> Option<TokenKind> {
    use TokenKind::*;
    static KINDS: [Option<TokenKind>; 256] = {
        let kinds = [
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
        ];
        let (mut table, mut index) = ([None; 256], 0);
        while index < kinds.len() {
            table[b"()[]{},;?~"[index] as usize] = Some(kinds[index]);
            index += 1;
        }
        table
    };
    KINDS[usize::from(byte)]
}

/// The name at the start of `text`.
#[inline(always)]
pub(crate) fn word(text: &str) -> Lexeme {
    Lexeme::new(TokenKind::Identifier, text.bytes().position(|byte| !is_word_byte(byte)).unwrap_or(text.len()))
}

#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    static IS_WORD: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IS_WORD[usize::from(byte)]
}

/// The token at the start of `text`, where no space, comment or string may be.
#[inline(always)]
pub(crate) fn lexeme(text: &str) -> Lexeme {
    use TokenKind::*;
    let bytes = text.as_bytes();
    let (kind, length) = match bytes {
        [] => (End, 0),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => return word(text),
        [first, ..] if let Some(kind) = lone_punctuation(*first) => (kind, 1),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return number::lexeme(text),
        [b'.', ..] => (Dot, 1),
        [b':', b':', ..] => (ColonColon, 2),
        [b':', ..] => (Colon, 1),
        [b'#', b'#', ..] => (HashHash, 2),
        [b'#', ..] => (Hash, 1),
        [b'+', b'+', ..] => (PlusPlus, 2),
        [b'+', b'=', ..] => (PlusEqual, 2),
        [b'+', ..] => (Plus, 1),
        [b'-', b'-', ..] => (MinusMinus, 2),
        [b'-', b'=', ..] => (MinusEqual, 2),
        [b'-', ..] => (Minus, 1),
        [b'*', b'=', ..] => (StarEqual, 2),
        [b'*', ..] => (Star, 1),
        [b'/', b'=', ..] => (SlashEqual, 2),
        [b'/', ..] => (Slash, 1),
        [b'%', b'=', ..] => (PercentEqual, 2),
        [b'%', ..] => (Percent, 1),
        [b'!', b'=', ..] => (BangEqual, 2),
        [b'!', ..] => (Bang, 1),
        [b'=', b'=', ..] => (EqualEqual, 2),
        [b'=', ..] => (Equal, 1),
        [b'&', b'&', ..] => (AndAnd, 2),
        [b'&', b'=', ..] => (AmpersandEqual, 2),
        [b'&', ..] => (Ampersand, 1),
        [b'|', b'|', ..] => (OrOr, 2),
        [b'|', b'=', ..] => (BarEqual, 2),
        [b'|', ..] => (Bar, 1),
        [b'^', b'^', ..] => (CaretCaret, 2),
        [b'^', b'=', ..] => (CaretEqual, 2),
        [b'^', ..] => (Caret, 1),
        [b'<', b'<', b'=', ..] => (ShiftLeftEqual, 3),
        [b'<', b'<', ..] => (ShiftLeft, 2),
        [b'<', b'=', ..] => (LessEqual, 2),
        [b'<', ..] => (Less, 1),
        [b'>', b'>', b'=', ..] => (ShiftRightEqual, 3),
        [b'>', b'>', ..] => (ShiftRight, 2),
        [b'>', b'=', ..] => (GreaterEqual, 2),
        [b'>', ..] => (Greater, 1),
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

/// What a backslash and this letter stand for.
pub(crate) fn escaped(letter: u8) -> Option<u8> {
    let index = b"'\"?\\abfnrtv".iter().position(|&known| known == letter)?;
    Some(b"'\"?\\\x07\x08\x0c\n\r\t\x0b"[index])
}

/// The length of the backslash and newline at the start of `bytes`, if they are there.
#[inline]
pub(crate) fn continuation(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\\', b'\r', b'\n', ..] => Some(3),
        [b'\\', b'\n' | b'\r', ..] => Some(2),
        _ => None,
    }
}

/// The characters of `text` without its line continuations, each with the offset at which it ends.
pub(crate) fn spliced(text: &str) -> impl Iterator<Item = (char, usize)> {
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
#[cold]
pub(crate) fn first_spelling(text: &str, is_c: bool) -> Cow<'_, str> {
    let length = lexeme_of(text, is_c).length;
    if continuation(&text.as_bytes()[length..]).is_none() {
        return text[..length].into();
    }
    let characters = spliced(text).map(|(character, _)| character).take_while(|character| !character.is_whitespace());
    let mut joined: String = characters.take(limits::TOKEN_BYTES + 1).collect();
    joined.truncate(lexeme_of(&joined, is_c).length);
    joined.into()
}
