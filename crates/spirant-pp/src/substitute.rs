//! Builds the replacement of a macro call: arguments for parameters, then `#` and `##`.

use spirant_source::{ExpansionId, Pos, SourceName, limits};

use crate::macros::MacroId;
use crate::problems::*;
use crate::{Host, Preprocessor, Token, TokenKind, c, lexer, scan};

impl Preprocessor {
    /// Puts the replacement ahead in the stream. The arguments have been expanded.
    pub(crate) fn substitute(
        &mut self,
        id: MacroId,
        first_argument: usize,
        is_spaced: bool,
        expansion: ExpansionId,
        host: &mut impl Host,
    ) {
        let start = self.pending.len();
        let (mut is_pasting, mut has_paste) = (false, false);
        for &token in &self.macros.bodies[self.macros.definitions[id].body.clone()] {
            let pastes = token.has(Token::PASTES);
            let follows_paste = std::mem::replace(&mut is_pasting, pastes);
            has_paste |= pastes;
            if token.kind != TokenKind::Parameter {
                self.pending.push(token);
                continue;
            }
            let piece = self.pending.len();
            let argument = &self.calls.arguments[first_argument + token.value as usize];
            // In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if there are no such arguments.
            if follows_paste
                && self.macros.definitions[id].is_variadic
                && let Some(comma) = self.pending[start..].last_mut().filter(|last| last.kind == TokenKind::Comma)
            {
                comma.set(Token::PASTES, false);
                if argument.written.is_empty() {
                    self.pending.pop();
                    is_pasting = false;
                    continue;
                }
            }
            let range = if pastes || follows_paste { &argument.written } else { &argument.expanded };
            let tokens = &self.calls.tokens[range.clone()];
            if token.has(Token::QUOTED) {
                self.pending.push(quote(tokens, token.at, self.dialect.is_c, host));
            } else {
                self.pending.extend(tokens);
            }
            if let Some(first) = self.pending.get_mut(piece) {
                first.set(Token::SPACED, token.has(Token::SPACED));
            }
            if follows_paste {
                join_number(&mut self.pending[piece..]);
                if self.dialect.compatibility.pastes_expanded_words() {
                    join_expanded_words(&mut self.pending[piece..]);
                }
            }
            // After an empty argument, the `##` before it goes on to the next operand, if there is one.
            let is_empty = self.pending.len() == piece;
            if has_paste && let Some(last) = self.pending[start..].last_mut() {
                last.set(Token::PASTES, pastes && (!is_empty || last.has(Token::PASTES)));
            }
        }
        let sources = host.tables().1;
        for token in self.pending[start..].iter_mut().filter(|token| !token.at.is_expanded()) {
            token.at = sources.expanded(token.at, expansion);
        }
        if has_paste {
            self.paste(start, expansion, host);
        }
        if let Some(first) = self.pending.get_mut(start) {
            first.set(Token::SPACED, is_spaced);
        }
        self.pending[start..].reverse();
    }

    /// Joins each run of tokens that `##` ties together, from `start` on.
    fn paste(&mut self, start: usize, expansion: ExpansionId, host: &mut impl Host) {
        let scratch = self.calls.tokens.len();
        self.calls.tokens.extend(self.pending.drain(start..));
        let (mut text, is_c) = (String::new(), self.dialect.is_c);
        for run in self.calls.tokens[scratch..].split_inclusive(|token| !token.has(Token::PASTES)) {
            let first = self.pending.len();
            if let [only] = run {
                self.pending.push(*only);
                continue;
            }
            let (names, sources) = host.tables();
            text.clear();
            text.extend(run.iter().map(|token| token.spelling(names, sources)));
            if text.len() > limits::TOKEN_BYTES {
                host.report(run[0].at, &PasteTooLong { most: limits::TOKEN_BYTES });
            } else if run.iter().any(|token| token.kind == TokenKind::String) || !is_one_token(&text, is_c) {
                host.report(run[0].at, &BadPaste { text: text.as_str() });
            } else {
                push_pasted(&text, is_c, run[0].at, expansion, &mut self.pending, host);
            }
            if self.pending.len() == first {
                self.pending.push(run[0]);
            }
            self.pending[first].flags &= !(Token::PASTES | Token::SPACED);
            self.pending[first].flags |= run[0].flags & Token::SPACED;
        }
        self.calls.tokens.truncate(scratch);
    }
}

/// To C's preprocessor `2D` is one token. Our lexer makes two of it, so both are pasted.
fn join_number(tokens: &mut [Token]) {
    if let [number, word, ..] = tokens
        && matches!(number.kind, TokenKind::Integer | TokenKind::Float)
        && matches!(word.kind, TokenKind::Identifier | TokenKind::Integer)
        && !word.has(Token::SPACED)
    {
        number.set(Token::PASTES, true);
    }
}

/// glslang forgets the spaces in an argument that came out of another macro, and pastes all its leading words.
fn join_expanded_words(tokens: &mut [Token]) {
    let is_word =
        |token: &Token| token.at.is_expanded() && matches!(token.kind, TokenKind::Identifier | TokenKind::Integer);
    let words = tokens.iter().take_while(|token| is_word(token)).count();
    tokens[..words.saturating_sub(1)].iter_mut().for_each(|token| token.set(Token::PASTES, true));
}

fn is_one_token(text: &str, is_c: bool) -> bool {
    let lexeme = scan::lexeme_of(text, is_c);
    let is_number = matches!(lexeme.kind, TokenKind::Integer | TokenKind::Float);
    lexeme.length == text.len() || is_number && text[lexeme.length..].bytes().all(scan::is_word_byte)
}

fn push_pasted(
    mut text: &str,
    is_c: bool,
    at: Pos,
    expansion: ExpansionId,
    tokens: &mut Vec<Token>,
    host: &mut impl Host,
) {
    while !text.is_empty() {
        let lexeme = scan::lexeme_of(text, is_c);
        let spelling;
        (spelling, text) = text.split_at(lexeme.length);
        let mut token = lexer::token(lexeme, spelling, at, true, host);
        // A number's spelling is read from where it is written, so it needs a place of its own.
        if matches!(token.kind, TokenKind::Integer | TokenKind::Float) {
            let sources = host.tables().1;
            if let Some(file) = sources.add("<pasted>".into(), SourceName::Number(0), spelling.into(), Pos::NONE) {
                token.at = sources.expanded(sources[file].start, expansion);
            }
        }
        tokens.push(token);
    }
}

/// The string that `#` makes of an argument.
fn quote(tokens: &[Token], at: Pos, is_c: bool, host: &mut impl Host) -> Token {
    let (names, sources) = host.tables();
    let mut text = String::new();
    for token in tokens {
        if text.len() > limits::TOKEN_BYTES {
            break;
        }
        if token.has(Token::SPACED) && !text.is_empty() {
            text.push(' ');
        }
        let spelling = token.spelling(names, sources);
        // C keeps the quotes and escapes of its literals.
        match token.kind {
            TokenKind::String if is_c => text += &c::escape(&format!("\"{spelling}\"")),
            TokenKind::Literal => text += &c::escape(&spelling),
            _ => text += &spelling,
        }
    }
    if text.len() > limits::TOKEN_BYTES {
        text.clear();
        host.report(at, &StringTooLong { most: limits::TOKEN_BYTES });
    }
    Token::named(TokenKind::String, host.tables().0.intern(&text), at)
}
