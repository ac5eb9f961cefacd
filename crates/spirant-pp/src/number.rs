//! Integer and floating-point literals.

use spirant_source::limits;

use crate::problems::*;
use crate::scan::Lexeme;
use crate::{Suffix, TokenKind};

/// A `double` holds any number of this many digits.
const EXACT_DIGITS: usize = 15;

/// All that a `double` holds exactly.
static POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
    1e21, 1e22,
];

/// The number at the start of `bytes`.
#[inline(always)]
pub(crate) fn lexeme(bytes: &[u8]) -> Lexeme {
    let (end, digits) = decimal_digits(bytes, 0, 0);
    let mut lexeme = match bytes.get(end) {
        Some(b'.' | b'e' | b'E' | b'f' | b'F' | b'h' | b'H') => float(bytes, end, digits),
        _ if radix(bytes) == 16 => {
            integer(bytes, 2, 2 + bytes[2..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count(), None)
        }
        _ => integer(bytes, 0, end, Some(digits).filter(|_| end == 1 || end <= EXACT_DIGITS && bytes[0] != b'0')),
    };
    if lexeme.length > limits::TOKEN_BYTES {
        lexeme.flaw.get_or_insert(match lexeme.kind {
            TokenKind::Float => FloatTooLong,
            _ if radix(bytes) == 16 => HexadecimalTooLong,
            _ => NumberTooLong,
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

/// Where the digits from `end` on end, and `value` with them appended. That wraps if there are many.
#[inline(always)]
fn decimal_digits(bytes: &[u8], mut end: usize, mut value: u64) -> (usize, u64) {
    while let Some(digit @ 0..10) = bytes.get(end).map(|byte| byte.wrapping_sub(b'0')) {
        (end, value) = (end + 1, value.wrapping_mul(10).wrapping_add(digit.into()));
    }
    (end, value)
}

/// `known` is the value of the digits, if that is known.
#[inline(always)]
fn integer(bytes: &[u8], start: usize, end: usize, known: Option<u64>) -> Lexeme {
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
    let (value, flaw) = match known {
        Some(value) if value <= largest => (value, None),
        _ => integer_value(digits, radix, largest),
    };
    Lexeme { kind: TokenKind::Integer, suffix, length: end + suffix_length, value, flaw }
}

#[inline(never)]
fn integer_value(digits: &[u8], radix: u8, largest: u64) -> (u64, Option<NumberFlaw>) {
    let (value, has_wrapped) = digits.iter().fold((0u64, false), |(value, has_wrapped), &digit| {
        // In ASCII a letter has bit 6, and counts from 1 in the low bits.
        let digit = (digit & 0xf) + 9 * (digit >> 6);
        let (next, carry) = value.carrying_mul(radix.into(), digit.into());
        (next, has_wrapped || carry != 0)
    });
    let fits = !has_wrapped && value <= largest;
    let flaw = match (radix, fits) {
        (16, _) if digits.is_empty() => Some(HexadecimalDigit),
        (8, _) if digits.iter().any(|&digit| digit > b'7') => Some(OctalDigit),
        (_, true) => None,
        (16, false) => Some(HexadecimalTooBig),
        (8, false) => Some(OctalTooBig),
        (_, false) => Some(DecimalTooBig),
    };
    // The classic tree dump shows the value of a malformed number too.
    let value = match radix {
        _ if matches!(flaw, Some(OctalDigit)) => 0,
        10 if !fits => largest,
        _ if has_wrapped && digits.len() > 17 => largest,
        _ => value & largest,
    };
    (value, flaw)
}

/// `whole` is the value of the digits before `whole_end`.
#[inline(always)]
fn float(bytes: &[u8], whole_end: usize, whole: u64) -> Lexeme {
    let has_point = bytes[whole_end] == b'.';
    let (digits_end, digits) = if has_point { decimal_digits(bytes, whole_end + 1, whole) } else { (whole_end, whole) };
    let (mut end, mut value_end, mut flaw) = (digits_end, digits_end, None);
    let mut scale = (whole_end + usize::from(has_point)) as i64 - digits_end as i64;
    if let [b'e' | b'E', rest @ ..] = &bytes[end..] {
        let start = end + 1 + usize::from(matches!(rest, [b'+' | b'-', ..]));
        let exponent;
        (end, exponent) = decimal_digits(bytes, start, 0);
        let exponent = if end - start > EXACT_DIGITS { i32::MAX.into() } else { exponent as i64 };
        scale += if rest.starts_with(b"-") { -exponent } else { exponent };
        if end == start { flaw = Some(ExponentDigit) } else { value_end = end }
    } else if end == whole_end {
        flaw = Some(NoPoint);
    }
    let (suffix, suffix_length) = match bytes[end..] {
        [0..b'A', ..] => (Suffix::None, 0),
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
    // Where the digits and the power of ten are both exact, one operation rounds as it should (Clinger, 1990).
    let value = match POWERS_OF_TEN.get(scale.unsigned_abs() as usize).filter(|_| digits_end <= EXACT_DIGITS) {
        Some(power) if scale < 0 => digits as i64 as f64 / power,
        Some(power) => digits as i64 as f64 * power,
        None => parse_float(&bytes[..value_end]),
    };
    Lexeme { kind: TokenKind::Float, suffix, length: end + suffix_length, value: value.to_bits(), flaw }
}

#[inline(never)]
fn parse_float(bytes: &[u8]) -> f64 {
    str::from_utf8(bytes).ok().and_then(|text| text.parse().ok()).unwrap_or_default()
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..proptest::test_runner::Config::with_cases(2000)
    })]

    #[test]
    fn floats_round_correctly(text in "[0-9]{1,10}\\.[0-9]{0,10}([eE][-+]?([0-2]?[0-9]|[0-9]{3,25}))?") {
        let number = lexeme(text.as_bytes());
        assert_eq!((number.length, number.value), (text.len(), text.parse::<f64>().unwrap().to_bits()));
    }
}
