//! Statements. One that does nothing, such as `;` or `{}` or `int i;`, has no node.

use spirant_pp::TokenKind::*;
use spirant_source::Pos;
use spirant_tree::{Jump, Loop, NodeId, NodeKind};

use super::declaration::Opening;
use super::keywords::Keyword;
use super::syntax_errors::Expected;
use super::tokens::Next;
use super::{Parsed, Parser};
use crate::check::Nesting;

type Statement = Parsed<Option<NodeId>>;

/// The place, the condition and the first branch of an `if`.
type Arm = (Pos, NodeId, Option<NodeId>);

impl Parser {
    /// Parses something in a scope of its own.
    #[inline]
    pub(super) fn within<T>(&mut self, nesting: Nesting, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.checker.enter(nesting);
        let parsed = parse(self);
        self.checker.leave(nesting);
        parsed
    }

    /// Makes a block of the nodes from `first` on.
    #[inline]
    pub(super) fn close_block(&mut self, at: Pos, first: usize, scope: bool) -> Option<NodeId> {
        let block = self.checker.block_of(at, &self.nodes[first..], scope);
        self.nodes.truncate(first);
        block
    }

    /// `{ statements }`, in the current scope. In a switch, it gives only the statements after the last label.
    pub(super) fn braced(&mut self, scope: bool) -> Statement {
        self.expect(LeftBrace)?;
        let first = self.nodes.len();
        // A block has the place of its first statement, if that has a node.
        let mut at = None;
        while !self.eat(RightBrace) {
            let is_stuck = self.peek() == Next::Keyword(Keyword::Else)
                || matches!(self.peek_kind(), End | RightParen | RightBracket | Comma);
            if scope && at.is_some() && is_stuck {
                self.recovering(|parser| parser.expect(RightBrace).map(drop))?;
                continue;
            }
            let statement = self.recovering(Self::statement)?;
            let place = *at.get_or_insert(statement.map_or(Pos::NONE, |statement| self.checker.tree[statement].at));
            match statement {
                Some(label) if matches!(self.checker.tree[label].kind, NodeKind::Case(_)) => {
                    let statements = self.close_block(place, first, false);
                    self.checker.extend_switch(statements, Some(label));
                    at = Some(Pos::NONE);
                }
                _ => self.nodes.extend(statement),
            }
        }
        Ok(self.close_block(at.unwrap_or_default(), first, scope))
    }

    fn statement(&mut self) -> Statement {
        self.nested(|parser| match parser.peek() {
            Next::Token(LeftBrace) => parser.within(Nesting::Block, |parser| parser.braced(true)),
            Next::Token(LeftBracket) => parser.attributed_statement(),
            Next::Keyword(Keyword::If) => parser.if_statement().map(Some),
            Next::Keyword(Keyword::Switch) => parser.switch_statement().map(Some),
            Next::Keyword(Keyword::For) => parser.within(Nesting::Loop, Self::for_loop),
            Next::Keyword(Keyword::While) => parser.scoped_loop(Self::while_loop),
            Next::Keyword(Keyword::Do) => parser.scoped_loop(Self::do_loop),
            Next::Keyword(Keyword::Jump(jump)) => parser.jump(jump).map(Some),
            Next::Keyword(keyword @ (Keyword::Case | Keyword::Default)) => {
                let at = parser.take().at;
                let value = (keyword == Keyword::Case).then(|| parser.expression()).transpose()?;
                if value.is_some() {
                    parser.expect_after_list(Colon)?
                } else {
                    parser.expect(Colon)?
                };
                Ok(parser.checker.label(at, value))
            }
            _ => parser.simple_statement(),
        })
    }

    /// A declaration, an expression, or nothing, with its semicolon.
    fn simple_statement(&mut self) -> Statement {
        if self.eat(Semicolon) {
            return Ok(None);
        }
        match self.opening(true)? {
            Opening::Complete => Ok(None),
            Opening::Type(full) => self.declarators(full, None, None),
            Opening::Expression => {
                let expression = self.expression()?;
                self.expect_after_list(Semicolon)?;
                Ok(Some(self.checker.expression_statement(expression)))
            }
        }
    }

    fn attributed_statement(&mut self) -> Statement {
        let (at, attributes) = (self.here(), self.attributes()?);
        if !matches!(
            self.peek(),
            Next::Keyword(Keyword::If | Keyword::Switch | Keyword::For | Keyword::While | Keyword::Do)
        ) {
            return Err(self.unexpected(Expected::Construct("`if`, `switch` or a loop")));
        }
        let statement = self.statement()?;
        statement.into_iter().for_each(|statement| self.checker.attribute_statement(at, &attributes, statement));
        Ok(statement)
    }

    /// `(expression)`.
    fn condition_in_parentheses(&mut self) -> Parsed<NodeId> {
        self.expect(LeftParen)?;
        let condition = self.expression()?;
        self.expect_after_list(RightParen)?;
        Ok(condition)
    }

