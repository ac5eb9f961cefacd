//! The grammar, by recursive descent. A syntax error ends the parse; any other error does not.

mod declaration;
mod expression;
mod statement;

use spirant_source::{Name, Problem};

use crate::check::{Checker, Shown};
use crate::lexer::{self, Keyword, Lexer, Token};
use crate::limits;
use crate::problems::*;
use crate::report::Span;

/// The parse is over, and the reason has been reported.
struct Stop;

type Parsed<T> = Result<T, Stop>;

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    token: Token,
    span: Span,
    /// The span of the token before.
    last: Span,
    depth: u32,
    /// The longest run of fields and swizzles in the operand being read, each taken from the result of the last.
    selections: u32,
    check: &'a mut Checker,
}

/// Reads declarations into the checker.
pub fn program(text: &str, check: &mut Checker) {
    let mut lexer = Lexer::new(text, check.kind.is_effect());
    let (token, span) = lexer.next();
    _ = Parser { text, lexer, token, span, last: span, depth: 0, selections: 0, check }.declarations();
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Span {
        self.last = self.span;
        (self.token, self.span) = self.lexer.next();
        self.last
    }

    fn peek(&self) -> Token {
        { self.lexer }.next().0
    }

    fn word(&self) -> &'a str {
        &self.text[self.span.range()]
    }

    fn is_at(&self, mark: u8) -> bool {
        matches!(self.token, Token::Mark(found) if found == mark)
    }

    fn eat(&mut self, mark: u8) -> bool {
        let is_found = self.is_at(mark);
        if is_found {
            self.advance();
        }
        is_found
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let is_found = self.token == Token::Keyword(keyword);
        if is_found {
            self.advance();
        }
        is_found
    }

    fn expect(&mut self, mark: u8) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { self.unexpected(EXPECTED_MARK, &char::from(mark).to_string()) }
    }

    #[cold]
    fn unexpected<T>(&mut self, problem: &Problem, wanted: &str) -> Parsed<T> {
        match self.token {
            Token::Invalid => self.stop(INVALID_TOKEN, &[&self.word()]),
            Token::End => self.stop(problem, &[&wanted, &"end of file"]),
            _ => self.stop(problem, &[&wanted, &self.word()]),
        }
    }

    fn stop<T>(&mut self, problem: &Problem, arguments: &[&dyn Shown]) -> Parsed<T> {
        self.check.report(problem, self.span, arguments);
        Err(Stop)
    }

    fn name(&mut self) -> Parsed<(Name, Span)> {
        let word = self.word();
        match self.token {
            Token::Name if word.len() > limits::TOKEN_BYTES => self.stop(LONG_NAME, &[&limits::TOKEN_BYTES]),
            Token::Name => {
                if !self.check.rules.is_trusted && lexer::is_reserved(word) {
                    self.check.report(RESERVED, self.span, &[&word]);
                }
                Ok((self.check.names.intern(word), self.advance()))
            }
            Token::Type(_) => self.stop(TYPE_AS_NAME, &[&word]),
            _ => self.unexpected(EXPECTED, "an identifier"),
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == limits::NESTING {
            return self.stop(TOO_DEEP, &[&limits::NESTING]);
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
