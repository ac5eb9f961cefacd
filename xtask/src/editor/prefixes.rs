//! Types each shader in, and asks about the end of each prefix. The server must answer, and must not panic.

use std::fs;

use spirant_editor::{Editor, at, full_capabilities, position, uri_of};

use super::Options;
use crate::Result;

/// They take turns.
const REQUESTS: [&str; 7] =
    ["completion", "hover", "signatureHelp", "definition", "completion", "documentSymbol", "references"];

pub fn run(options: &Options) -> Result {
    let log = tempfile::NamedTempFile::new()?;
    let mut editor = Editor::start(options.server().stderr(log.reopen()?), None, full_capabilities())?;
    let shaders = options.shaders()?;
    let folder = tempfile::tempdir()?;
    let mut requests = REQUESTS.iter().cycle().zip(1..);
    let mut count = 0;
    for (index, (path, text)) in shaders.iter().enumerate() {
        // Away from its neighbours, each of which the first search for references would read.
        let lone = folder.path().join(path.file_name().unwrap_or_default());
        let uri = uri_of(if text.contains("#include") { path } else { &lone });
        editor.open(&uri, "", "")?;
        let step = options.step.unwrap_or(1);
        let ends = (index % step..=text.len()).step_by(step).filter(|&end| text.is_char_boundary(end));
        for (end, (request, number)) in ends.zip(&mut requests) {
            count = number;
            let outcome = ask(&mut editor, &uri, &text[..end], request);
            let complaints = fs::read_to_string(log.path())?;
            if outcome.is_err() || !complaints.is_empty() {
                return Err(
                    format!("{}, {request} after {end} bytes: {outcome:?}\n{complaints}", path.display()).into()
                );
            }
        }
        editor.close(&uri)?;
    }
    println!("{count} prefixes of {} shaders got their diagnostics and an answer", shaders.len());
    Ok(())
}

fn ask(editor: &mut Editor, uri: &str, prefix: &str, request: &str) -> Result {
    editor.change(uri, None, prefix)?;
    editor.result(&format!("textDocument/{request}"), at(uri, position(prefix, prefix.len())))?;
    editor.diagnostics(uri).map(drop)
}
