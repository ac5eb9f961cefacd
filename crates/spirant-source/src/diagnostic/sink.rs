//! Where every front end and the linker put what they find.

use super::problems::{TooManyErrors, TooManyWarnings};
use crate::{Diagnostic, Message, Names, Pos, Severity, limits};

/// What an error does to the rest of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterError {
    GoOn,
    /// It sets [`Sink::muted`], until the parser is past what may merely follow from it.
    Mute,
    /// It sets [`Sink::stopped`].
    Stop,
}

/// What becomes of warnings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warnings {
    Shown,
    Hidden,
    /// They are kept as errors, but do to the rest of the run what warnings do: nothing.
    Denied,
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub after_error: AfterError,
    pub warnings: Warnings,
    /// How many errors end the run, and how many warnings are kept.
    pub most: u32,
}

impl Default for Policy {
    fn default() -> Self {
        Self { after_error: AfterError::GoOn, warnings: Warnings::Shown, most: limits::ERRORS }
    }
}

/// Collects diagnostics, up to a limit. Each method gives the diagnostic back, kept or not, for notes and labels.
#[derive(Debug, Default)]
pub struct Sink {
    /// While it is set, [`report`](Self::report) drops errors.
    pub muted: bool,
    /// No more input is to be read.
    pub stopped: bool,
    policy: Policy,
    errors: u32,
    warnings: u32,
    kept: Vec<Diagnostic>,
    dropped: Option<Box<Diagnostic>>,
}

impl Sink {
    pub fn new(policy: Policy) -> Self {
        Self { policy, ..Self::default() }
    }

    /// Takes a problem, unless it is an error that may follow from an earlier one.
    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        if self.muted && diagnostic.is_error() { self.discard(diagnostic) } else { self.insist(diagnostic) }
    }

    /// Takes a problem that cannot follow from an earlier one.
    #[cold]
    pub fn insist(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        let is_shown_error = diagnostic.is_error() && !diagnostic.message.is_empty();
        self.muted |= is_shown_error && self.policy.after_error == AfterError::Mute;
        self.add(diagnostic)
    }

    /// Takes a problem that has no bearing on the statement that is being read: it neither mutes nor is muted.
    #[cold]
    pub fn add(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        match diagnostic.severity {
            _ if self.is_full() => self.discard(diagnostic),
            Severity::Note => self.kept.push_mut(diagnostic),
            Severity::Warning => self.add_warning(diagnostic),
            Severity::Error if self.errors == self.policy.most => {
                self.give_up(diagnostic.at);
                self.discard(diagnostic)
            }
            Severity::Error => {
                self.errors += 1;
                self.stopped |= self.policy.after_error == AfterError::Stop;
                self.kept.push_mut(diagnostic)
            }
        }
    }

    fn add_warning(&mut self, mut warning: Diagnostic) -> &mut Diagnostic {
        let Policy { warnings, most, .. } = self.policy;
        if warnings == Warnings::Hidden || self.warnings > most {
            return self.discard(warning);
        }
        self.warnings += 1;
        if self.warnings > most {
            self.kept.push(TooManyWarnings { most }.describe(warning.at.into(), &Names::default()));
            return self.discard(warning);
        }
        if warnings == Warnings::Denied {
            warning.severity = Severity::Error;
        }
        self.kept.push_mut(warning)
    }

    /// Takes one of several problems that count as one error, and that do not affect the rest of the run.
    #[cold]
    pub fn add_to_first(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.errors = self.errors.max(diagnostic.is_error().into());
        self.kept.push_mut(diagnostic)
    }

    /// Ends the run because it has had all the errors that it may.
    #[cold]
    pub fn give_up(&mut self, at: Pos) -> &mut Diagnostic {
        let most = self.policy.most;
        self.errors = most + 1;
        self.stopped = true;
        self.kept.push_mut(TooManyErrors { most }.describe(at.into(), &Names::default()))
    }

    /// Takes a problem that is not to be shown.
    #[cold]
    pub fn discard(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.dropped.insert(Box::new(diagnostic))
    }

    /// Whether it has given up.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.errors > self.policy.most
    }

    /// How many errors there were, as the classic log counts them.
    #[inline]
    pub fn errors(&self) -> u32 {
        self.errors
    }

    /// What has been kept, in order.
    pub fn kept(&mut self) -> &mut [Diagnostic] {
        &mut self.kept
    }

    /// Takes what has been kept. The counts stay.
    pub fn take(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.kept)
    }
}
