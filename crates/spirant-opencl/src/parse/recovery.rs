//! Goes on after an error, at the next statement or declaration.

use std::ops::Range;

use spirant_pp::TokenKind;

use crate::check::Checker;
use crate::problems::*;

impl Checker<'_> {
    /// Reads a statement or a declaration. If it is faulty, that is reported and it is passed over.
    pub(super) fn recovering(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let start = self.unit.cursor.position;
        let scopes = self.unit.scopes.depth();
        let nesting = self.unit.body.nesting();
        let Err(fault) = read(self) else { return Ok(()) };
        let is_final = fault.0.as_ref().is_none_or(|details| details.is_final);
        if is_final || self.unit.is_library() {
            return Err(fault);
        }
        if self.is_recording() {
            self.record_faulty_statement(start);
        }
        (scopes..self.unit.scopes.depth()).for_each(|_| self.unit.scopes.close());
        self.unit.body.unwind(nesting);
        self.recover(start, fault)
    }

    /// An editor may ask what could stand for a word in it, which must be answered while its scopes are open.
    #[cold]
    fn record_faulty_statement(&mut self, start: usize) {
        self.unit.cursor.position = start;
        self.skip_statement();
        for index in start..self.unit.cursor.position.min(self.unit.cursor.tokens.len()) {
            self.record_faulty_word(self.unit.cursor.tokens[index].at);
        }
    }

    #[cold]
    fn recover(&mut self, start: usize, fault: Fault) -> Result<()> {
        self.unit.cursor.position = start;
        let is_declaration = self.starts_type(self.peek()) || self.unit.scopes.is_outermost() || self.sees_two_names();
        self.skip_statement();
        let passed = start..self.unit.cursor.position.min(self.unit.cursor.tokens.len());
        let mut tokens = self.unit.cursor.tokens[passed.clone()].iter();
        if !tokens.any(|token| token.kind == TokenKind::Identifier && self.doubtful.contains(&token.name())) {
            self.session.record(fault);
        }
        if is_declaration {
            self.doubt_names(passed);
        }
        if self.sees(TokenKind::End) || self.session.sink.stopped { Err(Fault(None)) } else { Ok(()) }
    }

    /// Whether what is ahead looks like a declaration with an unknown type.
    fn sees_two_names(&self) -> bool {
        let is_keyword = matches!(self.word(self.peek()), "return" | "goto" | "case" | "else" | "do" | "sizeof");
        self.sees(TokenKind::Identifier) && !is_keyword && self.ahead(1).kind == TokenKind::Identifier
    }

    /// Passes at least one token, and then all up to the `;` or `}` that ends a statement.
    fn skip_statement(&mut self) {
        use TokenKind::*;
        let mut depth = 0u32;
        let mut semicolons = 1;
        let mut ends_at_brace = false;
        let mut previous = Semicolon;
        let has_body = self.unit.scopes.is_outermost()
            || matches!(self.word(self.peek()), "if" | "for" | "while" | "switch" | "case" | "default");
        loop {
            let token = self.take();
            match token.kind {
                // The braces of a struct, an initializer or a compound literal do not end a statement.
                LeftBrace if depth == 0 => {
                    depth = 1;
                    ends_at_brace = previous == Semicolon || (previous == RightParen && has_body);
                }
                LeftBrace => depth += 1,
                RightBrace => depth = depth.saturating_sub(1),
                Identifier if depth == 0 && self.word(token) == "for" => semicolons += 2,
                Semicolon if depth == 0 => semicolons -= 1,
                _ => {}
            }
            previous = if matches!(self.word(token), "else" | "do") { Semicolon } else { token.kind };
            let has_ended = semicolons == 0 || (token.kind == RightBrace && ends_at_brace);
            if depth == 0 && has_ended && self.word(self.peek()) == "else" {
                semicolons = 1;
            } else if self.sees(End) || (depth == 0 && (has_ended || self.sees(RightBrace))) {
                return;
            }
        }
    }

    /// Notes the unknown names in a faulty declaration, so that their uses give no more errors.
    fn doubt_names(&mut self, passed: Range<usize>) {
        for pair in self.unit.cursor.tokens[passed].windows(2) {
            match (pair[0].kind, pair[1].kind) {
                (TokenKind::RightParen, TokenKind::LeftBrace) => break,
                (TokenKind::Identifier, TokenKind::LeftParen) if !self.unit.scopes.is_outermost() => {}
                (TokenKind::Identifier, _)
                    if !self.starts_type(pair[0]) && self.unit.scopes.find(pair[0].name(), false).is_none() =>
                {
                    self.doubtful.insert(pair[0].name());
                }
                _ => {}
            }
        }
    }
}
