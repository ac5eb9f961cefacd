//! Modules that are written as hexadecimal text, as they are in logs and C arrays.

use crate::grammar::MAGIC;

/// The bytes of a module that is given as a list of hexadecimal words or bytes, or `None` if `text` is anything else.
///
/// Numbers are separated by commas or white space and may start with `0x` or `x`. Those that do not must have all their
/// digits, and may then run together.
pub fn decode_hex(text: &[u8]) -> Option<Vec<u8>> {
    let tokens = text.split(|&byte| byte == b',' || byte.is_ascii_whitespace()).filter(|token| !token.is_empty());
    let (mut bytes, mut width) = (Vec::new(), None);
    for token in tokens {
        let (digits, is_prefixed) = match token {
            [b'0', b'x' | b'X', digits @ ..] | [b'x' | b'X', digits @ ..] => (digits, true),
            digits => (digits, false),
        };
        let width = *width.get_or_insert(if digits.len() <= 2 { 2 } else { 8 });
        let fits = if is_prefixed { (1..=width).contains(&digits.len()) } else { digits.len() % width == 0 };
        if !fits {
            return None;
        }
        for number in digits.chunks(width) {
            let value = number.iter().try_fold(0, |sum, &digit| Some(sum << 4 | char::from(digit).to_digit(16)?))?;
            bytes.extend(&u32::to_le_bytes(value)[..width / 2]);
        }
    }
    (bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())).then_some(bytes)
}
