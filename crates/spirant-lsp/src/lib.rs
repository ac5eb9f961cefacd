//! The Language Server Protocol, over standard input and output. [`spirant_ide`] has the answers; this crate only
//! translates between its offsets and the protocol's messages.
//!
//! One thread handles each message in turn. A check is too short to be worth cancelling, so the only scheduling is that
//! diagnostics wait until no message does.

#![deny(missing_docs)]

mod client;
mod diagnostics;
mod documents;
mod positions;
mod requests;
mod server;
mod uri;

use lsp_server::Connection;
use lsp_types::{InitializeParams, InitializeResult, ServerInfo};
use spirant_ide::{Configure, Workspace};

use self::client::Client;
use self::server::Server;

/// Why the conversation has broken off.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Serves one editor until that says `exit` or goes away. It is a failure if that has not said `shutdown` first.
pub fn serve(configure: Box<Configure>) -> Result<(), Failure> {
    let (connection, threads) = Connection::stdio();
    let (id, parameters) = connection.initialize_start()?;
    let parameters: InitializeParams = serde_json::from_value(parameters)?;
    let client = Client::new(&parameters.capabilities);
    let server_info = Some(ServerInfo { name: "spirant".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
    let result = InitializeResult { capabilities: client.server_capabilities(), server_info };
    connection.initialize_finish(id, serde_json::to_value(result)?)?;

    let workspace = Workspace::new(client::roots(&parameters), configure);
    let was_shut_down = Server::new(connection, client, workspace).run()?;
    threads.join()?;
    if was_shut_down { Ok(()) } else { Err("the editor has gone without a `shutdown`".into()) }
}
