//! Recording problems, and what an error does to the rest of the run.

pub(crate) mod problems;

use spirant_source::{Argument, Diagnostic, Pos, Problem, Severity, limits};

use crate::{Context, Recovery};

impl Context {
    /// Reports a problem, unless the options or an earlier error silence it. Notes and labels go on the result.
    #[cold]
    pub fn report(&mut self, at: Pos, problem: &Problem, arguments: &[Argument]) -> &mut Diagnostic {
        let is_silent = match problem.severity {
            Severity::Error => {
                self.listing.is_some() || self.muted || self.options.enhanced_messages && self.errors > 0
            }
            Severity::Warning => self.options.suppress_warnings,
            Severity::Note => false,
        };
        if is_silent { self.drop_diagnostic(problem) } else { self.record(at, problem, arguments) }
    }

    /// Reports a problem that nothing silences.
    #[cold]
    pub fn record(&mut self, at: Pos, problem: &Problem, arguments: &[Argument]) -> &mut Diagnostic {
        self.muted |= self.options.recovery == Recovery::Recover
            && problem.severity == Severity::Error
            && !problem.ours.is_empty();
        self.count(at, problem, arguments)
    }

    /// Reports a problem of the preprocessor's. It says nothing about the statement that the parser is in, so it neither
    /// mutes nor is muted; but a second error in one line follows from the first.
    #[cold]
    pub(crate) fn preprocessor_problem(
        &mut self,
        at: Pos,
        problem: &Problem,
        arguments: &[Argument],
    ) -> &mut Diagnostic {
        let line =
            |at| self.sources.span(at).map(|span| (span.file, self.sources[span.file].line_at(span.bytes.start).0));
        let last_error = self.diagnostics.last().filter(|last| last.is_error());
        if self.options.recovery == Recovery::Recover && last_error.is_some_and(|last| line(last.at) == line(at)) {
            return self.drop_diagnostic(problem);
        }
        self.count(at, problem, arguments)
    }

    fn count(&mut self, at: Pos, problem: &Problem, arguments: &[Argument]) -> &mut Diagnostic {
        let most = if self.options.recovery == Recovery::Recover { limits::ERRORS } else { limits::CLASSIC_ERRORS };
        if self.errors > most {
            return self.drop_diagnostic(problem);
        }
        if problem.severity == Severity::Warning {
            self.warnings += 1;
            if self.warnings == most + 1 {
                self.diagnostics.push(problems::TOO_MANY_WARNINGS.describe(at, &[most.into()], &self.names));
            }
            if self.warnings > most {
                return self.drop_diagnostic(problem);
            }
        }
        if problem.severity == Severity::Error {
            self.errors += 1;
            self.stopped |= self.options.recovery == Recovery::StopAtFirst;
        }
        let diagnostic = if self.errors > most {
            self.stopped = true;
            problems::TOO_MANY_ERRORS.describe(at, &[most.into()], &self.names)
        } else {
            problem.describe(at, arguments, &self.names)
        };
        self.diagnostics.push_mut(diagnostic)
    }

    /// Whether notes are worth a search. glslang's messages have none, and there may be thousands of those.
    pub(crate) fn wants_notes(&self) -> bool {
        self.options.recovery != Recovery::Cascade
    }

    /// Ends the classic log of a unit that has errors with their number.
    pub fn sum_up(&mut self) {
        if self.errors > 0 {
            self.diagnostics.push(problems::ERROR_COUNT.describe(Pos::NONE, &[self.errors.into()], &self.names));
        }
    }

    fn drop_diagnostic(&mut self, problem: &Problem) -> &mut Diagnostic {
        self.dropped.insert(Problem { classic: "", ours: "", ..*problem }.describe(Pos::NONE, &[], &self.names))
    }
}

/// The note that suggests the candidate closest to a misspelt name, if one is close.
pub fn did_you_mean<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let most = (wrong.len() / 3).clamp(1, 4);
    let near =
        candidates.into_iter().filter(|&candidate| candidate != wrong && candidate.len().abs_diff(wrong.len()) <= most);
    let distance = |candidate: &str| {
        if candidate.eq_ignore_ascii_case(wrong) { 0 } else { strsim::osa_distance(wrong, candidate) }
    };
    let (distance, best) = near.map(|candidate| (distance(candidate), candidate)).min()?;
    (distance <= most && distance < wrong.len()).then(|| format!("did you mean `{best}`?"))
}
