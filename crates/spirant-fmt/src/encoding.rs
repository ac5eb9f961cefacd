//! Formats the bytes of a file, and leaves them in their encoding.

use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::{Options, format};

/// The bytes have zeros among them, or are damaged UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotText;

impl fmt::Display for NotText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("this is not text: it has zero bytes, or is damaged UTF-16")
    }
}

impl std::error::Error for NotText {}

/// As [`format()`], for a file in UTF-16 with a byte-order mark or in any encoding that extends ASCII.
pub fn format_file(bytes: &[u8], options: &Options) -> Result<Vec<u8>, NotText> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (mark, bytes) = bytes.split_at(mark);
    let formatted = |text: &str| {
        // The zeros that end a C string do no harm.
        if text.trim_end_matches('\0').contains('\0') { Err(NotText) } else { Ok(format(text, options)) }
    };
    let mut file = mark.to_vec();
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) if encoding == UTF_8 => file.extend(formatted(&text)?.bytes()),
        Some(text) => {
            let in_order = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            file.extend(formatted(&text)?.encode_utf16().flat_map(in_order));
        }
        // Each byte stands for itself, so it does not matter which encoding this is.
        None if encoding == UTF_8 => {
            file.extend(&*encoding_rs::mem::encode_latin1_lossy(&formatted(&encoding_rs::mem::decode_latin1(bytes))?));
        }
        None => return Err(NotText),
    }
    // Stray bytes that have come to the front must not name another encoding.
    if mark.is_empty() && Encoding::for_bom(&file).is_some() {
        file.insert(0, b'\n');
    }
    Ok(file)
}
