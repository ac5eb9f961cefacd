//! The loop over messages.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response, ResponseError};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self, Request as _};
use serde_json::Value;
use spirant_ide::Workspace;

use crate::Failure;
use crate::client::{self, Client};
use crate::documents::Document;

pub type Answer<T> = Result<T, ResponseError>;

pub fn refusal(code: ErrorCode, reason: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: reason.to_string(), data: None }
}

pub struct Server {
    connection: Connection,
    pub client: Client,
    pub workspace: Workspace,
    /// By the path that the workspace has for each.
    pub documents: BTreeMap<Arc<str>, Document>,
    is_shut_down: bool,
}

impl Server {
    pub fn new(connection: Connection, client: Client, workspace: Workspace) -> Self {
        Self { connection, client, workspace, documents: BTreeMap::new(), is_shut_down: false }
    }

    /// Tells whether the editor has said `shutdown`.
    pub fn run(mut self) -> Result<bool, Failure> {
        if self.client.watches_files {
            let method = request::RegisterCapability::METHOD.into();
            self.send(Request::new(0.into(), method, client::watching()));
        }
        while let Some(message) = self.next_message() {
            match message {
                Message::Notification(notification) if notification.method == notice::Exit::METHOD => break,
                Message::Notification(notification) => self.heed(notification),
                Message::Request(Request { id, method, params }) => {
                    let response_result = self.guarded(|server| server.answer(&method, params)).flatten();
                    self.send(Response { id, response_result });
                }
                Message::Response(_) => {}
            }
        }
        Ok(self.is_shut_down)
    }

    /// Publishes the diagnostics that are due, for as long as no message waits.
    fn next_message(&mut self) -> Option<Message> {
        loop {
            if let Ok(message) = self.connection.receiver.try_recv() {
                return Some(message);
            } else if !self.guarded(Self::publish_next).unwrap_or(true) {
                return self.connection.receiver.recv().ok();
            }
        }
    }

    /// If the editor has gone, the next message never comes, and that ends the loop.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }

    pub fn notify<N: notice::Notification>(&self, parameters: N::Params) {
        self.send(Notification::new(N::METHOD.into(), parameters));
    }

    /// A fault of ours costs one answer, and not the session. No state outlives a check, so none is left broken.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Answer<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).map_err(|_| refusal(ErrorCode::InternalError, "a bug in Spirant"))
    }

    fn answer(&mut self, method: &str, parameters: Value) -> Answer<Value> {
        use request::*;
        match method {
            _ if self.is_shut_down => Err(refusal(ErrorCode::InvalidRequest, "the server has been shut down")),
            Shutdown::METHOD => {
                self.is_shut_down = true;
                self.documents.clear();
                Ok(Value::Null)
            }
            HoverRequest::METHOD => self.call::<HoverRequest>(parameters, Self::hover),
            GotoDefinition::METHOD => self.call::<GotoDefinition>(parameters, Self::definition),
            References::METHOD => self.call::<References>(parameters, Self::references),
            PrepareRenameRequest::METHOD => self.call::<PrepareRenameRequest>(parameters, Self::prepare_rename),
            Rename::METHOD => self.call::<Rename>(parameters, Self::rename),
            Completion::METHOD => self.call::<Completion>(parameters, Self::completion),
            SignatureHelpRequest::METHOD => self.call::<SignatureHelpRequest>(parameters, Self::signature_help),
            DocumentSymbolRequest::METHOD => self.call::<DocumentSymbolRequest>(parameters, Self::symbols),
            CodeActionRequest::METHOD => self.call::<CodeActionRequest>(parameters, Self::code_actions),
            Formatting::METHOD => self.call::<Formatting>(parameters, Self::format),
            _ => Err(refusal(ErrorCode::MethodNotFound, format_args!("there is no method `{method}`"))),
        }
    }

    fn call<R: request::Request>(
        &mut self,
        parameters: Value,
        handler: fn(&mut Self, R::Params) -> Answer<R::Result>,
    ) -> Answer<Value> {
        let parameters =
            serde_json::from_value(parameters).map_err(|error| refusal(ErrorCode::InvalidParams, error))?;
        serde_json::to_value(handler(self, parameters)?).map_err(|error| refusal(ErrorCode::InternalError, error))
    }

    fn heed(&mut self, Notification { method, params }: Notification) {
        use notice::*;
        let outcome = match &*method {
            DidOpenTextDocument::METHOD => serde_json::from_value(params).map(|it| self.open(it)),
            DidChangeTextDocument::METHOD => serde_json::from_value(params).map(|it| self.change(it)),
            DidCloseTextDocument::METHOD => serde_json::from_value(params).map(|it| self.close(it)),
            DidSaveTextDocument::METHOD => serde_json::from_value(params).map(|it| self.save(it)),
            DidChangeWatchedFiles::METHOD => serde_json::from_value(params).map(|it| self.follow_disk(it)),
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            let message = format!("the parameters of `{method}` are wrong: {error}");
            self.notify::<LogMessage>(lsp_types::LogMessageParams { typ: lsp_types::MessageType::ERROR, message });
        }
    }
}
