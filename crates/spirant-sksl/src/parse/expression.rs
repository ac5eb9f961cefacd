//! Expressions. One that has an error in it is `None`, about which nothing more is said.

use spirant_source::recorder::Role;
use spirant_tree::{BinaryOp, UnaryOp};

use super::{Parsed, Parser};
use crate::check::{Arguments, Expr, Term};
use crate::lexer::{self, Token};
use crate::limits;
use crate::problems::*;

fn binding_power(op: BinaryOp) -> u8 {
    use BinaryOp::*;
    match op {
        LogicalOr => 1,
        LogicalXor => 2,
        LogicalAnd => 3,
        BitwiseOr => 4,
        BitwiseXor => 5,
        BitwiseAnd => 6,
        Equal | NotEqual => 7,
        Less | Greater | LessOrEqual | GreaterOrEqual => 8,
        ShiftLeft | ShiftRight => 9,
        Add | Subtract => 10,
        _ => 11,
    }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Option<Expr>> {
        let mut left = self.assignment()?;
        while self.eat(b',') {
            left = left.zip(self.assignment()?).and_then(|(left, right)| self.check.comma(left, right));
        }
        Ok(left)
    }

    pub(super) fn assignment(&mut self) -> Parsed<Option<Expr>> {
        let mut left = self.binary(0)?;
        if self.eat(b'?') {
            let accept = self.nested(Self::expression)?;
            self.expect(b':')?;
            let arms = accept.zip(self.nested(Self::assignment)?);
            left =
                left.zip(arms).and_then(|(condition, (accept, reject))| self.check.select(condition, accept, reject));
        }
        let Token::Assign(op) = self.token else { return Ok(left) };
        let symbol = self.word();
        self.advance();
        let operands = left.zip(self.nested(Self::assignment)?);
        Ok(operands.and_then(|(left, right)| self.check.assign(op, symbol, left, right)))
    }

    /// Reads operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Parsed<Option<Expr>> {
        let mut left = self.unary()?;
        while let Token::Binary(op) = self.token
            && binding_power(op) > floor
        {
            let symbol = self.word();
            self.advance();
            let operands = left.zip(self.binary(binding_power(op))?);
            left = operands.and_then(|(left, right)| self.check.binary(op, symbol, left, right));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Option<Expr>> {
        let op = match self.token {
            Token::Binary(BinaryOp::Add) => UnaryOp::Copy,
            Token::Binary(BinaryOp::Subtract) => UnaryOp::Negate,
            Token::Mark(b'!') => UnaryOp::LogicalNot,
            Token::Mark(b'~') => UnaryOp::BitwiseNot,
            Token::Increment => UnaryOp::PreIncrement,
            Token::Decrement => UnaryOp::PreDecrement,
            _ => {
                let beside = std::mem::take(&mut self.selections);
                let operand = self.postfix();
                self.selections = self.selections.max(beside);
                return operand;
            }
        };
        let (symbol, start) = (self.word(), self.advance());
        Ok(self.nested(Self::unary)?.and_then(|operand| self.check.unary(op, symbol, operand, start.to(self.last))))
    }

    fn postfix(&mut self) -> Parsed<Option<Expr>> {
        let start = self.span;
        let mut term = self.primary()?;
        loop {
            term = match self.token {
                Token::Mark(b'(') => {
                    let call = term.zip(self.nested(Self::arguments)?);
                    let span = start.to(self.last);
                    call.and_then(|(callee, arguments)| self.check.call(callee, arguments, span)).map(Term::Value)
                }
                Token::Mark(b'[') => {
                    let index = self.brackets()?;
                    let span = start.to(self.last);
                    let index = index.unwrap_or_else(|| self.check.refuse(span, NoIndex));
                    term.zip(index).and_then(|(base, index)| self.check.subscript(base, index, span))
                }
                Token::Mark(b'.') => {
                    self.selections += 1;
                    if self.selections > limits::SELECTIONS {
                        return self.stop(LongSelection { most: limits::SELECTIONS });
                    }
                    self.advance();
                    if self.token != Token::Name {
                        return self.unexpected("an identifier");
                    }
                    let (field, span) = (self.word(), start.to(self.advance()));
                    if self.check.is_recording() {
                        self.check.record_field(term, field, self.last);
                    }
                    term.and_then(|base| self.check.field(base, field, span))
                }
                Token::Increment | Token::Decrement => {
                    let op =
                        if self.token == Token::Increment { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement };
                    let (symbol, operand) = (self.word(), term.map(|term| term.into_expr(start.to(self.last))));
                    let span = start.to(self.advance());
                    operand.and_then(|operand| self.check.unary(op, symbol, operand, span)).map(Term::Value)
                }
                _ => return Ok(term.map(|term| term.into_expr(start.to(self.last)))),
            };
        }
    }

    /// Reads `[expression]`, or `[]`, which gives `None`.
    pub(super) fn brackets(&mut self) -> Parsed<Option<Option<Expr>>> {
        self.advance();
        let inner = if self.is_at(b']') { None } else { Some(self.nested(Self::expression)?) };
        self.expect(b']')?;
        Ok(inner)
    }

    fn arguments(&mut self) -> Parsed<Option<Arguments>> {
        self.advance();
        let (mut arguments, mut count) = (Arguments::new(), 0);
        while if count == 0 { !self.is_at(b')') } else { self.eat(b',') } {
            arguments.extend(self.assignment()?);
            count += 1;
        }
        self.expect(b')')?;
        Ok((arguments.len() == count).then_some(arguments))
    }

    fn primary(&mut self) -> Parsed<Option<Term>> {
        let (word, span) = (self.word(), self.span);
        let term = match self.token {
            Token::Name => {
                let (name, _) = self.name()?;
                if self.check.is_recording() {
                    self.check.record_name(name, span, Role::Use);
                }
                return Ok(self.check.named(name, span));
            }
            Token::Mark(b'(') => {
                self.advance();
                let inner = self.nested(Self::expression)?;
                self.expect(b')')?;
                return Ok(inner.map(Term::Value));
            }
            Token::Type(ty) => self.check.available_type(ty, span).map(Term::Type),
            Token::Bool(value) => Some(Term::Value(self.check.boolean(value, span))),
            Token::Float => self.check.float_literal(word, span).map(Term::Value),
            Token::Integer if let Some(value) = lexer::integer(word) => {
                Some(Term::Value(self.check.integer_literal(value, word, span)))
            }
            other => {
                if other == Token::Integer {
                    self.check.report(span, BadOctal { number: word });
                    self.check.is_lost = true;
                }
                return self.unexpected("expression");
            }
        };
        self.advance();
        Ok(term)
    }
}
