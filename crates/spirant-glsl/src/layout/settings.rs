//! The layout qualifiers that take a value.

use spirant_tree::{Layout, ModeFlags, Modes};

use super::words::TILE_SHADING;
use super::{Row, VERTEX_PIPELINE};
use crate::Ext::{self, *};
use crate::dialect::Need::{self, *};
use crate::dialect::families::{ENHANCED_LAYOUTS, GPU_SHADER5, MESH_SHADER, PACK_420};
use crate::dialect::need::{DESKTOP, NOT_EARLY, PROFILED};
use crate::{Limit, Stages};

/// One past the highest location.
pub const LOCATION_END: u32 = 0xFFF;
pub const SET_END: u32 = 0x3F;
pub const BINDING_END: u32 = 0xFFFF;

#[derive(Clone, Copy)]
pub struct Setting {
    pub values: Values,
    pub slot: Slot,
}

/// Where a value goes.
#[derive(Clone, Copy)]
pub enum Slot {
    /// To a variable, a block or a member.
    Object(fn(&mut Layout) -> &mut Option<u32>),
    /// To the stage as a whole.
    Stage(fn(&mut Modes) -> &mut Option<u32>),
    /// The offset of a heap block is an expression, which may be known only at run time.
    HeapOffset,
}

/// The values that a qualifier takes. None is negative. A text is what glslang's message calls the value.
#[derive(Clone, Copy)]
pub enum Values {
    Any,
    Below(u32, &'static str),
    Positive,
    PowerOfTwo,
    /// At most this limit, which is the built-in constant of this name.
    AtMost(Limit, &'static str),
    /// The same, with one limit for NVIDIA's mesh shaders and one for the standard ones.
    MeshCount([Limit; 2], &'static str),

    // These have rules of their own.
    Set,
    Binding,
    ConstantId,
    Index,
    Stream,
    Bank,
    PatchSize,
    LocalSizeId,
    XfbBuffer,
    XfbStride,
    XfbOffset,
}

pub static SETTINGS: &[Row<Setting>] = &[
    // Inputs and outputs (4.4.1, 4.4.2).
    object("location", Values::Below(LOCATION_END, "location"), |layout| &mut layout.location)
        .needs(&[Essl(300, &[]), Glsl(330, EXPLICIT_LOCATIONS)]),
    object("component", Values::Below(4, "component"), |layout| &mut layout.component).needs(ENHANCED),
    object("index", Values::Index, |layout| &mut layout.index)
        .only(Stages::FRAGMENT)
        .called("index layout qualifier on fragment output")
        .needs(&[NOT_EARLY, ProfiledGlsl(330, EXPLICIT_LOCATIONS), Essl(310, &[EXT_blend_func_extended])]),
    // Resources and constants (4.4.3 to 4.4.9, 4.11, and `GL_KHR_vulkan_glsl`).
    object("binding", Values::Binding, |layout| &mut layout.binding).needs(&[Glsl(420, PACK_420), Essl(310, &[])]),
    object("set", Values::Set, |layout| &mut layout.set),
    object("constant_id", Values::ConstantId, |layout| &mut layout.constant_id).needs(&[Spirv]),
    object("offset", Values::Any, |layout| &mut layout.offset).needs(&[UnlessSpirv(&[
        NOT_EARLY,
        ProfiledGlsl(420, &[ARB_enhanced_layouts, ARB_shader_atomic_counters]),
        Essl(310, &[]),
    ])]),
    object("align", Values::PowerOfTwo, |layout| &mut layout.align)
        .called("uniform buffer-member align")
        .needs(&[UnlessSpirv(ENHANCED)]),
    object("input_attachment_index", Values::Below(0xFF, "attachment index"), |layout| &mut layout.attachment)
        .needs(&[Vulkan]),
    object("buffer_reference_align", Values::PowerOfTwo, |layout| &mut layout.reference_align)
        .needs(&[Extension(&[EXT_buffer_reference])]),
    object("bank", Values::Bank, |layout| &mut layout.bank).needs(&[Extension(&[NV_push_constant_bank])]),
    object("member_offset", Values::Any, |layout| &mut layout.member_offset)
        .needs(&[Extension(&[NV_push_constant_bank])]),
    object("descriptor_stride", Values::PowerOfTwo, |layout| &mut layout.descriptor_stride)
        .needs(&[Extension(&[EXT_descriptor_heap])]),
    object("descriptor_size", Values::Any, |layout| &mut layout.descriptor_size)
        .needs(&[Extension(&[EXT_structured_descriptor_heap])]),
    Row::new("heap_offset", Setting { values: Values::Any, slot: Slot::HeapOffset })
        .needs(&[Extension(&[EXT_structured_descriptor_heap]), Vulkan]),
    // Work groups (4.4.1.4).
    local_size("local_size_x", Values::Positive, |modes| &mut modes.local_size[0]),
    local_size("local_size_y", Values::Positive, |modes| &mut modes.local_size[1]),
    local_size("local_size_z", Values::Positive, |modes| &mut modes.local_size[2]),
    local_size("local_size_x_id", Values::LocalSizeId, |modes| &mut modes.local_size_ids[0]),
    local_size("local_size_y_id", Values::LocalSizeId, |modes| &mut modes.local_size_ids[1]),
    local_size("local_size_z_id", Values::LocalSizeId, |modes| &mut modes.local_size_ids[2]),
    tile_rate("shading_rate_xQCOM", Values::PowerOfTwo, |modes| &mut modes.tile_shading_rate[0]),
    tile_rate("shading_rate_yQCOM", Values::PowerOfTwo, |modes| &mut modes.tile_shading_rate[1]),
    tile_rate("shading_rate_zQCOM", Values::Positive, |modes| &mut modes.tile_shading_rate[2]),
    // Transform feedback (4.4.2.1).
    capture("xfb_buffer", Values::XfbBuffer, |layout| &mut layout.xfb_buffer),
    capture("xfb_stride", Values::XfbStride, |layout| &mut layout.xfb_stride),
    capture("xfb_offset", Values::XfbOffset, |layout| &mut layout.xfb_offset),
    // Tessellation, geometry and meshes (4.4.1.2, 4.4.2.2, 4.4.2.3).
    stage("vertices", Values::PatchSize, |modes| &mut modes.vertices).only(Stages::TESS_CONTROL),
    stage("invocations", Values::Positive, |modes| &mut modes.invocations)
        .only(Stages::GEOMETRY)
        .needs(&[ProfiledGlsl(400, GPU_SHADER5)]),
    object("stream", Values::Stream, |layout| &mut layout.stream)
        .only(Stages::GEOMETRY)
        .called("selecting output stream")
        .needs(&[DESKTOP]),
    stage("max_vertices", GEOMETRY_VERTICES, |modes| &mut modes.vertices).only(Stages::GEOMETRY),
    stage("max_vertices", MESH_VERTICES, |modes| &mut modes.vertices).only(Stages::MESH).needs(MESHES),
    stage("max_primitives", MESH_PRIMITIVES, |modes| &mut modes.primitives).only(Stages::MESH).needs(MESHES),
    // Views.
    stage("num_views", Values::Any, |modes| &mut modes.views).needs(&[Extension(&[OVR_multiview, OVR_multiview2])]),
    object("secondary_view_offset", Values::Any, |layout| &mut layout.secondary_view_offset)
        .only(VERTEX_PIPELINE)
        .called("stereo view rendering")
        .needs(&[Extension(&[NV_stereo_view_rendering])]),
];

const EXPLICIT_LOCATIONS: &[Ext] = &[ARB_separate_shader_objects, ARB_explicit_attrib_location];
const ENHANCED: &[Need] = &[PROFILED, ProfiledGlsl(440, ENHANCED_LAYOUTS)];
const MESHES: &[Need] = &[Extension(MESH_SHADER)];

const GEOMETRY_VERTICES: Values = Values::AtMost(Limit::MaxGeometryOutputVertices, "gl_MaxGeometryOutputVertices");
const MESH_VERTICES: Values =
    Values::MeshCount([Limit::MaxMeshOutputVerticesNV, Limit::MaxMeshOutputVerticesEXT], "gl_MaxMeshOutputVertices");
const MESH_PRIMITIVES: Values = Values::MeshCount(
    [Limit::MaxMeshOutputPrimitivesNV, Limit::MaxMeshOutputPrimitivesEXT],
    "gl_MaxMeshOutputPrimitives",
);

const fn object(name: &'static str, values: Values, slot: fn(&mut Layout) -> &mut Option<u32>) -> Row<Setting> {
    Row::new(name, Setting { values, slot: Slot::Object(slot) })
}

const fn stage(name: &'static str, values: Values, slot: fn(&mut Modes) -> &mut Option<u32>) -> Row<Setting> {
    Row::new(name, Setting { values, slot: Slot::Stage(slot) })
}

const fn local_size(name: &'static str, values: Values, slot: fn(&mut Modes) -> &mut Option<u32>) -> Row<Setting> {
    const NEEDS: &[Need] = &[
        InStages(Stages::COMPUTE, &[Essl(310, &[]), Glsl(430, &[ARB_compute_shader])]),
        InStages(Stages::MESH_SHADING, MESHES),
    ];
    stage(name, values, slot).only(Stages::WORKGROUP).called("gl_WorkGroupSize").needs(NEEDS)
}

const fn tile_rate(name: &'static str, values: Values, slot: fn(&mut Modes) -> &mut Option<u32>) -> Row<Setting> {
    stage(name, values, slot).only(Stages::WORKGROUP).needs(TILE_SHADING)
}

const fn capture(name: &'static str, values: Values, slot: fn(&mut Layout) -> &mut Option<u32>) -> Row<Setting> {
    object(name, values, slot)
        .called("transform feedback qualifier")
        .needs(&[Stage(VERTEX_PIPELINE), PROFILED, ProfiledGlsl(440, ENHANCED_LAYOUTS)])
        .implies(ModeFlags::TRANSFORM_FEEDBACK)
}
