//! Where in the source an instruction comes from.

use spirant_spirv::{ExtSet, Op, ShaderDebugInfo};

use crate::view::ExtInst;
use crate::{Id, Module};

/// The line and scope instructions that are in force. They are in no block: the writer repeats them as needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// An `OpLine`.
    pub line: Id,
    /// A `DebugLine`.
    pub debug_line: Id,
    /// A `DebugScope`.
    pub scope: Id,
}

/// A [`Place`] that the module holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlaceId(u32);

impl PlaceId {
    pub const NONE: Self = Self(0);
}

impl Module {
    pub fn add_place(&mut self, place: Place) -> PlaceId {
        self.places.push(place);
        PlaceId(self.places.len() as u32 - 1)
    }

    #[inline]
    pub fn place(&self, place: PlaceId) -> Place {
        self.places[place.0 as usize]
    }

    /// The `OpLine` that holds for an instruction. `id` may be past those that the module has.
    pub fn line_of(&self, id: Id) -> Option<Id> {
        Some(self.place(self.insts.get(id.index())?.place).line).filter(|line| line.is_some())
    }

    pub fn places_mut(&mut self) -> &mut [Place] {
        &mut self.places
    }

    /// Which instruction of debug information this is, if it is one. The three sets number theirs alike.
    #[inline]
    pub fn debug_op(&self, id: Id) -> Option<ShaderDebugInfo> {
        if matches!(self[id].op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR) {
            self.extended_debug_op(id)
        } else {
            None
        }
    }

    fn extended_debug_op(&self, id: Id) -> Option<ShaderDebugInfo> {
        let ExtInst { set, number, .. } = self.get(id)?;
        let op = ShaderDebugInfo(number);
        match set {
            ExtSet::ShaderDebugInfo | ExtSet::OpenClDebugInfo => Some(op),
            // In the oldest set a `DebugValue` has other operands, so what is described there stays in memory.
            ExtSet::DebugInfo if !matches!(op, ShaderDebugInfo::DebugDeclare | ShaderDebugInfo::DebugValue) => Some(op),
            _ => None,
        }
    }
}
