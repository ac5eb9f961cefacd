//! Takes a member apart into levels of repetition, and finds the room that each has.

use spirant_spirv::reflect::{Element, Member, ScalarKind, Struct};

use super::OPEN;
use crate::Error;
use crate::identifier::in_ascii;
use crate::model::{Field, Kind, Scalar, Type};
use crate::names::shortened;

const OVERLAP: &str = "overlaps what follows it";

/// A member of a struct.
pub struct Slot<'a> {
    member: &'a Member,
    number: usize,
    offset: u64,
    /// Outermost first.
    pub levels: Vec<Level>,
    pub leaf: Leaf,
    pub leaf_room: u64,
}

#[derive(Clone, Copy)]
pub enum Leaf {
    Scalar(Scalar),
    Struct(usize),
}

/// An array, a matrix or a vector.
pub struct Level {
    pub form: Form,
    /// None for a run-time array.
    pub length: Option<u64>,
    pub stride: u64,
    /// The bytes from its start to whatever follows.
    pub room: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Array,
    Matrix,
    Vector,
}

/// The members of a struct that a host can give a value, in order of offset.
pub fn all(structure: &Struct, room: u64) -> Result<Vec<Slot<'_>>, Error> {
    let mut slots = Vec::new();
    for (number, member) in structure.members.iter().enumerate() {
        let Some(leaf) = leaf(member.ty.element) else { continue };
        let mut slot = Slot { member, number, offset: 0, levels: Vec::new(), leaf, leaf_room: OPEN };
        slot.offset = member.offset.ok_or_else(|| slot.fault(structure, "has no offset"))?.into();
        slot.levels = levels(member, leaf).ok_or_else(|| slot.fault(structure, "has no stride"))?;
        slots.push(slot);
    }
    slots.sort_by_key(|slot| slot.offset);
    let mut end = room;
    for slot in slots.iter_mut().rev() {
        slot.fit(end).ok_or_else(|| slot.fault(structure, OVERLAP))?;
        end = slot.offset;
    }
    Ok(slots)
}

/// None for a handle, whose bytes only the driver knows.
fn leaf(element: Element) -> Option<Leaf> {
    match element {
        Element::Struct { index } => Some(Leaf::Struct(index)),
        Element::Pointer { .. } => Some(Leaf::Scalar(Scalar::ADDRESS)),
        Element::Numeric { scalar, bits: bits @ (8 | 16 | 32 | 64), .. } => {
            let kind = match scalar {
                ScalarKind::Int => Kind::Signed,
                ScalarKind::Float if bits >= 32 => Kind::Float,
                _ => Kind::Unsigned,
            };
            Some(Leaf::Scalar(Scalar { kind, bits }))
        }
        _ => None,
    }
}

fn levels(member: &Member, leaf: Leaf) -> Option<Vec<Level>> {
    let level = |form, length, stride: Option<u32>| {
        Some(Level { form, length, stride: stride.filter(|&stride| stride > 0)?.into(), room: OPEN })
    };
    let arrays = member.ty.dimensions.iter().map(|array| level(Form::Array, array.length.value, array.stride));
    let mut levels: Vec<_> = arrays.collect::<Option<_>>()?;
    if let (Element::Numeric { rows, columns, .. }, Leaf::Scalar(scalar)) = (member.ty.element, leaf) {
        let (vectors, components) = if member.row_major && columns > 1 { (rows, columns) } else { (columns, rows) };
        if columns > 1 {
            levels.push(level(Form::Matrix, Some(vectors.into()), member.matrix_stride)?);
        }
        if components > 1 {
            levels.push(level(Form::Vector, Some(components.into()), Some(scalar.bits / 8))?);
        }
    }
    Some(levels)
}

impl Slot<'_> {
    /// Hands the room up to `end` down through the levels. It fails if that runs out.
    fn fit(&mut self, end: u64) -> Option<()> {
        let mut room = if end == OPEN { OPEN } else { end.checked_sub(self.offset)? };
        for level in &mut self.levels {
            level.room = room;
            if room == OPEN {
                room = level.stride;
                continue;
            }
            // Reflection does not evaluate an expression of specialization constants, but the offsets show its result.
            let length = *level.length.get_or_insert((room / level.stride).max(1));
            let before_last = length.checked_sub(1)?.checked_mul(level.stride)?;
            room = room.checked_sub(before_last)?.min(level.stride);
        }
        self.leaf_room = room;
        let least = if let Leaf::Scalar(scalar) = self.leaf { scalar.size() } else { 0 };
        (least <= room).then_some(())
    }

    pub fn is_run_time(&self) -> bool {
        self.levels.first().is_some_and(|level| level.length.is_none())
    }

    /// The alignment of its vectors in `std430`, in components.
    pub fn lanes(&self) -> u64 {
        let vector = self.levels.last().filter(|level| level.form == Form::Vector);
        vector.and_then(|vector| vector.length).map_or(1, u64::next_power_of_two)
    }

    /// What the shader calls it without its arrays.
    pub fn type_name(&self) -> &str {
        shortened(self.member.ty.name.trim_end_matches('*'))
    }

    pub fn field(&self, ty: Type) -> Field {
        Field { note: self.note(), ..Field::new(&self.name(), self.offset, ty) }
    }

    pub fn fault(&self, structure: &Struct, fault: &'static str) -> Error {
        Error::Layout { structure: structure.name.clone(), member: self.name(), fault }
    }

    fn name(&self) -> String {
        match shortened(&self.member.name) {
            "" => format!("member{}", self.number),
            name => name.into(),
        }
    }

    fn note(&self) -> Option<String> {
        let name = in_ascii(self.type_name());
        match self.member.ty.element {
            Element::Pointer { .. } => Some(format!("The device address of `{name}`.")),
            Element::Numeric { scalar, bits, columns, .. } => {
                let is_bits = scalar == ScalarKind::Float && bits < 32;
                let order = match (columns > 1, self.member.row_major) {
                    (false, _) => "",
                    (true, false) => ", by columns",
                    (true, true) => ", by rows",
                };
                let form = if is_bits { ", as bits" } else { "" };
                (is_bits || columns > 1).then(|| format!("`{name}`{order}{form}."))
            }
            _ => None,
        }
    }
}
