//! Declarators: a name, with the pointers, arrays and parameters around it.
//!
//! "Restrictions" rules out pointers to functions, variadic functions, and arrays of images or samplers.

use spirant_pp::TokenKind;
use spirant_source::recorder::Role;
use spirant_source::{Name, Pos};

use super::attribute::Attributes;
use super::specifier::Specifiers;
use crate::check::{Checker, Symbol};
use crate::limits;
use crate::problems::*;
use crate::tree::VariableId;
use crate::types::{Qualified, Space, Type};

pub struct Declarator {
    /// It is empty in an abstract declarator.
    pub name: Name,
    pub at: Pos,
    /// For a function, that of its result.
    pub ty: Qualified,
    pub parameters: Option<Vec<VariableId>>,
    pub attributes: Attributes,
}

impl Checker<'_> {
    pub(super) fn type_name(&mut self) -> Result<Qualified> {
        let specifiers = self.specifiers()?;
        let it = self.declarator(&specifiers)?;
        if it.name == Name::EMPTY && it.parameters.is_none() {
            Ok(it.ty)
        } else {
            fail(it.at, Expected { wanted: "a type" })
        }
    }

    pub(super) fn declarator(&mut self, specifiers: &Specifiers) -> Result<Declarator> {
        let ty = specifiers.ty;
        let attributes = specifiers.attributes.clone();
        let mut it = Declarator { name: Name::EMPTY, at: self.peek().at, ty, parameters: None, attributes };
        self.derive(&mut it)?;
        it.attributes.make_vector(&mut it.ty.ty, it.at)?;
        Ok(it)
    }

    fn derive(&mut self, it: &mut Declarator) -> Result<()> {
        self.attributes(&mut it.attributes)?;
        while self.accept(TokenKind::Star) {
            it.ty = self.pointer_to(it.ty).into();
            self.check_depth(it)?;
            self.attributes(&mut it.attributes)?;
            while self.qualifier(&mut it.ty) {
                self.attributes(&mut it.attributes)?;
            }
        }
        let next = self.ahead(1);
        let is_grouped =
            self.sees(TokenKind::LeftParen) && next.kind != TokenKind::RightParen && !self.starts_type(next);
        let group = self.unit.cursor.position + 1;
        if is_grouped {
            self.skip_parentheses()?;
        } else if self.sees(TokenKind::Identifier) {
            (it.name, it.at) = self.name()?;
        }
        if self.sees(TokenKind::LeftParen) {
            if is_grouped && next.kind == TokenKind::Star {
                return fail(it.at, Forbidden { what: "pointers to functions" });
            }
            it.parameters = Some(self.nested(Self::parameters)?);
        }
        self.dimensions(it)?;
        self.attributes(&mut it.attributes)?;
        // What is in parentheses binds last, so it is read last.
        if is_grouped {
            let end = std::mem::replace(&mut self.unit.cursor.position, group);
            self.nested(|this| this.derive(it))?;
            self.expect(TokenKind::RightParen)?;
            self.unit.cursor.position = end;
        }
        Ok(())
    }

    fn pointer_to(&mut self, pointee: Qualified) -> Type {
        self.tree.types.pointer_to(Qualified { space: pointee.space.or(Some(self.default_space())), ..pointee })
    }

    fn check_depth(&self, it: &Declarator) -> Result<()> {
        limits::DEPTH.check(self.tree.types.depth(it.ty.ty), it.at)
    }

    fn dimensions(&mut self, it: &mut Declarator) -> Result<()> {
        let mut lengths = Vec::new();
        while self.accept(TokenKind::LeftBracket) {
            while self.qualifier(&mut Type::Void.into()) || self.accept_word("static") {}
            let length = if self.sees(TokenKind::RightBracket) { None } else { Some(self.assignment()?) };
            lengths.push(length.map_or(Ok(0), |length| self.count(length))?);
            self.expect(TokenKind::RightBracket)?;
        }
        for length in lengths.into_iter().rev() {
            if matches!(it.ty.ty, Type::Image(_) | Type::Sampler) {
                return fail(it.at, Forbidden { what: "arrays of images or samplers" });
            }
            limits::TYPE_BYTES.check(self.size_of(it.ty.ty, it.at)?.saturating_mul(length), it.at)?;
            it.ty.ty = Type::Array(self.tree.types.intern(Qualified { space: None, ..it.ty }), length);
            self.check_depth(it)?;
        }
        Ok(())
    }

    fn parameters(&mut self) -> Result<Vec<VariableId>> {
        self.expect(TokenKind::LeftParen)?;
        if self.ahead(1).kind == TokenKind::RightParen {
            self.accept_word("void");
        }
        let mut parameters = Vec::new();
        while !self.accept(TokenKind::RightParen) {
            if !parameters.is_empty() {
                self.expect(TokenKind::Comma)?;
            }
            if self.sees(TokenKind::Ellipsis) {
                return fail(self.peek().at, Forbidden { what: "variadic functions" });
            }
            let specifiers = self.specifiers()?;
            let Declarator { name, at, mut ty, .. } = self.declarator(&specifiers)?;
            if let Type::Array(element, _) = ty.ty {
                ty = self.pointer_to(ty.part(self.tree.types[element])).into();
            }
            let has_space = ty.space.is_some_and(|space| space != Space::Private);
            if ty.ty == Type::Void || (ty.ty.is_number() && has_space) {
                return fail(at, Forbidden { what: "a parameter that is void or has an address space" });
            }
            let parameter = self.variable(name, Qualified { space: None, ..ty }, at);
            if self.is_recording() {
                self.record_symbol(name, at, Symbol::Variable(parameter), at, Role::Definition);
            }
            parameters.push(parameter);
            limits::PARAMETERS.check(parameters.len(), at)?;
        }
        Ok(parameters)
    }
}
