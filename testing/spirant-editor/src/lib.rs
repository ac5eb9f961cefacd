//! A stand-in for an editor: it starts a language server, and speaks with it over its standard input and output.
//!
//! It shares no code with the server but the framing of messages. Its columns count UTF-16 units.

mod text;

use std::collections::HashMap;
use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response, ResponseError};
use serde_json::{Value, json};
pub use text::{apply, offset, path_of, position, uri_of};

/// A server that is silent for this long hangs.
const PATIENCE: Duration = Duration::from_secs(60);

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Editor {
    server: Child,
    input: ChildStdin,
    messages: Receiver<Message>,
    last_id: i32,
    /// By URI.
    versions: HashMap<String, i64>,
    /// By URI, the latest publication that has not been taken.
    published: HashMap<String, Value>,
    /// What the server has said that it can do.
    pub capabilities: Value,
}

/// Those of an editor that has all that a server may use.
pub fn full_capabilities() -> Value {
    json!({ "textDocument": {
        "publishDiagnostics": { "tagSupport": { "valueSet": [1, 2] } },
        "hover": { "contentFormat": ["markdown"] },
        "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
    } })
}

impl Editor {
    pub fn start(command: &mut Command, root: Option<&Path>, capabilities: Value) -> Result<Self> {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("the server has no pipes")?;
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut output = BufReader::new(output);
            while let Ok(Some(message)) = Message::read(&mut output)
                && sender.send(message).is_ok()
            {}
        });
        let (versions, published) = Default::default();
        let mut editor = Self { server, input, messages, last_id: 0, versions, published, capabilities: Value::Null };
        let parameters = json!({ "capabilities": capabilities, "rootUri": root.map(uri_of) });
        editor.capabilities = editor.result("initialize", parameters)?["capabilities"].take();
        editor.notify("initialized", json!({}))?;
        Ok(editor)
    }

    pub fn process_id(&self) -> u32 {
        self.server.id()
    }

    /// In one write, as editors do it.
    fn send(&mut self, message: impl Into<Message>) -> Result {
        let mut bytes = Vec::new();
        message.into().write(&mut bytes)?;
        Ok(std::io::Write::write_all(&mut self.input, &bytes)?)
    }

    pub fn notify(&mut self, method: &str, params: Value) -> Result {
        self.send(Notification { method: method.into(), params })
    }

    /// The outer error is for a server that has died or hangs.
    pub fn request(&mut self, method: &str, params: Value) -> Result<std::result::Result<Value, ResponseError>> {
        self.last_id += 1;
        self.send(Request { id: self.last_id.into(), method: method.into(), params })?;
        loop {
            if let Some(response) = self.receive()?.filter(|response| response.id == self.last_id.into()) {
                return Ok(response.response_result);
            }
        }
    }

    /// A refusal is an error too.
    pub fn result(&mut self, method: &str, parameters: Value) -> Result<Value> {
        Ok(self.request(method, parameters)?.map_err(|error| error.message)?)
    }

    fn receive(&mut self) -> Result<Option<Response>> {
        match self.messages.recv_timeout(PATIENCE).map_err(|error| format!("the server is silent: {error}"))? {
            Message::Response(response) => return Ok(Some(response)),
            Message::Request(Request { id, method, .. }) => {
                self.send(Response::new_ok(id, (method == "workspace/configuration").then(|| json!([{}]))))?;
            }
            Message::Notification(Notification { method, params }) if method == "textDocument/publishDiagnostics" => {
                self.published.insert(params["uri"].as_str().unwrap_or_default().into(), params);
            }
            Message::Notification(_) => {}
        }
        Ok(None)
    }

    pub fn open(&mut self, uri: &str, language: &str, text: &str) -> Result {
        let version = self.next_version(uri);
        let document = json!({ "uri": uri, "languageId": language, "version": version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }))
    }

    /// Replaces a range, or without one the whole text.
    pub fn change(&mut self, uri: &str, range: Option<[Value; 2]>, text: &str) -> Result {
        let range = range.map(|[start, end]| json!({ "start": start, "end": end }));
        let document = json!({ "uri": uri, "version": self.next_version(uri) });
        let changes = [json!({ "range": range, "text": text })];
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }))
    }

    pub fn close(&mut self, uri: &str) -> Result {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }))
    }

    fn next_version(&mut self, uri: &str) -> i64 {
        self.published.remove(uri);
        *self.versions.entry(uri.into()).and_modify(|version| *version += 1).or_default()
    }

    /// Waits for a publication that has not been taken, and is not of an old version.
    pub fn diagnostics(&mut self, uri: &str) -> Result<Vec<Value>> {
        loop {
            if let Some(mut publication) = self.published.remove(uri)
                && publication["version"].as_i64().is_none_or(|version| self.versions.get(uri) == Some(&version))
            {
                return Ok(serde_json::from_value(publication["diagnostics"].take())?);
            }
            self.receive()?;
        }
    }

    /// Says `shutdown` and `exit`, and waits for the end.
    pub fn quit(mut self) -> Result<ExitStatus> {
        self.result("shutdown", Value::Null)?;
        self.notify("exit", Value::Null)?;
        Ok(self.server.wait()?)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

/// The parameters of a request about a place, with all that any such request needs.
pub fn at(uri: &str, position: Value) -> Value {
    let context = json!({ "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false });
    json!({ "textDocument": { "uri": uri }, "position": position, "context": context })
}
