//! Conversions, implicit and written ("Conversions and Type Casting").

use spirant_source::{Pos, Reach};

use super::Checker;
use crate::problems::*;
use crate::tree::{Comparison, ExprId, ExprKind};
use crate::types::{Scalar, Space, Type};

/// The flags of a sampler take six bits.
const SAMPLER_MASKS: u64 = 1 << 6;

/// The integer promotions (C99 6.3.1.1), which only scalars undergo.
pub fn promoted(scalar: Scalar) -> Scalar {
    if !scalar.is_float() && (scalar == Scalar::Bool || scalar.bits() < 32) { Scalar::I32 } else { scalar }
}

/// The type in which two scalars meet (C99 6.3.1.8).
pub fn common(a: Scalar, b: Scalar) -> Scalar {
    let rank = |scalar: Scalar| (scalar.is_float(), scalar.bits(), scalar.is_unsigned());
    std::cmp::max_by_key(promoted(a), promoted(b), |&scalar| rank(scalar))
}

/// The type that comparing two numbers of type `ty` gives ("Relational Operators").
pub fn truth_type(ty: Type) -> Type {
    if ty.lanes() == 1 { Type::INT } else { Type::Number(Scalar::integer(ty.scalar().bits(), true), ty.lanes()) }
}

impl Checker<'_> {
    /// An operand as a value: an array becomes a pointer to its first element.
    pub fn value(&mut self, id: ExprId) -> Result<ExprId> {
        let ty = self.tree[id].ty;
        let Type::Array(element, _) = ty.ty else { return Ok(id) };
        self.address_as(id, ty.part(self.tree.types[element]), self.tree[id].at)
    }

    /// Converts without asking whether C allows it.
    pub fn coerce(&mut self, id: ExprId, to: Type) -> Result<ExprId> {
        let types = &self.tree.types;
        let from = self.tree.type_of(id);
        if from == to {
            return Ok(id);
        } else if from.is_number() && to.is_number() {
            return self.cast_number(id, to, self.tree[id].at);
        }
        // An integer may hold the address of any object of the kernel.
        self.unit.body.is_bound |= from.is_number() && to.is_pointer() && !self.is_null(id);
        let pointees = [from, to].map(|ty| types.inner(ty).map(|inner| types.innermost(inner).ty));
        let puns = pointees[0] != pointees[1] && pointees.into_iter().flatten().any(|ty| types.holds_pointer(ty));
        self.tree.needs.pointer_bytes |= puns && !matches!(to, Type::BOOL | Type::Void) && !self.is_null(id);
        self.node(ExprKind::Convert(id), to, self.tree[id].at)
    }

    /// Converts as an assignment does ("Implicit Conversions" and "Assignment Operator"). A scalar may become a vector,
    /// but a vector nothing else. A pointer keeps its address space, or becomes generic.
    pub fn implicit(&mut self, id: ExprId, to: Type) -> Result<ExprId> {
        let id = self.value(id)?;
        let from = self.tree.type_of(id);
        let is_allowed = match (from, to) {
            (Type::Void, _) => false,
            (Type::Number(_, 1) | Type::Pointer(_), Type::BOOL) => return self.truth(id),
            (Type::Number(_, 1), Type::Number(..)) => true,
            (Type::Pointer(from), Type::Pointer(to)) => {
                let [from, to] = [from, to].map(|it| self.tree.types[it].space);
                from == to || to == Some(Space::Generic) || self.is_null(id)
            }
            (Type::Number(..), Type::Pointer(_)) => self.is_null(id),
            (Type::Number(..), Type::Sampler) => {
                self.known_integer(id).is_some_and(|mask| mask.as_u64() < SAMPLER_MASKS)
            }
            _ => from == to,
        };
        if is_allowed { self.coerce(id, to) } else { self.cannot_convert(id, to) }
    }

    fn cannot_convert(&self, id: ExprId, to: Type) -> Result<ExprId> {
        let spell = |ty: Type| {
            let space = self.tree.types.inner(ty).and_then(|inner| inner.space);
            let space = space.map_or(String::new(), |space| format!("{space:?} ").to_lowercase());
            space + &self.tree.types.spell(ty, &self.session.names)
        };
        let at = self.tree[id].at.reaching(Reach::Clause);
        fail(at, CannotConvert { found: &spell(self.tree.type_of(id)), wanted: &spell(to) })
    }

    pub fn is_generic(&self, pointer: Type) -> bool {
        self.tree.types.inner(pointer).is_some_and(|inner| inner.space == Some(Space::Generic))
    }

    pub fn is_null(&self, id: ExprId) -> bool {
        match self.tree[id].kind {
            ExprKind::Convert(inner) if self.tree.type_of(id).is_pointer() => self.is_null(inner),
            _ => self.known_integer(id).is_some_and(|value| !value.as_bool()),
        }
    }

    /// "Explicit Casts". Beyond what is implicit, they turn pointers into integers and back, and narrow a generic
    /// pointer.
    pub fn cast(&mut self, id: ExprId, to: Type, at: Pos) -> Result<ExprId> {
        let id = self.value(id)?;
        let from = self.tree.type_of(id);
        let converted = match (from, to) {
            (_, Type::Void) | (Type::Number(_, 1), Type::BOOL) => self.coerce(id, to)?,
            (Type::Pointer(_), Type::Pointer(_)) if self.is_generic(from) => self.coerce(id, to)?,
            (Type::Pointer(_), _) if to.is_integer() => self.coerce(id, to)?,
            (_, Type::Pointer(_)) if from.is_integer() => self.coerce(id, to)?,
            // True is all ones in a vector.
            (Type::BOOL, Type::Number(scalar, 2..)) if !scalar.is_float() => {
                let ones = self.coerce(id, to)?;
                self.node(ExprKind::Negate(ones), to, at)?
            }
            _ => self.implicit(id, to)?,
        };
        // The result of a cast is never an object.
        if converted == id { self.node(ExprKind::Convert(id), to, at) } else { Ok(converted) }
    }

    /// Whether each lane is other than zero.
    pub fn truth(&mut self, id: ExprId) -> Result<ExprId> {
        let id = self.value(id)?;
        let ty = self.tree.type_of(id);
        match self.tree[id].kind {
            ExprKind::Convert(inner) if ty == Type::INT && self.tree.type_of(inner) == Type::BOOL => Ok(inner),
            _ if ty.is_number() || ty.is_pointer() => self.coerce(id, Type::Number(Scalar::Bool, ty.lanes())),
            _ => self.cannot_convert(id, Type::BOOL),
        }
    }

    pub fn condition(&mut self, id: ExprId) -> Result<ExprId> {
        if self.tree.type_of(id).lanes() == 1 { self.truth(id) } else { self.cannot_convert(id, Type::BOOL) }
    }

    /// Turns `bool` lanes into what a comparison of `operands` gives: 1 in a scalar and -1 in a vector.
    pub fn verdict(&mut self, truth: ExprId, operands: Type) -> Result<ExprId> {
        let ty = truth_type(operands);
        let ones = self.coerce(truth, ty)?;
        if ty.lanes() == 1 { Ok(ones) } else { self.node(ExprKind::Negate(ones), ty, self.tree[truth].at) }
    }

    /// Whether the top bit of each lane is set.
    pub fn top_bits(&mut self, id: ExprId) -> Result<ExprId> {
        let ty = self.tree.type_of(id);
        let at = self.tree[id].at;
        if let ExprKind::Negate(ones) = self.tree[id].kind
            && let ExprKind::Convert(truth) = self.tree[ones].kind
            && self.tree.type_of(truth) == Type::Number(Scalar::Bool, ty.lanes())
        {
            return Ok(truth);
        }
        let signed = self.coerce(id, truth_type(ty))?;
        let zero = self.integer(Scalar::I32, 0, at)?;
        let zero = self.coerce(zero, truth_type(ty))?;
        self.node(ExprKind::Compare(Comparison::Less, signed, zero), Type::Number(Scalar::Bool, ty.lanes()), at)
    }

    /// "Vector Literals": one scalar for all lanes, or scalars and vectors that have as many lanes in all.
    pub fn vector_literal(&mut self, ty: Type, parts: &[ExprId], at: Pos) -> Result<ExprId> {
        if let [only] = *parts {
            return self.cast(only, ty, at);
        }
        let convert = |&part: &ExprId| self.implicit(part, Type::Number(ty.scalar(), self.tree.type_of(part).lanes()));
        let parts = parts.iter().map(convert).collect::<Result<Vec<_>>>()?;
        let count: usize = parts.iter().map(|&part| usize::from(self.tree.type_of(part).lanes())).sum();
        if count != ty.lanes().into() {
            return self.fail(at, LaneCount { ty, wanted: ty.lanes(), found: count });
        }
        let list = self.list(&parts);
        self.node(ExprKind::Vector(list), ty, at)
    }
}
