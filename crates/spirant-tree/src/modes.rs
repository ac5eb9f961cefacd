//! Settings that apply to a whole stage.

use bitflags::bitflags;

use crate::{SpirvMode, VariableId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modes {
    pub flags: ModeFlags,
    pub input_primitive: Option<Primitive>,
    pub output_primitive: Option<Primitive>,
    pub spacing: Option<Spacing>,
    pub winding: Option<Winding>,
    pub depth: Option<DepthLayout>,
    pub stencil: Option<StencilLayout>,
    pub interlock: Option<Interlock>,
    pub derivative_group: Option<DerivativeGroup>,
    pub invocations: Option<u32>,
    /// `vertices` or `max_vertices`.
    pub vertices: Option<u32>,
    pub primitives: Option<u32>,
    pub views: Option<u32>,
    pub local_size: [Option<u32>; 3],
    pub local_size_ids: [Option<u32>; 3],
    pub tile_shading_rate: [Option<u32>; 3],
    /// A bit for each advanced blend equation, in the order of their specification; the last one is "all".
    pub blend_equations: u16,
    /// By buffer number.
    pub xfb_buffers: Vec<XfbBuffer>,
    /// The boolean constant that says whether ray queries meet opacity micromaps.
    pub opacity_micromap: Option<VariableId>,
    pub spirv: Vec<SpirvMode>,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ModeFlags: u32 {
        const POINT_MODE = 1 << 0;
        const ORIGIN_UPPER_LEFT = 1 << 1;
        const PIXEL_CENTER_INTEGER = 1 << 2;
        const EARLY_FRAGMENT_TESTS = 1 << 3;
        const EARLY_AND_LATE_FRAGMENT_TESTS = 1 << 4;
        const POST_DEPTH_COVERAGE = 1 << 5;
        const NON_COHERENT_COLOR_READ = 1 << 6;
        const NON_COHERENT_DEPTH_READ = 1 << 7;
        const NON_COHERENT_STENCIL_READ = 1 << 8;
        const NON_COHERENT_TILE_READ = 1 << 9;
        const OVERRIDE_COVERAGE = 1 << 10;
        const PRIMITIVE_CULLING = 1 << 11;
        const FULL_QUADS = 1 << 12;
        const QUAD_DERIVATIVES = 1 << 13;
        const SUBGROUP_UNIFORM_CONTROL_FLOW = 1 << 14;
        const MAXIMAL_RECONVERGENCE = 1 << 15;
        const TRANSFORM_FEEDBACK = 1 << 16;
        const MULTIPLE_STREAMS = 1 << 17;
        const GEOMETRY_PASSTHROUGH = 1 << 18;
        /// The shader names the fragment's depth.
        const DEPTH_REPLACING = 1 << 19;
        const STENCIL_REPLACING = 1 << 20;
        /// Buffers use the `StorageBuffer` storage class whatever the version of SPIR-V.
        const STORAGE_BUFFER_CLASS = 1 << 21;
        const VULKAN_MEMORY_MODEL = 1 << 22;
        const VARIABLE_POINTERS = 1 << 23;
        /// The shader declares a buffer reference type.
        const PHYSICAL_ADDRESSES = 1 << 24;
        const REPLICATED_COMPOSITES = 1 << 25;
        const INDEXING_64_BIT = 1 << 26;
        const PROMOTE_UINT32_INDICES = 1 << 27;
        const INVARIANT_ALL = 1 << 28;
        const FRAG_COORD_REDECLARED = 1 << 29;
        /// The dump shows the bits of each double.
        const BINARY_DOUBLES = 1 << 30;
        /// The shader names the ray flag that forces opacity micromaps to two states.
        const TWO_STATE_MICROMAPS = 1 << 31;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Points,
    Lines,
    LinesAdjacency,
    LineStrip,
    Triangles,
    TrianglesAdjacency,
    TriangleStrip,
    Quads,
    Isolines,
}

impl Primitive {
    /// How many vertices one has; zero for strips and patches.
    pub fn vertex_count(self) -> u32 {
        match self {
            Self::Points => 1,
            Self::Lines => 2,
            Self::Triangles => 3,
            Self::LinesAdjacency => 4,
            Self::TrianglesAdjacency => 6,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    Equal,
    FractionalEven,
    FractionalOdd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winding {
    Clockwise,
    CounterClockwise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthLayout {
    Any,
    Greater,
    Less,
    Unchanged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StencilLayout {
    UnchangedFront,
    GreaterFront,
    LessFront,
    UnchangedBack,
    GreaterBack,
    LessBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interlock {
    PixelOrdered,
    PixelUnordered,
    SampleOrdered,
    SampleUnordered,
    ShadingRateOrdered,
    ShadingRateUnordered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DerivativeGroup {
    Quads,
    Linear,
}

/// What the outputs of a stage ask of one transform feedback buffer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct XfbBuffer {
    pub stride: Option<u32>,
    /// The bytes that each captured output takes.
    pub ranges: Vec<std::ops::Range<u32>>,
    /// The size in bytes of the widest component captured.
    pub widest_component: u32,
}
