//! Pointers as they are compared, cast to and from integers, and kept in memory.

use smallvec::smallvec;
use spirant_ir::{Build, Id};
use spirant_spirv::Op;

use super::Lowerer;
use super::place::Location;
use crate::code::Lanes;
use crate::memory::{Access, Action};
use crate::tree::Comparison;
use crate::types::{Qualified, Scalar, Space, Type};

/// How far before its object a pointer still compares as less. Loops that count down go there.
const UNDERSHOOT: u32 = 1 << 28;

impl Lowerer<'_> {
    pub(super) fn is_not_null(&mut self, pointer: &[Id]) -> Id {
        let null = self.code.pointer(0, 0);
        self.compare_pointers(Comparison::NotEqual, pointer, &null)
    }

    /// Pointers are ordered by their objects, and then by their offsets.
    pub(super) fn compare_pointers(&mut self, comparison: Comparison, a: &[Id], b: &[Id]) -> Id {
        let code = &mut self.code;
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let [first, second] = [a[1], b[1]].map(|it| code.with(Op::IAdd, it, if is_equality { 0 } else { UNDERSHOOT }));
        let by_offsets = code.compare(comparison, Scalar::U32, first, second);
        let by_objects = code.compare(comparison, Scalar::U32, a[0], b[0]);
        let is_one_object = code.compare(Comparison::Equal, Scalar::U32, a[0], b[0]);
        code.select(is_one_object, by_offsets, by_objects)
    }

    /// Asks something about an object in `space`.
    fn query(&mut self, action: Action, space: Option<Space>, ty: Id, operand: Id) -> Id {
        let access = Access { space: space.unwrap_or(Space::Generic), ..self.access(action, Scalar::U32) };
        self.memory.access(&mut self.code, access, ty, &[operand])
    }

    /// A pointer as a `size_t`.
    pub(super) fn encode_pointer(&mut self, pointer: &[Id], space: Option<Space>) -> Id {
        let base = self.query(Action::Address, space, self.code.address, pointer[0]);
        self.code.integer(Op::IAdd, base, pointer[1])
    }

    /// The reverse of [`encode_pointer`](Self::encode_pointer).
    pub(super) fn decode_pointer(&mut self, address: Id, space: Option<Space>, is_cast: bool) -> Lanes {
        let tag = self.query(Action::Locate { is_cast }, space, self.code.uint, address);
        let base = self.query(Action::Address, space, self.code.address, tag);
        smallvec![tag, self.code.integer(Op::ISub, address, base)]
    }

    /// The pointer if it points into `space`, and otherwise null.
    pub(super) fn narrow_space(&mut self, pointer: &[Id], space: Space) -> Lanes {
        let (is_there, null) =
            (self.query(Action::IsIn, Some(space), self.code.bool, pointer[0]), self.code.pointer(0, 0));
        pointer.iter().zip(null).map(|(&part, null)| self.code.select(is_there, part, null)).collect()
    }

    /// Loads a pointer, or stores `value`.
    ///
    /// Where a program can see the bytes of a pointer, they are its address. Elsewhere they are its offset, and its
    /// tag is kept beside the object, from where the optimizer can mostly tell it.
    pub(super) fn transfer_pointer(&mut self, place: Location, value: Option<&[Id]>) -> Lanes {
        let number = Location { ty: Qualified { ty: Type::Number(self.tree.types.address, 1), ..place.ty }, ..place };
        let space = self.tree.types.inner(place.ty.ty).and_then(|inner| inner.space);
        let action = match (self.tree.needs.pointer_bytes, value) {
            (true, _) => Action::CheckPointer,
            (false, Some(_)) => Action::StoreTag,
            (false, None) => Action::LoadTag,
        };
        let access = Access { space: place.ty.space.unwrap_or(Space::Private), ..self.access(action, Scalar::U32) };
        let ids: Lanes = place.pointer.into_iter().chain(value.map(|value| value[0])).collect();
        let ty = if action == Action::LoadTag { self.code.uint } else { Id::NONE };
        let tag = self.memory.access(&mut self.code, access, ty, &ids);
        match (action, value) {
            (Action::CheckPointer, Some(value)) => {
                let address = self.encode_pointer(value, space);
                self.transfer(number, Some(&[address]))
            }
            (Action::CheckPointer, None) => {
                let address = self.transfer(number, None)[0];
                self.decode_pointer(address, space, false)
            }
            (_, Some(value)) => self.transfer(number, Some(&value[1..])),
            (_, None) => smallvec![tag, self.transfer(number, None)[0]],
        }
    }
}
