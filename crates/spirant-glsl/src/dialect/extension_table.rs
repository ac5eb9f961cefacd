//! Every extension that we know, in the order of their names.

use crate::SpirvVersion;

/// The first versions of desktop GLSL and of ESSL that define an extension's macro. 0 stands for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Macro {
    pub desktop: u16,
    pub es: u16,
}

const fn since(desktop: u16, es: u16) -> Macro {
    Macro { desktop, es }
}

const NEVER: Macro = since(0, 0);
const DESKTOP: Macro = since(110, 0);
const ES: Macro = since(0, 100);
const ALWAYS: Macro = since(110, 100);

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub extension: Ext,
    pub name: &'static str,
    pub defined: Macro,
    /// The first version of SPIR-V that has it.
    pub spirv: Option<SpirvVersion>,
    /// What `#extension` also applies to when it names this one.
    pub implies: &'static [Ext],
}

macro_rules! extensions {
    (@name _3DL_array_objects) => { "GL_3DL_array_objects" };
    (@name $name:ident) => { concat!("GL_", stringify!($name)) };
    (@spirv) => { None };
    (@spirv $version:ident) => { Some(SpirvVersion::$version) };
    ($($name:ident: $defined:expr $(, spirv $spirv:ident)? $(=> $($implied:ident),+)?;)*) => {
        /// An extension, spelt as its name without `GL_`.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Ext {
            $($name,)*
        }

        impl Ext {
            pub const COUNT: usize = [$(Self::$name),*].len();
        }

        static ROWS: [Row; Ext::COUNT] = [$(Row {
            extension: Ext::$name,
            name: extensions!(@name $name),
            defined: $defined,
            spirv: extensions!(@spirv $($spirv)?),
            implies: &[$($(Ext::$implied),+)?],
        },)*];
    };
}

impl Ext {
    pub fn rows() -> &'static [Row] {
        &ROWS
    }

    pub fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// Its name, with `GL_`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn from_name(name: &str) -> Option<Self> {
        ROWS.binary_search_by_key(&name, |row| row.name).ok().map(|index| ROWS[index].extension)
    }
}

