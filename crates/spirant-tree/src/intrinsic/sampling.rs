//! Where each argument of a texture lookup stands.

use bitflags::bitflags;

use crate::{Dim, Scalar, Texture};

bitflags! {
    /// What a texture or image function takes besides a texture and coordinates.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Sampling: u16 {
        const LOD = 1 << 0;
        const GRADIENT = 1 << 1;
        const OFFSET = 1 << 2;
        const OFFSETS = 1 << 3;
        const CLAMP = 1 << 4;
        /// The texel is written to an argument, and the result tells whether it was resident.
        const SPARSE = 1 << 5;
        const PROJECTIVE = 1 << 6;
        const FETCH = 1 << 7;
        const GATHER = 1 << 8;
    }
}

/// The meaning of an argument that follows the coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The depth to compare with, where the coordinates do not hold it.
    Reference,
    Lod,
    Sample,
    GradientX,
    GradientY,
    Offset,
    Offsets,
    Clamp,
    Texel,
    /// Which component to gather. A call may end before it.
    Component,
    /// A call may end before it.
    Bias,
}

impl Sampling {
    /// The arguments that may follow coordinates of the type `coordinates`, in order.
    #[inline]
    pub fn roles(self, texture: Texture, coordinates: Option<Scalar>) -> impl Iterator<Item = Role> {
        let is_full = texture.dim == Dim::Cube && texture.is_arrayed() || coordinates == Some(Scalar::F16);
        let has_levels = !matches!(texture.dim, Dim::Rect | Dim::Buffer) && !texture.is_multisampled();
        let present = [
            (Role::Reference, texture.is_shadow() && (is_full || self.contains(Self::GATHER))),
            (Role::Lod, self.contains(Self::LOD) || self.contains(Self::FETCH) && has_levels),
            (Role::Sample, texture.is_multisampled()),
            (Role::GradientX, self.contains(Self::GRADIENT)),
            (Role::GradientY, self.contains(Self::GRADIENT)),
            (Role::Offset, self.contains(Self::OFFSET)),
            (Role::Offsets, self.contains(Self::OFFSETS)),
            (Role::Clamp, self.contains(Self::CLAMP)),
            (Role::Texel, self.contains(Self::SPARSE)),
            (Role::Component, self.contains(Self::GATHER) && !texture.is_shadow()),
            (Role::Bias, has_levels && !self.intersects(Self::LOD | Self::GRADIENT | Self::FETCH)),
        ];
        present.into_iter().filter_map(|(role, is_present)| is_present.then_some(role))
    }
}
