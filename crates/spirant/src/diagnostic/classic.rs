//! Diagnostics as glslang prints them.

use std::fmt::Write;

use spirant_source::{Diagnostic, Pos, Severity, SourceName, Sources};

/// How a classic log shows places.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ClassicStyle {
    /// Gives the column after the line.
    pub columns: bool,
    /// Makes each path absolute.
    pub absolute_paths: bool,
}

pub(crate) fn write_classic(log: &mut String, problems: &[Diagnostic], sources: &Sources, style: ClassicStyle) {
    for problem in problems.iter().filter(|problem| !problem.classic.is_empty()) {
        log.push_str(match problem.severity {
            Severity::Note => "",
            Severity::Warning => "WARNING: ",
            Severity::Error => "ERROR: ",
        });
        if problem.severity != Severity::Note && problem.at != Pos::NONE {
            write_place(log, problem.at, sources, style);
        }
        log.push_str(&problem.classic);
        log.push('\n');
    }
}

fn write_place(log: &mut String, at: Pos, sources: &Sources, style: ClassicStyle) {
    let place = sources.place(at);
    let absolute = match place.source {
        SourceName::Path(path) if style.absolute_paths => std::path::absolute(&**path).ok(),
        _ => None,
    };
    _ = match absolute {
        Some(path) => write!(log, "{}:{}:", path.display(), place.line),
        None => write!(log, "{}:{}:", place.source, place.line),
    };
    if style.columns {
        _ = write!(log, "{}:", place.column);
    }
    log.push(' ');
}
