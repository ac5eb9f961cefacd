//! Speaks to Cargo from a build script.

use std::io::{self, Write};
use std::path::PathBuf;

use spirant::{Format, Severity};

use crate::{Destination, Form, Project};

impl Project {
    /// Writes `shaders.rs` to `OUT_DIR`, with any [bindings](Self::bindings). Cargo shows the warnings, fails on the
    /// errors, and runs the build script again when a shader, a header or a folder changes.
    pub fn build_for_cargo(&self) {
        let Some(folder) = std::env::var_os("OUT_DIR").map(PathBuf::from) else {
            return tell("error", "OUT_DIR is not set: this is for build scripts");
        };
        let report = self.build(&Destination { form: Form::RustModule, ..Destination::new(folder) }, |_| {});
        for path in report.inputs().chain(self.folders().iter().map(PathBuf::as_path)) {
            tell("rerun-if-changed", &path.to_string_lossy());
        }
        for diagnostic in &report.diagnostics {
            let directive = if diagnostic.severity == Severity::Error { "error" } else { "warning" };
            tell(directive, &diagnostic.render(Format::Human { color: false }));
        }
    }
}

/// Each line gets the directive, so that no name of a file can make one of its own.
fn tell(directive: &str, text: &str) {
    for line in text.lines() {
        _ = writeln!(io::stdout(), "cargo::{directive}={line}");
    }
}
