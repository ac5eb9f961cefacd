//! Errors in assembly, and in other texts that no front end reads, as diagnostics.

use std::ops::Range;

use super::{Diagnostic, Location, printable};
use crate::spirv::AssembleError;

impl Diagnostic {
    /// The error that [`assemble`](crate::spirv::assemble) gave for `text`, which messages call `path`.
    pub fn of_assembly(error: &AssembleError, path: &str, text: &[u8]) -> Self {
        Self::in_text(path, &spirant_source::normalize(text), error.span.clone(), &error.message)
    }

    /// An error at these `bytes` of a file of yours, such as a manifest, which messages call `path`.
    pub fn in_text(path: &str, text: &[u8], bytes: Range<usize>, message: &str) -> Self {
        // A byte that is no UTF-8 grows when it is replaced, so each part is measured afterwards.
        let [before, fault, after] = [0..bytes.start, bytes.clone(), bytes.end..text.len()]
            .map(|part| String::from_utf8_lossy(text.get(part).unwrap_or_default()));
        let line = before.matches('\n').count() as u32 + 1;
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let bytes = before.len()..before.len() + fault.lines().next().map_or(0, str::len);
        let text = [before, fault, after].concat().into();
        let location = Location::new(path.into(), text, bytes, line, line_start);
        let mut diagnostic = Self::error(printable(message));
        diagnostic.name_invisible(&location.text, location.bytes.start);
        Self { location: Some(location), ..diagnostic }
    }
}
