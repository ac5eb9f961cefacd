//! Where values are kept, and how they are read, written and copied.

use smallvec::{SmallVec, smallvec};
use spirant_opt::ir::Id;
use spirant_spirv::Op;

use super::Lowerer;
use crate::code::{Flow, Lanes};
use crate::memory::{Access, Action};
use crate::problems::*;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Qualified, Scalar, Space, Type, bytes_of};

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
        Ok(match self.tree[id].kind {
            ExprKind::Variable(variable) => self.variable(variable)?,
            ExprKind::Literal(variable) if self.tree.variables[variable].is_static => self.variable(variable)?,
            ExprKind::Literal(variable) => self.declare(variable)?,
            ExprKind::Dereference(pointer) => {
                let pointer = self.value(pointer)?;
                self.at = self.tree[id].at;
                Place::Memory(Location { pointer: [pointer[0], pointer[1]], ty })
            }
            ExprKind::Member(whole, offset) => {
                let pointer = self.address(whole)?;
                Place::Memory(self.part(Location { pointer, ty }, offset, ty))
            }
            ExprKind::Swizzle(vector, picks) => {
                let (whole, spare) = (self.place(vector)?, self.zero(ty.ty.scalar()));
                let picks = (0..ty.ty.lanes()).map(|lane| (picks >> (4 * lane)) as usize & 15);
                // The upper half of a 3-vector has a lane that is not there.
                match whole {
                    Place::Fixed(lanes) => Place::Fixed(picks.map(|lane| *lanes.get(lane).unwrap_or(&spare)).collect()),
                    Place::Variables(lanes) => {
                        let ty = self.code.module[spare].ty;
                        Place::Variables(
                            picks
                                .map(|lane| lanes.get(lane).copied().unwrap_or_else(|| self.code.variable(ty)))
                                .collect(),
                        )
                    }
                    Place::Memory(location) => Place::Lanes(location, picks.map(|lane| lane as u8).collect()),
                    Place::Lanes(location, lanes) => {
                        Place::Lanes(location, picks.map(|lane| *lanes.get(lane).unwrap_or(&u8::MAX)).collect())
                    }
                }
            }
            _ => self.value(id).map(|value| Self::held(value, ty.ty))?,
        })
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
            _ => fail(self.tree[id].at, NO_ADDRESS, []),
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
            Place::Fixed(_) => return fail(self.at, NOT_ASSIGNABLE, []),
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
    pub(super) fn transfer(&mut self, Location { pointer, ty }: Location, value: Option<&[Id]>) -> Lanes {
        let (space, is_volatile, align) =
            (ty.space.unwrap_or(Space::Private), ty.is_volatile, self.tree.types.align(ty));
        let one = |this: &mut Self, actions: [Action; 2], scalar: Scalar, lanes: u8, offset, value: Option<&[Id]>| {
            let align = align.min(scalar.bytes() * u32::from(lanes));
            let access = Access {
                lanes,
                align,
                space,
                is_volatile,
                ..this.access(actions[usize::from(value.is_some())], scalar)
            };
            let mut ids: Lanes = smallvec![pointer[0], this.code.with(Op::IAdd, pointer[1], offset)];
            ids.extend(value.map(|value| this.code.compose(value)));
            let component = this.code.ty(scalar);
            let ty = if value.is_some() { Id::NONE } else { this.code.vector_type(component, lanes.into()) };
            let result = this.memory.access(&mut this.code, access, ty, &ids);
            this.code.decompose(result)
        };
        const DATA: [Action; 2] = [Action::Load, Action::Store];
        match ty.ty {
            Type::BOOL => {
                let byte = value.map(|value| [self.code.convert(value[0], Scalar::Bool, Scalar::U8)]);
                let bytes = one(self, DATA, Scalar::U8, 1, 0, byte.as_ref().map(|byte| &byte[..]));
                bytes.into_iter().map(|byte| self.code.convert(byte, Scalar::U8, Scalar::Bool)).collect()
            }
            Type::Number(scalar, lanes) => {
                let width = if lanes == 3 || scalar.bits() < 32 || space == Space::Private { 1 } else { lanes.min(4) };
                let run = |first: u8| {
                    let value = value.map(|value| &value[first.into()..][..width.into()]);
                    one(self, DATA, scalar, width, u32::from(first) * bytes_of(scalar), value)
                };
                (0..lanes).step_by(width.into()).flat_map(run).collect()
            }
            Type::Pointer(_) => {
                let mut tag =
                    one(self, [Action::LoadTag, Action::StoreTag], Scalar::U32, 1, 0, value.map(|value| &value[..1]));
                tag.extend(one(self, DATA, Scalar::U32, 1, 0, value.map(|value| &value[1..])));
                tag
            }
            _ => Lanes::new(),
        }
    }

    /// Copies an object by its members, so that each is accessed with its own type.
    pub(super) fn copy(&mut self, to: Location, from: Location) -> Result<()> {
        let (types, ty) = (&self.tree.types, to.ty.ty);
        let size = types.size(ty);
        match ty {
            Type::Record(id) if size <= LARGEST_UNROLLED_COPY && !types.records[id].is_union => {
                types.records[id].fields.iter().try_for_each(|field| self.copy_part(to, from, field.offset, field.ty))
            }
            Type::Array(element, length) => self.copy_elements(to, from, types[element], length),
            Type::Record(_) => {
                let align = types.align(to.ty).min(types.align(from.ty));
                let unit = Type::Number(Scalar::integer(8 * align.min(4), false), 1);
                self.copy_elements(to, from, unit.into(), size / types.size(unit))?;
                let pointer = types.first_pointer(ty).map(|pointer| (pointer, size / types.size(pointer)));
                pointer.map_or(Ok(()), |(pointer, count)| self.copy_elements(to, from, pointer.into(), count))
            }
            _ => {
                let value = self.transfer(from, None);
                self.write(&Place::Memory(to), &value)
            }
        }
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
        let (counter, zero) = (self.code.variable(self.code.uint), self.code.word(0));
        self.code.store(counter, zero);
        let body = |this: &mut Self, _| {
            let done = this.code.load(counter);
            let [to, from] = [to, from].map(|it| Location {
                pointer: [it.pointer[0], this.code.integer(Op::IAdd, it.pointer[1], done)],
                ..it
            });
            this.copy_part(to, from, 0, element)
        };
        self.repeat(body, |this| {
            let done = this.code.load(counter);
            let next = this.code.with(Op::IAdd, done, stride);
            this.code.store(counter, next);
            Ok(Some(this.code.test(Op::ULessThan, next, stride * count)))
        })
    }
}
