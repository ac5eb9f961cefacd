//! Speaks to Cargo from a build script.

use std::path::PathBuf;

use spirant::{Format, Severity};

use crate::{Destination, Form, Project};

impl Project {
    /// Writes `shaders.rs` to `OUT_DIR`. Cargo shows the warnings, fails on the errors, and runs the build script again
    /// when a shader, a header or a folder changes.
    pub fn build_for_cargo(&self) {
        let Some(folder) = std::env::var_os("OUT_DIR").map(PathBuf::from) else {
            return println!("cargo::error=OUT_DIR is not set: this is for build scripts");
        };
        let destination = Destination { folder, form: Form::RustModule, reflects: false };
        let report = self.build(&destination, |path, bytes| std::fs::write(path, bytes), |_| {});
        for path in report.inputs().chain(self.folders().iter().map(PathBuf::as_path)) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        for diagnostic in &report.diagnostics {
            let directive = if diagnostic.severity == Severity::Error { "error" } else { "warning" };
            for line in diagnostic.render(Format::Human { color: false }).lines() {
                println!("cargo::{directive}={line}");
            }
        }
    }
}
