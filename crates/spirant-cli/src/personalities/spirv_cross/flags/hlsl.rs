//! The flags for HLSL.

use spirant::spirv::translation::Language;
use spirant::spirv::translation::hlsl::Options;

use super::Flag;
use crate::personalities::table::flags;

/// SPIRV-Cross's defaults.
pub fn defaults() -> Options {
    Options::default()
}

flags! {
    pub static FLAGS = |to, from| {
        /// write HLSL
        "--hlsl" => to.options.language = Language::AnyHlsl;
        /// the shader model, such as 50 or 65
        "--shader-model", "<model>" => to.options.hlsl.shader_model = from.number()?;
    }
}
