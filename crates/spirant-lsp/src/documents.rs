//! The open documents: their text as it changes, and which of them need new diagnostics.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use lsp_server::ErrorCode;
use lsp_types::*;
use spirant_ide::{Effort, Fix, Place, is_header};

use crate::positions::Lines;
use crate::server::{Answer, Server, refusal};
use crate::uri;

pub struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    pub lines: Lines,
    /// Its diagnostics are out of date.
    pub is_due: bool,
    /// How it is checked, which depends on whether what it reads was last typed in or saved.
    pub effort: Effort,
    pub has_errors: bool,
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
        self.outdate_after_disk(&path);
        let (read, fixes) = Default::default();
        let document =
            Document { uri, version, lines, is_due: true, effort: Effort::Saved, has_errors: false, read, fixes };
        self.documents.insert(path, document);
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
        document.read.insert(path.clone());
        let path = path.clone();
        self.workspace.change(&path, document.lines.text.clone());
        for reader in self.documents.values_mut().filter(|document| document.read.contains(&path)) {
            reader.is_due = true;
            reader.effort = Effort::Typing;
        }
    }

    pub fn close(&mut self, parameters: DidCloseTextDocumentParams) {
        let Ok(path) = self.path(&parameters.text_document) else { return };
        self.documents.remove(&path);
        self.workspace.close(&path);
        self.outdate_after_disk(&path);
        let cleared = PublishDiagnosticsParams::new(parameters.text_document.uri, Vec::new(), None);
        self.notify::<notification::PublishDiagnostics>(cleared);
    }

    pub fn save(&mut self, parameters: DidSaveTextDocumentParams) {
        self.reread(&parameters.text_document.uri);
    }

    pub fn follow_disk(&mut self, parameters: DidChangeWatchedFilesParams) {
        parameters.changes.iter().for_each(|change| self.reread(&change.uri));
    }

    fn reread(&mut self, uri: &Uri) {
        self.workspace.refresh();
        let path = uri::to_path(uri);
        let path = path.to_string_lossy();
        self.outdate_after_disk(&path);
        let readers = self.documents.values_mut().filter(|document| document.read.contains(&*path));
        readers.for_each(|document| document.effort = Effort::Saved);
    }

    /// A file that was not read may be the one that was missing, a new includer of a header, or the manifest.
    fn outdate_after_disk(&mut self, changed: &str) {
        for (path, document) in &mut self.documents {
            let is_unsettled = document.has_errors || is_header(Path::new(&**path)) || changed.ends_with(".toml");
            document.is_due |= is_unsettled || document.read.contains(changed);
        }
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
