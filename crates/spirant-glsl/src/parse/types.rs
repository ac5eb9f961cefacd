//! Type specifiers, dimensions and member lists.

use smallvec::SmallVec;
use spirant_pp::TokenKind::*;
use spirant_source::recorder::Role;
use spirant_source::{Name, Pos, limits};
use spirant_tree::{Member, Size, Type};

use super::keywords::Keyword;
use super::syntax_errors::Expected;
use super::tokens::Next;
use super::{Parsed, Parser};
use crate::check::{Declarator, Sizes, TypeArguments};

impl Parser {
    #[inline(always)]
    pub(super) fn at_type(&mut self) -> bool {
        match self.peek() {
            Next::Keyword(keyword) => {
                matches!(keyword, Keyword::Type(_) | Keyword::Generic(_) | Keyword::Struct | Keyword::SpirvType)
            }
            Next::Token(_) => self.named_type().is_some(),
        }
    }

    /// A type, with its arguments and dimensions.
    pub(super) fn type_specifier(&mut self) -> Parsed<Type> {
        let at = self.here();
        let ty = match self.peek() {
            Next::Keyword(Keyword::Type(ty)) => {
                self.take();
                self.checker.check_type_word(at, ty);
                ty
            }
            Next::Keyword(Keyword::Generic(word)) => {
                self.take();
                let arguments = self.type_arguments()?;
                self.checker.generic_type(at, word, arguments)
            }
            Next::Keyword(Keyword::Struct) => self.nested(Self::struct_specifier)?,
            Next::Keyword(Keyword::SpirvType) => self.nested(Self::spirv_type)?,
            _ => {
                let ty = self.named_type().ok_or_else(|| self.unexpected(Expected::Construct("a type")))?;
                let name = self.take().name();
                if self.checker.is_recording() {
                    self.checker.record_name(at, name, Role::Use);
                }
                ty
            }
        };
        if self.at(Less) && self.type_arguments()?.is_some() {
            let name = if self.at(Identifier) { self.token.name() } else { Name::EMPTY };
            self.checker.rules().report_unexpected_arguments(at, name);
        }
        if !self.at(LeftBracket) {
            return Ok(ty);
        }
        let sizes = self.sizes()?;
        Ok(self.checker.arrayed(at, ty, &sizes))
    }

    #[inline(never)]
    fn type_arguments(&mut self) -> Parsed<Option<TypeArguments>> {
        if !self.eat(Less) {
            return Ok(None);
        }
        let mut arguments = TypeArguments::default();
        if self.at_type() {
            let (at, ty) = (self.here(), self.nested(Self::type_specifier)?);
            if self.at(LeftParen) { self.constructor = Some((at, ty)) } else { arguments.ty = Some(ty) }
        }
        while arguments.ty.is_none() && arguments.sizes.is_empty() || self.eat(Comma) {
            let (at, node) = (self.here(), self.nested(Self::unary)?);
            arguments.sizes.push(self.checker.type_argument(at, node));
        }
        if !self.eat(Greater) {
            return Err(self.unexpected(Expected::Tokens(&[Comma, Greater])));
        }
        Ok(Some(arguments))
    }

    /// Any number of `[size]` and `[]`.
    #[inline(always)]
    pub(super) fn sizes(&mut self) -> Parsed<Sizes> {
        if self.at(LeftBracket) { self.bracketed_sizes() } else { Ok(Sizes::new()) }
    }

    #[inline(never)]
    fn bracketed_sizes(&mut self) -> Parsed<Sizes> {
        let mut sizes = Sizes::new();
        while self.eat(LeftBracket) {
            if sizes.len() as u32 >= limits::DIMENSIONS {
                return Err(self.too_deep(limits::DIMENSIONS));
            }
            let node = if self.at(RightBracket) { None } else { Some(self.constant_if(true, Self::conditional)?) };
            self.expect(RightBracket)?;
            sizes.push(node.map_or(Size::UNSIZED, |node| self.checker.array_size(self.checker.tree[node].at, node)));
        }
        Ok(sizes)
    }

    /// `name[sizes]`.
    #[inline]
    pub(super) fn declarator(&mut self) -> Parsed<Declarator> {
        let name = self.expect(Identifier)?;
        Ok(Declarator { at: name.at, name: name.name(), sizes: self.sizes()? })
    }

    #[inline(never)]
    fn struct_specifier(&mut self) -> Parsed<Type> {
        let start = self.take().at;
        if !self.at(Identifier) && !self.at(LeftBrace) {
            return Err(self.unexpected(Expected::Tokens(&[LeftBrace, Identifier])));
        }
        let at = self.here();
        let name = if self.at(Identifier) { self.take().name() } else { Name::EMPTY };
        let members = self.members(start, false)?;
        Ok(self.checker.declare_struct(start, at, name, members))
    }

    /// `{ members }` of the struct or block that begins at `start`.
    pub(super) fn members(&mut self, start: Pos, is_block: bool) -> Parsed<Vec<Member>> {
        if self.at(LeftBrace) {
            self.checker.check_not_nested(start, is_block);
        }
        *self.checker.open_definitions(is_block) += 1;
        let members = self.member_list();
        *self.checker.open_definitions(is_block) -= 1;
        members
    }

    fn member_list(&mut self) -> Parsed<Vec<Member>> {
        self.expect(LeftBrace)?;
        let mut members = Vec::with_capacity(8);
        self.member_line(&mut members)?;
        while !self.eat(RightBrace) {
            self.member_line(&mut members)?;
        }
        self.checker.check_member_names(&members);
        Ok(members)
    }

    fn member_line(&mut self, members: &mut Vec<Member>) -> Parsed<()> {
        self.recovering(|parser| {
            let mut qualifiers = parser.qualifiers()?;
            let at = parser.here();
            let ty = match qualifiers.take_if(|_| parser.at(LeftBrace)) {
                Some(of_block) => parser.nested(|parser| {
                    let members = parser.member_list()?;
                    let block = parser.checker.block(of_block, Name::EMPTY, members);
                    let index = parser.checker.tree.structs.len();
                    let ty = parser.checker.inline_block_type(block);
                    if parser.checker.is_recording() {
                        parser.checker.record_aggregate(at, index);
                    }
                    Ok(ty)
                })?,
                None => parser.type_specifier()?,
            };
            let mut declarators = SmallVec::<[Declarator; 2]>::new();
            while declarators.is_empty() || parser.eat(Comma) {
                declarators.push(parser.declarator()?);
            }
            let end = parser.expect_after_list(Semicolon);
            if end.is_ok() || parser.checker.context.sink.muted {
                parser.checker.declare_members(qualifiers, at, ty, &declarators, members);
            }
            end.map(drop)
        })
    }
}
