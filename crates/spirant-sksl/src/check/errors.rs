//! Reports errors, and says how what they hold is spelt.

use spirant_source::{Diagnostic, Extent, Field, Message, Names, Pos, Reach, Voice};
use spirant_tree::FunctionId;

use super::Checker;
use crate::limits;
use crate::report::Span;
use crate::types::Type;

impl Checker {
    pub fn extent(&self, span: Span) -> Extent {
        if self.is_placed(span) {
            self.pos(span).reaching(Reach::Bytes(span.end - span.start))
        } else {
            Pos::NONE.into()
        }
    }

    #[cold]
    pub(super) fn describe(&self, span: Span, problem: &dyn Message<Self>) -> Diagnostic {
        let mut diagnostic = problem.describe(self.extent(span), self);
        if self.is_lost {
            diagnostic.message.clear();
        }
        diagnostic
    }

    #[cold]
    pub fn report(&mut self, span: Span, problem: impl Message<Self>) {
        self.add_error(self.describe(span, &problem));
    }

    /// Reports an error about a misspelt word, with which `span` ends, and offers what was `meant` in its place.
    #[cold]
    pub fn misspelt<T>(
        &mut self,
        span: Span,
        problem: impl Message<Self>,
        word: &str,
        meant: impl FnOnce(&Self) -> Option<String>,
    ) -> Option<T> {
        let mut diagnostic = self.describe(span, &problem);
        if !self.sink.is_full() {
            diagnostic
                .suggest_at(self.extent(Span { start: span.end - word.len() as u32, end: span.end }), meant(self));
        }
        self.add_error(diagnostic);
        None
    }

    #[cold]
    pub(super) fn add_error(&mut self, diagnostic: Diagnostic) {
        self.sink.add(diagnostic);
        if self.sink.errors() == limits::ERRORS {
            self.sink.give_up(Pos::NONE).classic = "too many errors".into();
        }
    }

    /// Reports an error, for which there is no result.
    #[cold]
    pub fn refuse<T>(&mut self, span: Span, problem: impl Message<Self>) -> Option<T> {
        self.report(span, problem);
        None
    }

    /// Reports an error if `is_wrong`, and gives `None` then.
    #[inline]
    pub(super) fn forbid(&mut self, is_wrong: bool, span: Span, problem: impl Message<Self>) -> Option<()> {
        if is_wrong { self.refuse(span, problem) } else { Some(()) }
    }

    /// Takes the errors so far, if there are any.
    pub fn verdict(&mut self) -> Result<(), Vec<Diagnostic>> {
        if self.sink.errors() == 0 { Ok(()) } else { Err(self.sink.take()) }
    }
}

impl AsRef<Names> for Checker {
    fn as_ref(&self) -> &Names {
        &self.names
    }
}

impl Field<Checker> for Type {
    fn spell(&self, text: &mut String, _: Voice, checker: &Checker) {
        text.push_str(&checker.type_name(*self));
    }
}

impl Field<Checker> for FunctionId {
    fn spell(&self, text: &mut String, _: Voice, checker: &Checker) {
        text.push_str(&checker.signature(*self));
    }
}
