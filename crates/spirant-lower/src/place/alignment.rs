//! The alignment that an access to physical storage declares.

use spirant_spirv::build::Id;
use spirant_spirv::{Op, StorageClass};

use super::Place;
use crate::lowerer::Lowerer;

/// No access gains from an alignment beyond this many bytes.
const LARGEST_ACCESS: u32 = 16;

fn lowest_bit(bits: u32) -> u32 {
    bits & bits.wrapping_neg()
}

impl Lowerer<'_> {
    /// The alignment of a place in physical storage: the largest power of two that divides `at_most`, the base's
    /// alignment, and every offset and stride on the way. It is never less than that of the scalars in it.
    pub fn physical_alignment(&self, place: &Place, at_most: u32) -> Option<u32> {
        if self.module.storage_class(place.base) != StorageClass::PhysicalStorageBuffer {
            return None;
        }
        let stated = lowest_bit(place.alignment | at_most | self.spacing_bits(place, |_| 1));
        let bound = place.alignment_bound;
        let alignment = if (1..LARGEST_ACCESS).contains(&bound) { stated.min(bound) } else { stated };
        Some(alignment.max(self.widest_scalar(self.indexed_type(place))))
    }

    /// The true alignment of a place in physical storage, which constant indices may make more than is declared.
    pub(super) fn known_alignment(&self, place: &Place) -> u32 {
        let steps = self.spacing_bits(place, |index| self.module.constant_word(index).unwrap_or(1));
        lowest_bit(place.alignment | place.alignment_bound | steps)
    }

    /// The bits of all offsets on a path, and of each stride times what `count` makes of its index.
    fn spacing_bits(&self, place: &Place, count: impl Fn(Id) -> u32) -> u32 {
        let (mut ty, mut bits) = (self.module.pointee(place.base), 0);
        for &index in &place.indices {
            let is_struct = self.module.op_of(ty) == Op::TypeStruct;
            let (member, count) = if is_struct { (self.module.operand(index, 0), 1) } else { (0, count(index)) };
            bits |= self.types.spacing(ty, member).wrapping_mul(count);
            ty = self.module.part_type(ty, member);
        }
        bits
    }

    /// The size in bytes of the widest scalar or pointer within a type.
    fn widest_scalar(&self, ty: Id) -> u32 {
        let ty = self.module.scalar_type(ty);
        match self.module.op_of(ty) {
            Op::TypeInt | Op::TypeFloat => self.module.operand(ty, 0).div_ceil(8),
            Op::TypeStruct => self.module.operand_ids(ty).map(|member| self.widest_scalar(member)).max().unwrap_or(1),
            _ => 8,
        }
    }
}
