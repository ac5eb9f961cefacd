//! Collects errors, up to the limit on their number.

use spirant_source::{Argument, Name, Problem};
use spirant_tree::FunctionId;

use super::Checker;
use crate::limits;
use crate::problems::*;
use crate::report::{Report, Span};
use crate::types::Type;

impl Checker {
    #[cold]
    pub(super) fn describe(&self, problem: &Problem, span: Span, arguments: &[&dyn Shown]) -> Report {
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.shown(self)).collect();
        let mut diagnostic = problem.describe(self.pos(span), &arguments, &self.names);
        if self.is_lost {
            diagnostic.message.clear();
        }
        Report { diagnostic, bytes: self.is_placed(span).then(|| span.range()) }
    }

    #[cold]
    pub fn report(&mut self, problem: &Problem, span: Span, arguments: &[&dyn Shown]) {
        if !self.has_given_up() {
            self.add_report(self.describe(problem, span, arguments));
        }
    }

    pub(super) fn add_report(&mut self, report: Report) {
        if !self.has_given_up() {
            self.reports.push(report);
            if self.has_given_up() {
                self.reports.push(self.describe(TOO_MANY_ERRORS, Span::NONE, &[]));
            }
        }
    }

    /// Reports an error, for which there is no result.
    #[cold]
    pub fn refuse<T>(&mut self, problem: &Problem, span: Span, arguments: &[&dyn Shown]) -> Option<T> {
        self.report(problem, span, arguments);
        None
    }

    /// Reports an error if `is_wrong`, and gives `None` then.
    #[inline]
    pub(super) fn forbid(
        &mut self,
        is_wrong: bool,
        problem: &Problem,
        span: Span,
        arguments: &[&dyn Shown],
    ) -> Option<()> {
        if is_wrong { self.refuse(problem, span, arguments) } else { Some(()) }
    }

    pub fn error_count(&self) -> usize {
        self.reports.len()
    }

    pub fn has_given_up(&self) -> bool {
        self.reports.len() >= limits::ERRORS as usize
    }

    /// Takes the errors so far, if there are any.
    pub fn verdict(&mut self) -> Result<(), Vec<Report>> {
        if self.reports.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.reports)) }
    }
}

/// What a message can be filled with.
pub trait Shown {
    fn shown(&self, checker: &Checker) -> Argument;
}

impl Shown for Type {
    fn shown(&self, checker: &Checker) -> Argument {
        checker.type_name(*self).into()
    }
}

impl Shown for FunctionId {
    fn shown(&self, checker: &Checker) -> Argument {
        checker.signature(*self).into()
    }
}

macro_rules! shown_as_they_are {
    ($($ty:ty),*) => {
        $(impl Shown for $ty {
            fn shown(&self, _: &Checker) -> Argument {
                <$ty>::clone(self).into()
            }
        })*
    };
}

shown_as_they_are!(&str, String, Name, u8, u32, i64, usize);
