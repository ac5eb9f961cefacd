//! Integer and floating-point literals.

use spirant_source::limits;

use crate::problems::*;
use crate::scan::Lexeme;
use crate::{Suffix, TokenKind};

/// The number at the start of `text`.
pub(crate) fn lexeme(text: &str) -> Lexeme {
    let bytes = text.as_bytes();
    let mut lexeme = if radix(bytes) == 16 {
        let digits = bytes[2..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
        integer(bytes, 2, 2 + digits)
    } else {
        let end = after_digits(bytes, 0);
        match bytes[end..] {
            [b'.' | b'e' | b'E' | b'f' | b'F' | b'h' | b'H', ..] => float(text, end),
            _ => integer(bytes, 0, end),
        }
    };
    if lexeme.length > limits::TOKEN_BYTES {
        lexeme.flaw.get_or_insert(match lexeme.kind {
            TokenKind::Float => FLOAT_TOO_LONG,
            _ if radix(bytes) == 16 => HEXADECIMAL_TOO_LONG,
            _ => NUMBER_TOO_LONG,
        });
    }
    lexeme
}

/// The radix of the integer at the start of `bytes`.
pub(crate) fn radix(bytes: &[u8]) -> u8 {
    match bytes {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', ..] => 8,
        _ => 10,
    }
}

fn after_digits(bytes: &[u8], start: usize) -> usize {
    start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn integer(bytes: &[u8], start: usize, end: usize) -> Lexeme {
    let (suffix, suffix_length) = match bytes[end..] {
        [b'u' | b'U', b'l' | b'L', ..] => (Suffix::Uint64, 2),
        [b'u' | b'U', b's' | b'S', ..] => (Suffix::Uint16, 2),
        [b'u' | b'U', ..] => (Suffix::Uint, 1),
        [b'l' | b'L', ..] => (Suffix::Int64, 1),
        [b's' | b'S', ..] => (Suffix::Int16, 1),
        _ => (Suffix::None, 0),
    };
    let (radix, digits) = (radix(bytes), &bytes[start..end]);
    let largest = match suffix {
        Suffix::Int64 | Suffix::Uint64 => u64::MAX,
        Suffix::Int16 | Suffix::Uint16 if radix == 10 => u16::MAX.into(),
        _ => u32::MAX.into(),
    };
    let (value, has_wrapped) = digits.iter().fold((0u64, false), |(value, has_wrapped), &digit| {
        let next = u128::from(value) * u128::from(radix) + u128::from(char::from(digit).to_digit(16).unwrap_or(0));
        (next as u64, has_wrapped || next > u64::MAX.into())
    });
    let fits = !has_wrapped && value <= largest;
    let flaw = match (radix, fits) {
        (16, _) if digits.is_empty() => Some(HEXADECIMAL_DIGIT),
        (8, _) if digits.iter().any(|&digit| digit > b'7') => Some(OCTAL_DIGIT),
        (_, true) => None,
        (16, false) => Some(HEXADECIMAL_TOO_BIG),
        (8, false) => Some(OCTAL_TOO_BIG),
        (_, false) => Some(DECIMAL_TOO_BIG),
    };
    // The classic tree dump shows the value of a malformed number too.
    let value = match radix {
        _ if flaw == Some(OCTAL_DIGIT) => 0,
        10 if !fits => largest,
        _ if has_wrapped && digits.len() > 17 => largest,
        _ => value & largest,
    };
    Lexeme { kind: TokenKind::Integer, suffix, length: end + suffix_length, value, flaw }
}

fn float(text: &str, whole_end: usize) -> Lexeme {
    let bytes = text.as_bytes();
    let mut end = if bytes[whole_end] == b'.' { after_digits(bytes, whole_end + 1) } else { whole_end };
    let (mut value_end, mut flaw) = (end, None);
    if let [b'e' | b'E', rest @ ..] = &bytes[end..] {
        let digits = end + 1 + usize::from(matches!(rest, [b'+' | b'-', ..]));
        end = after_digits(bytes, digits);
        if end == digits { flaw = Some(EXPONENT) } else { value_end = end }
    } else if end == whole_end {
        flaw = Some(NO_POINT);
    }
    let (suffix, suffix_length) = match bytes[end..] {
        [b'f', b'e', b'2', b'm', b'1', ..] => (Suffix::FloatE2M1, 5),
        [b'f', b'e', b'3', b'm', b'2', ..] => (Suffix::FloatE3M2, 5),
        [b'f', b'e', b'2', b'm', b'3', ..] => (Suffix::FloatE2M3, 5),
        [b'f', b'u', b'e', b'8', b'm', b'0', ..] => (Suffix::FloatUE8M0, 6),
        [b'f', b'm', b'x', b'i', b'n', b't', b'8', ..] => (Suffix::FloatMxInt8, 7),
        [b'f' | b'F', ..] => (Suffix::Float, 1),
        [b'l' | b'L', b'f' | b'F', ..] => (Suffix::Double, 2),
        [b'h' | b'H', b'f' | b'F', ..] => (Suffix::Float16, 2),
        _ => (Suffix::None, 0),
    };
    let value = text[..value_end].parse::<f64>().unwrap_or_default().to_bits();
    Lexeme { kind: TokenKind::Float, suffix, length: end + suffix_length, value, flaw }
}
