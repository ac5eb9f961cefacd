//! From the bytes of a file, however an editor saved it, to text.
//!
//! `encoding_rs` would bring the tables of every East Asian encoding along, 140 kB of the compressed WebAssembly.

use std::borrow::Cow;
use std::sync::Arc;

/// Turns the bytes of a file into text.
///
/// They are UTF-8, unless a byte-order mark says UTF-16. Bytes of other encodings are replaced, and so do no harm in
/// comments. Lines may end in LF, CRLF or CR. The zeros that end a C string are dropped.
pub fn decode(bytes: &[u8]) -> Arc<str> {
    let bytes = normalize(bytes);
    let text = str::from_utf8(&bytes).map(Cow::from).unwrap_or_else(|_| {
        String::from_utf8_lossy(&bytes).split_inclusive('\n').flat_map(without_false_continuation).collect()
    });
    text.trim_end_matches('\0').into()
}

/// The part of [`decode`] that keeps stray bytes: it obeys a byte-order mark, and makes LF of CR if that ends all lines.
pub fn normalize(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => Cow::Borrowed(rest),
        [0xff, 0xfe, rest @ ..] => Cow::Owned(from_utf16(rest, u16::from_le_bytes).into()),
        [0xfe, 0xff, rest @ ..] => Cow::Owned(from_utf16(rest, u16::from_be_bytes).into()),
        _ => Cow::Borrowed(bytes),
    };
    let lines = bytes.trim_ascii_end();
    if !lines.contains(&b'\n') && lines.contains(&b'\r') {
        bytes.to_mut().iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    bytes
}

/// Half a unit at the end is replaced, like a lone surrogate.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
    String::from_utf16_lossy(&Vec::from_iter(units))
}

/// In Shift-JIS, GBK and Big5 a character may end in the byte of a backslash, which must not join the next line to a
/// comment. The byte before it need not have been replaced, since such text is valid UTF-8 here and there.
fn without_false_continuation(line: &str) -> [&str; 2] {
    let (content, end) = line.split_at(line.trim_end_matches(['\r', '\n']).len());
    let shortened = content.strip_suffix('\\').filter(|before| before.ends_with(|last: char| !last.is_ascii()));
    [shortened.unwrap_or(content), end]
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn only_a_backslash_that_ends_a_foreign_character_and_a_line_is_dropped() {
        assert_eq!(&*decode(b"\x95\\\r\n\x82\xcc\x95\\\n"), "\u{fffd}\r\n\u{fffd}\u{315}\n");
        assert_eq!(&*decode(b"\xe9\\n \\\n"), "\u{fffd}\\n \\\n");
        assert_eq!(&*decode("é\\\n".as_bytes()), "é\\\n");
    }

    #[test]
    fn what_is_broken_in_utf16_is_replaced() {
        assert_eq!(&*decode(b"\xfe\xff\xd8\x3d\xde\x00\xd8\x3d\x00a\x00"), "😀\u{fffd}a\u{fffd}");
    }

    #[test]
    fn a_carriage_return_is_kept_among_line_feeds() {
        assert_eq!(&*decode(b"a\rb\rc\n"), "a\nb\nc\n");
        assert_eq!(&*decode(b"a\rb\r\nc\r\n"), "a\rb\r\nc\r\n");
    }
}
