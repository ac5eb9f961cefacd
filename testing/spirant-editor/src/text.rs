//! Positions, edits and URIs, for texts whose lines end in LF or CRLF and for paths on Unix.

use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

pub fn uri_of(path: &Path) -> String {
    const ESCAPED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.');
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}

pub fn path_of(uri: &str) -> PathBuf {
    // On Windows a path starts with its drive.
    let opening = if cfg!(windows) { "file:///" } else { "file://" };
    percent_decode_str(uri.trim_start_matches(opening)).decode_utf8_lossy().into_owned().into()
}

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap_or_default();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

pub fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap_or_default() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(column).collect();
    start + String::from_utf16_lossy(&units).len()
}

/// The text after an array of edits.
pub fn apply(text: &str, edits: &Value) -> String {
    let bytes = |edit: &Value| offset(text, &edit["range"]["start"])..offset(text, &edit["range"]["end"]);
    let mut edits: Vec<_> =
        edits.as_array().into_iter().flatten().map(|edit| (bytes(edit), &edit["newText"])).collect();
    edits.sort_by_key(|(bytes, _)| bytes.start);
    let mut edited = text.to_owned();
    for (bytes, new) in edits.into_iter().rev() {
        edited.replace_range(bytes, new.as_str().unwrap_or_default());
    }
    edited
}
