//! Statements.

use spirant_tree::Jump;

use super::{Parsed, Parser, Stop};
use crate::check::{Enclosing, Expr, LoopHeader, Sequence, Statement, Switch};
use crate::lexer::{Keyword, Token};
use crate::modifiers::Words;

impl Parser<'_> {
    /// Reads `{ ... }` in the scope that is open.
    pub(super) fn block(&mut self) -> Parsed<Statement> {
        let start = self.span;
        self.expect(b'{')?;
        let mut sequence = Sequence::default();
        while !self.is_at(b'}') && self.token != Token::End {
            match self.statement() {
                Ok(statement) => sequence.push(statement),
                Err(Stop) => self.press_on(true)?,
            }
        }
        self.expect(b'}')?;
        Ok(self.check.block(sequence, start))
    }

    pub(super) fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let scope = self.check.scopes.open();
        let parsed = parse(self);
        self.check.scopes.close(scope);
        parsed
    }

    fn statement(&mut self) -> Parsed<Statement> {
        if self.check.sink.is_full() {
            return Err(Stop);
        }
        self.nested(|this| match this.token {
            Token::Mark(b'{') => this.scoped(Self::block),
            Token::Keyword(Keyword::If) => this.if_statement(),
            Token::Keyword(Keyword::For) => this.scoped(Self::for_loop),
            Token::Keyword(Keyword::While) => this.while_loop(),
            Token::Keyword(Keyword::Do) => this.do_loop(),
            Token::Keyword(Keyword::Switch) => this.scoped(Self::switch),
            Token::Keyword(Keyword::Return) => this.return_statement(),
            Token::Keyword(Keyword::Break) => this.jump(Jump::Break),
            Token::Keyword(Keyword::Continue) => this.jump(Jump::Continue),
            Token::Keyword(Keyword::Discard) => this.jump(Jump::Discard),
            _ => this.simple_statement(),
        })
    }

    /// A declaration, an expression or nothing, and a semicolon.
    fn simple_statement(&mut self) -> Parsed<Statement> {
        if self.is_at_declaration() {
            return self.local_variables();
        }
        let expression = if self.is_at(b';') { None } else { self.expression()? };
        self.expect(b';')?;
        Ok(self.check.expression_statement(expression))
    }

    fn is_at_declaration(&mut self) -> bool {
        match self.token {
            Token::Modifier(words) => return words.intersects(Words::CONST | Words::PRECISION),
            Token::Type(_) => {}
            Token::Name if self.check.is_type_name(self.word()) || self.peek() == Token::Name => {}
            _ => return false,
        }
        // What follows the type, past its brackets, tells it from a constructor.
        let (mut lexer, mut open) = (self.lexer, 0);
        loop {
            match lexer.next().0 {
                Token::Mark(b'[') => open += 1,
                Token::Mark(b']') if open > 0 => open -= 1,
                Token::End | Token::Mark(b';') => return false,
                token if open == 0 => return matches!(token, Token::Name | Token::Type(_)),
                _ => {}
            }
        }
    }

    /// A statement that another one controls.
    fn branch(&mut self) -> Parsed<Statement> {
        let statement = self.scoped(Self::statement)?;
        Ok(self.check.branch(statement))
    }

    fn condition(&mut self) -> Parsed<Option<Expr>> {
        self.expect(b'(')?;
        let condition = self.expression()?;
        self.expect(b')')?;
        Ok(condition)
    }

    fn if_statement(&mut self) -> Parsed<Statement> {
        let start = self.advance();
        let condition = self.condition()?.and_then(|condition| self.check.condition(condition));
        let accept = self.branch()?;
        let reject = if self.eat_keyword(Keyword::Else) { self.branch()? } else { Statement::default() };
        Ok(self.check.if_statement(condition, accept, reject, start))
    }

    fn within<T>(&mut self, enclosing: Enclosing, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.check.frame.enter(enclosing);
        let parsed = parse(self);
        self.check.frame.enclosing = outer;
        parsed
    }

    fn for_loop(&mut self) -> Parsed<Statement> {
        let (start, errors) = (self.advance(), self.check.sink.errors());
        self.expect(b'(')?;
        let first = self.simple_statement()?;
        let condition = if self.is_at(b';') { None } else { self.expression()? };
        self.expect(b';')?;
        let step = if self.is_at(b')') { None } else { self.expression()? };
        self.expect(b')')?;
        let condition = condition.and_then(|condition| self.check.condition(condition));
        let step = step.and_then(|step| self.check.complete(step));
        let header = LoopHeader { first, condition, step, tests_first: true, span: start.to(self.last) };
        self.check.counted_loop(&header, self.check.sink.errors() == errors);
        // The body cannot declare again what the header has.
        let body = self
            .within(Enclosing::Loop, |this| if this.is_at(b'{') { this.nested(Self::block) } else { this.branch() })?;
        Ok(self.check.repeat(header, body))
    }

    fn while_loop(&mut self) -> Parsed<Statement> {
        let start = self.advance();
        let condition = self.condition()?;
        let body = self.within(Enclosing::Loop, Self::branch)?;
        Ok(self.check.open_loop(condition, true, body, start))
    }

    fn do_loop(&mut self) -> Parsed<Statement> {
        let start = self.advance();
        let body = self.within(Enclosing::Loop, Self::branch)?;
        if !self.eat_keyword(Keyword::While) {
            return self.missing_mark("while");
        }
        let condition = self.condition()?;
        self.expect(b';')?;
        Ok(self.check.open_loop(condition, false, body, start))
    }

    fn switch(&mut self) -> Parsed<Statement> {
        let start = self.advance();
        let selector = self.condition()?;
        let mut switch = self.check.begin_switch(selector);
        self.expect(b'{')?;
        while self.eat_keyword(Keyword::Case) {
            let value = self.expression()?;
            self.check.case(&mut switch, value);
            self.case_body(&mut switch)?;
        }
        if self.eat_keyword(Keyword::Default) {
            self.check.default_case(&mut switch, self.last);
            self.case_body(&mut switch)?;
        }
        self.expect(b'}')?;
        Ok(self.check.end_switch(switch, start))
    }

    fn case_body(&mut self, switch: &mut Switch) -> Parsed<()> {
        self.expect(b':')?;
        let mut body = Sequence::default();
        while !matches!(self.token, Token::Keyword(Keyword::Case | Keyword::Default) | Token::Mark(b'}')) {
            body.push(self.within(Enclosing::Switch { is_in_loop: false }, Self::statement)?);
        }
        self.check.case_body(switch, body, self.last);
        Ok(())
    }

    fn return_statement(&mut self) -> Parsed<Statement> {
        let start = self.advance();
        let value = if self.is_at(b';') { None } else { Some(self.expression()?) };
        self.expect(b';')?;
        Ok(self.check.return_statement(value, start.to(self.last)))
    }

    fn jump(&mut self, jump: Jump) -> Parsed<Statement> {
        let start = self.advance();
        self.expect(b';')?;
        Ok(self.check.jump(jump, start.to(self.last)))
    }
}
