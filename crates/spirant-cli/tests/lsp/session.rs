//! A server, and a temporary folder whose first file is open in it. In that file, `‸` is the cursor.

use std::fs;

use serde_json::{Value, json};
use spirant_editor::{Editor, apply, at, full_capabilities, offset, path_of, position, uri_of};
use tempfile::TempDir;

use crate::program;

pub struct Session {
    pub editor: Editor,
    /// Of the open file.
    pub uri: String,
    pub text: String,
    cursor: usize,
    folder: TempDir,
}

pub fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// One text of each element.
pub fn each(array: &Value, key: &str) -> Vec<String> {
    items(array).map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

impl Session {
    pub fn of(name: &str, text: &str) -> Self {
        Self::with(&[(name, text)])
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        Self::start(files, &[], full_capabilities())
    }

    pub fn start(files: &[(&str, &str)], flags: &[&str], capabilities: Value) -> Self {
        let folder = TempDir::with_prefix("a b").unwrap();
        let mut command = program::spirant();
        let editor = Editor::start(command.arg("lsp").args(flags), Some(folder.path()), capabilities).unwrap();
        let (name, marked) = files[0];
        let uri = uri_of(&folder.path().join(name));
        let cursor = marked.find('‸').unwrap_or_default();
        let mut session = Self { editor, uri, text: marked.replace('‸', ""), cursor, folder };
        files.iter().for_each(|(name, text)| session.write(name, &text.replace('‸', "")));
        session.editor.open(&session.uri, "glsl", &session.text).unwrap();
        session
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn uri_of(&self, name: &str) -> String {
        uri_of(&self.folder.path().join(name))
    }

    pub fn name_of(&self, uri: &str) -> String {
        path_of(uri).strip_prefix(self.folder.path()).unwrap().to_string_lossy().replace('\\', "/")
    }

    /// Replaces the first `old` in the open file.
    pub fn edit(&mut self, old: &str, new: &str) {
        let start = self.text.find(old).unwrap();
        let range = [start, start + old.len()].map(|offset| position(&self.text, offset));
        self.editor.change(&self.uri, Some(range), new).unwrap();
        self.text.replace_range(start..start + old.len(), new);
    }

    pub fn ask(&mut self, method: &str) -> Value {
        self.ask_with(method, json!({})).unwrap()
    }

    /// The error is the message of a refusal.
    pub fn ask_with(&mut self, method: &str, more: Value) -> Result<Value, String> {
        let mut parameters = at(&self.uri, position(&self.text, self.cursor));
        parameters.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.editor.request(&format!("textDocument/{method}"), parameters).unwrap().map_err(|error| error.message)
    }

    /// The text of a range of the open file.
    pub fn excerpt(&self, range: &Value) -> &str {
        &self.text[offset(&self.text, &range["start"])..offset(&self.text, &range["end"])]
    }

    pub fn diagnostics(&mut self) -> Vec<Value> {
        self.editor.diagnostics(&self.uri).unwrap()
    }

    /// What the errors of the open file mark.
    pub fn errors(&mut self) -> Vec<String> {
        self.marked(1)
    }

    pub fn dimmed(&mut self) -> Vec<String> {
        self.marked(4)
    }

    fn marked(&mut self, severity: u8) -> Vec<String> {
        let diagnostics = self.diagnostics().into_iter().filter(|diagnostic| diagnostic["severity"] == severity);
        diagnostics.map(|diagnostic| self.excerpt(&diagnostic["range"]).into()).collect()
    }

    /// Each location as its file and its line, with `«»` around it.
    pub fn lines(&self, locations: &Value) -> Vec<String> {
        let line = |location: &Value| {
            let uri = location["uri"].as_str().unwrap();
            let text = fs::read_to_string(path_of(uri)).unwrap();
            let [start, end] = ["start", "end"].map(|key| offset(&text, &location["range"][key]));
            let before = text[..start].rsplit('\n').next().unwrap().trim_start();
            let after = text[end..].split('\n').next().unwrap();
            format!("{}: {before}«{}»{after}", self.name_of(uri), &text[start..end])
        };
        items(locations).map(line).collect()
    }

    /// The files that an edit changes, by name and as they then are.
    pub fn edited(&self, edit: &Value) -> Vec<(String, String)> {
        let changes = edit["changes"].as_object().unwrap().iter();
        changes
            .map(|(uri, edits)| (self.name_of(uri), apply(&fs::read_to_string(path_of(uri)).unwrap(), edits)))
            .collect()
    }
}
