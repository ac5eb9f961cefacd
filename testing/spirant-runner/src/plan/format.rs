//! The Vulkan format of each image format, and seeded texels for it.

use ash::vk::Format as V;
use fastrand::Rng;
use spirant_spirv::ImageFormat as F;
use spirant_spirv::reflect::ScalarKind;

use self::Filling::{Fixed, Float, Int};
use crate::job::{Contents, Result, unsupported};

#[derive(Clone, Copy)]
pub struct Format {
    pub vulkan: V,
    filling: Filling,
    /// How a texel is divided for seeding. The real fields of a packed format are others.
    parts: u32,
    bits: u32,
}

#[derive(Clone, Copy)]
enum Filling {
    Float,
    Int,
    /// Any bits make a number between -1 and 1.
    Fixed,
    Depth,
}

const fn format(vulkan: V, filling: Filling, parts: u32, bits: u32) -> Format {
    Format { vulkan, filling, parts, bits }
}

#[rustfmt::skip]
const FORMATS: &[(F, Format)] = &[
    (F::Rgba32f, format(V::R32G32B32A32_SFLOAT, Float, 4, 32)),
    (F::Rgba16f, format(V::R16G16B16A16_SFLOAT, Float, 4, 16)),
    (F::Rgba16, format(V::R16G16B16A16_UNORM, Fixed, 4, 16)),
    (F::Rgba16Snorm, format(V::R16G16B16A16_SNORM, Fixed, 4, 16)),
    (F::Rgba8, format(V::R8G8B8A8_UNORM, Fixed, 4, 8)),
    (F::Rgba8Snorm, format(V::R8G8B8A8_SNORM, Fixed, 4, 8)),
    (F::Rgba32i, format(V::R32G32B32A32_SINT, Int, 4, 32)),
    (F::Rgba16i, format(V::R16G16B16A16_SINT, Int, 4, 16)),
    (F::Rgba8i, format(V::R8G8B8A8_SINT, Int, 4, 8)),
    (F::Rgba32ui, format(V::R32G32B32A32_UINT, Int, 4, 32)),
    (F::Rgba16ui, format(V::R16G16B16A16_UINT, Int, 4, 16)),
    (F::Rgba8ui, format(V::R8G8B8A8_UINT, Int, 4, 8)),
    (F::Rg32f, format(V::R32G32_SFLOAT, Float, 2, 32)),
    (F::Rg16f, format(V::R16G16_SFLOAT, Float, 2, 16)),
    (F::Rg16, format(V::R16G16_UNORM, Fixed, 2, 16)),
    (F::Rg16Snorm, format(V::R16G16_SNORM, Fixed, 2, 16)),
    (F::Rg8, format(V::R8G8_UNORM, Fixed, 2, 8)),
    (F::Rg8Snorm, format(V::R8G8_SNORM, Fixed, 2, 8)),
    (F::Rg32i, format(V::R32G32_SINT, Int, 2, 32)),
    (F::Rg16i, format(V::R16G16_SINT, Int, 2, 16)),
    (F::Rg8i, format(V::R8G8_SINT, Int, 2, 8)),
    (F::Rg32ui, format(V::R32G32_UINT, Int, 2, 32)),
    (F::Rg16ui, format(V::R16G16_UINT, Int, 2, 16)),
    (F::Rg8ui, format(V::R8G8_UINT, Int, 2, 8)),
    (F::R32f, format(V::R32_SFLOAT, Float, 1, 32)),
    (F::R16f, format(V::R16_SFLOAT, Float, 1, 16)),
    (F::R16, format(V::R16_UNORM, Fixed, 1, 16)),
    (F::R16Snorm, format(V::R16_SNORM, Fixed, 1, 16)),
    (F::R8, format(V::R8_UNORM, Fixed, 1, 8)),
    (F::R8Snorm, format(V::R8_SNORM, Fixed, 1, 8)),
    (F::R32i, format(V::R32_SINT, Int, 1, 32)),
    (F::R16i, format(V::R16_SINT, Int, 1, 16)),
    (F::R8i, format(V::R8_SINT, Int, 1, 8)),
    (F::R32ui, format(V::R32_UINT, Int, 1, 32)),
    (F::R16ui, format(V::R16_UINT, Int, 1, 16)),
    (F::R8ui, format(V::R8_UINT, Int, 1, 8)),
    (F::R64i, format(V::R64_SINT, Int, 1, 64)),
    (F::R64ui, format(V::R64_UINT, Int, 1, 64)),
    (F::Rgb10A2, format(V::A2B10G10R10_UNORM_PACK32, Fixed, 4, 8)),
    (F::Rgb10a2ui, format(V::A2B10G10R10_UINT_PACK32, Int, 1, 32)),
    (F::R11fG11fB10f, format(V::B10G11R11_UFLOAT_PACK32, Int, 4, 8)),
];

impl Format {
    pub const DEPTH: Self = format(V::D32_SFLOAT, Filling::Depth, 1, 32);

    /// The declared format, or else the widest one that is read as this scalar.
    pub fn new(declared: F, scalar: ScalarKind, bits: u32) -> Result<Self> {
        let wanted = match (declared, scalar, bits) {
            (F::Unknown, ScalarKind::Int, 64) => F::R64i,
            (F::Unknown, ScalarKind::Uint, 64) => F::R64ui,
            (F::Unknown, ScalarKind::Int, _) => F::Rgba32i,
            (F::Unknown, ScalarKind::Uint, _) => F::Rgba32ui,
            (F::Unknown, ..) => F::Rgba32f,
            _ => declared,
        };
        match FORMATS.iter().find(|row| row.0 == wanted) {
            Some(row) => Ok(row.1),
            None => unsupported(format!("the image format {}", wanted.name())),
        }
    }

    pub fn is_depth(self) -> bool {
        matches!(self.filling, Filling::Depth)
    }

    /// The size of a texel in bytes.
    pub fn size(self) -> usize {
        (self.parts * self.bits / 8) as usize
    }

    pub fn texels(self, rng: &mut Rng, count: usize) -> Result<Contents> {
        let (mut contents, size) = (Contents::default(), self.bits as usize / 8);
        for offset in (0..count * self.size()).step_by(size) {
            match self.filling {
                Float => contents.seed(rng, offset, ScalarKind::Float, self.bits)?,
                Int => contents.seed(rng, offset, ScalarKind::Uint, self.bits)?,
                Fixed => contents.write(offset, &rng.u64(..).to_le_bytes()[..size])?,
                Filling::Depth => {
                    contents.floats.push(crate::Float { offset, size });
                    contents.write(offset, &rng.f32().to_le_bytes())?;
                }
            }
        }
        Ok(contents)
    }
}
