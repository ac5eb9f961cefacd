//! The answers to requests, in the protocol's types.

mod formatting;
mod navigation;
mod symbols;
mod writing;

use std::collections::HashMap;

use lsp_types::{Location, TextEdit, WorkspaceEdit};

/// Writes one text at each of the locations.
#[expect(clippy::mutable_key_type, reason = "a URI is hashed by its text, which never changes")]
pub fn edits(locations: Vec<Location>, text: &str) -> WorkspaceEdit {
    let mut changes = HashMap::<_, Vec<_>>::new();
    for Location { uri, range } in locations {
        changes.entry(uri).or_default().push(TextEdit::new(range, text.into()));
    }
    WorkspaceEdit::new(changes)
}
