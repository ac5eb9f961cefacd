//! The open documents: their text as it changes, and which of them need new diagnostics.

use std::collections::BTreeSet;
use std::sync::Arc;

use lsp_server::ErrorCode;
use lsp_types::*;
use spirant_ide::{Effort, Fix, Place};

use crate::positions::Lines;
use crate::server::{Answer, Server, refusal};
use crate::uri;

pub struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    pub lines: Lines,
    /// How it is to be checked, if its diagnostics are out of date.
    pub due: Option<Effort>,
    /// The files that its last check read.
    pub read: BTreeSet<Arc<str>>,
    /// What that check offered, each with its diagnostic.
    pub fixes: Vec<(Diagnostic, Fix)>,
}

impl Server {
    pub fn open(&mut self, parameters: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, language_id, version, text } = parameters.text_document;
        let lines = Lines::new(text.into(), self.client.encoding);
        let path = self.workspace.open(&uri::to_path(&uri), lines.text.clone(), &language_id);
        self.outdate(|_| true);
        let due = Some(Effort::Saved);
        self.documents.insert(path, Document { uri, version, lines, due, read: BTreeSet::new(), fixes: Vec::new() });
    }

    pub fn change(&mut self, parameters: DidChangeTextDocumentParams) {
        let uri = &parameters.text_document.uri;
        let Some((path, document)) = self.documents.iter_mut().find(|(_, document)| document.uri == *uri) else {
            return;
        };
        for TextDocumentContentChangeEvent { range, text, .. } in parameters.content_changes {
            let old = &document.lines;
            let start = range.map_or(0, |range| old.offset(range.start));
            let end = range.map_or(old.text.len(), |range| old.offset(range.end).max(start));
            let changed = [&old.text[..start], &text, &old.text[end..]].concat();
            document.lines = Lines::new(changed.into(), self.client.encoding);
        }
        document.version = parameters.text_document.version;
        document.due = Some(Effort::Typing);
        let path = path.clone();
        self.workspace.change(&path, document.lines.text.clone());
        self.outdate(|document| document.read.contains(&path));
    }

    pub fn close(&mut self, parameters: DidCloseTextDocumentParams) {
        let Ok(path) = self.path(&parameters.text_document) else { return };
        self.documents.remove(&path);
        self.workspace.close(&path);
        self.outdate(|_| true);
        let cleared = PublishDiagnosticsParams::new(parameters.text_document.uri, Vec::new(), None);
        self.notify::<notification::PublishDiagnostics>(cleared);
    }

    /// After any file may have come, gone or changed.
    pub fn reread(&mut self) {
        self.workspace.refresh();
        self.documents.values_mut().for_each(|document| document.due = Some(Effort::Saved));
    }

    fn outdate(&mut self, is_affected: impl Fn(&Document) -> bool) {
        let affected = self.documents.values_mut().filter(|document| is_affected(document));
        affected.for_each(|document| _ = document.due.get_or_insert(Effort::Typing));
    }

    pub fn path(&self, identifier: &TextDocumentIdentifier) -> Answer<Arc<str>> {
        let found = self.documents.iter().find(|(_, document)| document.uri == identifier.uri);
        found.map(|(path, _)| path.clone()).ok_or_else(|| refusal(ErrorCode::InvalidParams, "the document is not open"))
    }

    /// The path and the offset of a position.
    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Answer<(Arc<str>, usize)> {
        let path = self.path(&at.text_document)?;
        let offset = self.documents[&path].lines.offset(at.position);
        Ok((path, offset))
    }

    /// The same places for the editor, in files that need not be open. Those of one file are neighbours.
    pub fn locations(&self, places: &[Place]) -> Vec<Location> {
        let in_files = places.chunk_by(|first, second| first.path == second.path);
        in_files.filter_map(|places| self.locations_in_one_file(places)).flatten().collect()
    }

    fn locations_in_one_file(&self, places: &[Place]) -> Option<Vec<Location>> {
        let path = &places[0].path;
        let closed;
        let (uri, lines) = match self.documents.get(path) {
            Some(document) => (document.uri.clone(), &document.lines),
            None => {
                closed = Lines::new(self.workspace.text(path)?, self.client.encoding);
                (uri::of_path(path)?, &closed)
            }
        };
        Some(places.iter().map(|place| Location::new(uri.clone(), lines.range(&place.bytes))).collect())
    }
}
