//! Hands a program without errors to the linter.

use spirant_lint::{Level, Lint, Linter, Lints};
use spirant_source::{Diagnostic, Sources};
use spirant_tree::Shader;

use super::Checker;

impl Checker {
    /// Its likely bugs. It is an error if any is denied.
    pub fn lint(&self, mut lints: Lints, sources: &Sources) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        // The language has a rule of its own for that.
        lints.set(Lint::MissingReturn, Level::Allow);
        let Some(mut linter) = Linter::new(lints, &self.names, sources) else { return Ok(Vec::new()) };
        linter.check_tree(&self.tree, [&Shader { entry_point: self.main, ..self.shader.clone() }], true);
        let found = linter.finish();
        if found.iter().any(Diagnostic::is_error) { Err(found) } else { Ok(found) }
    }
}
