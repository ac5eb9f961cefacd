//! Why a module has no translation, as a diagnostic.

use super::problems::Untranslatable;
use super::{Diagnostic, printable};
use crate::spirv::TranslateError;

impl Diagnostic {
    /// The error that [`translate`](crate::spirv::translate) gave for a module, which messages call `path`.
    pub fn of_translation(error: &TranslateError, path: &str) -> Self {
        let (mut diagnostic, notes) = match error {
            TranslateError::Refused(refusal) => {
                let problem = Untranslatable { language: &refusal.language, lacked: &refusal.lacked };
                let notes = [
                    refusal.instruction.as_ref().map(|instruction| format!("needed by `{instruction}`")),
                    refusal.line.as_ref().map(|(file, line)| format!("which comes from {file}:{line}")),
                    Some(format!("in the entry point `{}`", refusal.entry_point)),
                ];
                (Self::unplaced(problem), Vec::from_iter(notes.into_iter().flatten()))
            }
            TranslateError::Invalid(error) => {
                (Self::error(&error.message), error.rule.iter().chain(&error.instruction).cloned().collect())
            }
            other => (Self::error(other.to_string()), Vec::new()),
        };
        diagnostic.message = printable(&format!("{path}: {}", diagnostic.message));
        diagnostic.notes.extend(notes.iter().map(|note| printable(note)));
        diagnostic
    }
}
