//! Speaks the protocol with `spirant lsp`, as an editor does.

mod completion;
mod diagnostics;
mod hover;
mod navigation;
#[path = "../program/mod.rs"]
mod program;
mod project;
mod protocol;
mod rename;
mod session;

/// The start of a shader in GLSL.
fn glsl(rest: &str) -> String {
    format!("#version 460\n{rest}")
}
