//! How much room a type takes: in memory, in locations and in transform feedback.
//!
//! Sums saturate, so an absurd type gives an absurd size and not a small one.

use crate::*;

const VEC4_ALIGN: u32 = 16;

/// The room that a type takes in a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: u32,
    pub align: u32,
    /// Between the elements of an array, or the columns or rows of a matrix; zero for other types.
    pub stride: u32,
}

/// The next multiple, or the highest `u32` if there is none.
pub fn round_up(value: u32, multiple: u32) -> u32 {
    value.checked_next_multiple_of(multiple.max(1)).unwrap_or(u32::MAX)
}

impl Tree {
    /// The rules of section 7.6.2.2 of the OpenGL specification, and those of `GL_EXT_scalar_block_layout`.
    /// A packing that leaves the offsets to the driver is measured as `std430`, and an unsized array as one element.
    pub fn extent(&self, ty: Type, packing: Packing, row_major: bool) -> Extent {
        let whole = |size, align| Extent { size, align, stride: 0 };
        match ty {
            Type::Scalar(scalar) => whole(scalar.bytes(), scalar.bytes()),
            Type::Vector(scalar, size) => vector_extent(scalar, size.into(), packing),
            Type::Matrix(scalar, columns, rows) => {
                let (count, size) = if row_major { (rows, columns) } else { (columns, rows) };
                array_extent(vector_extent(scalar, size.into(), packing), count.into(), packing)
            }
            Type::Array(id) => {
                array_extent(self.extent(self[id].element, packing, row_major), self[id].length.value.max(1), packing)
            }
            Type::Struct(id) => {
                let measure = || self.struct_extent(&self[id], packing, row_major);
                let rules = usize::from(packing == Packing::Std140) + 2 * usize::from(packing == Packing::Scalar);
                self.summary(id)
                    .map_or_else(measure, |it| *it.extents[rules][usize::from(row_major)].get_or_init(measure))
            }
            Type::Generic(id) if self[id].kind.is_vector() => {
                vector_extent(self[id].component.unwrap_or(Scalar::F32), self.scalar_count(ty) as u32, packing)
            }
            Type::Reference(_) | Type::Texture(_) => whole(8, 8),
            _ => whole(4, 4),
        }
    }

    fn struct_extent(&self, of: &Struct, packing: Packing, row_major: bool) -> Extent {
        let total = self.members_extent(&of.members, packing, row_major);
        if packing == Packing::Scalar { total } else { Extent { size: round_up(total.size, total.align), ..total } }
    }

    /// Members one after another, with no padding at the end.
    fn members_extent(&self, members: &[Member], packing: Packing, row_major: bool) -> Extent {
        let mut total = Extent { size: 0, align: if packing == Packing::Std140 { VEC4_ALIGN } else { 1 }, stride: 0 };
        for member in members {
            let extent = self.member_extent(member, packing, row_major);
            total.align = total.align.max(extent.align);
            total.size = round_up(total.size, extent.align).saturating_add(extent.size);
        }

        total
    }

    /// The size of a type up to its last scalar, without the padding after that.
    pub fn unpadded_size(&self, ty: Type, packing: Packing, row_major: bool) -> u32 {
        let Extent { size, stride, .. } = self.extent(ty, packing, row_major);
        let (before, last) = match ty {
            Type::Array(id) => (stride.saturating_mul(self[id].length.value.max(1) - 1), self[id].element),
            Type::Matrix(scalar, columns, rows) => {
                let (count, size) = if row_major { (rows, columns) } else { (columns, rows) };
                (stride * u32::from(count - 1), Type::Vector(scalar, size))
            }
            Type::Struct(id) if let [earlier @ .., last] = &self[id].members[..] => {
                let end = self.members_extent(earlier, packing, row_major).size;
                (round_up(end, self.member_extent(last, packing, row_major).align), last.ty)
            }
            _ => return size,
        };
        before.saturating_add(self.unpadded_size(last, packing, row_major))
    }

    /// The extent of a member, whose own matrix order overrides that of what holds it.
    pub fn member_extent(&self, member: &Member, packing: Packing, row_major: bool) -> Extent {
        let order = self[member.qualifier.layout].matrix;
        self.extent(member.ty, packing, order.map_or(row_major, |order| order == MatrixOrder::RowMajor))
    }

