//! The parser's view of the preprocessor's tokens: one at a time, with keywords told from names.

use spirant_pp::{Class, Token, TokenKind};
use spirant_source::{IndexVec, Name, Pos, index};
use spirant_tree::Type;

use super::keywords::{self, Keyword, Standing, Word};
use super::problems::*;
use super::syntax_errors::Expected;
use super::{Parsed, Parser};
use crate::Recovery;
use crate::check::{Binding, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Token(TokenKind),
    Keyword(Keyword),
}

index! {
    pub struct WordId
}

/// Which names are keywords. A name is looked up when it is first seen.
#[derive(Default)]
pub struct Words {
    by_name: IndexVec<Name, Option<Option<WordId>>>,
    words: IndexVec<WordId, Word>,
}

impl Parser {
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Next {
        match self.peek_kind() {
            TokenKind::Identifier if let Some(word) = self.keyword => Next::Keyword(self.words.words[word].keyword),
            kind => Next::Token(kind),
        }
    }

    /// The kind of the next token, where keywords need not be told from names.
    #[inline(always)]
    pub(super) fn peek_kind(&mut self) -> TokenKind {
        if !self.is_read {
            self.read();
        }
        self.token.kind
    }

    #[inline(never)]
    fn read(&mut self) {
        self.is_read = true;
        loop {
            match self.tokens.read(&mut self.token, &mut self.checker.context) {
                Class::Identifier => self.classify(self.token.name()),
                Class::Plain => {}
                _ => match self.token.kind {
                    TokenKind::End => self.past_end(),
                    TokenKind::Stray | TokenKind::Hash | TokenKind::HashHash | TokenKind::ColonColon => {
                        self.report_stray();
                        continue;
                    }
                    _ => {}
                },
            }
            return;
        }
    }

    #[cold]
    fn report_stray(&mut self) {
        let context = &mut self.checker.context;
        let text = self.token.spelling(&context.names, &context.sources).into_owned();
        let problem = match &*text {
            "\\" => StrayBackslash,
            "::" => ScopeOperator,
            _ => StrayCharacter { character: &text },
        };
        context.report(self.token.at, problem);
    }

    /// glslang reads `int;` after the source, which shows in what it says about an unfinished construct.
    #[cold]
    fn past_end(&mut self) {
        let context = &mut self.checker.context;
        self.tokens_past_end = self.tokens_past_end.saturating_add(1);
        match self.tokens_past_end {
            _ if !context.options.compatibility.appends_declaration() => {}
            1 if !self.tokens.is_cut_short() => {
                self.token = Token::named(TokenKind::Identifier, context.names.intern("int"), self.token.at);
                self.classify(self.token.name());
            }
            2 => self.token.kind = TokenKind::Semicolon,
            _ => {}
        }
    }

    #[inline(always)]
    fn classify(&mut self, name: Name) {
        self.keyword = match self.words.by_name.get(name) {
            Some(Some(None)) => None,
            _ => self.find_keyword(name),
        };
    }

    fn find_keyword(&mut self, name: Name) -> Option<WordId> {
        let (Words { by_name, words }, context) = (&mut self.words, &mut self.checker.context);
        let find = || keywords::find(&context.names[name]).map(|word| words.push(word));
        let Some(id) = *by_name.entry(name).get_or_insert_with(find) else {
            if context.sources.is_recording() {
                self.checker.record_new_word(self.token.at);
            }
            return None;
        };
        match words[id].standing(context) {
            Standing::Keyword => Some(id),
            Standing::Name => None,
            Standing::Reserved => {
                context.report(self.token.at, ReservedWord { word: name });
                // To glslang a word that is a keyword in no version ends the input. We read on with a name.
                let is_bare = words[id].keyword == Keyword::Reserved;
                if is_bare && context.options.recovery != Recovery::Recover {
                    self.token.kind = TokenKind::End;
                }
                Some(id).filter(|_| !is_bare)
            }
        }
    }

    /// Takes the token that [`peek`](Self::peek) saw.
    #[inline(always)]
    pub(super) fn take(&mut self) -> Token {
        self.is_read = false;
        self.token
    }

    /// Where the next token is.
    #[inline]
    pub(super) fn here(&mut self) -> Pos {
        self.peek_kind();
        self.token.at
    }

    #[inline(always)]
    pub(super) fn at(&mut self, kind: TokenKind) -> bool {
        self.peek_kind() == kind && (kind != TokenKind::Identifier || self.keyword.is_none())
    }

    #[inline(always)]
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
    #[inline(always)]
    pub(super) fn named_type(&mut self) -> Option<Type> {
        let name = self.at(TokenKind::Identifier).then(|| self.token.name())?;
        let as_type = |binding: &Binding| if let Symbol::Type(ty) = binding.symbol { Some(ty) } else { None };
        match self.checker.binding(name) {
            Some(binding) => as_type(binding),
            None => as_type(&self.checker.look_up(name)?),
        }
    }
}
