//! The grammar, by recursive descent. A syntax error ends the parse, unless an editor asks; any other error does not.

mod declaration;
mod expression;
mod statement;

use spirant_source::{Message, Name};

use crate::check::Checker;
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
        if self.eat(mark) { Ok(()) } else { self.missing_mark(&char::from(mark).to_string()) }
    }

    #[cold]
    fn unexpected<T>(&mut self, wanted: &str) -> Parsed<T> {
        self.stop_at_found(|found| Expected { wanted, found })
    }

    #[cold]
    fn missing_mark<T>(&mut self, wanted: &str) -> Parsed<T> {
        self.stop_at_found(|found| ExpectedMark { wanted, found })
    }

    fn stop_at_found<'m, T>(&mut self, problem: impl FnOnce(&'m str) -> SyntaxProblem<'m>) -> Parsed<T>
    where
        'a: 'm,
    {
        match self.token {
            Token::Invalid => self.stop(InvalidToken { token: self.word() }),
            Token::End => self.stop(problem("end of file")),
            _ => self.stop(problem(self.word())),
        }
    }

    fn stop<T>(&mut self, problem: impl Message<Checker>) -> Parsed<T> {
        self.check.report(self.span, problem);
        Err(Stop)
    }

    /// After a syntax error, passes the rest of the statement or declaration, if an editor wants to know what follows.
    #[cold]
    fn press_on(&mut self, is_in_block: bool) -> Parsed<()> {
        if !self.check.sources.is_recording() || self.check.sink.is_full() {
            return Err(Stop);
        }
        let mut braces = 0u32;
        loop {
            match self.token {
                Token::End => return Err(Stop),
                Token::Mark(b'}') if braces == 0 && is_in_block => return Ok(()),
                Token::Mark(b'{') => braces += 1,
                Token::Mark(b'}') => braces = braces.saturating_sub(1),
                Token::Name => self.check.record_unknown_word(self.span),
                _ => {}
            }
            let is_last = braces == 0 && matches!(self.token, Token::Mark(b';' | b'}'));
            self.advance();
            if is_last {
                return Ok(());
            }
        }
    }

    fn name(&mut self) -> Parsed<(Name, Span)> {
        let word = self.word();
        match self.token {
            Token::Name if word.len() > limits::TOKEN_BYTES => self.stop(LongName { most: limits::TOKEN_BYTES }),
            Token::Name => {
                if !self.check.rules.is_trusted && lexer::is_reserved(word) {
                    self.check.report(self.span, ReservedName { name: word.into() });
                }
                Ok((self.check.names.intern(word), self.advance()))
            }
            Token::Type(_) => self.stop(TypeAsName { name: word }),
            _ => self.unexpected("an identifier"),
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == limits::NESTING {
            return self.stop(TooDeep { most: limits::NESTING });
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