extensions! {
    _3DL_array_objects: NEVER;
    AMD_gcn_shader: DESKTOP;
    AMD_gpu_shader_half_float: DESKTOP;
    AMD_gpu_shader_half_float_fetch: DESKTOP;
    AMD_gpu_shader_int16: DESKTOP;
    AMD_shader_ballot: DESKTOP;
    AMD_shader_early_and_late_fragment_tests: NEVER;
    AMD_shader_explicit_vertex_parameter: DESKTOP;
    AMD_shader_fragment_mask: DESKTOP;
    AMD_shader_image_load_store_lod: DESKTOP;
    AMD_shader_trinary_minmax: DESKTOP;
    AMD_texture_gather_bias_lod: DESKTOP;
    ANDROID_extension_pack_es31a: ES =>
        EXT_geometry_shader, EXT_gpu_shader5, EXT_primitive_bounding_box,
        EXT_shader_io_blocks, EXT_tessellation_shader, EXT_texture_buffer,
        EXT_texture_cube_map_array, KHR_blend_equation_advanced, OES_sample_variables,
        OES_shader_image_atomic, OES_shader_multisample_interpolation, OES_texture_storage_multisample_2d_array;
    ARB_bindless_texture: DESKTOP;
    ARB_compute_shader: DESKTOP;
    ARB_conservative_depth: DESKTOP;
    ARB_derivative_control: DESKTOP;
    ARB_draw_instanced: DESKTOP;
    ARB_enhanced_layouts: DESKTOP;
    ARB_explicit_attrib_location: DESKTOP;
    ARB_explicit_uniform_location: DESKTOP;
    ARB_fragment_coord_conventions: DESKTOP;
    ARB_fragment_shader_interlock: DESKTOP;
    ARB_gpu_shader5: DESKTOP;
    ARB_gpu_shader_fp64: DESKTOP;
    ARB_gpu_shader_int64: DESKTOP;
    ARB_post_depth_coverage: DESKTOP;
    ARB_sample_shading: DESKTOP;
    ARB_separate_shader_objects: DESKTOP;
    ARB_shader_atomic_counter_ops: NEVER;
    ARB_shader_atomic_counters: DESKTOP;
    ARB_shader_ballot: DESKTOP;
    ARB_shader_bit_encoding: DESKTOP;
    ARB_shader_clock: NEVER;
    ARB_shader_draw_parameters: DESKTOP;
    ARB_shader_group_vote: DESKTOP;
    ARB_shader_image_load_store: DESKTOP;
    ARB_shader_image_size: DESKTOP;
    ARB_shader_stencil_export: DESKTOP;
    ARB_shader_storage_buffer_object: DESKTOP;
    ARB_shader_texture_image_samples: DESKTOP;
    ARB_shader_texture_lod: DESKTOP;
    ARB_shader_viewport_layer_array: NEVER;
    ARB_shading_language_420pack: DESKTOP;
    ARB_shading_language_include: NEVER => GOOGLE_cpp_style_line_directive;
    ARB_shading_language_packing: DESKTOP;
    ARB_sparse_texture2: DESKTOP;
    ARB_sparse_texture_clamp: DESKTOP;
    ARB_tessellation_shader: DESKTOP;
    ARB_texture_cube_map_array: DESKTOP;
    ARB_texture_gather: DESKTOP;
    ARB_texture_multisample: DESKTOP;
    ARB_texture_query_lod: DESKTOP;
    ARB_texture_rectangle: DESKTOP;
    ARB_uniform_buffer_object: DESKTOP;
    ARB_vertex_attrib_64bit: DESKTOP;
    ARB_viewport_array: DESKTOP;
    ARM_shader_core_builtins: NEVER;
    ARM_tensors: since(460, 0);
    ARM_tensors_bfloat16: since(460, 0);
    ARM_tensors_float_e4m3: since(460, 0);
    ARM_tensors_float_e5m2: since(460, 0);
    EXT_YUV_target: ES;
    EXT_abort: DESKTOP;
    EXT_bfloat16: DESKTOP;
    EXT_blend_func_extended: ES;
    EXT_buffer_reference: DESKTOP;
    EXT_buffer_reference2: DESKTOP => EXT_buffer_reference;
    EXT_buffer_reference_uvec2: DESKTOP => EXT_buffer_reference;
    EXT_conservative_depth: ES;
    EXT_control_flow_attributes: DESKTOP;
    EXT_control_flow_attributes2: DESKTOP;
    EXT_cooperative_matrix_maintenance1: DESKTOP, spirv V1_3;
    EXT_debug_printf: DESKTOP;
    EXT_demote_to_helper_invocation: DESKTOP;
    EXT_descriptor_heap: ALWAYS;
    EXT_device_group: since(140, 310);
    EXT_draw_instanced: NEVER;
    EXT_expect_assume: NEVER;
    EXT_float_e2m1: DESKTOP;
    EXT_float_e2m3: DESKTOP;
    EXT_float_e3m2: DESKTOP;
    EXT_float_e4m3: DESKTOP;
    EXT_float_e5m2: DESKTOP;
    EXT_float_mxint8: DESKTOP;
    EXT_float_ue8m0: DESKTOP;
    EXT_frag_depth: ES;
    EXT_fragment_invocation_density: DESKTOP;
    EXT_fragment_shader_barycentric: DESKTOP;
    EXT_fragment_shading_rate: ALWAYS;
    EXT_function_control_attributes: DESKTOP;
    EXT_geometry_point_size: ES;
    EXT_geometry_shader: ES => EXT_shader_io_blocks;
    EXT_gpu_shader5: ES;
    EXT_integer_dot_product: DESKTOP;
    EXT_long_vector: NEVER;
    EXT_maximal_reconvergence: since(140, 310);
    EXT_mesh_shader: DESKTOP, spirv V1_4;
    EXT_multiview: since(140, 310);
    EXT_nontemporal_keyword: since(460, 320);
    EXT_nonuniform_qualifier: DESKTOP;
    EXT_null_initializer: since(140, 310);
    EXT_opacity_micromap: NEVER;
    EXT_opacity_micromap_ray_query_mode: NEVER;
    EXT_optional_input_attachment_index: since(140, 300);
    EXT_post_depth_coverage: DESKTOP;
    EXT_primitive_bounding_box: ES;
    EXT_ray_cull_mask: DESKTOP;
    EXT_ray_flags_primitive_culling: DESKTOP;
    EXT_ray_query: DESKTOP;
    EXT_ray_tracing: DESKTOP, spirv V1_4;
    EXT_ray_tracing_position_fetch: DESKTOP;
    EXT_samplerless_texture_functions: DESKTOP;
    EXT_scalar_block_layout: DESKTOP;
    EXT_shader_16bit_storage: DESKTOP;
    EXT_shader_64bit_indexing: DESKTOP;
    EXT_shader_8bit_storage: DESKTOP;
    EXT_shader_atomic_float: DESKTOP;
    EXT_shader_atomic_float2: DESKTOP;
    EXT_shader_atomic_int64: DESKTOP;
    EXT_shader_explicit_arithmetic_types: DESKTOP;
    EXT_shader_explicit_arithmetic_types_float16: DESKTOP;
    EXT_shader_explicit_arithmetic_types_float32: DESKTOP;
    EXT_shader_explicit_arithmetic_types_float64: DESKTOP;
    EXT_shader_explicit_arithmetic_types_int16: DESKTOP;
    EXT_shader_explicit_arithmetic_types_int32: DESKTOP;
    EXT_shader_explicit_arithmetic_types_int64: DESKTOP;
    EXT_shader_explicit_arithmetic_types_int8: DESKTOP;
    EXT_shader_image_int64: DESKTOP;
    EXT_shader_image_load_formatted: DESKTOP;
    EXT_shader_implicit_conversions: ES;
    EXT_shader_integer_mix: ALWAYS;
    EXT_shader_invocation_reorder: DESKTOP;
    EXT_shader_io_blocks: ES;
    EXT_shader_non_constant_global_initializers: ALWAYS;
    EXT_shader_quad_control: DESKTOP;
    EXT_shader_realtime_clock: DESKTOP;
    EXT_shader_subgroup_extended_types_float16: DESKTOP => EXT_shader_explicit_arithmetic_types_float16;
    EXT_shader_subgroup_extended_types_int16: DESKTOP => EXT_shader_explicit_arithmetic_types_int16;
    EXT_shader_subgroup_extended_types_int64: DESKTOP => EXT_shader_explicit_arithmetic_types_int64;
    EXT_shader_subgroup_extended_types_int8: DESKTOP => EXT_shader_explicit_arithmetic_types_int8;
    EXT_shader_texture_lod: ES;
    EXT_shader_tile_image: NEVER;
    EXT_shadow_samplers: ES;
    EXT_shared_memory_block: DESKTOP;
    EXT_spec_constant_composites: DESKTOP;
    EXT_spirv_intrinsics: DESKTOP;
    EXT_split_barrier: ALWAYS;
    EXT_structured_descriptor_heap: ALWAYS;
    EXT_subgroup_uniform_control_flow: since(140, 310);
    EXT_terminate_invocation: ALWAYS;
    EXT_tessellation_point_size: ES;
    EXT_tessellation_shader: ES => EXT_shader_io_blocks;
    EXT_texture_array: DESKTOP;
    EXT_texture_buffer: ES;
    EXT_texture_cube_map_array: ES;
    EXT_texture_offset_non_const: since(130, 300);
    EXT_texture_shadow_lod: NEVER;
    EXT_uniform_buffer_unsized_array: DESKTOP;
    GOOGLE_cpp_style_line_directive: ALWAYS;
    GOOGLE_include_directive: ALWAYS => GOOGLE_cpp_style_line_directive;
    INTEL_shader_integer_functions2: DESKTOP;
    KHR_blend_equation_advanced: ALWAYS;
    KHR_compute_shader_derivatives: DESKTOP;
    KHR_cooperative_matrix: DESKTOP;
    KHR_memory_scope_semantics: NEVER;
    KHR_shader_subgroup_arithmetic: DESKTOP => KHR_shader_subgroup_basic;
    KHR_shader_subgroup_ballot: DESKTOP => KHR_shader_subgroup_basic;
    KHR_shader_subgroup_basic: DESKTOP;
    KHR_shader_subgroup_clustered: DESKTOP => KHR_shader_subgroup_basic;
    KHR_shader_subgroup_quad: DESKTOP => KHR_shader_subgroup_basic;
    KHR_shader_subgroup_rotate: NEVER;
    KHR_shader_subgroup_shuffle: DESKTOP => KHR_shader_subgroup_basic;
    KHR_shader_subgroup_shuffle_relative: DESKTOP => KHR_shader_subgroup_basic;
    KHR_shader_subgroup_vote: DESKTOP => KHR_shader_subgroup_basic;
    NVX_multiview_per_view_attributes: NEVER;
    NV_cluster_acceleration_structure: NEVER;
    NV_compute_shader_derivatives: DESKTOP;
    NV_conservative_raster_underestimation: DESKTOP;
    NV_cooperative_matrix: DESKTOP;
    NV_cooperative_matrix2: DESKTOP, spirv V1_6 => KHR_cooperative_matrix;
    NV_cooperative_matrix_decode_vector: DESKTOP, spirv V1_6;
    NV_cooperative_vector: NEVER;
    NV_desktop_lowp_mediump: DESKTOP;
    NV_displacement_micromap: NEVER;
    NV_explicit_typecast: DESKTOP;
    NV_fragment_shader_barycentric: DESKTOP;
    NV_geometry_shader_passthrough: DESKTOP;
    NV_gpu_shader5: DESKTOP;
    NV_integer_cooperative_matrix: DESKTOP => NV_cooperative_matrix;
    NV_linear_swept_spheres: NEVER;
    NV_mesh_shader: DESKTOP;
    NV_push_constant_bank: NEVER;
    NV_ray_tracing: DESKTOP;
    NV_ray_tracing_motion_blur: DESKTOP, spirv V1_4;
    NV_sample_mask_override_coverage: DESKTOP;
    NV_shader_atomic_fp16_vector: NEVER;
    NV_shader_atomic_int64: DESKTOP;
    NV_shader_invocation_reorder: DESKTOP;
    NV_shader_noperspective_interpolation: since(0, 300);
    NV_shader_sm_builtins: since(140, 310);
    NV_shader_subgroup_partitioned: DESKTOP => KHR_shader_subgroup_basic;
    NV_shader_texture_footprint: DESKTOP;
    NV_shading_rate_image: DESKTOP;
    NV_stereo_view_rendering: NEVER;
    NV_viewport_array2: DESKTOP;
    OES_EGL_image_external: ES;
    OES_EGL_image_external_essl3: ES;
    OES_geometry_point_size: ES;
    OES_geometry_shader: ES => OES_shader_io_blocks;
    OES_gpu_shader5: ES;
    OES_primitive_bounding_box: ES;
    OES_sample_variables: ES;
    OES_shader_image_atomic: ES;
    OES_shader_io_blocks: ES;
    OES_shader_multisample_interpolation: ES;
    OES_standard_derivatives: ES;
    OES_tessellation_point_size: ES;
    OES_tessellation_shader: ES => OES_shader_io_blocks;
    OES_texture_3D: ES;
    OES_texture_buffer: ES;
    OES_texture_cube_map_array: ES;
    OES_texture_storage_multisample_2d_array: ES;
    OVR_multiview: since(330, 300);
    OVR_multiview2: since(330, 300);
    QCOM_cooperative_matrix_conversion: ALWAYS;
    QCOM_image_processing: ALWAYS;
    QCOM_image_processing2: ALWAYS;
    QCOM_image_processing3: ALWAYS;
    QCOM_multiple_wait_queues: ALWAYS;
    QCOM_tile_shading: ALWAYS;
}

#[cfg(test)]
mod tests {
    #[test]
    fn rows_are_sorted_by_name() {
        assert!(super::ROWS.is_sorted_by(|a, b| a.name < b.name));
    }
}
