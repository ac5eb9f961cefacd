//! The parser's view of the preprocessor's tokens: one at a time, with keywords told from names.

use spirant_pp::{Token, TokenKind};
use spirant_source::{IndexVec, Name, Pos, index};
use spirant_tree::Type;

use super::keywords::{self, Keyword, Standing, Word};
use super::syntax_errors::*;
use super::{Parsed, Parser};
use crate::Recovery;
use crate::check::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Token(TokenKind),
    Keyword(Keyword),
}

index! {
    struct WordId
}

/// Which names are keywords. A name is looked up when it is first seen.
#[derive(Default)]
pub struct Words {
    by_name: IndexVec<Name, Option<Option<WordId>>>,
    words: IndexVec<WordId, Word>,
}

impl Parser {
    #[inline]
    pub(super) fn peek(&mut self) -> Next {
        match self.next {
            Some(next) => next,
            None => self.read(),
        }
    }

    fn read(&mut self) -> Next {
        self.token = self.tokens.next(&mut self.checker.context);
        let next = match self.token.kind {
            TokenKind::Identifier => self.classify(self.token.name()),
            TokenKind::End => self.past_end(),
            TokenKind::Stray | TokenKind::Hash | TokenKind::HashHash | TokenKind::ColonColon => {
                return self.skip_strays();
            }
            kind => Next::Token(kind),
        };
        self.next = Some(next);
        next
    }

    #[cold]
    fn skip_strays(&mut self) -> Next {
        let context = &mut self.checker.context;
        let text = self.token.spelling(&context.names, &context.sources).into_owned();
        let problem = match &*text {
            "\\" => STRAY_BACKSLASH,
            "::" => SCOPE_OPERATOR,
            _ => STRAY,
        };
        context.report(self.token.at, problem, &[text.into()]);
        // Each is reported, and errors are limited, so this does not recurse without bound.
        self.checker.context.muted = false;
        self.nested(|parser| Ok(parser.read())).unwrap_or(Next::Token(TokenKind::End))
    }

    /// glslang reads `int;` after the source, which shows in what it says about an unfinished construct.
    #[cold]
    fn past_end(&mut self) -> Next {
        let context = &self.checker.context;
        self.tokens_past_end = self.tokens_past_end.saturating_add(1);
        match self.tokens_past_end {
            _ if context.options.recovery == Recovery::Recover => Next::Token(TokenKind::End),
            1 if !self.tokens.is_cut_short() => Next::Keyword(Keyword::Type(Type::INT)),
            2 => Next::Token(TokenKind::Semicolon),
            _ => Next::Token(TokenKind::End),
        }
    }

    #[inline]
    fn classify(&mut self, name: Name) -> Next {
        let (Words { by_name, words }, context) = (&mut self.words, &mut self.checker.context);
        let known = by_name
            .entry(name)
            .get_or_insert_with(|| keywords::find(&context.names[name]).map(|word| words.push(word)));
        let Some(word) = known.map(|id| &words[id]) else { return Next::Token(TokenKind::Identifier) };
        match word.standing(context) {
            Standing::Keyword => Next::Keyword(word.keyword),
            Standing::Name => Next::Token(TokenKind::Identifier),
            Standing::Reserved => {
                context.report(self.token.at, RESERVED_WORD, &[name.into()]);
                match word.keyword {
                    Keyword::Reserved if context.options.recovery == Recovery::Recover => {
                        Next::Token(TokenKind::Identifier)
                    }
                    Keyword::Reserved => Next::Token(TokenKind::End),
                    keyword => Next::Keyword(keyword),
                }
            }
        }
    }

    /// Takes the token that [`peek`](Self::peek) saw.
    #[inline]
    pub(super) fn take(&mut self) -> Token {
        self.next = None;
        self.token
    }

    /// Where the next token is.
    #[inline]
    pub(super) fn here(&mut self) -> Pos {
        self.peek();
        self.token.at
    }

    #[inline]
    pub(super) fn at(&mut self, kind: TokenKind) -> bool {
        matches!(self.peek(), Next::Token(next) if next == kind)
    }

    #[inline]
    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        let is_next = self.at(kind);
        if is_next {
            self.take();
        }
        is_next
    }

    /// Takes a token that must come next.
    #[inline]
    pub(super) fn expect(&mut self, kind: TokenKind) -> Parsed<Token> {
        self.expect_among(kind, &[kind])
    }

    /// Takes a token that must come next, where a comma could have come instead.
    #[inline]
    pub(super) fn expect_after_list(&mut self, kind: TokenKind) -> Parsed<Token> {
        let pair = if matches!(kind, TokenKind::Semicolon | TokenKind::Colon) {
            [TokenKind::Comma, kind]
        } else {
            [kind, TokenKind::Comma]
        };
        self.expect_among(kind, &pair)
    }

    #[inline]
    fn expect_among(&mut self, kind: TokenKind, acceptable: &[TokenKind]) -> Parsed<Token> {
        if self.at(kind) { Ok(self.take()) } else { Err(self.unexpected(Expected::Tokens(acceptable))) }
    }

    /// The type that the next token names, if it is the name of a struct or a reference.
    #[inline]
    pub(super) fn named_type(&mut self) -> Option<Type> {
        let name = self.at(TokenKind::Identifier).then(|| self.token.name())?;
        if let Symbol::Type(ty) = self.checker.look_up(name)?.symbol { Some(ty) } else { None }
    }
}
