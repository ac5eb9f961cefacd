//! The options that are set by number, one row each.

use std::collections::BTreeMap;

use spirant::spirv::TranslateOptions;
use spirant::spirv::translation::glsl::{Precision, UniformBlocks};
use spirant::spirv::translation::{Edit, Family, Language, msl};

use self::Effect::{Moot, Number, Only, Switch};
use crate::compiler::Compiler;
use crate::context::Handle;
use crate::foreign::{Bool, Error, Out, Result, Status, exports, given};

enum Effect {
    Switch(fn(&mut TranslateOptions, bool)),
    Number(fn(&mut TranslateOptions, u32)),
    /// Any other value than this is refused.
    Only(u32),
    /// Any value is right. It tunes something that is refused, or only changes how the same thing is said.
    Moot,
}

/// The low bits of its enumerator, its name after `SPVC_COMPILER_OPTION_`, and what it does.
type Row = (u32, &'static str, Effect);

fn edit(options: &mut TranslateOptions, edit: Edit, is_on: bool) {
    options.edits.extend(is_on.then_some(edit));
}

fn precision(is_high: bool) -> Precision {
    if is_high { Precision::High } else { Precision::Medium }
}

fn blocks(are_plain: bool) -> UniformBlocks {
    if are_plain { UniformBlocks::Structs } else { UniformBlocks::Blocks }
}

/// Clients such as SDL state the original's default, 1.2, when their user has chosen none. It stands for ours.
fn msl_version(version: u32) -> u32 {
    if version == 10200 { msl::Options::spirv_cross().version } else { version }
}

const COMMON: &[Row] = &[
    (1, "FORCE_TEMPORARY", Only(0)),
    (2, "FLATTEN_MULTIDIMENSIONAL_ARRAYS", Switch(|to, on| to.glsl.wrap_inner_arrays = on)),
    (3, "FIXUP_DEPTH_CONVENTION", Switch(|to, on| to.fix_clip_space = on)),
    (4, "FLIP_VERTEX_Y", Switch(|to, on| to.flip_y = on)),
    (37, "EMIT_LINE_DIRECTIVES", Only(0)),
    (52, "ENABLE_STORAGE_IMAGE_QUALIFIER_DEDUCTION", Moot),
    (54, "FORCE_ZERO_INITIALIZED_VARIABLES", Switch(|to, on| edit(to, Edit::ZeroVariables, on))),
    (78, "RELAX_NAN_CHECKS", Switch(|to, on| edit(to, Edit::RelaxNanChecks, on))),
];

const GLSL: &[Row] = &[
    (5, "GLSL_SUPPORT_NONZERO_BASE_INSTANCE", Switch(|to, on| to.glsl.base_instance = on)),
    (6, "GLSL_SEPARATE_SHADER_OBJECTS", Switch(|to, on| to.glsl.separate_shader_objects = on)),
    (7, "GLSL_ENABLE_420PACK_EXTENSION", Switch(|to, on| to.glsl.use_420pack = on)),
    (8, "GLSL_VERSION", Number(|to, number| to.glsl.version = Some(number))),
    (9, "GLSL_ES", Switch(|to, on| to.glsl.es = Some(on))),
    (10, "GLSL_VULKAN_SEMANTICS", Switch(|to, on| to.glsl.vulkan_semantics = on)),
    (11, "GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP", Switch(|to, on| to.glsl.float_precision = precision(on))),
    (12, "GLSL_ES_DEFAULT_INT_PRECISION_HIGHP", Switch(|to, on| to.glsl.int_precision = precision(on))),
    (33, "GLSL_EMIT_PUSH_CONSTANT_AS_UNIFORM_BUFFER", Switch(|to, on| to.glsl.push_constants_as_block = on)),
    (35, "GLSL_EMIT_UNIFORM_BUFFER_AS_PLAIN_UNIFORMS", Switch(|to, on| to.glsl.uniform_blocks = blocks(on))),
    (66, "GLSL_FORCE_FLATTENED_IO_BLOCKS", Switch(|to, on| to.glsl.flatten_io_blocks = on)),
    (77, "GLSL_OVR_MULTIVIEW_VIEW_COUNT", Number(|to, count| to.glsl.view_count = (count != 0).then_some(count))),
    (83, "GLSL_ENABLE_ROW_MAJOR_LOAD_WORKAROUND", Moot),
];

const HLSL: &[Row] = &[
    (13, "HLSL_SHADER_MODEL", Number(|to, model| to.language = Language::Hlsl(model))),
    (14, "HLSL_POINT_SIZE_COMPAT", Switch(|to, on| to.hlsl.ignore_point_size = on)),
    (15, "HLSL_POINT_COORD_COMPAT", Switch(|to, on| to.hlsl.ignore_point_coord = on)),
    (16, "HLSL_SUPPORT_NONZERO_BASE_VERTEX_BASE_INSTANCE", Switch(|to, on| to.hlsl.base_vertex_and_instance = on)),
    (53, "HLSL_FORCE_STORAGE_BUFFER_AS_UAV", Switch(|to, on| to.hlsl.storage_buffers_as_uavs = on)),
    (55, "HLSL_NONWRITABLE_UAV_TEXTURE_AS_SRV", Switch(|to, on| to.hlsl.read_only_images_as_srvs = on)),
    (60, "HLSL_ENABLE_16BIT_TYPES", Switch(|to, on| to.hlsl.native_16bit_types = on)),
    (71, "HLSL_FLATTEN_MATRIX_VERTEX_INPUT_SEMANTICS", Switch(|to, on| to.hlsl.flatten_matrix_inputs = on)),
    (90, "HLSL_USE_ENTRY_POINT_NAME", Switch(|to, on| to.hlsl.keep_entry_point_name = on)),
    (91, "HLSL_PRESERVE_STRUCTURED_BUFFERS", Only(0)),
    (94, "HLSL_USER_SEMANTIC", Only(0)),
];

const MSL: &[Row] = &[
    (17, "MSL_VERSION", Number(|to, version| to.msl.version = msl_version(version))),
    (18, "MSL_TEXEL_BUFFER_TEXTURE_WIDTH", Number(|to, width| to.msl.texel_buffer_width = width)),
    (19, "MSL_SWIZZLE_BUFFER_INDEX", Moot),
    (20, "MSL_INDIRECT_PARAMS_BUFFER_INDEX", Moot),
    (21, "MSL_SHADER_OUTPUT_BUFFER_INDEX", Moot),
    (22, "MSL_SHADER_PATCH_OUTPUT_BUFFER_INDEX", Moot),
    (23, "MSL_SHADER_TESS_FACTOR_OUTPUT_BUFFER_INDEX", Moot),
    (24, "MSL_SHADER_INPUT_WORKGROUP_INDEX", Moot),
    (25, "MSL_ENABLE_POINT_SIZE_BUILTIN", Switch(|to, on| to.msl.point_size = on)),
    (26, "MSL_DISABLE_RASTERIZATION", Switch(|to, on| to.msl.rasterizes = !on)),
    (27, "MSL_CAPTURE_OUTPUT_TO_BUFFER", Only(0)),
    (28, "MSL_SWIZZLE_TEXTURE_SAMPLES", Only(0)),
    (29, "MSL_PAD_FRAGMENT_OUTPUT_COMPONENTS", Switch(|to, on| to.msl.pads_colors = on)),
    (30, "MSL_TESS_DOMAIN_ORIGIN_LOWER_LEFT", Moot),
    (31, "MSL_PLATFORM", Number(|to, platform| to.msl.ios = platform == 0)),
    (32, "MSL_ARGUMENT_BUFFERS", Switch(|to, on| to.msl.argument_buffers = on)),
    (34, "MSL_TEXTURE_BUFFER_NATIVE", Switch(|to, on| to.msl.native_texel_buffers = on)),
    (36, "MSL_BUFFER_SIZE_BUFFER_INDEX", Number(|to, index| to.msl.sizes_buffer = index)),
    (38, "MSL_MULTIVIEW", Only(0)),
    (39, "MSL_VIEW_MASK_BUFFER_INDEX", Moot),
    (40, "MSL_DEVICE_INDEX", Number(|to, index| to.msl.device_index = index)),
    (41, "MSL_VIEW_INDEX_FROM_DEVICE_INDEX", Switch(|to, on| to.msl.view_is_device = on)),
    (42, "MSL_DISPATCH_BASE", Switch(|to, on| to.msl.dispatch_base = on)),
    (43, "MSL_DYNAMIC_OFFSETS_BUFFER_INDEX", Number(|to, index| to.msl.offsets_buffer = index)),
    (44, "MSL_TEXTURE_1D_AS_2D", Switch(|to, on| to.msl.textures_1d_as_2d = on)),
    (45, "MSL_ENABLE_BASE_INDEX_ZERO", Only(0)),
    (46, "MSL_FRAMEBUFFER_FETCH_SUBPASS", Switch(|to, on| to.msl.framebuffer_fetch = on)),
    (47, "MSL_INVARIANT_FP_MATH", Only(0)),
    (48, "MSL_EMULATE_CUBEMAP_ARRAY", Only(0)),
    (49, "MSL_ENABLE_DECORATION_BINDING", Switch(|to, on| to.msl.bindings_as_indices = on)),
    (50, "MSL_FORCE_ACTIVE_ARGUMENT_BUFFER_RESOURCES", Switch(|to, on| to.msl.keeps_unused_arguments = on)),
    (51, "MSL_FORCE_NATIVE_ARRAYS", Only(0)),
    (56, "MSL_ENABLE_FRAG_OUTPUT_MASK", Number(|to, mask| to.msl.color_mask = mask)),
    (57, "MSL_ENABLE_FRAG_DEPTH_BUILTIN", Switch(|to, on| to.msl.depth_output = on)),
    (58, "MSL_ENABLE_FRAG_STENCIL_REF_BUILTIN", Switch(|to, on| to.msl.stencil_output = on)),
    (59, "MSL_ENABLE_CLIP_DISTANCE_USER_VARYING", Switch(|to, on| to.msl.clip_distance_varyings = on)),
    (61, "MSL_MULTI_PATCH_WORKGROUP", Moot),
    (62, "MSL_SHADER_INPUT_BUFFER_INDEX", Moot),
    (63, "MSL_SHADER_INDEX_BUFFER_INDEX", Moot),
    (64, "MSL_VERTEX_FOR_TESSELLATION", Only(0)),
    (65, "MSL_VERTEX_INDEX_TYPE", Moot),
    (67, "MSL_MULTIVIEW_LAYERED_RENDERING", Moot),
    (68, "MSL_ARRAYED_SUBPASS_INPUT", Switch(|to, on| to.msl.layered_attachments = on)),
    (69, "MSL_R32UI_LINEAR_TEXTURE_ALIGNMENT", Number(|to, bytes| to.msl.row_alignment = bytes)),
    (70, "MSL_R32UI_ALIGNMENT_CONSTANT_ID", Number(|to, id| to.msl.row_alignment_constant = id)),
    (72, "MSL_IOS_USE_SIMDGROUP_FUNCTIONS", Switch(|to, on| to.msl.ios_simd_groups = on)),
    (73, "MSL_EMULATE_SUBGROUPS", Switch(|to, on| to.msl.emulates_subgroups = on)),
    (74, "MSL_FIXED_SUBGROUP_SIZE", Number(|to, size| to.msl.subgroup_size = (size != 0).then_some(size))),
    (75, "MSL_FORCE_SAMPLE_RATE_SHADING", Switch(|to, on| to.msl.shades_samples = on)),
    (76, "MSL_IOS_SUPPORT_BASE_VERTEX_INSTANCE", Moot),
    (79, "MSL_RAW_BUFFER_TESE_INPUT", Moot),
    (80, "MSL_SHADER_PATCH_INPUT_BUFFER_INDEX", Moot),
    (81, "MSL_MANUAL_HELPER_INVOCATION_UPDATES", Only(0)),
    (82, "MSL_CHECK_DISCARDED_FRAG_STORES", Only(0)),
    (84, "MSL_ARGUMENT_BUFFERS_TIER", Moot),
    (85, "MSL_SAMPLE_DREF_LOD_ARRAY_AS_GRAD", Only(0)),
    (86, "MSL_READWRITE_TEXTURE_FENCES", Switch(|to, on| to.msl.texture_fences = on)),
    (87, "MSL_REPLACE_RECURSIVE_INPUTS", Only(0)),
    (88, "MSL_AGX_MANUAL_CUBE_GRAD_FIXUP", Only(0)),
    (89, "MSL_FORCE_FRAGMENT_WITH_SIDE_EFFECTS_EXECUTION", Only(0)),
    (92, "MSL_AUTO_DISABLE_RASTERIZATION", Only(0)),
    (93, "MSL_ENABLE_POINT_SIZE_DEFAULT", Only(0)),
];

/// Each with the high bits of its enumerators, and its language unless it is for all.
const TABLES: [(u32, Option<Family>, &[Row]); 4] = [
    (0x100_0000, None, COMMON),
    (0x200_0000, Some(Family::Glsl), GLSL),
    (0x400_0000, Some(Family::Hlsl), HLSL),
    (0x800_0000, Some(Family::Msl), MSL),
];

/// Every option, with its enumerator and its language.
pub fn all() -> impl Iterator<Item = (u32, Option<Family>, &'static str)> {
    rows().map(|(number, family, row)| (number, family, row.1))
}

fn rows() -> impl Iterator<Item = (u32, Option<Family>, &'static Row)> {
    TABLES.into_iter().flat_map(|(bit, family, rows)| rows.iter().map(move |row| (bit | row.0, family, row)))
}

pub fn apply(settings: &BTreeMap<u32, u32>, options: &mut TranslateOptions) -> Result {
    for (number, _, (_, name, effect)) in rows() {
        match (effect, settings.get(&number)) {
            (Switch(set), Some(&value)) => set(options, value != 0),
            (Number(set), Some(&value)) => set(options, value),
            (&Only(allowed), Some(&value)) if value != allowed => {
                return Err(Error::unsupported(&format!("SPVC_COMPILER_OPTION_{name} = {value}")));
            }
            _ => {}
        }
    }
    Ok(())
}

pub struct Options {
    family: Option<Family>,
    settings: BTreeMap<u32, u32>,
}

impl Options {
    /// A value that is refused is kept, so that a client that goes on gets no translation.
    fn set(&mut self, number: u32, value: u32) -> Result {
        let unknown = || Error::argument(format!("there is no option {number:#x}"));
        let (_, family, name) = all().find(|row| row.0 == number).ok_or_else(unknown)?;
        // The original's other languages derive from its GLSL, and take that one's options to no effect.
        if self.family.is_none() || family.is_some_and(|family| family != Family::Glsl && Some(family) != self.family) {
            return Err(Error::argument(format!("SPVC_COMPILER_OPTION_{name} is not for this backend")));
        }
        self.settings.insert(number, value);
        apply(&BTreeMap::from([(number, value)]), &mut TranslateOptions::default())
    }
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_create_compiler_options(options: Out<'_, &'static Handle<Options>>) -> Status {
        options.set(context.handle(Options { family: compiler.family(), settings: compiler.settings.clone() }))
    }

    fn spvc_compiler_install_compiler_options(options: Option<&Handle<Options>>) -> Status {
        compiler.settings.clone_from(&given(options)?.value.borrow().settings)
    }
}

exports! {
    |context, options: Options|

    fn spvc_compiler_options_set_bool(option: u32, value: Bool) -> Status {
        options.set(option, (value.0 != 0).into())?
    }

    fn spvc_compiler_options_set_uint(option: u32, value: u32) -> Status {
        options.set(option, value)?
    }
}
