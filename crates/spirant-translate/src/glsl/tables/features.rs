//! All that only some versions have.

pub struct Feature {
    /// As it would follow "GLSL has no".
    pub name: &'static str,
    /// On the desktop, and in ESSL.
    pub opengl: [Support; 2],
    pub vulkan: [Support; 2],
}

#[derive(Clone, Copy)]
pub struct Support {
    /// The first version that has it.
    core: u32,
    /// The first that can have it through `extension`.
    extended: u32,
    extension: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Core,
    /// Its name, less `GL_`.
    Extension(&'static str),
    Missing,
}

impl Support {
    pub fn offer(self, version: u32) -> Offer {
        match version {
            _ if version >= self.core => Offer::Core,
            _ if version >= self.extended => Offer::Extension(self.extension),
            _ => Offer::Missing,
        }
    }

    /// Vulkan's dialect is compiled by glslang, which has few of the extensions that bring a version's features to
    /// earlier ones.
    const fn in_vulkan(self) -> Self {
        Self { extended: if self.extended < 450 { 450 } else { self.extended }, ..self }
    }

    const fn or(self, extended: u32, extension: &'static str) -> Self {
        Self { extended, extension, ..self }
    }
}

const NEVER: u32 = u32::MAX;
const NONE: Support = core(NEVER);
const ALL: Support = core(0);

const fn core(version: u32) -> Support {
    Support { core: version, extended: NEVER, extension: "" }
}

const fn ext(version: u32, extension: &'static str) -> Support {
    NONE.or(version, extension)
}

/// A row is the support on the desktop and in ESSL; then, after `vulkan`, the same in that dialect if it differs.
macro_rules! features {
    ($($name:ident $text:literal: $desktop:expr, $es:expr $(, vulkan $its_desktop:expr, $its_es:expr)?;)*) => {
        $(pub const $name: Feature = {
            let vulkan = [[$desktop.in_vulkan(), $es] $(, [$its_desktop, $its_es])?];
            Feature { name: $text, opengl: [$desktop, $es], vulkan: vulkan[vulkan.len() - 1] }
        };)*
    };
}

/// A row is the dialects that have an extension, and the first versions that take it on the desktop and in ESSL.
macro_rules! extensions {
    ($($name:ident $text:literal: $dialects:ident $extension:ident $desktop:tt $es:tt;)*) => {
        $(pub const $name: Feature =
            $dialects($text, [ext($desktop, stringify!($extension)), ext($es, stringify!($extension))]);)*
    };
}

const fn both(name: &'static str, support: [Support; 2]) -> Feature {
    Feature { name, opengl: support, vulkan: support }
}

const fn vulkan(name: &'static str, support: [Support; 2]) -> Feature {
    Feature { name, opengl: [NONE; 2], vulkan: support }
}

const fn opengl(name: &'static str, support: [Support; 2]) -> Feature {
    Feature { name, opengl: support, vulkan: [NONE; 2] }
}

const SHADER_5: Support = core(400).or(150, "ARB_gpu_shader5");
const ES_SHADER_5: Support = core(320).or(310, "EXT_gpu_shader5");
const ES_GEOMETRY: Support = core(320).or(310, "EXT_geometry_shader");
const ES_SAMPLE_INTERPOLATION: Support = core(320).or(300, "OES_shader_multisample_interpolation");
const ES_SAMPLE_VARIABLES: Support = core(320).or(300, "OES_sample_variables");
const ENHANCED_LAYOUTS: Support = core(440).or(140, "ARB_enhanced_layouts");
const IMAGE_ACCESS: Support = core(420).or(140, "ARB_shader_image_load_store");
const PACKING: &str = "ARB_shading_language_packing";

features! {
    ALWAYS "": ALL, ALL;
    NOWHERE "": NONE, NONE;
    MODERN "such operation": core(130), core(300);
    VULKAN "separate images and samplers": NONE, NONE, vulkan ALL, ALL;

    // Stages.
    GEOMETRY "geometry shaders": core(150), ES_GEOMETRY;
    TESSELLATION "tessellation shaders":
        core(400).or(150, "ARB_tessellation_shader"), core(320).or(310, "EXT_tessellation_shader");
    COMPUTE "compute shaders": core(430).or(330, "ARB_compute_shader"), core(310), vulkan core(430), core(310);
    INVOCATIONS "instanced geometry shaders": SHADER_5, ES_GEOMETRY;
    STREAMS "vertex streams": SHADER_5, NONE;

    // Types.
    DOUBLES "doubles": core(400).or(150, "ARB_gpu_shader_fp64"), NONE;
    INT_64 "64-bit integers":
        ext(400, "ARB_gpu_shader_int64"), NONE, vulkan ext(450, "EXT_shader_explicit_arithmetic_types_int64"), NONE;
    OBLONG_MATRICES "matrices that are not square": ALL, core(300);
    ARRAYS_OF_ARRAYS "arrays of arrays": core(430).or(120, "ARB_arrays_of_arrays"), core(310);
    PRECISE "`precise`": SHADER_5, ES_SHADER_5;

    // Between stages.
    IO_BLOCKS "blocks between stages": core(150), core(320).or(310, "EXT_shader_io_blocks");
    ATTRIBUTE_LOCATIONS "locations": core(330).or(130, "ARB_explicit_attrib_location"), core(300),
        vulkan core(330).or(140, "ARB_separate_shader_objects"), ALL;
    VARYING_LOCATIONS "locations between stages":
        core(410).or(130, "ARB_separate_shader_objects"), core(310).or(300, "EXT_separate_shader_objects"),
        vulkan core(410).or(140, "ARB_separate_shader_objects"), ALL;
    MEMBER_LOCATIONS "locations in blocks": ENHANCED_LAYOUTS, core(310);
    COMPONENTS "components within a location": ENHANCED_LAYOUTS, NONE;
    FEEDBACK "layouts for transform feedback": ENHANCED_LAYOUTS, NONE;
    DUAL_SOURCE "dual-source blending": core(330), ext(100, "EXT_blend_func_extended");
    DRAW_BUFFERS "several color outputs": ALL, core(300).or(100, "EXT_draw_buffers");
    FLAT "flat or integer varyings": core(130), core(300);
    CENTROID "`centroid`": ALL, core(300);
    NO_PERSPECTIVE "`noperspective`": core(130), ext(300, "NV_shader_noperspective_interpolation");
    SAMPLE_INTERPOLATION "interpolation at samples": SHADER_5, ES_SAMPLE_INTERPOLATION;
    DOUBLE_ATTRIBUTES "attributes that are doubles": core(410).or(150, "ARB_vertex_attrib_64bit"), NONE;

    // Built-in variables.
    VERTEX_ID "`gl_VertexID`": core(130), core(300);
    INSTANCE_ID "`gl_InstanceID`": core(140).or(120, "ARB_draw_instanced"), core(300);
    DRAW_PARAMETERS "draw parameters": core(460).or(140, "ARB_shader_draw_parameters"), NONE;
    CORE_DRAW_PARAMETERS "`gl_InstanceID`": core(460), NONE;
    CLIP_DISTANCES "clip distances": core(130), ext(300, "EXT_clip_cull_distance"), vulkan ALL, NONE;
    CULL_DISTANCES "cull distances": core(450).or(130, "ARB_cull_distance"), ext(300, "EXT_clip_cull_distance"),
        vulkan core(450), NONE;
    GEOMETRY_POINT_SIZE "point sizes in geometry shaders": ALL, ext(310, "EXT_geometry_point_size");
    TESSELLATION_POINT_SIZE "point sizes in tessellation shaders": ALL, ext(310, "EXT_tessellation_point_size");
    PRIMITIVE_ID "`gl_PrimitiveID`": core(150), ES_GEOMETRY;
    FRAGMENT_LAYER "`gl_Layer` in fragment shaders": core(430).or(150, "ARB_fragment_layer_viewport"), ES_GEOMETRY;
    VIEWPORTS "`gl_ViewportIndex`": core(410).or(150, "ARB_viewport_array"), ext(320, "OES_viewport_array"),
        vulkan core(410), NONE;
    FRAGMENT_VIEWPORT "`gl_ViewportIndex` in fragment shaders":
        core(430).or(150, "ARB_fragment_layer_viewport"), ext(320, "OES_viewport_array"), vulkan core(430), NONE;
    FRAGMENT_DEPTH "`gl_FragDepth`": ALL, core(300).or(100, "EXT_frag_depth");
    LATE_DEPTH "`gl_FragDepth` after early fragment tests": ALL, NONE;
    SAMPLE_VARIABLES "shading by sample": core(400).or(130, "ARB_sample_shading"), ES_SAMPLE_VARIABLES;
    SAMPLE_MASK_IN "`gl_SampleMaskIn`": SHADER_5, ES_SAMPLE_VARIABLES;
    HELPER_INVOCATION "`gl_HelperInvocation`": core(450), core(310);
    PIXEL_CENTERS "`pixel_center_integer`": core(150).or(120, "ARB_fragment_coord_conventions"), NONE;
    CONSERVATIVE_DEPTH "conservative depth":
        core(420).or(130, "ARB_conservative_depth"), ext(300, "EXT_conservative_depth");
    EARLY_TESTS "early fragment tests": IMAGE_ACCESS, core(310);
    POST_DEPTH_COVERAGE "post-depth coverage":
        ext(140, "ARB_post_depth_coverage"), ext(310, "EXT_post_depth_coverage");

    // Resources.
    UNIFORM_BLOCKS "uniform blocks": core(140), core(300);
    BLOCK_INSTANCES "arrays of blocks, or several blocks of one type": core(150), core(300), vulkan ALL, ALL;
    STORAGE_BLOCKS "storage buffers": core(430).or(400, "ARB_shader_storage_buffer_object"), core(310);
    BINDINGS "bindings": core(420).or(130, "ARB_shading_language_420pack"), core(310);
    OFFSETS "offsets in blocks": ENHANCED_LAYOUTS, NONE, vulkan ALL, ALL;
    UNIFORM_LOCATIONS "locations of uniforms": core(430), core(310);
    UNIFORM_INITIALIZERS "initializers of uniforms": ALL, NONE;
    CHOSEN_RESOURCES "choice among resources at run time": SHADER_5, ES_SHADER_5;
    CHOSEN_STORAGE "choice among storage buffers or images at run time": SHADER_5, NONE;
    CHOSEN_OUTPUTS "choice among color outputs at run time": ALL, NONE;
    COUNTERS "atomic counters": core(420).or(140, "ARB_shader_atomic_counters"), core(310), vulkan NONE, NONE;
    COUNTER_OPERATIONS "such operation on an atomic counter": core(460), NONE;

    // Images.
    IMAGES "storage images": IMAGE_ACCESS, core(310);
    IMAGE_SIZE "`imageSize`": core(430).or(420, "ARB_shader_image_size"), core(310);
    IMAGE_ATOMICS "atomic operations on images": IMAGE_ACCESS, core(320).or(310, "OES_shader_image_atomic");
    MORE_FORMATS "such format of an image": ALL, ext(310, "NV_image_formats");
    MULTISAMPLED_IMAGES "multisampled storage images": ALL, NONE;
    TEXTURES_1D "one-dimensional images": ALL, NONE;
    TEXTURES_3D "three-dimensional images": ALL, core(300).or(100, "OES_texture_3D");
    RECTANGLES "rectangle textures": core(140).or(120, "ARB_texture_rectangle"), NONE;
    TEXTURE_BUFFERS "texel buffers": core(140), core(320).or(310, "EXT_texture_buffer");
    TEXTURE_ARRAYS "array textures": core(130).or(120, "EXT_texture_array"), core(300);
    CUBE_ARRAYS "arrays of cube maps":
        core(400).or(130, "ARB_texture_cube_map_array"), core(320).or(310, "EXT_texture_cube_map_array");
    MULTISAMPLING "multisampled textures": core(150).or(140, "ARB_texture_multisample"), core(310);
    MULTISAMPLED_ARRAYS "multisampled array textures":
        core(150).or(140, "ARB_texture_multisample"), core(320).or(310, "OES_texture_storage_multisample_2d_array");
    INTEGER_TEXTURES "textures of integers": core(130), core(300);
    SHADOW_SAMPLERS "shadow samplers": ALL, core(300).or(100, "EXT_shadow_samplers");
    SHADOW_CUBES "shadow samplers of cube maps": core(130), core(300);
    EXPLICIT_LEVELS "explicit levels or gradients":
        core(130).or(120, "ARB_shader_texture_lod"), core(300).or(100, "EXT_shader_texture_lod");
    TEXEL_OFFSETS "texel offsets": core(130), core(300);
    NO_OFFSETS "offsets for such an image": NONE, NONE;
    NO_CLAMPS "clamps on the level of a projective sampling": NONE, NONE;
    NO_LOCAL_STORAGE "pixel local storage outside fragment shaders": NONE, NONE;
    FETCHES "`texelFetch`": core(130), core(300);
    TEXTURE_SIZE "`textureSize`": core(130), core(300);
    GATHERS "`textureGather`": SHADER_5, core(310);
    GATHER_OFFSETS "gathers with variable offsets": SHADER_5, ES_SHADER_5;
    QUERY_LOD "`textureQueryLod`": core(400).or(130, "ARB_texture_query_lod"), ext(300, "EXT_texture_query_lod"),
        vulkan core(400), NONE;
    QUERY_LEVELS "`textureQueryLevels`": core(430).or(130, "ARB_texture_query_levels"), NONE;
    QUERY_SAMPLES "`textureSamples`": core(450).or(150, "ARB_shader_texture_image_samples"), NONE;

    // Functions.
    DERIVATIVES "derivatives": ALL, core(300).or(100, "OES_standard_derivatives");
    FINE_DERIVATIVES "fine derivatives": core(450).or(400, "ARB_derivative_control"), NONE;
    BIT_CASTS "casts between floats and their bits": core(330).or(130, "ARB_shader_bit_encoding"), core(300);
    BIT_FIELDS "such operation on bits": SHADER_5, core(310);
    FREXP "`frexp` or `ldexp`": SHADER_5, core(310);
    FMA "`fma`": SHADER_5, ES_SHADER_5;
    TRANSPOSE "`transpose`": ALL, core(300);
    INVERSE "`inverse`": core(140), core(300), vulkan core(150), ALL;
    DETERMINANT "`determinant`": core(150), core(300);
    PACK_UNORM "packing of floats": core(400).or(130, PACKING), core(300);
    PACK_HALVES "packing of floats": core(420).or(130, PACKING), core(300);
    PACK_BYTES "packing of floats": core(400).or(130, PACKING), core(310);
    INTEGER_MIX "`mix` of integers": core(450), core(310);
    BARRIERS "memory barriers": IMAGE_ACCESS, core(310);
    NARROW_BARRIERS "barriers for one kind of memory": core(430), core(310);
    VOTES "votes among invocations": ext(140, "ARB_shader_group_vote"), NONE;
    ATOMIC_INT_64 "64-bit atomics": ext(440, "NV_shader_atomic_int64"), NONE,
        vulkan ext(440, "EXT_shader_atomic_int64"), NONE;
    ATOMIC_FLOATS "atomic operations on floats": ext(430, "NV_shader_atomic_float"), NONE,
        vulkan ext(450, "EXT_shader_atomic_float"), NONE;
    INTERLOCK "fragment interlocks":
        ext(420, "ARB_fragment_shader_interlock"), NONE;
}

extensions! {
    FLOAT_16 "16-bit floats": vulkan EXT_shader_explicit_arithmetic_types_float16 450 310;
    INT_16 "16-bit integers": vulkan EXT_shader_explicit_arithmetic_types_int16 450 310;
    INT_8 "8-bit integers": vulkan EXT_shader_explicit_arithmetic_types_int8 450 310;
    STORAGE_16 "16-bit numbers": vulkan EXT_shader_16bit_storage 450 310;
    STORAGE_8 "8-bit integers": vulkan EXT_shader_8bit_storage 450 310;
    SCALAR_LAYOUT "scalar layout": vulkan EXT_scalar_block_layout 450 310;
    REFERENCES "pointers to buffers": vulkan EXT_buffer_reference 450 320;
    REFERENCE_VECTORS "pointers to buffers": vulkan EXT_buffer_reference_uvec2 450 320;
    SHARED_BLOCKS "blocks in shared memory": vulkan EXT_shared_memory_block 450 310;
    NULL_INITIALIZERS "initializers of shared memory": vulkan EXT_null_initializer 450 310;
    NON_UNIFORM "divergent choice among resources": vulkan EXT_nonuniform_qualifier 450 310;
    UNBOUNDED "arrays of resources without a length": vulkan EXT_nonuniform_qualifier 450 NEVER;
    SAMPLERLESS "images without samplers": vulkan EXT_samplerless_texture_functions 140 310;
    MEMORY_SCOPES "scopes of atomics": vulkan KHR_memory_scope_semantics 450 310;
    MORE_ATOMIC_FLOATS "such atomic operation on floats": vulkan EXT_shader_atomic_float2 450 NEVER;
    IMAGES_64 "images of 64-bit integers": vulkan EXT_shader_image_int64 450 310;
    HALF_TEXELS "images of 16-bit floats": vulkan AMD_gpu_shader_half_float_fetch 450 NEVER;
    VARIABLE_OFFSETS "variable texel offsets": vulkan EXT_texture_offset_non_const 450 310;
    LOOP_HINTS "hints on loops": vulkan EXT_control_flow_attributes 140 310;
    PRINTF "`debugPrintfEXT`": vulkan EXT_debug_printf 450 310;
    MULTIVIEW "`gl_ViewIndex`": vulkan EXT_multiview 140 310;
    DEVICE_GROUPS "`gl_DeviceIndex`": vulkan EXT_device_group 140 310;
    SHADING_RATES "shading rates": vulkan EXT_fragment_shading_rate 450 310;
    DENSITY "fragment density": vulkan EXT_fragment_invocation_density 450 310;
    BARYCENTRICS "barycentric coordinates": both EXT_fragment_shader_barycentric 450 320;
    DEMOTION "demotion to a helper": both EXT_demote_to_helper_invocation 140 310;
    RECONVERGENCE "maximal reconvergence": vulkan EXT_maximal_reconvergence 450 310;
    UNIFORM_CONTROL_FLOW "uniform control flow in subgroups": vulkan EXT_subgroup_uniform_control_flow 450 310;
    QUAD_CONTROL "control of quads": vulkan EXT_shader_quad_control 450 310;

    FLOAT_CONTROLS "controls on denormals and rounding": vulkan EXT_spirv_intrinsics 450 310;

    MICROMAPS "opacity micromaps": vulkan EXT_opacity_micromap 460 NEVER;
    QUERIED_MICROMAPS "opacity micromaps": vulkan EXT_opacity_micromap_ray_query_mode 460 NEVER;
    CLUSTERS "clusters of triangles": vulkan NV_cluster_acceleration_structure 460 NEVER;
    SPHERES "swept spheres": vulkan NV_linear_swept_spheres 460 NEVER;
    MESH "mesh shaders": vulkan EXT_mesh_shader 450 NEVER;
    MESH_NV "mesh shaders": both NV_mesh_shader 450 320;
    RAYS "ray tracing": vulkan EXT_ray_tracing 460 NEVER;
    RAYS_NV "ray tracing": vulkan NV_ray_tracing 460 NEVER;
    RAY_QUERIES "ray queries": vulkan EXT_ray_query 460 NEVER;
    RAY_MOTION "rays in motion": vulkan NV_ray_tracing_motion_blur 460 NEVER;
    RAY_CULL_MASK "`gl_CullMaskEXT`": vulkan EXT_ray_cull_mask 460 NEVER;
    RAY_POSITIONS "positions of hit triangles": vulkan EXT_ray_tracing_position_fetch 460 NEVER;
    PRIMITIVE_CULLING "culling of primitives by rays": vulkan EXT_ray_flags_primitive_culling 460 NEVER;

    SUBGROUPS "subgroups": both KHR_shader_subgroup_basic 140 310;
    SUBGROUP_VOTE "subgroups": both KHR_shader_subgroup_vote 140 310;
    SUBGROUP_BALLOT "subgroups": both KHR_shader_subgroup_ballot 140 310;
    SUBGROUP_SHUFFLE "subgroups": both KHR_shader_subgroup_shuffle 140 310;
    SUBGROUP_RELATIVE "subgroups": both KHR_shader_subgroup_shuffle_relative 140 310;
    SUBGROUP_ARITHMETIC "subgroups": both KHR_shader_subgroup_arithmetic 140 310;
    SUBGROUP_CLUSTERED "subgroups": both KHR_shader_subgroup_clustered 140 310;
    SUBGROUP_QUAD "subgroups": both KHR_shader_subgroup_quad 140 310;
    SUBGROUP_ROTATE "rotation in subgroups": vulkan KHR_shader_subgroup_rotate 140 310;
    SUBGROUP_PARTITIONS "partitioned subgroups": both NV_shader_subgroup_partitioned 140 310;
    SUBGROUP_INT_8 "8-bit integers in subgroups": vulkan EXT_shader_subgroup_extended_types_int8 450 310;
    SUBGROUP_INT_16 "16-bit integers in subgroups": vulkan EXT_shader_subgroup_extended_types_int16 450 310;
    SUBGROUP_INT_64 "64-bit integers in subgroups": vulkan EXT_shader_subgroup_extended_types_int64 450 310;
    SUBGROUP_FLOAT_16 "16-bit floats in subgroups": vulkan EXT_shader_subgroup_extended_types_float16 450 310;
    BALLOT_ARB "ballots among invocations": both ARB_shader_ballot 400 NEVER;

    VIEWS "`gl_ViewID_OVR`": opengl OVR_multiview2 330 300;
    FRAMEBUFFER_FETCH "reads of the framebuffer": opengl EXT_shader_framebuffer_fetch 130 100;
    NONCOHERENT_FETCH "reads of the framebuffer": opengl EXT_shader_framebuffer_fetch_non_coherent 130 300;
    LOCAL_STORAGE "pixel local storage": opengl EXT_shader_pixel_local_storage NEVER 300;
    EARLY_LAYER "`gl_Layer` or `gl_ViewportIndex` in this stage": both ARB_shader_viewport_layer_array 410 NEVER;
    STENCIL_EXPORT "`gl_FragStencilRefARB`": both ARB_shader_stencil_export 140 NEVER;
    SHADOW_LEVELS "such level with a shadow sampler": both EXT_texture_shadow_lod 130 300;
    UNKNOWN_FORMATS "reads of an image of unknown format": both EXT_shader_image_load_formatted 420 NEVER;
    SPARSE "sparse residency": both ARB_sparse_texture2 450 NEVER;
    LEVEL_CLAMPS "clamps on the level of detail": both ARB_sparse_texture_clamp 450 NEVER;
    CLOCK "clocks": both ARB_shader_clock 400 NEVER;
    REAL_TIME "real-time clocks": both EXT_shader_realtime_clock 450 NEVER;
    MESH_DERIVATIVES "derivatives in mesh shaders": vulkan KHR_compute_shader_derivatives 450 320;
    COMPUTE_DERIVATIVES "derivatives in compute shaders": both NV_compute_shader_derivatives 450 320;

    VIEWPORT_MASKS "viewport masks": both NV_viewport_array2 430 NEVER;
    STEREO_VIEWS "stereo views": both NV_stereo_view_rendering 450 NEVER;
    VIEW_ATTRIBUTES "attributes for each view": vulkan NVX_multiview_per_view_attributes 450 NEVER;
    PASSTHROUGH "passthrough geometry shaders": both NV_geometry_shader_passthrough 450 NEVER;
    OVERRIDE_COVERAGE "overriding coverage": both NV_sample_mask_override_coverage 450 NEVER;
    FULL_COVERAGE "`gl_FragFullyCoveredNV`": both NV_conservative_raster_underestimation 430 NEVER;
    RATE_IMAGES "interlocks by shading rate": both NV_shading_rate_image 450 320;
    MULTIPROCESSORS "numbers of multiprocessors": vulkan NV_shader_sm_builtins 140 310;
    CORES "numbers of cores": vulkan ARM_shader_core_builtins 140 310;
    TRINARY "`min3`, `max3` or `mid3`": both AMD_shader_trinary_minmax 430 NEVER;
    GCN "AMD's cube and time functions": both AMD_gcn_shader 450 NEVER;
    BALLOT_AMD "AMD's operations among invocations": both AMD_shader_ballot 450 NEVER;
    VERTEX_PARAMETERS "explicit vertex parameters": both AMD_shader_explicit_vertex_parameter 450 NEVER;
    FRAGMENT_MASKS "fragment masks": vulkan AMD_shader_fragment_mask 450 NEVER;
    GATHER_LEVELS "gathers from a level": both AMD_texture_gather_bias_lod 450 NEVER;
    IMAGE_LEVELS "levels of storage images": both AMD_shader_image_load_store_lod 450 NEVER;
    LATE_TESTS "early and late fragment tests": vulkan AMD_shader_early_and_late_fragment_tests 450 310;
}
