//! The assembler's errors as diagnostics.

use super::{Diagnostic, Location, printable};
use crate::spirv::AssembleError;

impl Diagnostic {
    /// The error that [`assemble`](crate::spirv::assemble) gave for `text`, which messages call `path`.
    pub fn of_assembly(error: &AssembleError, path: &str, text: &[u8]) -> Self {
        let text = spirant_source::normalize(text);
        // A byte that is no UTF-8 grows when it is replaced, so each part is measured afterwards.
        let [before, fault, after] = [0..error.span.start, error.span.clone(), error.span.end..text.len()]
            .map(|part| String::from_utf8_lossy(text.get(part).unwrap_or_default()));
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let bytes = before.len()..before.len() + fault.lines().next().map_or(0, str::len);
        let text = [before, fault, after].concat().into();
        let location = Location::new(path.into(), text, bytes, error.line as u32, line_start);
        let mut diagnostic = Self::error(printable(&error.message));
        diagnostic.name_invisible(&location.text, location.bytes.start);
        Self { location: Some(location), ..diagnostic }
    }
}
