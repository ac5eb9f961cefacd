//! Samplers, textures and images.

use bitflags::bitflags;

use crate::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    pub kind: TextureKind,
    /// The component type of a texel. A bare sampler has `F32` and two dimensions, which mean nothing.
    pub sampled: Scalar,
    pub dim: Dim,
    pub flags: TextureFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureKind {
    /// A texture with its sampler: `sampler2D`.
    Combined,
    /// `texture2D`.
    Separate,
    /// `sampler` and `samplerShadow`.
    Sampler,
    /// `image2D`.
    Image,
    /// `subpassInput`.
    Subpass,
    /// `attachmentEXT`.
    Attachment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dim {
    D1,
    D2,
    D3,
    Cube,
    Rect,
    Buffer,
}

impl Dim {
    /// How many coordinates address a texel, an array layer aside.
    pub const fn coordinates(self) -> u8 {
        match self {
            Self::D1 | Self::Buffer => 1,
            Self::D2 | Self::Rect => 2,
            Self::D3 | Self::Cube => 3,
        }
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct TextureFlags: u8 {
        const ARRAYED = 1 << 0;
        const SHADOW = 1 << 1;
        const MULTISAMPLED = 1 << 2;
        /// `samplerExternalOES`.
        const EXTERNAL = 1 << 3;
        /// `__samplerExternal2DY2YEXT`.
        const YUV = 1 << 4;
    }
}

impl Texture {
    pub const fn is_arrayed(self) -> bool {
        self.flags.contains(TextureFlags::ARRAYED)
    }

    pub const fn is_shadow(self) -> bool {
        self.flags.contains(TextureFlags::SHADOW)
    }

    pub const fn is_multisampled(self) -> bool {
        self.flags.contains(TextureFlags::MULTISAMPLED)
    }

    pub const fn is_image(self) -> bool {
        matches!(self.kind, TextureKind::Image)
    }
}
