//! The tokens in which C differs from GLSL, and the values of its literals.

use crate::TokenKind;
use crate::scan::{self, Lexeme};

/// The token at the start of `text`, where no space, comment or string may be.
pub(crate) fn lexeme(text: &str) -> Lexeme {
    let bytes = text.as_bytes();
    let (kind, length) = match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Literal, number_length(bytes)),
        [b'\'', ..] if let Some(length) = character_length(bytes) => (TokenKind::Literal, length),
        [b'-', b'>', ..] => (TokenKind::Arrow, 2),
        [b'.', b'.', b'.', ..] => (TokenKind::Ellipsis, 3),
        _ => return scan::lexeme(text),
    };
    Lexeme::new(kind, length)
}

/// A preprocessing number takes in every letter that follows it (C11 6.4.8).
fn number_length(bytes: &[u8]) -> usize {
    let continues = |pair: &&[u8]| {
        scan::is_word_byte(pair[1]) || matches!(pair, [_, b'.'] | [b'e' | b'E' | b'p' | b'P', b'+' | b'-'])
    };
    1 + bytes.windows(2).take_while(continues).count()
}

fn character_length(bytes: &[u8]) -> Option<usize> {
    let mut end = 1;
    loop {
        match bytes.get(end)? {
            b'\'' => return Some(end + 1),
            b'\n' | b'\r' => return None,
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
}

/// An integer or character constant of C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IntegerLiteral {
    pub value: u64,
    pub is_decimal: bool,
    pub is_unsigned: bool,
    pub is_long: bool,
    /// A character constant is an `int` that holds a `char`, and so may be negative.
    pub is_character: bool,
}

impl IntegerLiteral {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(quoted) = text.strip_prefix('\'') {
            let value = character(quoted.strip_suffix('\'')?)? as i8 as u64;
            return Some(Self { value, is_character: true, ..Self::default() });
        }
        let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
        let suffix = &text[digits.len()..];
        let is_known = ["", "u", "l", "ul", "lu", "ll", "ull", "llu"].iter().any(|it| it.eq_ignore_ascii_case(suffix));
        let (radix, digits) = match digits.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
            [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
            [b'0', ..] => (8, digits),
            _ => (10, digits),
        };
        Some(Self {
            value: u64::from_str_radix(digits, radix).ok().filter(|_| is_known)?,
            is_decimal: radix == 10,
            is_unsigned: suffix.contains(['u', 'U']),
            is_long: suffix.contains(['l', 'L']),
            is_character: false,
        })
    }
}

fn character(text: &str) -> Option<u8> {
    match text.as_bytes() {
        [b'\\', b'x', ..] => u8::from_str_radix(&text[2..], 16).ok(),
        [b'\\', b'0'..=b'7', ..] => u8::from_str_radix(&text[1..], 8).ok(),
        [b'\\', letter] => scan::escaped(*letter),
        [byte] => Some(*byte),
        _ => None,
    }
}
