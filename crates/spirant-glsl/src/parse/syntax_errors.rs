//! Reporting syntax errors, and carrying on after one.

use spirant_pp::{Token, TokenKind};
use spirant_source::Text;

use super::classic_names::{classic_keyword, classic_name, classic_number};
use super::keywords::{self, Keyword};
use super::problems::*;
use super::tokens::Next;
use super::{Parsed, Parser, Stop};
use crate::Recovery;

/// What the grammar allows at some point.
#[derive(Clone, Copy)]
pub enum Expected<'a> {
    Tokens(&'a [TokenKind]),
    /// Too many tokens to list, which begin the thing that is named.
    Construct(&'a str),
    /// What glslang lists, and what we say.
    Spelt(&'a str, &'a str),
}

impl Parser {
    /// Reports that the next token does not fit.
    #[cold]
    pub(super) fn unexpected(&mut self, expected: Expected) -> Stop {
        let found = self.describe_next();
        let wanted = match expected {
            Expected::Construct(construct) => [String::new(), construct.into()],
            Expected::Spelt(classic, ours) => [format!(", expecting {classic}"), ours.into()],
            Expected::Tokens(kinds) => {
                let ours = |kind: &TokenKind| match kind {
                    TokenKind::Identifier => "a name".into(),
                    TokenKind::Integer => "an integer".into(),
                    TokenKind::String => "a string".into(),
                    _ => format!("`{}`", kind.text()),
                };
                let classic: Vec<_> = kinds.iter().copied().map(classic_name).collect();
                let ours: Vec<_> = kinds.iter().map(ours).collect();
                [format!(", expecting {}", classic.join(" or ")), ours.join(" or ")]
            }
        };
        let context = &mut self.checker.context;
        let is_drained = self.tokens.is_cut_short() && self.tokens.has_read_all() || self.tokens_past_end > 2;
        if (context.sink.stopped || is_drained) && context.sink.errors() > 0 {
            context.report(self.tokens.here(), Terminated);
        } else {
            let at = if context.options.recovery == Recovery::Recover { self.token.at } else { self.tokens.here() };
            let [found, wanted] = [&found, &wanted].map(|[classic, ours]| Text::Worded { classic, ours });
            context.report(at, SyntaxError { found, wanted });
        }
        Stop
    }

    /// Two names in a row are most likely a declaration with a type that is misspelt or needs an extension.
    #[inline(always)]
    pub(super) fn check_not_declaration(&mut self, first: Token) -> Parsed<()> {
        if self.at(TokenKind::Identifier) && self.report_unknown_type(first) { Err(Stop) } else { Ok(()) }
    }

    #[cold]
    fn report_unknown_type(&mut self, ty: Token) -> bool {
        let note = keywords::find(&self.checker.context.names[ty.name()]).and_then(|word| word.how_to_get());
        self.checker.report_unknown_type(ty.at, ty.name(), self.token.name(), note)
    }

    /// What glslang calls the next token, and what we do.
    fn describe_next(&mut self) -> [String; 2] {
        let (next, is_type) = (self.peek(), self.named_type().is_some());
        let context = &self.checker.context;
        let text = self.token.spelling(&context.names, &context.sources);
        let classic = match next {
            Next::Keyword(_) => classic_keyword(&text),
            Next::Token(_) if is_type => "TYPE_NAME".into(),
            Next::Token(kind @ (TokenKind::Integer | TokenKind::Float)) => classic_number(kind, self.token.suffix),
            Next::Token(kind) => classic_name(kind).into(),
        };
        let ours = match (self.token.kind, next) {
            (TokenKind::End, _) => "the end of the file".into(),
            (_, Next::Keyword(_)) => format!("the keyword `{text}`"),
            _ => format!("`{text}`"),
        };
        [classic, ours]
    }

    #[cold]
    pub(super) fn too_deep(&mut self, most: u32) -> Stop {
        let context = &mut self.checker.context;
        context.sink.muted = false;
        context.report(self.token.at, TooDeep { most });
        context.sink.stopped = true;
        Stop
    }

    /// Parses a statement or a declaration. Under our own policy, a syntax error in it costs only the rest of it.
    #[inline]
    pub(super) fn recovering<T: Default>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let open_nodes = self.nodes.len();
        self.checker.context.sink.muted = false;
        parse(self).or_else(|Stop| {
            let context = &self.checker.context;
            if context.options.recovery != Recovery::Recover || context.sink.stopped {
                return Err(Stop);
            }
            self.nodes.truncate(open_nodes);
            self.constructor = None;
            self.skip_to_boundary().map(|()| T::default())
        })
    }

    /// Skips past the next `;` or block, or up to the `}` of the block that holds the mistake.
    #[cold]
    fn skip_to_boundary(&mut self) -> Parsed<()> {
        let (mut braces, in_braces) = (0u32, !self.checker.is_at_global_scope() || self.checker.is_in_definition());
        loop {
            self.checker.context.sink.muted = true;
            match self.peek() {
                Next::Token(TokenKind::End) => return Err(Stop),
                Next::Token(TokenKind::RightBrace) if braces == 0 && in_braces => return Ok(()),
                Next::Token(TokenKind::LeftBrace) => braces += 1,
                Next::Token(TokenKind::RightBrace) if braces > 1 => braces -= 1,
                Next::Token(TokenKind::Semicolon) if braces > 0 => {}
                Next::Token(TokenKind::RightBrace | TokenKind::Semicolon) => {
                    self.take();
                    if !self.eat_keyword(Keyword::Else) {
                        return Ok(());
                    }
                    braces = 0;
                    continue;
                }
                _ => {}
            }
            self.take();
        }
    }
}
