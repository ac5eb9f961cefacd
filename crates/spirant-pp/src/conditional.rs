//! `#if` and its kin.

use spirant_source::recorder::Role;
use spirant_source::{Pos, limits};

use crate::problems::*;
use crate::{Host, Preprocessor, Token};

/// An `#if` that has not met its `#endif`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    at: Pos,
    state: State,
    has_else: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Active,
    /// No branch has been taken yet.
    Waiting,
    /// A branch has been taken, or the whole group stands in inactive text.
    Done,
}

impl State {
    fn of(holds: bool) -> Self {
        if holds { Self::Active } else { Self::Waiting }
    }
}

impl Preprocessor {
    pub(crate) fn is_skipping(&self) -> bool {
        self.groups.last().is_some_and(|group| group.state != State::Active)
    }

    /// Reads `#if`, `#ifdef` or `#ifndef`.
    pub(crate) fn open_group(&mut self, keyword: Token, directive: &'static str, host: &mut impl Host) -> Token {
        if self.groups.len() == limits::CONDITIONAL_DEPTH {
            host.report(keyword.at, &ConditionalDepth { most: limits::CONDITIONAL_DEPTH });
            self.has_ended = true;
            return keyword;
        }
        self.lexer.is_conditional = true;
        let (state, last) = match directive {
            _ if self.is_skipping() => (State::Done, keyword),
            "#if" => self.condition(host),
            _ => self.macro_test(directive, host),
        };
        self.groups.push(Group { at: keyword.at, state, has_else: false });
        last
    }

    fn condition(&mut self, host: &mut impl Host) -> (State, Token) {
        let mut token = self.expanded(host);
        let value = self.evaluate(&mut token, host);
        if value.is_some() || !self.dialect.is_c {
            self.check_nothing_after("#if", token, host);
        }
        (State::of(value != Some(0)), token)
    }

    fn macro_test(&mut self, directive: &'static str, host: &mut impl Host) -> (State, Token) {
        let identifier = match self.macro_name(directive, host) {
            Ok(identifier) => identifier,
            Err(token) => return (State::Active, token),
        };
        if directive == "#ifndef" {
            self.files.suspect_guard(identifier, self.groups.len(), self.progress);
        }
        if self.is_recording {
            self.record_macro(identifier, Role::Use, host);
        }
        let holds = self.macros.counts_as_defined(identifier, &self.dialect, host) == (directive == "#ifdef");
        (State::of(holds), self.expect_line_end(AfterIfdef, host))
    }

    /// Reads `#elif` or `#else`.
    pub(crate) fn branch(&mut self, keyword: Token, directive: &'static str, host: &mut impl Host) -> Token {
        let Some(mut group) = self.groups.pop() else {
            host.report(keyword.at, &UnmatchedDirective { directive });
            return keyword;
        };
        self.files.leave_branch(self.groups.len(), None);
        if group.has_else {
            host.report(keyword.at, &AfterElse { directive }).label(group.at, "the group starts here");
        }
        let mut last = keyword;
        let is_waiting = group.state == State::Waiting;
        group.state = if is_waiting { State::Active } else { State::Done };
        if directive == "#else" {
            group.has_else = true;
            last = self.unexpanded(host);
            self.check_nothing_after(directive, last, host);
        } else if is_waiting {
            (group.state, last) = self.condition(host);
        }
        self.groups.push(group);
        last
    }

    /// Reads `#endif`.
    pub(crate) fn close_group(&mut self, keyword: Token, host: &mut impl Host) -> Token {
        if self.groups.pop().is_none() {
            host.report(keyword.at, &UnmatchedDirective { directive: "#endif" });
        }
        self.files.leave_branch(self.groups.len(), Some(self.progress));
        self.lexer.is_conditional = !self.groups.is_empty();
        let last = self.unexpanded(host);
        self.check_nothing_after("#endif", last, host);
        last
    }

    /// Complains of a group that is open at the end of the input.
    pub(crate) fn close_groups(&mut self, host: &mut impl Host) {
        if let Some(group) = self.groups.last() {
            host.report(self.here(), &NoEndif).label(group.at, "the group starts here");
        }
        self.groups.clear();
    }
}
