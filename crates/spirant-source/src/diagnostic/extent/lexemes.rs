//! A rough reading of text as tokens, close enough to underline them in all our languages.

use std::ops::Range;

/// How many bytes the token at the start of `text` has.
pub(super) fn token_length(text: &str) -> usize {
    match text.as_bytes() {
        [] | [b'\n' | b'\r', ..] => 0,
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number_length(text.as_bytes()),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
        }
        [b'"', rest @ ..] => {
            memchr::memchr2(b'"', b'\n', rest).map_or(1, |end| end + 1 + usize::from(rest[end] == b'"'))
        }
        [b'\'', b' '..=b'~', b'\'', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [b'.', b'.', b'.', ..] => 3,
        [b'-', b'>', ..] | [b':', b':', ..] | [b'/', b'*', ..] => 2,
        [first, b'=', ..] if b"+-*/%<>=!&|^".contains(first) => 2,
        [first, second, ..] if first == second && b"+-<>&|^#".contains(first) => 2,
        _ => text.ceil_char_boundary(1),
    }
}

fn number_length(bytes: &[u8]) -> usize {
    let exponent = if matches!(bytes, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let belongs = |&&[before, byte]: &&[u8; 2]| match byte {
        b'+' | b'-' => before.eq_ignore_ascii_case(&exponent),
        _ => byte.is_ascii_alphanumeric() || byte == b'.',
    };
    1 + bytes.array_windows().take_while(belongs).count()
}

/// The tokens that start within `bytes`. The end of a directive is an empty one, and comments are none.
pub fn lexemes(text: &str, bytes: Range<usize>) -> Vec<Range<usize>> {
    let mut lexemes = Vec::new();
    let mut is_in_directive = false;
    let mut start = bytes.start;
    let text = &text[..bytes.end];
    while start < text.len() {
        let rest = &text[start..];
        start += match rest.as_bytes() {
            [b'\\', b'\n', ..] => 2,
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |length| length + 4),
            [b'\n', ..] if is_in_directive => {
                is_in_directive = false;
                lexemes.push(start..start);
                1
            }
            [space, ..] if space.is_ascii_whitespace() => 1,
            _ => {
                is_in_directive |= rest.starts_with('#');
                lexemes.push_mut(start..start + token_length(rest)).len()
            }
        };
    }
    lexemes
}
