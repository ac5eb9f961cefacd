//! C's grammar, by recursive descent over the tokens of a whole text.

mod attribute;
mod cases;
mod declaration;
mod declarator;
mod expression;
mod gnu;
mod initializer;
mod literal;
mod primitive;
mod recovery;
mod specifier;
mod statement;
mod tagged;

use spirant_pp::{Token, TokenKind};
use spirant_source::{Name, Pos};

pub use self::statement::Body;
use crate::check::Checker;
use crate::problems::*;

#[derive(Default)]
pub struct Cursor {
    /// The last is an `End`.
    tokens: Vec<Token>,
    position: usize,
}

impl Cursor {
    pub fn new(tokens: Vec<Token>) -> Self {
        Self { tokens, position: 0 }
    }
}

impl Checker<'_> {
    /// Reads one translation unit into the tree.
    pub fn translation_unit(&mut self, tokens: Vec<Token>) -> Result<()> {
        self.unit.cursor = Cursor::new(tokens);
        self.overloads.clear();
        while !self.sees(TokenKind::End) {
            self.recovering(Self::external_declaration)?;
        }
        self.unit = Default::default();
        if self.session.sink.errors() == 0 { Ok(()) } else { Err(Fault(None)) }
    }

    pub fn peek(&self) -> Token {
        self.ahead(0)
    }

    fn ahead(&self, count: usize) -> Token {
        let Cursor { tokens, position } = &self.unit.cursor;
        tokens[(position + count).min(tokens.len() - 1)]
    }

    fn take(&mut self) -> Token {
        let token = self.peek();
        self.unit.cursor.position += 1;
        token
    }

    fn sees(&self, kind: TokenKind) -> bool {
        self.peek().kind == kind
    }

    fn accept(&mut self, kind: TokenKind) -> bool {
        let is_there = self.sees(kind);
        self.unit.cursor.position += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, kind: TokenKind) -> Result<()> {
        if self.accept(kind) { Ok(()) } else { self.expected(&format!("`{}`", kind.text())) }
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        fail(self.peek().at, Expected { wanted: what })
    }

    /// The text of an identifier. It is empty for any other token.
    fn word(&self, token: Token) -> &str {
        if token.kind == TokenKind::Identifier { &self.session.names[token.name()] } else { "" }
    }

    fn accept_word(&mut self, word: &str) -> bool {
        let is_there = self.word(self.peek()) == word;
        self.unit.cursor.position += usize::from(is_there);
        is_there
    }

    fn name(&mut self) -> Result<(Name, Pos)> {
        let token = self.peek();
        if self.accept(TokenKind::Identifier) { Ok((token.name(), token.at)) } else { self.expected("a name") }
    }

    /// Passes a `(` and all up to its `)`.
    fn skip_parentheses(&mut self) -> Result<()> {
        self.expect(TokenKind::LeftParen)?;
        let mut depth = 1;
        while depth > 0 {
            match self.take().kind {
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen => depth -= 1,
                TokenKind::End => return self.expected("`)`"),
                _ => {}
            }
        }
        Ok(())
    }
}
