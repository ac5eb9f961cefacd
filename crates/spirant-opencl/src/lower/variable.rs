//! Gives each variable its place. Only aggregates and what has its address taken become objects.

use spirant_opt::ir::Id;

use super::Lowerer;
use super::place::{Location, Place};
use crate::code::Lanes;
use crate::memory::{Action, Storage, Tag};
use crate::problems::*;
use crate::tree::{Variable, VariableId};
use crate::types::{Qualified, Scalar, Space, Type, bytes_of};

/// The most bytes that one `OpConstantComposite` of words can hold.
const LARGEST_TABLE: u32 = 4 * 65_000;

impl Lowerer<'_> {
    pub(super) fn start_of(&mut self, tag: Tag, ty: Qualified) -> Location {
        Location { pointer: [self.code.word(tag), self.code.word(0)], ty }
    }

    pub(super) fn temporary(&mut self, ty: Type) -> Location {
        let tag = self.memory.add(Storage::Private, Space::Private, self.tree.types.size(ty), Some(self.kernel));
        let location = self.start_of(tag, ty.into());
        self.mark(Action::Declare, location);
        location
    }

    fn mark(&mut self, action: Action, location: Location) {
        let access = self.access(action, Scalar::U32);
        self.memory.access(&mut self.code, access, Id::NONE, &location.pointer);
    }

    pub(super) fn variable(&mut self, id: VariableId) -> Result<Place> {
        let variable = &self.tree.variables[id];
        let place = match (&self.places[id], variable.initializer.as_deref()) {
            (Some(place), _) => return Ok(place.clone()),
            (None, Some(&[(_, value)])) if variable.ty.ty == Type::Sampler => Place::Fixed(self.value(value)?),
            (None, Some(_)) if variable.is_static => Place::Memory(self.table(variable)?),
            (None, _) => return fail(self.at, UNDEFINED, [variable.name.into()]),
        };
        Ok(self.places[id].insert(place).clone())
    }

    fn table(&mut self, variable: &Variable) -> Result<Location> {
        let size = self.tree.types.size(variable.ty.ty);
        if size > LARGEST_TABLE {
            return fail(variable.at, TOO_LARGE, ["the constant".into()]);
        }
        let mut bytes = vec![0; size.max(1) as usize];
        for &(offset, value) in variable.initializer.iter().flatten() {
            let Some(lanes) = self.tree.evaluate(value) else {
                let (at, is_number) = (self.tree[value].at, self.tree.type_of(value).is_number());
                return if is_number {
                    fail(at, NOT_CONSTANT, [])
                } else {
                    fail(at, UNSUPPORTED, ["pointers or copies of structs in constants".into()])
                };
            };
            let encoded = lanes
                .iter()
                .flat_map(|lane| lane.encoding().to_le_bytes().into_iter().take(bytes_of(lane.scalar()) as usize));
            bytes[offset as usize..].iter_mut().zip(encoded).for_each(|(byte, value)| *byte = value);
        }
        let tag = self.memory.add(Storage::Table(bytes), Space::Constant, size, None);
        Ok(self.start_of(tag, variable.ty))
    }

    fn allocate(&mut self, variable: &Variable) -> Place {
        let ty = variable.ty;
        if ty.space == Some(Space::Local) {
            let tag = self.memory.add(Storage::Local, Space::Local, self.tree.types.size(ty.ty), Some(self.kernel));
            Place::Memory(self.start_of(tag, ty))
        } else if variable.is_addressed || ty.ty.is_aggregate() {
            Place::Memory(self.temporary(ty.ty))
        } else {
            Place::Variables(self.lane_types(ty.ty).into_iter().map(|ty| self.code.variable(ty)).collect())
        }
    }

    /// Gives a variable a place that starts with `value`.
    pub(super) fn bind(&mut self, id: VariableId, value: Lanes) -> Result<Place> {
        let variable = &self.tree.variables[id];
        let changes = variable.is_assigned || variable.is_addressed || self.frame.may_skip_declarations;
        let place = if changes && !variable.ty.ty.is_aggregate() {
            let place = self.allocate(variable);
            self.write(&place, &value).map(|()| place)?
        } else {
            Self::held(value, variable.ty.ty)
        };
        Ok(self.places[id].insert(place).clone())
    }

    pub(super) fn declare(&mut self, id: VariableId) -> Result<Place> {
        let variable = &self.tree.variables[id];
        let ty = variable.ty.ty;
        if let Some(&[(_, value)]) = variable.initializer.as_deref()
            && !ty.is_aggregate()
            && !variable.is_addressed
        {
            // The initializer may mention the variable, which has no value yet.
            self.places[id] =
                Some(Place::Fixed(self.lane_types(ty).into_iter().map(|ty| self.code.module.undef(ty)).collect()));
            return self.value(value).and_then(|value| self.bind(id, value));
        }
        let place = self.allocate(variable);
        self.places[id] = Some(place.clone());
        if let (Some(values), &Place::Memory(whole)) = (&variable.initializer, &place) {
            let mut sizes =
                values.iter().map(|&(offset, value)| (offset, self.tree.types.size(self.tree.type_of(value))));
            if sizes.try_fold(0, |end, (offset, size)| (offset == end).then_some(end + size))
                != Some(self.tree.types.size(ty))
            {
                self.mark(Action::Clear, whole);
            }
            for &(offset, value) in values {
                let mut part = self.part(whole, offset, self.tree.type_of(value).into());
                // A member of a packed struct is as aligned as its offset.
                part.ty.align = self.tree.types.align(part.ty).min(1 << offset.trailing_zeros().min(7));
                self.assign(&Place::Memory(part), value)?;
            }
        }
        Ok(place)
    }
}
