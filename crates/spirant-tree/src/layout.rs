//! The layout qualifiers of a variable, block or member.

use bitflags::bitflags;
use spirant_source::index;

use crate::{DecorationsId, NodeId, Scalar};

index! {
    /// An interned [`Layout`].
    pub struct LayoutId
}

impl LayoutId {
    pub const NONE: Self = Self::FIRST;
}

macro_rules! layout {
    ($($(#[$doc:meta])* $field:ident: $ty:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Layout {
            pub flags: LayoutFlags,
            $($(#[$doc])* pub $field: Option<$ty>,)*
        }

        /// A layout states few of its many fields, so only those are hashed.
        impl std::hash::Hash for Layout {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.flags.hash(state);
                $(if let Some(value) = self.$field {
                    (std::mem::offset_of!(Self, $field) as u16, value).hash(state);
                })*
            }
        }

        impl Layout {
            pub const NONE: Self = Self { flags: LayoutFlags::empty(), $($field: None,)* };

            /// Takes over everything that `later` states.
            pub fn merge(&mut self, later: &Self) {
                self.flags |= later.flags;
                $(self.$field = later.$field.or(self.$field);)*
            }
        }
    };
}

layout! {
    matrix: MatrixOrder,
    packing: Packing,
    format: Format,
    location: u32,
    component: u32,
    index: u32,
    set: u32,
    binding: u32,
    /// Stated, or worked out for the members of a block that states its packing.
    offset: u32,
    align: u32,
    stream: u32,
    xfb_buffer: u32,
    xfb_stride: u32,
    xfb_offset: u32,
    attachment: u32,
    constant_id: u32,
    /// In bytes.
    reference_align: u32,
    secondary_view_offset: u32,
    bank: u32,
    member_offset: u32,
    descriptor_stride: u32,
    descriptor_size: u32,
    /// A constant, or an expression that reads a specialization constant or read-only memory.
    heap_offset: NodeId,
    /// From `spirv_storage_class`.
    storage_class: u32,
    /// From `spirv_decorate` and its kin.
    decorations: DecorationsId,
}

impl Layout {
    /// Whether any of `flags` is set.
    pub fn has(&self, flags: LayoutFlags) -> bool {
        self.flags.intersects(flags)
    }

    pub fn has_xfb(&self) -> bool {
        self.xfb_buffer.or(self.xfb_stride).or(self.xfb_offset).is_some()
    }

    pub fn has_any_location(&self) -> bool {
        self.location.or(self.component).or(self.index).is_some()
    }

    /// Whether it has any of the qualifiers that belong to uniforms and buffers.
    pub fn has_uniform_layout(&self) -> bool {
        self.matrix.is_some()
            || self.packing.is_some()
            || self.offset.or(self.binding).or(self.set).or(self.align).is_some()
    }

    pub fn is_row_major(&self) -> bool {
        self.matrix == Some(MatrixOrder::RowMajor)
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct LayoutFlags: u16 {
        const PUSH_CONSTANT = 1 << 0;
        const BUFFER_REFERENCE = 1 << 1;
        const BUFFER_TYPE = 1 << 2;
        const PASSTHROUGH = 1 << 3;
        const VIEWPORT_RELATIVE = 1 << 4;
        const SHADER_RECORD = 1 << 5;
        const HIT_OBJECT_RECORD_NV = 1 << 6;
        const HIT_OBJECT_RECORD_EXT = 1 << 7;
        const BINDLESS_SAMPLER = 1 << 8;
        const BINDLESS_IMAGE = 1 << 9;
        const DESCRIPTOR_HEAP = 1 << 10;
        const TILE_ATTACHMENT = 1 << 11;
        /// The block that relaxed Vulkan rules gather loose uniforms or atomic counters in.
        const DEFAULT_BLOCK = 1 << 12;
        /// The format gives only the size of a texel, until the type of the image is known.
        const SIZED_FORMAT = 1 << 13;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    ColumnMajor,
    RowMajor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    Shared,
    Packed,
    Std140,
    Std430,
    Scalar,
}

impl Packing {
    /// Whether the language, and not the driver, decides the offsets.
    pub fn is_explicit(self) -> bool {
        matches!(self, Self::Std140 | Self::Std430 | Self::Scalar)
    }
}

macro_rules! formats {
    ($($format:ident = $number:literal, $name:literal, $scalar:ident;)*) => {
        /// The format of an image's texels. `format as u32` is SPIR-V's number for it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Format {
            $($format = $number,)*
        }

        impl Format {
            pub const ALL: &[Self] = &[$(Self::$format,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$format => $name,)*
                }
            }

            /// `F32`, `I32` or `U32`: what kind of number a shader reads from such a texel.
            pub fn class(self) -> Scalar {
                match self {
                    $(Self::$format => Scalar::$scalar,)*
                }
            }
        }
    };
}

formats! {
    Rgba32f = 1, "rgba32f", F32;
    Rgba16f = 2, "rgba16f", F32;
    R32f = 3, "r32f", F32;
    Rgba8 = 4, "rgba8", F32;
    Rgba8Snorm = 5, "rgba8_snorm", F32;
    Rg32f = 6, "rg32f", F32;
    Rg16f = 7, "rg16f", F32;
    R11fG11fB10f = 8, "r11f_g11f_b10f", F32;
    R16f = 9, "r16f", F32;
    Rgba16 = 10, "rgba16", F32;
    Rgb10A2 = 11, "rgb10_a2", F32;
    Rg16 = 12, "rg16", F32;
    Rg8 = 13, "rg8", F32;
    R16 = 14, "r16", F32;
    R8 = 15, "r8", F32;
    Rgba16Snorm = 16, "rgba16_snorm", F32;
    Rg16Snorm = 17, "rg16_snorm", F32;
    Rg8Snorm = 18, "rg8_snorm", F32;
    R16Snorm = 19, "r16_snorm", F32;
    R8Snorm = 20, "r8_snorm", F32;
    Rgba32i = 21, "rgba32i", I32;
    Rgba16i = 22, "rgba16i", I32;
    Rgba8i = 23, "rgba8i", I32;
    R32i = 24, "r32i", I32;
    Rg32i = 25, "rg32i", I32;
    Rg16i = 26, "rg16i", I32;
    Rg8i = 27, "rg8i", I32;
    R16i = 28, "r16i", I32;
    R8i = 29, "r8i", I32;
    Rgba32ui = 30, "rgba32ui", U32;
    Rgba16ui = 31, "rgba16ui", U32;
    Rgba8ui = 32, "rgba8ui", U32;
    R32ui = 33, "r32ui", U32;
    Rgb10A2ui = 34, "rgb10_a2ui", U32;
    Rg32ui = 35, "rg32ui", U32;
    Rg16ui = 36, "rg16ui", U32;
    Rg8ui = 37, "rg8ui", U32;
    R16ui = 38, "r16ui", U32;
    R8ui = 39, "r8ui", U32;
    R64ui = 40, "r64ui", U32;
    R64i = 41, "r64i", I32;
}
