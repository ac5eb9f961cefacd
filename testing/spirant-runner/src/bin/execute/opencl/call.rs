//! One launch of a kernel in OpenCL's own terms, which both hosts take.

use std::collections::BTreeMap;

use cl3::memory as cl;
use serde::{Deserialize, Serialize};
use spirant_spirv::ImageFormat as F;

#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    pub kernel: String,
    pub range: Range,
    /// By ordinal.
    pub arguments: BTreeMap<u32, Argument>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Range {
    pub dimensions: u32,
    pub global: [u32; 3],
    pub local: [u32; 3],
    pub offset: [u32; 3],
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Argument {
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Value,
    /// Of a local buffer only the length counts.
    Buffer,
    Image(Image),
    Sampler(SamplerMask),
}

/// The first three fields hold OpenCL's constants.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub object_type: u32,
    pub channel_order: u32,
    pub data_type: u32,
    /// The width, the height, and the depth or the number of layers.
    pub size: [u32; 3],
}

/// The `CLK_` constants of a sampler, joined.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SamplerMask(pub u32);

/// What a launch leaves.
#[derive(Default, Serialize, Deserialize)]
pub struct Results {
    /// The buffers and images that the kernel may have written, by ordinal.
    pub memory: BTreeMap<u32, Vec<u8>>,
    pub printed: String,
}

pub const OBJECT_TYPES: [(&str, u32); 6] = [
    ("1d", cl::CL_MEM_OBJECT_IMAGE1D),
    ("1d_array", cl::CL_MEM_OBJECT_IMAGE1D_ARRAY),
    ("1d_buffer", cl::CL_MEM_OBJECT_IMAGE1D_BUFFER),
    ("2d", cl::CL_MEM_OBJECT_IMAGE2D),
    ("2d_array", cl::CL_MEM_OBJECT_IMAGE2D_ARRAY),
    ("3d", cl::CL_MEM_OBJECT_IMAGE3D),
];

/// Each with its column in [`DATA_TYPES`]. `BGRA` is bound as clvk binds it under `-hack-image1d-buffer-bgra`.
pub const CHANNEL_ORDERS: [(&str, u32, usize); 5] = [
    ("R", cl::CL_R, 0),
    ("DEPTH", cl::CL_DEPTH, 0),
    ("RG", cl::CL_RG, 1),
    ("RGBA", cl::CL_RGBA, 2),
    ("BGRA", cl::CL_BGRA, 2),
];

/// Each with its formats of one, two and four channels.
pub const DATA_TYPES: [(&str, u32, [F; 3]); 12] = [
    ("SNORM_INT8", cl::CL_SNORM_INT8, [F::R8Snorm, F::Rg8Snorm, F::Rgba8Snorm]),
    ("SNORM_INT16", cl::CL_SNORM_INT16, [F::R16Snorm, F::Rg16Snorm, F::Rgba16Snorm]),
    ("UNORM_INT8", cl::CL_UNORM_INT8, [F::R8, F::Rg8, F::Rgba8]),
    ("UNORM_INT16", cl::CL_UNORM_INT16, [F::R16, F::Rg16, F::Rgba16]),
    ("SIGNED_INT8", cl::CL_SIGNED_INT8, [F::R8i, F::Rg8i, F::Rgba8i]),
    ("SIGNED_INT16", cl::CL_SIGNED_INT16, [F::R16i, F::Rg16i, F::Rgba16i]),
    ("SIGNED_INT32", cl::CL_SIGNED_INT32, [F::R32i, F::Rg32i, F::Rgba32i]),
    ("UNSIGNED_INT8", cl::CL_UNSIGNED_INT8, [F::R8ui, F::Rg8ui, F::Rgba8ui]),
    ("UNSIGNED_INT16", cl::CL_UNSIGNED_INT16, [F::R16ui, F::Rg16ui, F::Rgba16ui]),
    ("UNSIGNED_INT32", cl::CL_UNSIGNED_INT32, [F::R32ui, F::Rg32ui, F::Rgba32ui]),
    ("HALF_FLOAT", cl::CL_HALF_FLOAT, [F::R16f, F::Rg16f, F::Rgba16f]),
    ("FLOAT", cl::CL_FLOAT, [F::R32f, F::Rg32f, F::Rgba32f]),
];

impl Image {
    pub fn format(self) -> Option<F> {
        let column = CHANNEL_ORDERS.iter().find(|row| row.1 == self.channel_order)?.2;
        Some(DATA_TYPES.iter().find(|row| row.1 == self.data_type)?.2[column])
    }
}

impl SamplerMask {
    const NORMALIZED: u32 = 1;
    /// In the order of both the `CLK_` and the `CL_` constants.
    pub const ADDRESSING_MODES: [&str; 5] = ["NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"];
    const NEAREST: u32 = 0x10;
    const LINEAR: u32 = 0x20;

    pub fn new(is_normalized: bool, addressing_mode: u32, is_linear: bool) -> Self {
        Self(u32::from(is_normalized) | addressing_mode << 1 | if is_linear { Self::LINEAR } else { Self::NEAREST })
    }

    pub fn is_normalized(self) -> bool {
        self.0 & Self::NORMALIZED != 0
    }

    pub fn addressing_mode(self) -> u32 {
        self.0 >> 1 & 7
    }

    pub fn is_linear(self) -> bool {
        self.0 & Self::LINEAR != 0
    }
}

impl Call {
    /// The same call, on the memory that a launch has left.
    pub fn after(mut self, results: &Results) -> Self {
        for (ordinal, argument) in &mut self.arguments {
            if let Some(bytes) = results.memory.get(ordinal) {
                argument.bytes.clone_from(bytes);
            }
        }
        self
    }
}
