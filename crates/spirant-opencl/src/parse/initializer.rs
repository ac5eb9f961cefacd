//! Initializers, which become a flat list of values and their offsets (C99 6.7.8).
//!
//! The object starts as zero, and the values are stored in order, so a later one overrides an earlier one.

use hashbrown::HashMap;
use spirant_numeric::Value;
use spirant_pp::TokenKind;
use spirant_source::Name;
use spirant_source::recorder::Role;

use crate::check::Checker;
use crate::limits;
use crate::problems::*;
use crate::tree::{ExprId, ExprKind, VariableId};
use crate::types::{RecordId, Scalar, Type};

#[derive(Default)]
struct Parts {
    values: Vec<(u32, ExprId)>,
    /// A value that was read before it was known which part it is for.
    pending: Option<ExprId>,
    /// No value reaches past this offset.
    end: u32,
    /// For the union of a type at an offset, the member that was last given a value.
    chosen_members: HashMap<(RecordId, u32), u32>,
}

impl Checker<'_> {
    pub(super) fn initialize(&mut self, id: VariableId) -> Result<()> {
        let mut parts = Parts::default();
        let ty = self.tree.variables[id].ty;
        let length = self.part(ty.ty, 0, &mut parts, false)?;
        if let Type::Array(element, 0) = ty.ty {
            self.tree.variables[id].ty.ty = Type::Array(element, length);
        }
        if self.tree.variables[id].is_static {
            self.define_static(id, &parts.values)?;
            parts.values.truncate(1);
        }
        if let [(_, value)] = &mut parts.values[..] {
            *value = self.folded(*value);
        }
        self.tree.variables[id].initializer = Some(parts.values);
        Ok(())
    }

    fn add_value(&self, offset: u32, value: ExprId, parts: &mut Parts) {
        parts.end = parts.end.max(offset + self.tree.types.size(self.tree.type_of(value)));
        parts.values.push((offset, value));
    }

    /// Undoes what earlier values have put in an aggregate that gets a new initializer.
    fn reset(&mut self, ty: Type, offset: u32, parts: &mut Parts) -> Result<()> {
        if offset < parts.end {
            let at = self.peek().at;
            let variable = self.variable(Name::EMPTY, ty.into(), at);
            self.tree.variables[variable].initializer = Some(Vec::new());
            let zero = self.node(ExprKind::Literal(variable), ty, at)?;
            self.add_value(offset, zero, parts);
        }
        Ok(())
    }

    /// Reads the initializer of one object, and returns how many elements it gave an array.
    fn part(&mut self, ty: Type, offset: u32, parts: &mut Parts, may_elide: bool) -> Result<u32> {
        self.nested(|this| {
            if parts.pending.is_none() && this.accept(TokenKind::LeftBrace) {
                return this.braced(ty, offset, parts);
            }
            let value = parts.pending.take().map_or_else(|| this.assignment(), Ok)?;
            if let Some(length) = this.characters(ty, offset, value, parts)? {
                return Ok(length);
            }
            if may_elide && ty.is_aggregate() && this.tree.type_of(value) != ty {
                parts.pending = Some(value);
                return this.elements(ty, offset, parts, false);
            }
            let value = this.implicit(value, ty)?;
            this.add_value(offset, value, parts);
            Ok(0)
        })
    }

    /// Fills an array of characters from a string literal.
    fn characters(&mut self, ty: Type, offset: u32, value: ExprId, parts: &mut Parts) -> Result<Option<u32>> {
        let (Type::Array(element, length), ExprKind::Literal(string)) = (ty, self.tree[value].kind) else {
            return Ok(None);
        };
        let is_text = matches!(self.tree.types[element].ty, Type::Number(Scalar::I8 | Scalar::U8, 1));
        let Some(contents) = self.tree.variables[string].contents.as_ref().filter(|_| is_text) else { return Ok(None) };
        let bytes = contents.bytes.clone();
        self.reset(ty, offset, parts)?;
        for (index, &byte) in (0..).zip(&bytes).take_while(|&(index, _)| length == 0 || index < length) {
            let character = self.integer(Scalar::I8, byte.into(), self.tree[value].at)?;
            self.add_value(offset + index, character, parts);
        }
        Ok(Some(bytes.len() as u32))
    }

    /// Whether a string, and no longer expression, is ahead.
    fn sees_lone_string(&self) -> bool {
        let count = (0..).take_while(|&ahead| self.ahead(ahead).kind == TokenKind::String).count();
        count > 0 && matches!(self.ahead(count).kind, TokenKind::Comma | TokenKind::RightBrace)
    }

    /// Reads what stands in the braces of a vector. Lanes that it leaves out are zero.
    fn braced_lanes(&mut self, ty: Type) -> Result<ExprId> {
        let at = self.peek().at;
        let mut lanes = Vec::new();
        while !self.sees(TokenKind::RightBrace) && (lanes.is_empty() || self.accept(TokenKind::Comma)) {
            if !self.sees(TokenKind::RightBrace) {
                lanes.push(self.assignment()?);
            }
        }
        let given: usize = lanes.iter().map(|&lane| usize::from(self.tree.type_of(lane).lanes())).sum();
        for _ in given..ty.lanes().into() {
            lanes.push(self.constant(Value::int(0), at)?);
        }
        self.vector_literal(ty, &lanes, at)
    }

    fn braced(&mut self, ty: Type, offset: u32, parts: &mut Parts) -> Result<u32> {
        let is_text = self.sees_lone_string() && self.tree.types.inner(ty).is_some_and(|it| it.ty.is_number());
        let length = if ty.is_aggregate() && !is_text {
            self.reset(ty, offset, parts)?;
            self.elements(ty, offset, parts, true)?
        } else if ty.lanes() > 1 || self.sees(TokenKind::RightBrace) {
            let vector = self.braced_lanes(ty)?;
            self.add_value(offset, vector, parts);
            0
        } else {
            self.part(ty, offset, parts, false)?
        };
        self.accept(TokenKind::Comma);
        if self.accept(TokenKind::RightBrace) {
            Ok(length)
        } else {
            self.fail(self.peek().at, ExcessInitializer { ty })
        }
    }

    /// The type and offset of an aggregate's element or member.
    fn element(&self, ty: Type, index: u32) -> Option<(Type, u32)> {
        match ty {
            Type::Array(element, length) if length == 0 || index < length => {
                let element = self.tree.types[element].ty;
                let size = self.tree.types.size(element);
                let end = size.max(1).checked_mul(index.checked_add(1)?)?;
                (end <= limits::TYPE_BYTES.most).then_some((element, size * index))
            }
            Type::Record(id) => self.tree.types.records[id].fields.get(index as usize).map(|it| (it.ty.ty, it.offset)),
            _ => None,
        }
    }

    fn designates(&self, ahead: usize) -> bool {
        matches!(self.ahead(ahead).kind, TokenKind::Dot | TokenKind::LeftBracket)
    }

    /// Reads the parts of an aggregate. Without braces of its own it takes only what it has room for.
    fn elements(&mut self, ty: Type, offset: u32, parts: &mut Parts, is_braced: bool) -> Result<u32> {
        let union = match ty {
            Type::Record(id) if self.tree.types.records[id].is_union => Some(id),
            _ => None,
        };
        let mut index = 0;
        let mut length = 0;
        while parts.pending.is_some() || !self.sees(TokenKind::RightBrace) {
            let is_designated = parts.pending.is_none() && self.designates(0);
            if is_designated {
                index = self.designator(ty)?;
            }
            let Some((part, start)) = self.element(ty, index) else {
                return self.fail(self.peek().at, ExcessInitializer { ty });
            };
            // A union has one member at a time.
            let earlier_member = union.and_then(|union| parts.chosen_members.insert((union, offset), index));
            if earlier_member.is_some_and(|member| member != index) {
                self.reset(ty, offset, parts)?;
            }
            if is_designated && self.designates(0) {
                self.nested(|this| this.elements(part, offset + start, parts, false))?;
            } else {
                if is_designated {
                    self.expect(TokenKind::Equal)?;
                }
                self.part(part, offset + start, parts, true)?;
            }
            index += 1;
            length = length.max(index);
            let has_room = union.is_none() && self.element(ty, index).is_some();
            let goes_on = if self.designates(1) { is_braced } else { has_room };
            if !goes_on || !self.accept(TokenKind::Comma) {
                break;
            }
        }
        Ok(length)
    }

    fn designator(&mut self, ty: Type) -> Result<u32> {
        if self.take().kind == TokenKind::LeftBracket {
            let index = self.assignment()?;
            self.expect(TokenKind::RightBracket)?;
            return Ok(u32::try_from(self.required_integer(index)?.as_i64()).unwrap_or(u32::MAX));
        }
        let (name, at) = self.name()?;
        if self.is_recording() {
            self.record_member(ty, name, at, Role::Use);
        }
        let member = if let Type::Record(id) = ty { self.tree.types.records[id].members.get(&name) } else { None };
        let Some(member) = member else { return self.no_member(ty, name, at) };
        // The anonymous member reads the designator again.
        self.unit.cursor.position -= if member.is_within { 2 } else { 0 };
        Ok(member.index)
    }
}
