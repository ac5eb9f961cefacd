//! The stream of tokens: files at the bottom, and what macros produced on a stack above them.

use spirant_source::{FileId, Index, Pos, Sources};

use crate::conditional::Group;
use crate::expand::Calls;
use crate::include::Files;
use crate::lexer::{self, Class, Lexer};
use crate::macros::{MacroId, Macros};
use crate::problems::*;
use crate::{Dialect, Host, Request, Token, TokenKind};

/// Turns files into tokens, one at a time.
#[derive(Debug, Default)]
pub struct Preprocessor {
    pub(crate) dialect: Dialect,
    pub(crate) lexer: Lexer,
    pub(crate) files: Files,
    pub(crate) macros: Macros,
    pub(crate) calls: Calls,
    /// Tokens that come before the rest of the file, the next one last.
    pub(crate) pending: Vec<Token>,
    /// The `#if` groups that are open.
    pub(crate) groups: Vec<Group>,
    /// A directive is being read, so a newline ends what is open.
    pub(crate) is_in_directive: bool,
    pub(crate) has_seen_version: bool,
    pub(crate) has_ended: bool,
    /// Counts tokens and directives, which tells whether anything stands outside an include guard.
    pub(crate) progress: u64,
    /// What the host's sources say, without a call of the host.
    pub(crate) is_recording: bool,
}

impl Preprocessor {
    /// Prepares to read `files` one after another.
    pub fn new(dialect: Dialect, files: &[FileId], sources: &Sources) -> Self {
        let mut preprocessor = Self { dialect, files: Files::new(files), ..Self::default() };
        preprocessor.is_recording = sources.is_recording();
        preprocessor.has_ended = !preprocessor.open_next_file(sources);
        preprocessor
    }

    /// The last byte that has been read from a file. The classic messages place a syntax error there.
    #[inline]
    pub fn here(&self) -> Pos {
        self.lexer.here()
    }

    /// Whether an error has ended the input early.
    pub fn is_cut_short(&self) -> bool {
        self.has_ended
    }

    /// Whether the last byte of the present file has been read.
    pub fn has_read_all(&self) -> bool {
        self.lexer.is_at_end()
    }

    /// The next token for the parser.
    pub fn next(&mut self, host: &mut impl Host) -> Token {
        let mut token = Token::new(TokenKind::End, Pos::NONE);
        self.read(&mut token, host);
        token
    }

    /// The same, written in place. Inlined into a parser, it copies no token and calls the host directly.
    #[inline(always)]
    pub fn read(&mut self, token: &mut Token, host: &mut impl Host) -> Class {
        loop {
            let class = self.advance(token, host);
            let is_for_parser = match class {
                Class::Newline => {
                    self.lexer.skip_indentation();
                    continue;
                }
                Class::Identifier => !self.expand(token, host),
                Class::Plain => true,
                Class::Other => {
                    self.progress += u64::from(!token.ends_line());
                    if self.vet(token, host) { return class } else { continue }
                }
            };
            self.progress += 1;
            if is_for_parser {
                return class;
            }
        }
    }

    /// Deals with a token that may be a directive, a mistake or the end. True if the parser is to have it.
    #[inline(never)]
    fn vet(&mut self, token: &mut Token, host: &mut impl Host) -> bool {
        match token.kind {
            TokenKind::Integer | TokenKind::Float if token.has(Token::FLAWED) => {
                lexer::report_flaw(token, host);
                return true;
            }
            kind @ (TokenKind::Hash | TokenKind::HashHash) if token.has(Token::STARTS_LINE) => {
                self.pending.extend((kind == TokenKind::HashHash).then_some(*token));
                self.directives(host);
            }
            TokenKind::HashHash if token.at.is_expanded() => _ = host.report(token.at, &FirstPaste),
            TokenKind::Hash | TokenKind::HashHash => {
                host.report(token.at, &MisplacedHash);
                self.give_up();
            }
            TokenKind::String if !host.allows(token.at, Request::StringLiteral) => {}
            TokenKind::Stray if token.character() == '\'' => _ = host.report(token.at, &CharacterLiteral),
            TokenKind::End if self.close_file(host) => {}
            TokenKind::End => {
                self.close_groups(host);
                return true;
            }
            _ => return true,
        }
        false
    }

    /// The next token as it stands, newlines included.
    #[inline(always)]
    pub(crate) fn unexpanded(&mut self, host: &mut impl Host) -> Token {
        let mut token = Token::new(TokenKind::End, Pos::NONE);
        self.read_unexpanded(&mut token, host);
        token
    }

    /// The same, written in place: a token that has just been written field by field is slow to copy.
    #[inline(always)]
    pub(crate) fn read_unexpanded(&mut self, token: &mut Token, host: &mut impl Host) {
        match self.pending.last() {
            Some(pending) if pending.kind != TokenKind::MacroEnd => _ = self.take_pending(token),
            _ => self.advance_out_of_line(token, host),
        }
    }

    /// An `Option` of a token would be copied in pieces, and a later copy of the whole would have to wait for them.
    #[inline(always)]
    fn take_pending(&mut self, token: &mut Token) -> bool {
        let Some(pending) = self.pending.last() else { return false };
        *token = *pending;
        self.pending.truncate(self.pending.len() - 1);
        true
    }

    #[inline(never)]
    fn advance_out_of_line(&mut self, token: &mut Token, host: &mut impl Host) {
        self.advance(token, host);
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self, token: &mut Token, host: &mut impl Host) -> Class {
        while self.take_pending(token) {
            if token.kind != TokenKind::MacroEnd {
                return Class::of(token);
            }
            self.macros.definitions[MacroId::new(token.value as usize)].is_expanding = false;
        }
        if self.has_ended || host.has_stopped() {
            self.has_ended = true;
            *token = Token::new(TokenKind::End, self.here());
            return Class::Other;
        }
        self.lexer.read(token, host)
    }

    /// The next token that is no macro, newlines included.
    pub(crate) fn expanded(&mut self, host: &mut impl Host) -> Token {
        let mut token = Token::new(TokenKind::End, Pos::NONE);
        self.read_expanded(&mut token, host);
        token
    }

    #[inline]
    pub(crate) fn read_expanded(&mut self, token: &mut Token, host: &mut impl Host) {
        self.read_unexpanded(token, host);
        while token.kind == TokenKind::Identifier && self.expand(token, host) {
            self.read_unexpanded(token, host);
        }
    }

    /// Ends the input, after an error from which there is no way on.
    pub(crate) fn give_up(&mut self) {
        self.has_ended = true;
        self.pending.clear();
        self.groups.clear();
    }
}
