//! Samplers whose state is in the text. They are refused, but a client that loads every function must find these.

use crate::compiler::Compiler;
use crate::foreign::{Bool, Status, exports, initializers};

/// `SPVC_MSL_SAMPLER_ADDRESS_CLAMP_TO_EDGE`. Every other enumeration defaults to its first value.
const CLAMP_TO_EDGE: u32 = 1;

#[repr(C)]
#[derive(Default)]
pub struct Sampler {
    coordinates: u32,
    filters: [u32; 3],
    addressing: [u32; 3],
    comparison: u32,
    border: u32,
    levels: [f32; 2],
    anisotropy: i32,
    switches: [Bool; 3],
}

#[repr(C)]
#[derive(Default)]
pub struct Conversion {
    planes: u32,
    resolution: u32,
    filter: u32,
    chroma_offsets: [u32; 2],
    swizzle: [u32; 4],
    model: u32,
    range: u32,
    bits: u32,
}

initializers! {
    spvc_msl_constexpr_sampler_init: Sampler =
        Sampler { addressing: [CLAMP_TO_EDGE; 3], levels: [0.0, 1000.0], anisotropy: 1, ..Sampler::default() };
    spvc_msl_sampler_ycbcr_conversion_init: Conversion = Conversion { bits: 8, ..Conversion::default() };
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_msl_remap_constexpr_sampler(id: u32, sampler: Option<&Sampler>) -> Status {
        compiler.refuse("spvc_compiler_msl_remap_constexpr_sampler")?
    }

    fn spvc_compiler_msl_remap_constexpr_sampler_by_binding(
        set: u32,
        binding: u32,
        sampler: Option<&Sampler>,
    ) -> Status {
        compiler.refuse("spvc_compiler_msl_remap_constexpr_sampler_by_binding")?
    }

    fn spvc_compiler_msl_remap_constexpr_sampler_ycbcr(
        id: u32,
        sampler: Option<&Sampler>,
        conversion: Option<&Conversion>,
    ) -> Status {
        compiler.refuse("spvc_compiler_msl_remap_constexpr_sampler_ycbcr")?
    }

    fn spvc_compiler_msl_remap_constexpr_sampler_by_binding_ycbcr(
        set: u32,
        binding: u32,
        sampler: Option<&Sampler>,
        conversion: Option<&Conversion>,
    ) -> Status {
        compiler.refuse("spvc_compiler_msl_remap_constexpr_sampler_by_binding_ycbcr")?
    }
}