    /// A chain of `else if` is read in a loop, and so may be of any length.
    fn if_statement(&mut self) -> Parsed<NodeId> {
        let first = self.if_arm()?;
        let mut later = Vec::new();
        let mut reject = None;
        if self.eat_keyword(Keyword::Else) {
            reject = self.within(Nesting::Branch, |parser| {
                while parser.peek() == Next::Keyword(Keyword::If) {
                    parser.checker.context.sink.muted = false;
                    later.push(parser.if_arm()?);
                    if !parser.eat_keyword(Keyword::Else) {
                        return Ok(None);
                    }
                }
                parser.recovering(Self::statement)
            })?;
        }
        for arm in later.into_iter().rev() {
            reject = Some(self.close_if(arm, reject));
        }
        Ok(self.close_if(first, reject))
    }

    fn close_if(&mut self, (at, condition, accept): Arm, reject: Option<NodeId>) -> NodeId {
        self.checker.check_if_condition(at, condition, true);
        self.checker.if_statement(at, condition, accept, reject)
    }

    /// `if (condition) statement`.
    fn if_arm(&mut self) -> Parsed<Arm> {
        let at = self.take().at;
        let condition = self.condition_in_parentheses()?;
        self.checker.check_if_condition(at, condition, false);
        Ok((at, condition, self.within(Nesting::Branch, |parser| parser.recovering(Self::statement))?))
    }

    fn switch_statement(&mut self) -> Parsed<NodeId> {
        let at = self.take().at;
        let selector = self.condition_in_parentheses()?;
        let is_faulty = self.checker.context.sink.muted;
        let parts = self.within(Nesting::Switch, |parser| {
            let last = parser.braced(false)?;
            Ok(parser.checker.finish_switch(last))
        })?;
        self.checker.context.sink.muted = is_faulty;
        Ok(self.checker.switch_statement(at, selector, parts))
    }

    /// The body of a `for` or a `while` shares the scope of its condition.
    fn loop_body(&mut self) -> Statement {
        if self.at(LeftBrace) { self.nested(|parser| parser.braced(false)) } else { self.recovering(Self::statement) }
    }

    /// An expression, or the declaration `bool name = value`.
    fn loop_condition(&mut self) -> Statement {
        if let Opening::Type(full) = self.opening(true)? {
            let declarator = self.declarator()?;
            self.expect(Equal)?;
            let value = self.initializer()?;
            let condition = self.checker.declare_condition(&full, &declarator, value);
            if self.checker.is_recording() {
                self.checker.record_variable(&declarator);
            }
            return Ok(condition);
        }
        let condition = self.expression()?;
        self.checker.check_bool(self.checker.tree[condition].at, condition);
        Ok(Some(condition))
    }

    fn scoped_loop(&mut self, parse: fn(&mut Self) -> Parsed<NodeId>) -> Statement {
        let looping = self.within(Nesting::Loop, parse)?;
        if !self.checker.context.sequel.describes_locals {
            return Ok(Some(looping));
        }
        Ok(self.checker.block_of(self.checker.tree[looping].at, &[looping], true))
    }

    fn while_loop(&mut self) -> Parsed<NodeId> {
        let at = self.take().at;
        self.expect(LeftParen)?;
        self.checker.check_loop_kind(at, true);
        let condition = self.loop_condition()?;
        self.expect(RightParen)?;
        let body = self.loop_body()?;
        Ok(self.checker.loop_statement(at, Loop { condition, body, tests_first: true, ..Loop::default() }))
    }

    fn do_loop(&mut self) -> Parsed<NodeId> {
        let start = self.take().at;
        let body = self.recovering(Self::statement)?;
        let at = self.here();
        if !self.eat_keyword(Keyword::While) {
            return Err(self.unexpected(Expected::Spelt("WHILE", "`while`")));
        }
        self.checker.context.sink.muted = false;
        let condition = self.condition_in_parentheses()?;
        let end = self.expect(Semicolon)?.at;
        self.checker.check_loop_kind(start, false);
        self.checker.check_bool(end, condition);
        Ok(self.checker.loop_statement(at, Loop { condition: Some(condition), body, ..Loop::default() }))
    }

    /// A `for` is a block of its first clause and a loop.
    fn for_loop(&mut self) -> Statement {
        let at = self.take().at;
        self.expect(LeftParen)?;
        let start = self.simple_statement()?;
        let condition = if self.at(Semicolon) { None } else { self.loop_condition()? };
        self.expect(Semicolon)?;
        let step = (!self.at(RightParen)).then(|| self.expression()).transpose()?;
        self.expect(RightParen)?;
        let body = self.loop_body()?;
        let parts = Loop { condition, body, step, tests_first: true, ..Loop::default() };
        self.checker.check_for_limitations(at, start, &parts);
        let looping = self.checker.loop_statement(at, parts);
        let first = self.nodes.len();
        self.nodes.extend(start.into_iter().chain([looping]));
        Ok(self.close_block(at, first, true))
    }

    fn jump(&mut self, jump: Jump) -> Parsed<NodeId> {
        let at = self.take().at;
        if jump == Jump::Return && !self.at(Semicolon) {
            let value = self.expression()?;
            self.expect_after_list(Semicolon)?;
            return Ok(self.checker.return_value(at, value));
        }
        self.expect(Semicolon)?;
        Ok(self.checker.jump(at, jump))
    }
}
