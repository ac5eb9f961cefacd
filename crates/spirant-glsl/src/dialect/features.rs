//! The extensions that change a module merely by being asked for.

use spirant_tree::Features;

use crate::Ext;

impl Ext {
    /// What lowering must know of this extension.
    pub fn features(self) -> Features {
        match self {
            Self::AMD_texture_gather_bias_lod => Features::GATHER_BIAS_LOD,
            Self::EXT_cooperative_matrix_maintenance1 => Features::MATRIX_MAINTENANCE,
            Self::EXT_descriptor_heap => Features::DESCRIPTOR_HEAP,
            Self::EXT_fragment_shading_rate => Features::SHADING_RATE,
            Self::EXT_mesh_shader => Features::MESH_SHADER,
            Self::EXT_ray_cull_mask => Features::RAY_CULL_MASK,
            Self::EXT_ray_tracing => Features::RAY_TRACING,
            Self::EXT_ray_tracing_position_fetch => Features::POSITION_FETCH,
            Self::KHR_compute_shader_derivatives => Features::COMPUTE_DERIVATIVES,
            Self::NV_ray_tracing => Features::RAY_TRACING_NV,
            Self::NV_shader_invocation_reorder => Features::INVOCATION_REORDER_NV,
            Self::NV_stereo_view_rendering => Features::STEREO_VIEW_NV,
            Self::NV_viewport_array2 => Features::VIEWPORT_ARRAY_NV,
            Self::NVX_multiview_per_view_attributes => Features::PER_VIEW_ATTRIBUTES_NV,
            _ => Features::empty(),
        }
    }
}
