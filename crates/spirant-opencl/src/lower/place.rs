//! Where values are kept, and how they are read, written and copied.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};
use spirant_ir::{Build, Id};
use spirant_spirv::{LoopControl, Op};

use super::Lowerer;
use crate::code::{Flow, Lanes};
use crate::memory::{Access, Action};
use crate::problems::*;
use crate::tree::{ExprId, ExprKind, unpack};
use crate::types::{Qualified, Scalar, Space, Type};

/// An aggregate of more bytes than this is copied by a loop.
const LARGEST_UNROLLED_COPY: u32 = 512;

#[derive(Clone)]
pub enum Place {
    /// A value that never changes.
    Fixed(Lanes),
    /// A variable for each lane.
    Variables(Lanes),
    Memory(Location),
    /// Some lanes of a vector in memory.
    Lanes(Location, SmallVec<[u8; 16]>),
}

#[derive(Clone, Copy)]
pub struct Location {
    pub pointer: [Id; 2],
    pub ty: Qualified,
}

impl Lowerer<'_> {
    pub(super) fn place(&mut self, id: ExprId) -> Result<Place> {
        let ty = self.tree[id].ty;
        self.nested(|this| match this.tree[id].kind {
            ExprKind::Literal(variable) if !this.tree.variables[variable].is_static => this.declare(variable),
            ExprKind::Variable(variable) | ExprKind::Literal(variable) => this.variable(variable),
            ExprKind::Dereference(pointer) => {
                let pointer = this.value(pointer)?;
                this.at = this.tree[id].at;
                Ok(Place::Memory(Location { pointer: [pointer[0], pointer[1]], ty }))
            }
            ExprKind::Member(whole, offset) => {
                let pointer = this.address(whole)?;
                Ok(Place::Memory(this.part(Location { pointer, ty }, offset, ty)))
            }
            ExprKind::Swizzle(vector, picks) => this.place(vector).map(|whole| this.swizzle(whole, picks, ty.ty)),
            _ => this.value(id).map(|value| Self::held(value, ty.ty)),
        })
    }

    /// The upper half of a 3-vector has a lane that is not there.
    fn swizzle(&mut self, whole: Place, picks: u64, ty: Type) -> Place {
        let (picks, spare) = (unpack(picks, ty.lanes()).map(usize::from), self.zero(ty.scalar()));
        match whole {
            Place::Fixed(lanes) => Place::Fixed(picks.map(|lane| *lanes.get(lane).unwrap_or(&spare)).collect()),
            Place::Variables(lanes) => {
                let ty = self.code.module[spare].ty;
                let pick = |lane: usize| lanes.get(lane).copied().unwrap_or_else(|| self.code.variable(ty));
                Place::Variables(picks.map(pick).collect())
            }
            Place::Memory(location) => Place::Lanes(location, picks.map(|lane| lane as u8).collect()),
            Place::Lanes(location, lanes) => {
                Place::Lanes(location, picks.map(|lane| *lanes.get(lane).unwrap_or(&u8::MAX)).collect())
            }
        }
    }

    /// A value as a place.
    pub(super) fn held(value: Lanes, ty: Type) -> Place {
        if ty.is_aggregate() {
            Place::Memory(Location { pointer: [value[0], value[1]], ty: ty.into() })
        } else {
            Place::Fixed(value)
        }
    }

    pub(super) fn address(&mut self, id: ExprId) -> Result<[Id; 2]> {
        match self.place(id)? {
            Place::Memory(location) => Ok(location.pointer),
            _ => fail(self.tree[id].at, NoAddress),
        }
    }

    pub(super) fn part(&mut self, whole: Location, offset: u32, ty: Qualified) -> Location {
        Location {
            pointer: [whole.pointer[0], self.code.with(Op::IAdd, whole.pointer[1], offset)],
            ty: whole.ty.part(ty),
        }
    }

    pub(super) fn read(&mut self, place: &Place) -> Result<Lanes> {
        Ok(match place {
            Place::Fixed(lanes) => lanes.clone(),
            Place::Variables(lanes) => lanes.iter().map(|&lane| self.code.load(lane)).collect(),
            Place::Memory(from) if from.ty.ty.is_aggregate() => {
                let copy = self.temporary(from.ty.ty);
                self.copy(copy, *from)?;
                copy.pointer.into_iter().collect()
            }
            Place::Memory(from) => self.transfer(*from, None),
            Place::Lanes(from, picks) => {
                let lanes = self.transfer(*from, None);
                picks.iter().map(|&lane| *lanes.get(usize::from(lane)).unwrap_or(&lanes[0])).collect()
            }
        })
    }

    pub(super) fn write(&mut self, place: &Place, value: &[Id]) -> Result<()> {
        match place {
            Place::Fixed(_) => return fail(self.at, NotAssignable),
            Place::Variables(lanes) => lanes.iter().zip(value).for_each(|(&lane, &value)| self.code.store(lane, value)),
            Place::Memory(to) if to.ty.ty.is_aggregate() => {
                self.copy(*to, Location { pointer: [value[0], value[1]], ty: to.ty.ty.into() })?
            }
            Place::Memory(to) => _ = self.transfer(*to, Some(value)),
            Place::Lanes(to, picks) => {
                let scalar = to.ty.ty.scalar();
                for (&lane, &value) in picks.iter().zip(value).filter(|(lane, _)| **lane < to.ty.ty.lanes()) {
                    let to = self.part(*to, u32::from(lane) * scalar.bytes(), Type::Number(scalar, 1).into());
                    self.transfer(to, Some(&[value]));
                }
            }
        }
        Ok(())
    }

    /// Stores the value of an expression. An aggregate goes straight from where it is.
    pub(super) fn assign(&mut self, place: &Place, value: ExprId) -> Result<()> {
        match place {
            Place::Memory(to) if to.ty.ty.is_aggregate() => {
                let pointer = self.address(value)?;
                self.copy(*to, Location { pointer, ty: self.tree[value].ty })
            }
            _ => self.value(value).and_then(|value| self.write(place, &value)),
        }
    }

    /// An aligned access to one scalar anywhere.
    pub(super) fn access(&self, action: Action, scalar: Scalar) -> Access {
        let (align, kernel, at) = (scalar.bytes(), self.kernel, self.at);
        Access { action, scalar, lanes: 1, align, space: Space::Generic, is_volatile: false, kernel, at }
    }

    /// Loads a number or a pointer, or stores `value`.
    pub(super) fn transfer(&mut self, place: Location, value: Option<&[Id]>) -> Lanes {
        match place.ty.ty {
            Type::BOOL => {
                let byte = value.map(|value| [self.code.convert(value[0], Scalar::Bool, Scalar::U8)]);
                let bytes = self.transfer_lanes(place, Scalar::U8, 0..1, byte.as_ref().map(|byte| &byte[..]));
                bytes.into_iter().map(|byte| self.code.convert(byte, Scalar::U8, Scalar::Bool)).collect()
            }
            Type::Number(scalar, lanes) => {
                let width = if lanes == 3 || scalar.bits() < 32 { 1 } else { lanes.min(4) };
                let run = |first: u8| self.transfer_lanes(place, scalar, first..first + width, value);
                (0..lanes).step_by(width.into()).flat_map(run).collect()
            }
            Type::Pointer(_) => self.transfer_pointer(place, value),
            _ => Lanes::new(),
        }
    }

    /// One access, to some lanes of a number.
    fn transfer_lanes(&mut self, place: Location, scalar: Scalar, lanes: Range<u8>, value: Option<&[Id]>) -> Lanes {
        let count = lanes.end - lanes.start;
        let access = Access {
            lanes: count,
            align: self.tree.types.align(place.ty).min(scalar.bytes() * u32::from(count)),
            space: place.ty.space.unwrap_or(Space::Private),
            is_volatile: place.ty.is_volatile,
            ..self.access(if value.is_some() { Action::Store } else { Action::Load }, scalar)
        };
        let offset = self.code.with(Op::IAdd, place.pointer[1], u32::from(lanes.start) * scalar.bytes());
        let mut ids: Lanes = smallvec![place.pointer[0], offset];
        ids.extend(value.map(|value| self.code.compose(&value[lanes.start.into()..lanes.end.into()])));
        let component = self.code.ty(scalar);
        let ty = if value.is_some() { Id::NONE } else { self.code.vector_type(component, count.into()) };
        let result = self.memory.access(&mut self.code, access, ty, &ids);
        self.code.decompose(result)
    }

    /// Copies an object. As far as is cheap it goes by members, so that each is accessed with its own type.
    pub(super) fn copy(&mut self, to: Location, from: Location) -> Result<()> {
        let (types, ty) = (&self.tree.types, to.ty.ty);
        let size = types.size(ty);
        self.nested(|this| match ty {
            _ if size == 0 => Ok(()),
            Type::Record(id)
                if let record = &types.records[id]
                    && !record.is_union
                    && (size <= LARGEST_UNROLLED_COPY || record.holds_pointer) =>
            {
                record.fields.iter().try_for_each(|field| this.copy_part(to, from, field.offset, field.ty))
            }
            Type::Array(element, length) => this.copy_elements(to, from, types[element], length),
            Type::Record(_) => {
                let align = types.align(to.ty).min(types.align(from.ty)).min(1 << size.trailing_zeros());
                let unit = Type::Number(Scalar::integer(8 * align.min(4), false), 1);
                this.copy_elements(to, from, unit.into(), size / types.size(unit))
            }
            _ => {
                let value = this.transfer(from, None);
                this.write(&Place::Memory(to), &value)
            }
        })
    }

    fn copy_part(&mut self, to: Location, from: Location, offset: u32, ty: Qualified) -> Result<()> {
        let (to, from) = (self.part(to, offset, ty), self.part(from, offset, ty));
        self.copy(to, from)
    }

    fn copy_elements(&mut self, to: Location, from: Location, element: Qualified, count: u32) -> Result<()> {
        let stride = self.tree.types.size(element.ty);
        if stride * count <= LARGEST_UNROLLED_COPY {
            return (0..count).try_for_each(|index| self.copy_part(to, from, index * stride, element));
        }
        let (counter, zero) = (self.code.variable(self.code.address), self.code.number(self.code.address, 0));
        self.code.store(counter, zero);
        let body = |this: &mut Self, _| {
            let done = this.code.load(counter);
            let [to, from] = [to, from].map(|it| Location {
                pointer: [it.pointer[0], this.code.integer(Op::IAdd, it.pointer[1], done)],
                ..it
            });
            this.copy_part(to, from, 0, element)
        };
        self.repeat(LoopControl::None, body, |this| {
            let done = this.code.load(counter);
            let next = this.code.with(Op::IAdd, done, stride);
            this.code.store(counter, next);
            Ok(Some(this.code.test(Op::ULessThan, next, stride * count)))
        })
    }
}
