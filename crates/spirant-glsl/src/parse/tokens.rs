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
    struct WordId
}

/// What is known of a name.
#[derive(Clone, Copy, Default)]
struct Sense {
    /// It has been looked up, and no directive can change whether it is a `keyword`.
    is_settled: bool,
    keyword: Option<Keyword>,
    /// Its row, if that depends on the extensions that are on.
    word: Option<WordId>,
}

/// Which names are keywords. A name is looked up when it is first seen.
#[derive(Default)]
pub struct Words {
    by_name: IndexVec<Name, Sense>,
    unsettled: IndexVec<WordId, Word>,
}

impl Parser {
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Next {
        match self.peek_kind() {
            TokenKind::Identifier if let Some(keyword) = self.keyword => Next::Keyword(keyword),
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
        match self.words.by_name.get(name) {
            Some(sense) if sense.is_settled => self.keyword = sense.keyword,
            Some(&Sense { word: Some(word), .. }) => self.keyword = self.keyword_here(name, word),
            _ => self.classify_new(name),
        }
    }

    #[inline(never)]
    fn classify_new(&mut self, name: Name) {
        let context = &self.checker.context;
        let found = keywords::find(&context.names[name]);
        let word = found.filter(|word| !word.is_settled(context)).map(|word| self.words.unsettled.push(word));
        let keyword = found.map(|word| word.keyword);
        *self.words.by_name.entry(name) = Sense { is_settled: word.is_none(), keyword, word };
        if found.is_none() && self.checker.is_recording() {
            self.checker.record_new_word(self.token.at);
        }
        self.keyword = word.map_or(keyword, |word| self.keyword_here(name, word));
    }

    #[inline(never)]
    fn keyword_here(&mut self, name: Name, word: WordId) -> Option<Keyword> {
        let (word, context) = (&self.words.unsettled[word], &mut self.checker.context);
        match word.standing(context) {
            Standing::Keyword => Some(word.keyword),
            Standing::Name => None,
            Standing::Reserved => {
                context.report(self.token.at, ReservedWord { word: name });
                // To glslang a word that is a keyword in no version ends the input. We read on with a name.
                let is_bare = word.keyword == Keyword::Reserved;
                if is_bare && context.options.recovery != Recovery::Recover {
                    self.token.kind = TokenKind::End;
                }
                Some(word.keyword).filter(|_| !is_bare)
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
