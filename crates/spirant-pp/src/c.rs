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
            let value = character(quoted.strip_suffix('\'')?)? as u64;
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

/// Several characters make one number, the first at the top, as in GCC and Clang.
fn character(text: &str) -> Option<i32> {
    match unescape(text)?[..] {
        [] => None,
        [byte] => Some((byte as i8).into()),
        ref bytes => Some(bytes.iter().fold(0, |value, &byte| (value << 8) | i32::from(byte))),
    }
}

/// The bytes that the text between the quotes of a C string or character stands for.
///
/// There are none if a numeric escape lacks digits or is out of range.
pub fn unescape(mut text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len());
    while let Some((plain, escape)) = text.split_once('\\') {
        bytes.extend(plain.as_bytes());
        text = push_escape(escape, &mut bytes)?;
    }
    bytes.extend(text.as_bytes());
    Some(bytes)
}

/// Reads what follows a backslash, and returns the text after it.
fn push_escape<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    const ESCAPE: u8 = 0x1b;
    let (byte, rest) = match *text.as_bytes().first()? {
        b'0'..=b'7' => escaped_byte(text, 8, 3)?,
        b'x' => escaped_byte(&text[1..], 16, usize::MAX)?,
        letter @ (b'u' | b'U') => {
            let (digits, rest) = text[1..].split_at_checked(if letter == b'u' { 4 } else { 8 })?;
            let code = digits.chars().try_fold(0, |code, digit| Some((code << 4) | digit.to_digit(16)?))?;
            bytes.extend(char::from_u32(code)?.encode_utf8(&mut [0; 4]).as_bytes());
            return Some(rest);
        }
        b'e' => (ESCAPE, &text[1..]),
        letter if let Some(byte) = scan::escaped(letter) => (byte, &text[1..]),
        // As in GCC and Clang, any other character stands for itself.
        _ => return Some(text),
    };
    bytes.push(byte);
    Some(rest)
}

fn escaped_byte(text: &str, radix: u32, most_digits: usize) -> Option<(u8, &str)> {
    let count = text.chars().take(most_digits).take_while(|digit| digit.is_digit(radix)).count();
    let (digits, rest) = text.split_at(count);
    Some((u8::from_str_radix(digits, radix).ok()?, rest))
}

/// How `text` is written between the quotes of a string.
pub(crate) fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', r#"\""#)
}
