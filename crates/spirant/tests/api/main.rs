//! The library as its users call it.

mod compiler;
mod debug_information;
mod diagnostics;
mod dialect;
mod dump;
mod extensions_page;
mod link;

use spirant::{Compiler, Options, Source, Stage};

fn fragment(text: &str) -> Source {
    Source::new(Stage::Fragment, "a.frag", text)
}

/// The errors and warnings of a fragment shader, one on each line.
fn messages(options: Options, text: &str) -> String {
    let diagnostics =
        Compiler::new(options).compile(&fragment(text)).map_or_else(|error| error.diagnostics, |it| it.warnings);
    diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect()
}
