//! The types of the texels of storage images.

use spirant_spirv::ImageFormat;

#[derive(Clone, Copy)]
pub struct Texel {
    /// `unorm `, `snorm ` or nothing.
    pub modifier: &'static str,
    pub count: u32,
}

pub fn texel_of(format: ImageFormat) -> Texel {
    use ImageFormat as F;
    let (modifier, count) = match format {
        F::R8 | F::R16 => ("unorm ", 1),
        F::Rg8 | F::Rg16 => ("unorm ", 2),
        F::Rgba8 | F::Rgba16 | F::Rgb10A2 => ("unorm ", 4),
        F::R8Snorm | F::R16Snorm => ("snorm ", 1),
        F::Rg8Snorm | F::Rg16Snorm => ("snorm ", 2),
        F::Rgba8Snorm | F::Rgba16Snorm => ("snorm ", 4),
        F::R16f | F::R32f | F::R8i | F::R16i | F::R32i | F::R64i | F::R8ui | F::R16ui | F::R32ui | F::R64ui => ("", 1),
        F::Rg16f | F::Rg32f | F::Rg8i | F::Rg16i | F::Rg32i | F::Rg8ui | F::Rg16ui | F::Rg32ui => ("", 2),
        F::R11fG11fB10f => ("", 3),
        _ => ("", 4),
    };
    Texel { modifier, count }
}
