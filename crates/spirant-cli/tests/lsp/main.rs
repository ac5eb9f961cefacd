//! Speaks the protocol with `spirant lsp`, as an editor does.

#![cfg(unix)]

mod completion;
mod diagnostics;
mod hover;
mod navigation;
mod project;
mod protocol;
mod rename;
mod session;

/// The start of a shader in GLSL.
fn glsl(rest: &str) -> String {
    format!("#version 460\n{rest}")
}
