//! From the bytes of a file, however an editor saved it, to text.

use std::borrow::Cow;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

/// Turns the bytes of a file into text.
///
/// They are UTF-8, unless a byte-order mark says UTF-16. Bytes of other encodings are replaced, and so do no harm in
/// comments. Lines may end in LF, CRLF or CR. The zeros that end a C string are dropped.
pub fn decode(bytes: &[u8]) -> Arc<str> {
    let bytes = normalize(bytes);
    let (mut text, has_stray_bytes) = UTF_8.decode_without_bom_handling(&bytes);
    if has_stray_bytes {
        text = text.split_inclusive('\n').flat_map(without_false_continuation).collect();
    }
    text.trim_end_matches('\0').into()
}

/// The part of [`decode`] that keeps stray bytes: it obeys a byte-order mark, and makes LF of CR if that ends all lines.
pub fn normalize(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = match Encoding::for_bom(bytes) {
        None => Cow::Borrowed(bytes),
        Some((encoding, mark)) if encoding == UTF_8 => Cow::Borrowed(&bytes[mark..]),
        Some((encoding, _)) => Cow::Owned(encoding.decode_with_bom_removal(bytes).0.into_owned().into()),
    };
    let lines = bytes.trim_ascii_end();
    if !lines.contains(&b'\n') && lines.contains(&b'\r') {
        bytes.to_mut().iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    bytes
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
    fn a_carriage_return_is_kept_among_line_feeds() {
        assert_eq!(&*decode(b"a\rb\rc\n"), "a\nb\nc\n");
        assert_eq!(&*decode(b"a\rb\r\nc\r\n"), "a\rb\r\nc\r\n");
    }
}
