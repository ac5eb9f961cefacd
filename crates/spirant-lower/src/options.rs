//! What the caller decides about a module.

use bitflags::bitflags;
use spirant_spirv::{SourceLanguage, Version};

use crate::DebugOptions;

/// The API that consumes the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Vulkan,
    OpenGl,
}

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub version: Version,
    pub client: Client,
    pub source_language: SourceLanguage,
    pub source_version: u32,
    /// The extensions that the source asks for. Some of them choose between a vendor's SPIR-V and the standard one.
    pub source_extensions: &'a [&'a str],
    /// The steps that made the module, for `OpModuleProcessed`.
    pub processes: &'a [&'a str],
    /// The name under which the entry point is exported.
    pub entry_point: &'a str,
    /// Makes `min`, `max` and `clamp` prefer the operand that is not a NaN.
    pub nan_clamp: bool,
    /// Makes `discard` end the invocation in every version, instead of demoting it from SPIR-V 1.6 on.
    pub discard_is_terminate: bool,
    /// Makes a library: there is no entry point, definitions are exported and prototypes imported.
    pub no_link: bool,
    /// Aligns a vector in a block to its component, unless it would then straddle 16 bytes.
    pub hlsl_offsets: bool,
    /// Makes it an error to use what `version` lacks, and leaves out decorations that `client` forbids. glslang writes
    /// the invalid module.
    pub enforces_environment: bool,
    /// Leaves out names and the description of the source.
    pub strip_names: bool,
    /// Ties the code to its source. It has no effect together with `strip_names`.
    pub debug: Option<DebugOptions<'a>>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            version: Version::V1_0,
            client: Client::Vulkan,
            source_language: SourceLanguage::Unknown,
            source_version: 0,
            source_extensions: &[],
            processes: &[],
            entry_point: "main",
            nan_clamp: false,
            discard_is_terminate: false,
            no_link: false,
            hlsl_offsets: false,
            enforces_environment: true,
            strip_names: false,
            debug: None,
        }
    }
}

macro_rules! requested {
    ($($flag:ident = $bit:literal, $name:literal;)*) => {
        bitflags! {
            /// The source extensions that change the module merely by being asked for.
            #[derive(Clone, Copy)]
            pub(crate) struct Requested: u32 {
                $(const $flag = 1 << $bit;)*
            }
        }

        impl Requested {
            pub fn from_names(names: &[&str]) -> Self {
                let flag = |name: &&str| match *name {
                    $($name => Self::$flag,)*
                    _ => Self::empty(),
                };
                names.iter().map(flag).collect()
            }
        }
    };
}

requested! {
    MESH_SHADER = 0, "GL_EXT_mesh_shader";
    RAY_TRACING = 1, "GL_EXT_ray_tracing";
    RAY_TRACING_NV = 2, "GL_NV_ray_tracing";
    RAY_CULL_MASK = 3, "GL_EXT_ray_cull_mask";
    POSITION_FETCH = 4, "GL_EXT_ray_tracing_position_fetch";
    INVOCATION_REORDER_NV = 5, "GL_NV_shader_invocation_reorder";
    COMPUTE_DERIVATIVES = 6, "GL_KHR_compute_shader_derivatives";
    STEREO_VIEW_NV = 7, "GL_NV_stereo_view_rendering";
    VIEWPORT_ARRAY_NV = 8, "GL_NV_viewport_array2";
    PER_VIEW_ATTRIBUTES_NV = 9, "GL_NVX_multiview_per_view_attributes";
    SHADING_RATE = 10, "GL_EXT_fragment_shading_rate";
    DESCRIPTOR_HEAP = 11, "GL_EXT_descriptor_heap";
    MATRIX_MAINTENANCE = 12, "GL_EXT_cooperative_matrix_maintenance1";
    GATHER_BIAS_LOD = 13, "GL_AMD_texture_gather_bias_lod";
}
