//! The type that an image has in WGSL, which depends on what is done with it.

use spirant_ir::{Id, Image, ImageUsage, Module};
use spirant_spirv::{Dim, ImageFormat};

use crate::legalize::{ImageUse, ImageUses};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Sampled,
    Depth,
    Storage { reads: bool, writes: bool },
}

#[derive(Clone, Copy)]
pub struct Texture {
    pub image: Image,
    pub class: Class,
}

impl Texture {
    /// `handle` is an image, or a pointer to one.
    pub fn of(module: &Module, uses: &ImageUses, handle: Id) -> Option<Self> {
        let image = module.image(module.held_type(handle).unwrap_or(module[handle].ty))?;
        let ImageUse { compares, samples, reads, writes } = uses.of(module, handle);
        let can_be_depth = matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Rect | Dim::Cube);
        let class = match image.usage {
            _ if image.dim == Dim::SubpassData => Class::Sampled,
            // A sampled texture can be read whatever its format is.
            ImageUsage::Storage if !writes && (image.is_multisampled || format_name(image.format).is_none()) => {
                Class::Sampled
            }
            ImageUsage::Storage => Class::Storage { reads: reads || !writes, writes },
            _ if compares || image.is_depth == Some(true) && can_be_depth && !samples && !reads => Class::Depth,
            _ => Class::Sampled,
        };
        Some(Self { image, class })
    }

    /// Whether it has one dimension, and is one row of a texture that has two. In WebGPU only those have levels.
    pub fn is_row(self) -> bool {
        self.image.dim == Dim::Dim1D && (self.image.is_arrayed || !matches!(self.class, Class::Storage { .. }))
    }

    /// Whether it is a cube whose faces are layers.
    pub fn is_unfolded(self) -> bool {
        self.image.dim == Dim::Cube && self.image.usage == ImageUsage::Storage
    }

    pub fn has_layers(self) -> bool {
        self.image.is_arrayed || self.is_unfolded()
    }

    /// How many components `textureDimensions` gives.
    pub fn size_count(self) -> u32 {
        match self.image.dim {
            Dim::Dim1D if !self.is_row() => 1,
            Dim::Dim3D => 3,
            _ => 2,
        }
    }

    /// What ends the name of its type, or else what WGSL lacks.
    pub fn dimension(self) -> Result<&'static str, &'static str> {
        let is_cube = self.image.dim == Dim::Cube && !self.is_unfolded();
        Ok(match (self.size_count(), self.has_layers()) {
            _ if self.image.dim == Dim::TileImageDataEXT => return Err("tile images"),
            (_, true) if self.image.is_multisampled => return Err("multisampled textures with layers"),
            _ if self.image.is_multisampled && matches!(self.class, Class::Storage { .. }) => {
                return Err("multisampled storage textures");
            }
            (2, false) if self.image.is_multisampled => "multisampled_2d",
            (2, false) if is_cube => "cube",
            (2, true) if is_cube => "cube_array",
            (2, false) => "2d",
            (2, true) => "2d_array",
            (1, false) if !self.image.is_multisampled => "1d",
            (3, false) if !self.image.is_multisampled && self.class != Class::Depth => "3d",
            _ => return Err("textures of this shape"),
        })
    }
}

/// WGSL, "Texel Formats".
#[rustfmt::skip]
const FORMATS: &[(ImageFormat, &str)] = {
    use ImageFormat as F;
    &[
        (F::Rgba32f, "rgba32float"), (F::Rgba32i, "rgba32sint"), (F::Rgba32ui, "rgba32uint"),
        (F::Rg32f, "rg32float"), (F::Rg32i, "rg32sint"), (F::Rg32ui, "rg32uint"),
        (F::R32f, "r32float"), (F::R32i, "r32sint"), (F::R32ui, "r32uint"),
        (F::Rgba16f, "rgba16float"), (F::Rgba16i, "rgba16sint"), (F::Rgba16ui, "rgba16uint"),
        (F::Rg16f, "rg16float"), (F::Rg16i, "rg16sint"), (F::Rg16ui, "rg16uint"),
        (F::R16f, "r16float"), (F::R16i, "r16sint"), (F::R16ui, "r16uint"),
        (F::Rgba16, "rgba16unorm"), (F::Rg16, "rg16unorm"), (F::R16, "r16unorm"),
        (F::Rgba16Snorm, "rgba16snorm"), (F::Rg16Snorm, "rg16snorm"), (F::R16Snorm, "r16snorm"),
        (F::Rgba8, "rgba8unorm"), (F::Rgba8Snorm, "rgba8snorm"), (F::Rgba8i, "rgba8sint"), (F::Rgba8ui, "rgba8uint"),
        (F::Rg8, "rg8unorm"), (F::Rg8Snorm, "rg8snorm"), (F::Rg8i, "rg8sint"), (F::Rg8ui, "rg8uint"),
        (F::R8, "r8unorm"), (F::R8Snorm, "r8snorm"), (F::R8i, "r8sint"), (F::R8ui, "r8uint"),
        (F::Rgb10A2, "rgb10a2unorm"), (F::Rgb10a2ui, "rgb10a2uint"), (F::R11fG11fB10f, "rg11b10ufloat"),
    ]
};

pub fn format_name(format: ImageFormat) -> Option<&'static str> {
    FORMATS.iter().find(|row| row.0 == format).map(|row| row.1)
}

pub fn format_named(name: &str) -> Option<ImageFormat> {
    FORMATS.iter().find(|row| row.1 == name).map(|row| row.0)
}
