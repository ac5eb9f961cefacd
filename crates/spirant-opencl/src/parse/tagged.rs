//! Structs, unions and enumerations.

use spirant_numeric::Value;
use spirant_pp::TokenKind;
use spirant_source::Name;
use spirant_source::recorder::Role;

use super::attribute::Attributes;
use crate::check::{Checker, Declared, Symbol};
use crate::problems::*;
use crate::types::{Qualified, Record, Scalar, Type};

/// An enumerator is an `int`, or as in GNU C the first wider type that holds it.
fn enumerator_value(value: i128) -> Value {
    match (i32::try_from(value), u32::try_from(value)) {
        (Ok(value), _) => Value::int(value),
        (_, Ok(value)) => Value::uint(value),
        _ => Value::integer(Scalar::integer(64, value < 0), value as u64),
    }
}

/// The narrowest type that holds all enumerators. It is unsigned if it can be, and has 32 bits or more unless packed.
fn enumeration_type(least: i128, greatest: i128, is_packed: bool) -> Type {
    let is_signed = least < 0;
    let holds_all = |&bits: &u32| (greatest.max(!least) >> (bits - u32::from(is_signed))) == 0;
    let widths: &[u32] = if is_packed { &[8, 16, 32] } else { &[32] };
    Type::Number(Scalar::integer(widths.iter().copied().find(holds_all).unwrap_or(64), is_signed), 1)
}

impl Checker<'_> {
    /// What follows `struct` or `union`.
    pub(super) fn record(&mut self, is_union: bool) -> Result<Type> {
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let at = self.peek().at;
        let name = self.sees(TokenKind::Identifier).then(|| self.take().name());
        let has_body = self.accept(TokenKind::LeftBrace);
        let scopes = &self.unit.scopes;
        let known = name.and_then(|name| if has_body { scopes.find_here(name, true) } else { scopes.find(name, true) });
        let id = match (known, name) {
            (Some(Symbol::Type(Qualified { ty: Type::Record(id), .. })), _)
                if !has_body || self.tree.types.records[id].align == 0 =>
            {
                id
            }
            (Some(_), Some(name)) => return self.fail(at, Redefined { name }),
            (_, None) if !has_body => return self.expected("a name or `{`"),
            _ => self.tree.types.records.push(Record { name, is_union, ..Record::default() }),
        };
        if let (None, Some(name)) = (known, name) {
            self.unit.scopes.declare(name, true, Symbol::Type(Type::Record(id).into()), at);
        }
        if has_body {
            // From here on it cannot be defined again, though it is not yet complete.
            self.tree.types.records[id].align = 1;
            let most_align = self.session.packing.at(self.unit.cursor.position - 1);
            let mut members = self.nested(Self::members)?;
            self.attributes(&mut attributes)?;
            members.iter_mut().for_each(|member| member.is_packed |= attributes.is_packed);
            let record = Record { name, is_union, align: attributes.align.max(1), ..Record::default() };
            self.tree.types.records[id] = self.lay_out(record, &members, most_align)?;
            if self.is_recording() {
                members.iter().for_each(|it| self.record_member(Type::Record(id), it.name, it.at, Role::Definition));
            }
        }
        if self.is_recording() {
            self.record_tag(name, at, if has_body { Role::Definition } else { Role::Use });
        }
        Ok(Type::Record(id))
    }

    /// "Restrictions" rules out bit-fields.
    fn members(&mut self) -> Result<Vec<Declared>> {
        let mut members = Vec::new();
        while !self.accept(TokenKind::RightBrace) {
            if self.accept(TokenKind::Semicolon) {
                continue;
            }
            let specifiers = self.specifiers()?;
            loop {
                let it = self.declarator(&specifiers)?;
                if self.sees(TokenKind::Colon) || it.parameters.is_some() {
                    return fail(it.at, Forbidden { what: "a bit-field or a function as a member" });
                }
                let is_untagged = matches!(it.ty.ty, Type::Record(id) if self.tree.types.records[id].name.is_none());
                if it.name != Name::EMPTY || is_untagged {
                    let Attributes { align, is_packed, .. } = it.attributes;
                    members.push(Declared { name: it.name, at: it.at, ty: it.ty, align, is_packed });
                }
                if !self.accept(TokenKind::Comma) {
                    break;
                }
            }
            self.expect(TokenKind::Semicolon)?;
        }
        Ok(members)
    }

    /// What follows `enum`.
    pub(super) fn enumeration(&mut self) -> Result<Type> {
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let at = self.peek().at;
        let name = self.sees(TokenKind::Identifier).then(|| self.take().name());
        if !self.accept(TokenKind::LeftBrace) {
            if self.is_recording() {
                self.record_tag(name, at, Role::Use);
            }
            let known = name.and_then(|name| self.unit.scopes.find(name, true));
            return if let Some(Symbol::Type(known)) = known { Ok(known.ty) } else { self.expected("`{`") };
        }
        let mut next = 0;
        let mut least = 0;
        let mut greatest = 0;
        while !self.accept(TokenKind::RightBrace) {
            let value = self.enumerator(next)?;
            least = least.min(value);
            greatest = greatest.max(value);
            next = value + 1;
            if !self.sees(TokenKind::RightBrace) {
                self.expect(TokenKind::Comma)?;
            }
        }
        self.attributes(&mut attributes)?;
        let ty = enumeration_type(least, greatest, attributes.is_packed);
        if let Some(name) = name {
            self.unit.scopes.declare(name, true, Symbol::Type(ty.into()), at);
        }
        if self.is_recording() {
            self.record_tag(name, at, Role::Definition);
        }
        Ok(ty)
    }

    /// Declares one enumerator, and returns its value, which is `value` unless it is given another.
    fn enumerator(&mut self, mut value: i128) -> Result<i128> {
        let (name, at) = self.name()?;
        self.attributes(&mut Attributes::default())?;
        if self.accept(TokenKind::Equal) {
            let given = self.assignment()?;
            let given = self.required_integer(given)?;
            value = if given.scalar().is_unsigned() { given.as_u64().into() } else { given.as_i64().into() };
        }
        self.declare(name, Symbol::Constant(enumerator_value(value)), at)?;
        if self.is_recording() {
            self.record_name(name, at, Role::Definition);
        }
        Ok(value)
    }
}
