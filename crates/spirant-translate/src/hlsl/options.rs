//! What can be chosen about HLSL.

use spirant_spirv::ExecutionMode;

use crate::{Origin, Place};

/// They are spelled as GLSL's layout qualifiers are.
const TESSELLATION: [(&str, ExecutionMode); 9] = [
    ("triangles", ExecutionMode::Triangles),
    ("quads", ExecutionMode::Quads),
    ("isolines", ExecutionMode::Isolines),
    ("equal_spacing", ExecutionMode::SpacingEqual),
    ("fractional_even_spacing", ExecutionMode::SpacingFractionalEven),
    ("fractional_odd_spacing", ExecutionMode::SpacingFractionalOdd),
    ("cw", ExecutionMode::VertexOrderCw),
    ("ccw", ExecutionMode::VertexOrderCcw),
    ("point_mode", ExecutionMode::PointMode),
];

/// How to write HLSL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The shader model, such as 51 for 5.1. Models 5.0 and 5.1 are for FXC, and later ones for DXC.
    pub shader_model: u32,
    /// Uses `half`, `int16_t` and `uint16_t` from model 6.2 on, for which DXC needs `-enable-16bit-types`.
    pub native_16bit_types: bool,
    /// How registers are given out.
    pub conventions: Conventions,
    /// Registers for resources, by their kind. They come before [`places`](crate::Options::places).
    pub registers: Vec<(Origin, RegisterKind, Place)>,
    /// Kinds of register that are left for the compiler to give out.
    pub automatic_registers: Vec<RegisterKind>,
    /// Leaves the register of the push constants to the compiler.
    pub automatic_push_constants: bool,
    /// Splits the push constants into these constant buffers.
    pub root_constants: Vec<RootConstants>,
    /// Declares storage buffers as unordered access views even where they are only read.
    pub storage_buffers_as_uavs: bool,
    /// The same for these alone.
    pub forced_uavs: Vec<Origin>,
    /// Declares storage images that are only read as textures.
    pub read_only_images_as_srvs: bool,
    /// Semantics for the inputs of a vertex shader, by location, in place of `TEXCOORD` and the location.
    pub vertex_semantics: Vec<(u32, String)>,
    /// The same, by name.
    pub named_vertex_semantics: Vec<(String, String)>,
    /// Gives each column of a matrix among those inputs the semantic of its own location. Otherwise they have that of
    /// the first with `_0`, `_1` and so on.
    pub flatten_matrix_inputs: bool,
    /// Adds the first vertex and instance of the draw to the indices, as Vulkan does, from a constant buffer. Model 6.8
    /// needs none.
    pub base_vertex_and_instance: bool,
    /// The register of that buffer.
    pub draw_info_register: Option<Place>,
    /// The register of the buffer that holds the number of workgroups.
    pub workgroup_count_register: Option<Place>,
    /// Drops the size of points, which is always 1 in Direct3D. Otherwise any other size is refused.
    pub ignore_point_size: bool,
    /// Takes the coordinate within a point to be its centre. Otherwise it is refused.
    pub ignore_point_coord: bool,
    /// Promises that the textures which are compared with have one level. Otherwise comparing at a chosen level needs
    /// model 6.7, and with gradients or a bias 6.8.
    pub single_level_depth_textures: bool,
    /// Calls the entry point what the module calls it. Otherwise it is `main`.
    pub keep_entry_point_name: bool,
    /// How many control points a hull or domain shader is given, which Direct3D must know when it compiles.
    pub input_control_points: Option<u32>,
    /// Execution modes for a hull shader that only its evaluation shader states: the domain, the spacing, the order of
    /// vertices and `PointMode`.
    pub tessellation_modes: Vec<ExecutionMode>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            shader_model: 50,
            native_16bit_types: true,
            conventions: Conventions::Spirant,
            registers: Vec::new(),
            automatic_registers: Vec::new(),
            automatic_push_constants: false,
            root_constants: Vec::new(),
            storage_buffers_as_uavs: false,
            forced_uavs: Vec::new(),
            read_only_images_as_srvs: false,
            vertex_semantics: Vec::new(),
            named_vertex_semantics: Vec::new(),
            flatten_matrix_inputs: true,
            base_vertex_and_instance: false,
            draw_info_register: None,
            workgroup_count_register: None,
            ignore_point_size: false,
            ignore_point_coord: false,
            single_level_depth_textures: false,
            keep_entry_point_name: false,
            input_control_points: None,
            tessellation_modes: Vec::new(),
        }
    }
}

impl Options {
    /// The defaults of SPIRV-Cross, for a host that was written for it.
    pub fn spirv_cross() -> Self {
        Self {
            native_16bit_types: false,
            conventions: Conventions::SpirvCross,
            flatten_matrix_inputs: false,
            ..Self::default()
        }
    }

    /// Takes a setting as the command line spells it, such as `ignore-point-size`, `control-points=3` or
    /// `semantic:0=POSITION`. Says whether there is such a setting.
    #[must_use]
    pub fn set(&mut self, setting: &str) -> bool {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        match (name, value) {
            ("ignore-point-size", "") => self.ignore_point_size = true,
            ("ignore-point-coord", "") => self.ignore_point_coord = true,
            ("base-vertex", "") => self.base_vertex_and_instance = true,
            ("no-16-bit-types", "") => self.native_16bit_types = false,
            ("single-level-depth-textures", "") => self.single_level_depth_textures = true,
            ("storage-buffers-as-uavs", "") => self.storage_buffers_as_uavs = true,
            ("read-only-images-as-srvs", "") => self.read_only_images_as_srvs = true,
            ("keep-entry-point-name", "") => self.keep_entry_point_name = true,
            ("control-points", _) if let Ok(count @ 1..=32) = value.parse() => self.input_control_points = Some(count),
            (_, "") if let Some(row) = TESSELLATION.iter().find(|row| row.0 == name) => {
                self.tessellation_modes.push(row.1);
            }
            _ => match name.strip_prefix("semantic:").filter(|_| !value.is_empty()) {
                Some(input) if let Ok(location) = input.parse() => self.vertex_semantics.push((location, value.into())),
                Some(input) => self.named_vertex_semantics.push((input.into(), value.into())),
                None => return false,
            },
        }
        true
    }

    /// Whether DXC compiles it, and not FXC.
    pub(super) fn is_dxc(&self) -> bool {
        self.shader_model >= 60
    }

    pub(super) fn has_16bit_types(&self) -> bool {
        self.native_16bit_types && self.shader_model >= 62
    }
}

/// How registers are given out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conventions {
    /// Every resource has a register, and no two overlap.
    Spirant,
    /// The register is always the binding, and the space the set. What has no binding is left to the compiler.
    SpirvCross,
}

/// A kind of register. Each is numbered apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RegisterKind {
    /// `b`, for constant buffers.
    ConstantBuffer,
    /// `t`, for textures and buffers that are only read.
    ShaderResource,
    /// `u`, for those that may be written.
    UnorderedAccess,
    /// `s`, for samplers.
    Sampler,
}

/// A constant buffer that holds a part of the push constants.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootConstants {
    /// Which bytes. It has the members that start among them.
    pub bytes: std::ops::Range<u32>,
    /// Its space and register.
    pub place: Place,
}

impl RootConstants {
    /// Puts these bytes at that place.
    pub fn new(bytes: std::ops::Range<u32>, place: Place) -> Self {
        Self { bytes, place }
    }
}