    /// The distance between two consecutive blocks of the kind that a reference points to.
    pub fn reference_stride(&self, block: StructId) -> u32 {
        let layout = &self[self[block].qualifier.layout];
        let packing = layout.packing.unwrap_or(Packing::Std430);
        let end = self[block].members.iter().fold(0, |end, member| {
            let extent = self.member_extent(member, packing, layout.is_row_major());
            self[member.qualifier.layout].offset.unwrap_or(round_up(end, extent.align)).saturating_add(extent.size)
        });
        round_up(end, self.reference_align(block))
    }

    /// The alignment that a reference to this block promises.
    pub fn reference_align(&self, block: StructId) -> u32 {
        self[self[block].qualifier.layout].reference_align.unwrap_or(VEC4_ALIGN)
    }

    /// How many locations an input or output takes. A vertex input takes one for any vector; elsewhere three or four
    /// 64-bit numbers take two. The dimension of a per-view member that holds its views takes none.
    pub fn location_count(&self, ty: Type, qualifier: Qualifier, stage: Stage) -> u32 {
        let vertex_input = stage == Stage::Vertex && qualifier.storage == Storage::In;
        let of_vector = |scalar: Scalar, size| if scalar.bits() == 64 && size > 2 && !vertex_input { 2 } else { 1 };
        match ty {
            Type::Array(id) => {
                let inner = Qualifier { flags: qualifier.flags - Flags::PER_VIEW, ..qualifier };
                let length = if qualifier.has(Flags::PER_VIEW) { 1 } else { self[id].length.value.max(1) };
                self.location_count(self[id].element, inner, stage).saturating_mul(length)
            }
            Type::Struct(id) => self[id].members.iter().fold(0, |sum: u32, member| {
                sum.saturating_add(self.location_count(member.ty, member.qualifier, stage))
            }),
            Type::Vector(scalar, size) => of_vector(scalar, size),
            Type::Matrix(scalar, columns, rows) => u32::from(columns) * of_vector(scalar, rows),
            _ => 1,
        }
    }

    /// How many locations a loose uniform takes: one for each innermost element and member.
    pub fn uniform_location_count(&self, ty: Type) -> u32 {
        match ty {
            Type::Array(id) => {
                self.uniform_location_count(self[id].element).saturating_mul(self[id].length.value.max(1))
            }
            Type::Struct(id) => self[id]
                .members
                .iter()
                .fold(0, |sum: u32, member| sum.saturating_add(self.uniform_location_count(member.ty))),
            _ => 1,
        }
    }

    /// The bytes that an output takes in a transform feedback buffer; `align` is the size of its widest component.
    pub fn xfb_extent(&self, ty: Type) -> Extent {
        match ty {
            Type::Array(id) => {
                let element = self.xfb_extent(self[id].element);
                Extent { size: element.size.saturating_mul(self[id].length.value), ..element }
            }
            Type::Struct(id) => {
                let mut total = Extent { size: 0, align: 1, stride: 0 };
                for member in &self[id].members {
                    let extent = self.xfb_extent(member.ty);
                    total.align = total.align.max(extent.align);
                    total.size = round_up(total.size, extent.align).saturating_add(extent.size);
                }
                Extent { size: round_up(total.size, total.align), ..total }
            }
            _ => {
                let bytes = ty.scalar().map_or(4, Scalar::bytes);
                Extent { size: bytes.saturating_mul(self.scalar_count(ty) as u32), align: bytes, stride: 0 }
            }
        }
    }
}

fn vector_extent(scalar: Scalar, size: u32, packing: Packing) -> Extent {
    let lanes_aligned = if packing == Packing::Scalar { 1 } else { size.min(4).next_power_of_two() };
    Extent { size: scalar.bytes().saturating_mul(size), align: scalar.bytes() * lanes_aligned, stride: 0 }
}

fn array_extent(element: Extent, length: u32, packing: Packing) -> Extent {
    let align = if packing == Packing::Std140 { element.align.max(VEC4_ALIGN) } else { element.align };
    let stride = round_up(element.size, align);
    let last = if packing == Packing::Scalar { element.size } else { stride };
    Extent { size: stride.saturating_mul(length - 1).saturating_add(last), align, stride }
}
