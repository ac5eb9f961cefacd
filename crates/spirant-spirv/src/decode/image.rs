//! Image types.

use super::Word;
use crate::{Dim, ImageFormat};

/// The operands of an `OpTypeImage`, less the access qualifier that only kernels have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image<Id> {
    /// The type of each component of a texel.
    pub texel: Id,
    pub dim: Dim,
    /// `None` if the module does not say.
    pub is_depth: Option<bool>,
    pub is_arrayed: bool,
    pub is_multisampled: bool,
    pub usage: ImageUsage,
    pub format: ImageFormat,
}

/// The operand *Sampled*, with its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageUsage {
    /// Known only at run time.
    Unknown = 0,
    Sampled = 1,
    Storage = 2,
}

impl<Id: Copy> Image<Id> {
    #[inline]
    pub(super) fn decode<W: Word<Id = Id>>(operands: &[W]) -> Option<Self> {
        let &[texel, dim, depth, arrayed, multisampled, sampled, format, ..] = operands else { return None };
        Some(Self {
            texel: texel.as_id(),
            dim: Dim(dim.as_literal()),
            is_depth: (depth.as_literal() < 2).then_some(depth.as_literal() == 1),
            is_arrayed: arrayed.as_literal() != 0,
            is_multisampled: multisampled.as_literal() != 0,
            usage: match sampled.as_literal() {
                1 => ImageUsage::Sampled,
                2 => ImageUsage::Storage,
                _ => ImageUsage::Unknown,
            },
            format: ImageFormat(format.as_literal()),
        })
    }

    /// The operands that follow the type of the texel.
    pub fn literals(&self) -> [u32; 6] {
        let depth = self.is_depth.map_or(2, u32::from);
        [self.dim.0, depth, self.is_arrayed.into(), self.is_multisampled.into(), self.usage as u32, self.format.0]
    }

    /// The components of a coordinate within one layer.
    pub fn plane_size(&self) -> u32 {
        match self.dim {
            Dim::Dim1D | Dim::Buffer => 1,
            Dim::Dim3D | Dim::Cube => 3,
            _ => 2,
        }
    }

    /// The components of the integer coordinate of a texel. A cube's faces and layers share the third.
    pub fn texel_coordinates(&self) -> u32 {
        self.plane_size() + u32::from(self.is_arrayed && self.dim != Dim::Cube)
    }

    /// Whether an image of this shape can have levels of detail.
    pub fn has_levels(&self) -> bool {
        matches!(self.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Cube)
    }
}
