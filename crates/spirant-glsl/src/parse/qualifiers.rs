//! Qualifiers and attributes.

use spirant_pp::TokenKind::*;
use spirant_tree::{Qualifier, Storage};

use super::keywords::Keyword;
use super::syntax_errors::Expected;
use super::tokens::Next;
use super::{Parsed, Parser};
use crate::check::{Attribute, QualifierWord, Qualifiers};

impl Parser {
    /// The qualifiers that come next, if any do.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn qualifiers(&mut self) -> Parsed<Option<Qualifiers>> {
        match self.qualifier()? {
            Some(first) => self.qualifiers_after(first).map(Some),
            None => Ok(None),
        }
    }

    #[inline(never)]
    pub(super) fn qualifiers_after(&mut self, mut all: Qualifiers) -> Parsed<Qualifiers> {
        while let Some(next) = self.qualifier()? {
            self.checker.append_qualifier(&mut all, next);
        }
        Ok(all)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn qualifier(&mut self) -> Parsed<Option<Qualifiers>> {
        Ok(Some(match self.peek() {
            Next::Keyword(Keyword::Qualifier(word)) => self.qualifier_word(word)?,
            Next::Keyword(Keyword::Layout) => self.layout()?,
            Next::Keyword(Keyword::SpirvStorageClass) => self.spirv_storage_class()?,
            Next::Keyword(Keyword::SpirvDecorate(form)) => self.spirv_decoration(form)?,
            _ => return Ok(None),
        }))
    }

    #[inline(never)]
    fn qualifier_word(&mut self, word: QualifierWord) -> Parsed<Qualifiers> {
        let token = self.take();
        if word == QualifierWord::Subroutine && self.eat(LeftParen) {
            self.separated(|parser| parser.expect(Identifier))?;
            self.expect_after_list(RightParen)?;
        }
        Ok(self.checker.qualifier_word(token.at, word, token.name()))
    }

    #[inline(never)]
    fn layout(&mut self) -> Parsed<Qualifiers> {
        self.take();
        self.expect(LeftParen)?;
        let mut all = Qualifiers::new(self.here(), Qualifier::TEMPORARY);
        loop {
            let is_shared = self.peek() == Next::Keyword(Keyword::Qualifier(QualifierWord::Storage(Storage::Shared)));
            if !is_shared && !self.at(Identifier) {
                return Err(self.unexpected(Expected::Spelt("IDENTIFIER or SHARED", "the name of a layout")));
            }
            let id = self.take();
            if self.eat(Equal) {
                let value = self.constant_if(true, Self::conditional)?;
                self.checker.layout_value(id.at, id.name(), value, &mut all);
            } else {
                self.checker.layout_name(id.at, id.name(), &mut all);
            }
            if !self.eat(Comma) {
                self.expect_after_list(RightParen)?;
                return Ok(all);
            }
        }
    }

    /// `[[name, name(argument)]]`; none if no bracket comes next.
    #[inline(always)]
    pub(super) fn attributes(&mut self) -> Parsed<Vec<Attribute>> {
        if self.eat(LeftBracket) { self.attribute_list() } else { Ok(Vec::new()) }
    }

    #[inline(never)]
    fn attribute_list(&mut self) -> Parsed<Vec<Attribute>> {
        self.expect(LeftBracket)?;
        let attributes = self.separated(Self::attribute)?;
        self.expect_after_list(RightBracket)?;
        self.expect(RightBracket)?;
        Ok(attributes)
    }

    fn attribute(&mut self) -> Parsed<Attribute> {
        if !self.at(Identifier) && self.peek() != Next::Keyword(Keyword::Reserved) {
            return Err(self.unexpected(Expected::Tokens(&[Identifier])));
        }
        let (name, mut argument) = (self.take(), None);
        if self.eat(LeftParen) {
            let value = self.constant_if(true, Self::conditional)?;
            self.checker.check_constant(value, "");
            self.expect(RightParen)?;
            argument = Some(value);
        }
        Ok(Attribute { at: name.at, name: name.name(), argument })
    }
}
