//! Extensions that bring the same feature, so that any one of them will do.

use crate::Ext;

pub const GPU_SHADER5_ES: &[Ext] = &[Ext::OES_gpu_shader5, Ext::EXT_gpu_shader5];
pub const GPU_SHADER5: &[Ext] = &[Ext::ARB_gpu_shader5, Ext::NV_gpu_shader5];
pub const PACK_420: &[Ext] = &[Ext::ARB_shading_language_420pack];
pub const ENHANCED_LAYOUTS: &[Ext] = &[Ext::ARB_enhanced_layouts];
pub const MESH_SHADER: &[Ext] = &[Ext::NV_mesh_shader, Ext::EXT_mesh_shader];
pub const RAY_TRACING: &[Ext] = &[Ext::NV_ray_tracing, Ext::EXT_ray_tracing];
pub const IO_BLOCKS: &[Ext] = &[Ext::OES_shader_io_blocks, Ext::EXT_shader_io_blocks];
pub const FLOAT16: &[Ext] = &[
    Ext::AMD_gpu_shader_half_float,
    Ext::EXT_shader_explicit_arithmetic_types,
    Ext::EXT_shader_explicit_arithmetic_types_float16,
];
pub const INT16: &[Ext] = &[
    Ext::AMD_gpu_shader_int16,
    Ext::EXT_shader_explicit_arithmetic_types,
    Ext::EXT_shader_explicit_arithmetic_types_int16,
];
pub const INT64: &[Ext] = &[
    Ext::ARB_gpu_shader_int64,
    Ext::EXT_shader_explicit_arithmetic_types,
    Ext::NV_gpu_shader5,
    Ext::EXT_shader_explicit_arithmetic_types_int64,
];
