//! Expressions that designate objects, and their parts.

use spirant_source::{Name, Pos};

use super::Checker;
use crate::problems::*;
use crate::tree::{ExprId, ExprKind, Primitive, unpack};
use crate::types::{Qualified, Space, Type, lanes_named};

/// The lanes that a name such as `xy`, `s01` or `hi` picks from a vector of `lanes` ("Vector Components").
pub(super) fn picks(name: &str, lanes: u8) -> Option<Vec<u8>> {
    let half = lanes.div_ceil(2);
    let index_in = |letters: &str| name.chars().map(|c| letters.find(c).map(|it| it as u8)).collect::<Option<Vec<_>>>();
    let picked = match name {
        "lo" => return Some((0..half).collect()),
        "hi" => return Some((half..2 * half).collect()),
        "even" => return Some((0..half).map(|lane| 2 * lane).collect()),
        "odd" => return Some((0..half).map(|lane| 2 * lane + 1).collect()),
        _ if name.starts_with(['s', 'S']) => name[1..].chars().map(|c| c.to_digit(16).map(|it| it as u8)).collect(),
        _ => index_in("xyzw").or_else(|| index_in("rgba")),
    }?;
    let is_size = picked.len() == 1 || (picked.len() > 1 && lanes_named(&picked.len().to_string()).is_some());
    (is_size && picked.iter().all(|&lane| lane < lanes)).then_some(picked)
}

impl Checker<'_> {
    /// "Indirection Operator".
    pub fn dereference(&mut self, pointer: ExprId, at: Pos) -> Result<ExprId> {
        let pointer = self.value(pointer)?;
        match self.tree.type_of(pointer) {
            Type::Pointer(inner) => self.node(ExprKind::Dereference(pointer), self.tree.types[inner], at),
            other => self.fail(at, BadOperand { operator: "*", ty: other }),
        }
    }

    /// Any struct is in memory, even one that a function returns.
    fn has_address(&self, id: ExprId) -> bool {
        use ExprKind::*;
        matches!(self.tree[id].kind, Variable(_) | Literal(_) | Dereference(_) | Member(..))
    }

    /// The address of `place`, as a pointer to `pointee` ("Address Operator").
    pub fn address_as(&mut self, place: ExprId, pointee: Qualified, at: Pos) -> Result<ExprId> {
        if matches!(pointee.ty, Type::Image(_) | Type::Sampler) || !self.has_address(place) {
            return fail(at, NoAddress);
        }
        if let ExprKind::Variable(variable) | ExprKind::Literal(variable) = self.tree[place].kind {
            self.tree.variables[variable].is_addressed = true;
        }
        let ty = self.tree.types.pointer_to(Qualified { space: pointee.space.or(Some(Space::Private)), ..pointee });
        self.node(ExprKind::Address(place), ty, at)
    }

    pub fn index(&mut self, base: ExprId, index: ExprId, at: Pos) -> Result<ExprId> {
        let whole = self.tree[base].ty;
        let base = match whole.ty {
            Type::Number(scalar, lanes @ 2..) => {
                match self.known_integer(index).map(|it| it.as_u64()).filter(|&index| index < lanes.into()) {
                    Some(index) => return self.swizzle(base, vec![index as u8], at),
                    None if !self.has_address(base) => return self.pick_lane(base, index, at),
                    None => self.address_as(base, whole.part(Type::Number(scalar, 1).into()), at)?,
                }
            }
            _ => base,
        };
        let pointer = self.binary(spirant_pp::TokenKind::Plus, base, index, at)?;
        self.dereference(pointer, at)
    }

    /// A lane of a vector that is only a value.
    fn pick_lane(&mut self, vector: ExprId, index: ExprId, at: Pos) -> Result<ExprId> {
        let scalar = self.tree.type_of(vector).scalar();
        let index = self.implicit(index, Type::UINT)?;
        self.primitive(Primitive::Shuffle, &[vector, index], Type::Number(scalar, 1), at)
    }

    pub fn member(&mut self, base: ExprId, name: Name, at: Pos) -> Result<ExprId> {
        let whole = self.tree[base].ty;
        match whole.ty {
            Type::Record(record) if let Some(member) = self.tree.types.records[record].members.get(&name) => {
                self.node(ExprKind::Member(base, member.field.offset), whole.part(member.field.ty), at)
            }
            Type::Number(_, lanes @ 2..) if let Some(picked) = picks(&self.session.names[name], lanes) => {
                self.swizzle(base, picked, at)
            }
            _ => self.no_member(whole.ty, name, at),
        }
    }

    fn swizzle(&mut self, mut base: ExprId, mut picked: Vec<u8>, at: Pos) -> Result<ExprId> {
        let whole = self.tree[base].ty;
        let mut ty = whole.part(Type::Number(whole.ty.scalar(), picked.len() as u8).into());
        // One that repeats a lane cannot be written.
        ty.is_const |= (1..picked.len()).any(|index| picked[..index].contains(&picked[index]));
        // A chain of swizzles is one.
        if let ExprKind::Swizzle(vector, outer) = self.tree[base].kind
            && let Some(both) = picked.iter().map(|&lane| unpack(outer, whole.ty.lanes()).nth(lane.into())).collect()
        {
            base = vector;
            picked = both;
        }
        let packed = picked.iter().rev().fold(0, |packed, &lane| (packed << 4) | u64::from(lane));
        self.node(ExprKind::Swizzle(base, packed), ty, at)
    }

    /// Checks that a place is an l-value that may be written ("Assignment Operator"), and notes it of its variable.
    pub fn mark_assigned(&mut self, place: ExprId) -> Result<()> {
        let ty = self.tree[place].ty;
        let mut root = place;
        while let ExprKind::Member(whole, _) | ExprKind::Swizzle(whole, _) = self.tree[root].kind {
            root = whole;
        }
        let is_fixed = ty.is_const || ty.space == Some(Space::Constant);
        match self.tree[root].kind {
            _ if is_fixed || matches!(ty.ty, Type::Array(..) | Type::Void | Type::Image(_) | Type::Sampler) => {}
            ExprKind::Variable(variable) | ExprKind::Literal(variable) => {
                self.tree.variables[variable].is_assigned = true;
                return Ok(());
            }
            ExprKind::Dereference(_) => return Ok(()),
            _ => {}
        }
        fail(self.tree[place].at, NotAssignable)
    }
}
