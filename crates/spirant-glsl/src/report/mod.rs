//! What GLSL's options make of a problem on its way to the sink.

pub(crate) mod problems;

use spirant_source::{AfterError, Diagnostic, Message, Policy, Pos, Severity, limits};

use self::problems::ErrorCount;
use crate::{Context, Recovery};

impl Recovery {
    pub(crate) fn policy(self) -> Policy {
        let (after_error, most) = match self {
            Self::StopAtFirst => (AfterError::Stop, limits::CLASSIC_ERRORS),
            Self::Cascade => (AfterError::GoOn, limits::CLASSIC_ERRORS),
            Self::Recover => (AfterError::Mute, limits::ERRORS),
        };
        Policy { after_error, most, ..Policy::default() }
    }
}

impl Context {
    /// Reports a problem, unless the options or an earlier error silence it. Notes and labels go on the result.
    #[cold]
    pub(crate) fn report(&mut self, at: Pos, problem: impl Message) -> &mut Diagnostic {
        self.submit(self.describe(at, problem))
    }

    /// Reports a problem that nothing silences.
    #[cold]
    pub(crate) fn record(&mut self, at: Pos, problem: impl Message) -> &mut Diagnostic {
        self.sink.insist(self.describe(at, problem))
    }

    pub(crate) fn describe(&self, at: Pos, problem: impl Message) -> Diagnostic {
        problem.describe(at.into(), &self.names)
    }

    /// Does what [`report`](Self::report) does, for a problem that has been described.
    #[cold]
    pub(crate) fn submit(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        let is_silent = match diagnostic.severity {
            Severity::Error => self.listing.is_some() || self.options.enhanced_messages && self.sink.errors() > 0,
            Severity::Warning => self.options.suppress_warnings,
            Severity::Note => false,
        };
        if is_silent { self.sink.discard(diagnostic) } else { self.sink.report(diagnostic) }
    }

    /// Reports a problem of the preprocessor's. It says nothing about the statement that the parser is in, so it
    /// neither mutes nor is muted; but a second error in one line follows from the first.
    #[cold]
    pub(crate) fn submit_from_preprocessor(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        let sources = &self.sources;
        let line = |at: Pos| sources.span(at).map(|span| (span.file, sources[span.file].line_at(span.bytes.start).0));
        let follows = |last: &Diagnostic| last.is_error() && line(last.at) == line(diagnostic.at);
        if self.options.recovery == Recovery::Recover && self.sink.kept().last().is_some_and(follows) {
            return self.sink.discard(diagnostic);
        }
        self.sink.add(diagnostic)
    }

    /// Whether advice is worth a search. glslang's messages have none, and there may be thousands of those.
    pub(crate) fn wants_notes(&self) -> bool {
        self.options.recovery != Recovery::Cascade && !self.sink.muted
    }

    /// Takes the problems of a unit. The classic log of one that has errors ends with their number.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let count = self.sink.errors();
        let mut diagnostics = self.sink.take();
        diagnostics.extend((count > 0).then(|| self.describe(Pos::NONE, ErrorCount { count })));
        diagnostics
    }
}
