//! Gives each variable its place. Only aggregates and what has its address taken become objects.

use spirant_ir::{Build, Id};

use super::Lowerer;
use super::place::{Location, Place};
use crate::code::Lanes;
use crate::limits;
use crate::memory::{Action, Storage, Tag};
use crate::problems::*;
use crate::tree::{Contents, ExprId, Variable, VariableId};
use crate::types::{Qualified, Scalar, Space, Type};

impl<'a> Lowerer<'a> {
    pub(super) fn start_of(&mut self, tag: Tag, ty: Qualified) -> Location {
        Location { pointer: self.code.pointer(tag, 0), ty }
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
        if let Some(place) = &self.places[id] {
            return Ok(place.clone());
        }
        let variable = &self.tree.variables[id];
        let place = match variable.contents.as_deref() {
            Some(contents) if variable.ty.ty == Type::Sampler => {
                Place::Fixed(self.literal_sampler(contents.bytes[0].into()))
            }
            _ => self.with_pointees(id).map(|tag| Place::Memory(self.start_of(tag, variable.ty)))?,
        };
        Ok(self.places[id].insert(place).clone())
    }

    /// The object of a static variable. All that its pointers lead to get theirs too.
    fn with_pointees(&mut self, id: VariableId) -> Result<Tag> {
        let mut pending = Vec::new();
        let first = self.static_object(id, &mut pending)?;
        while let Some((tag, contents)) = pending.pop() {
            for (&position, &target) in &contents.pointers {
                let target = self.static_object(target, &mut pending)?;
                self.memory.relocate(tag, position, target, self.at)?;
            }
        }
        Ok(first)
    }

    /// Adds the object to `new` if it is.
    fn static_object(&mut self, id: VariableId, new: &mut Vec<(Tag, &'a Contents)>) -> Result<Tag> {
        if let Some(&tag) = self.statics.get(&id) {
            return Ok(tag);
        }
        let variable = &self.tree.variables[id];
        let Some(contents) = variable.contents.as_deref() else {
            return fail(self.at, Undefined { name: &self.names[variable.name] });
        };
        let storage = if variable.is_fixed() {
            limits::TABLE_BYTES.check(contents.bytes.len(), variable.at)?;
            Storage::Table(contents.bytes.clone())
        } else {
            self.memory.program_variable(&contents.bytes, variable.at)?
        };
        let space = variable.ty.space.unwrap_or(Space::Private);
        let tag = self.memory.add(storage, space, contents.bytes.len() as u32, None);
        self.statics.insert(id, tag);
        new.push((tag, contents));
        Ok(tag)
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
            // What is narrower than a word is merged into one, which had better be known.
            let extend = |end: u32, &(offset, value): &(u32, ExprId)| {
                let size = self.tree.types.size(self.tree.type_of(value));
                (offset == end && size >= 4).then_some(end + size)
            };
            if values.iter().try_fold(0, extend) != Some(self.tree.types.size(ty)) {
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
